import { readFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { command, SOURCES } from '../faults/rig.ts';
import { startValkey } from '../support/valkey-server.mjs';
import { eventually, fleet, rule } from './rig.ts';

const ACME = '/documents/tenant:acme';

function documentedAcl(page) {
  const text = readFileSync(new URL(`../../docs/${page}`, import.meta.url), 'utf8');
  return /^ACL SETUSER .*/m.exec(text)[0].split(' ');
}

async function serverWith(...pages) {
  const server = await startValkey();
  onTestFinished(() => server.stop());
  for (const page of pages) await command(server.url, ...documentedAcl(page));
  return { admin: server.url, url: server.url.replace('//', '//headgate:PASSWORD@') };
}

test.each(Object.keys(SOURCES))('the documented ACL user can do everything, by %s', async (source) => {
  const { admin, url } = await serverWith('valkey.md', 'operating.md');
  const { as, call, control, limiter, codes } = await fleet(SOURCES[source](url, onTestFinished), 'rl')();
  const { proposal } = (await call('PUT /documents/platform/rules/api', rule('api'))).body;
  const answers = [await as('reviewer')(`POST /proposals/${proposal.id}/approve`)];
  answers.push(await call(`PUT ${ACME}/rules/a`, rule('a', 1)));
  for (let count = 0; count < 2; count++) await limiter.check({ ip: '192.0.2.1', attributes: { tenant: 'acme' } });
  expect((await call(`GET ${ACME}/traffic`)).body.mostRefused).toHaveLength(1);
  await command(admin, 'DEL', 'rl:control:v1:{policy}:order');
  for (const line of [`GET ${ACME}`, `POST ${ACME}/revisions/0/rollback`, 'GET /proposals'])
    answers.push(await call(line));
  await eventually(() => command(admin, 'HLEN', 'rl:control:v1:processes')).toBe(1);
  await control.close();
  expect([answers.filter(({ status }) => status !== 200), codes()]).toEqual([[], []]);
  expect(String(await command(admin, 'ACL', 'LOG'))).not.toContain('lua');
});

test('with the store’s commands alone, the answer says what is missing', async () => {
  const { url } = await serverWith('valkey.md');
  const { call, isReady } = await fleet({ url }, 'rl')();
  const { status, body } = await call(`GET ${ACME}`);
  expect([isReady, status]).toEqual([false, 503]);
  expect(body.detail).toMatch(/no permissions to run the 'zcard'|can't run this command/);
});
