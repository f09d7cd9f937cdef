'use server';

import { headers } from 'next/headers';
import { keyOf, limiter } from '../limits';

export async function whoAmI() {
  return `client=${keyOf(await limiter.check({ action: 'who', headers: await headers() }))};`;
}
