'use server';

import { headers } from 'next/headers';
import { redirect } from 'next/navigation';
import { limiter } from '../../limits';

/** Gives a message for the form, unless the password is right. */
export async function login(_message: string, form: FormData): Promise<string> {
  // Any page can run an action, so no rule for a path covers it.
  const decision = await limiter.check({ action: 'login', headers: await headers() });
  if (!decision.allowed) return `Too many attempts. Try again in ${decision.headers['retry-after']} seconds.`;

  const isRight = form.get('password') === 'open sesame';
  await decision.settle({ status: isRight ? 200 : 401 });
  if (!isRight) return 'Wrong password.';
  redirect('/');
}
