import { beforeEach, expect, test, vi } from 'vitest';
import { recipeIn } from './recipe.ts';

const ORIGIN = 'http://127.0.0.1:3000';
const [EMAIL, PASSWORD] = ['ann@example.com', 'open sesame'];
let auth: ReturnType<typeof import('better-auth').betterAuth>;

// Each attempt hashes a password.
vi.setConfig({ testTimeout: 120_000 });

beforeEach(async () => {
  vi.useFakeTimers({ toFake: ['Date', 'performance'], now: Date.UTC(2027, 0, 1) });
  vi.stubEnv('BETTER_AUTH_URL', ORIGIN);
  ({ auth } = await recipeIn('docs/recipes.md', 'betterAuth('));
  await auth.api.signUpEmail({ body: { name: 'Ann', email: EMAIL, password: PASSWORD } });
  return () => void vi.useRealTimers().unstubAllEnvs();
});

function post(body, type, address) {
  const headers = { origin: ORIGIN, 'content-type': type, 'x-forwarded-for': address };
  return auth.handler(new Request(`${ORIGIN}/api/auth/sign-in/email`, { method: 'POST', headers, body }));
}

const byJson = (body, address) => post(JSON.stringify(body), 'application/json', address);
const byForm = (body, address) => post(new URLSearchParams(body), 'application/x-www-form-urlencoded', address);
const byAction = (body, address) =>
  auth.api.signInEmail({ body, headers: new Headers({ 'x-forwarded-for': address }) }).then(
    () => ({ status: 200 }),
    (error) => ({ status: error.statusCode }),
  );

test('an account takes five guesses, however they are sent and spelled, and at once', async () => {
  const guesses = [byJson, byForm, byAction].flatMap((send, way) =>
    [EMAIL, EMAIL.toUpperCase(), 'Ann@example.com'].map((email, n) =>
      send({ email, password: 'no' }, `192.0.${way}.${n}`),
    ),
  );
  const statuses = (await Promise.all(guesses)).map(({ status }) => status);
  expect(statuses.sort()).toEqual([...Array(5).fill(401), ...Array(4).fill(429)]);

  const right = { email: EMAIL, password: PASSWORD };
  const refusal = await byJson(right, '192.0.2.99');
  expect([refusal.status, refusal.headers.get('retry-after')]).toEqual([429, '900']);
  expect(await refusal.json()).toMatchObject({ message: 'Too many attempts. Try again later.' });
  vi.advanceTimersByTime(900_000);
  expect((await byJson(right, '192.0.2.99')).status).toBe(200);
});

test.each([byJson, byAction])("a sign-in clears the account's failures: %o", async (send) => {
  const seen = [];
  for (const password of ['no', 'no', 'no', 'no', PASSWORD, 'no', 'no']) {
    seen.push((await send({ email: EMAIL, password }, '192.0.2.1')).status);
  }
  expect(seen).toEqual([401, 401, 401, 401, 200, 401, 401]);
});

test('an address takes twenty guesses over all accounts, whatever it puts before its own', async () => {
  const guess = (n, address) =>
    byJson({ email: `user${n}@example.com`, password: 'no' }, `198.51.100.${n}, ${address}`);
  const answers = await Promise.all(Array.from({ length: 22 }, (_, n) => guess(n, '192.0.2.1')));
  expect(answers.filter(({ status }) => status === 429)).toHaveLength(2);
  expect((await guess(30, '192.0.2.2')).status).toBe(401);
  expect(await auth.api.getSession({ headers: new Headers({ 'x-forwarded-for': '192.0.2.1' }) })).toBeNull();
});

test('a list in place of the e-mail is no guess', async () => {
  expect((await byJson({ email: [EMAIL], password: PASSWORD }, '192.0.2.1')).status).toBe(400);
});
