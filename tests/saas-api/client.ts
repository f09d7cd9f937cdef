import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from 'vitest';

export const PATIENTLY = { timeout: 20_000 };
export const OPERATORS = 'editor:secret,reviewer:secret';
export const secondsAgo = (seconds) => Math.floor(Date.now() / 1000) - seconds;
export const refusersOf = ({ body }) => body['violated-policies'] ?? [];
export const atOnce = (count, request) => Promise.all(Array.from({ length: count }, (_, index) => request(index)));

/** Customers and operators of a deployment. Their requests go to the two processes in turn. */
export function clientOf({ origins }) {
  let turn = 0;
  let signUps = 0;

  async function send(method, path, headers, body) {
    const init = { method, headers: { 'content-type': 'application/json', ...headers }, body: JSON.stringify(body) };
    const response = await fetch(origins[turn++ % 2] + path, init);
    const text = await response.text();
    return { status: response.status, headers: response.headers, body: text.startsWith('{') ? JSON.parse(text) : text };
  }

  const operate = (method, path, body, name = 'editor') =>
    send(method, `/admin/limits${path}`, { authorization: `Basic ${btoa(`${name}:secret`)}` }, body);

  async function signUp() {
    const { id, apiKey } = (await send('POST', '/signup', { 'x-forwarded-for': `192.0.2.${++signUps}` })).body;
    const call = (method, path, body) => send(method, path, { 'x-api-key': apiKey }, body);
    // From the office, or the rule for pages would slow and refuse the polls.
    const usage = async () =>
      (await send('GET', '/usage', { 'x-api-key': apiKey, 'x-forwarded-for': '192.168.0.9' })).body;
    const expectOnBoth = (expected) =>
      expect.poll(() => atOnce(2, usage), PATIENTLY).toMatchObject([expected, expected]);
    return {
      id,
      apiKey,
      call,
      usage,
      expectOnBoth,
      topUp: () => call('POST', '/top-up'),
      renew: (start) => call('POST', '/renew', { current_period_start: start }),

      async override(fields) {
        const { body } = await operate('POST', '/overrides', { rule: 'monthly-quota', key: id, ...fields });
        await expectOnBoth({ limit: fields.limit });
        return body;
      },

      /** Sends rounds of parallel requests until the quota refuses a whole round. Gives how many passed. */
      async spendAll() {
        for (let passed = 0; ; await sleep(100)) {
          const responses = await atOnce(4, () => call('GET', '/api/me'));
          for (const { status } of responses) expect([200, 429]).toContain(status);
          passed += responses.filter(({ status }) => status === 200).length;
          if (responses.every((response) => refusersOf(response).includes('monthly-quota'))) return passed;
        }
      },
    };
  }

  return { send, operate, signUp };
}
