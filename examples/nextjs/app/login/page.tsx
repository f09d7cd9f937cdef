'use client';

import { useActionState } from 'react';
import { login } from './actions';

export default function Login() {
  const [message, submit, isPending] = useActionState(login, '');
  return (
    <form action={submit}>
      <h1>Log in</h1>
      <label>
        Password <input name="password" type="password" required />
      </label>{' '}
      <button type="submit" disabled={isPending}>
        Submit
      </button>
      <p role="status">{isPending ? '' : message}</p>
    </form>
  );
}
