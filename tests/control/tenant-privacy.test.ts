import { readSettings } from '@headgate/valkey/internal';
import { describe, expect, inject, onTestFinished, test } from 'vitest';
import { valkeyStorage } from '../../packages/control/src/storage/valkey.ts';
import { fleet, policy, rule, STORAGES, startProcess } from './rig.ts';

const IP = '203.0.113.7';
const JANE = 'jane@acme.example';
const NOTE = 'suspected "fraud"';
const perCustomer = { key: 'attr.customer', revealKey: true, onMissingKey: 'skip' };
const isJane = ({ headers }) => headers['x-api-key'] === 'sk_jane';
const attributes = {
  customer: (req) => (isJane(req) ? JANE : undefined),
  tenant: (req) => (isJane(req) ? 'acme' : undefined),
};
/** `acme` and `acme-2` work for one tenant, `agency` for two, and `viewer` reads everything. */
const authorize = (user, permission, entry) =>
  user === 'editor' ||
  (user === 'viewer' && permission === 'read') ||
  (user === 'agency' ? entry.startsWith('tenant:') : entry.split('/')[0] === `tenant:${user.split('-')[0]}`);

async function open(start = startProcess, platform = [rule('plan', 100, perCustomer)]) {
  const process = await start({ authorize, platform, limiter: { attributes } });
  for (const document of ['tenant:acme', 'tenant:other', 'app:shop']) {
    await process.call(`PUT /documents/${document}`, policy(rule('api', 2, { ...perCustomer, blockFor: '1h' })));
  }
  process.limiter.setRules([rule('api', 2, perCustomer)], 'app:shop');
  const send = (tenant) => process.limiter.check({ ip: IP, url: '/', attributes: { tenant, customer: JANE } });
  /** All that a tenant's operator can read about Jane, and about what was done. */
  const readAs = async (user, search = '') => {
    const tenant = user.split('-')[0];
    const document = `/documents/tenant:${tenant}`;
    const request = { ip: '192.0.2.1', url: '/', attributes: { tenant, customer: JANE } };
    const calls = [
      ...['/blocks', '/actions', '/overrides'].map((it) => [`GET ${it}${search}`]),
      ...['', '/status', '/revisions', '/traffic'].map((it) => [`GET ${document}${it}`]),
      ['GET /documents'],
      ['GET /proposals?outcomes=true'],
      ...[JANE, 'sk_jane'].map((client) => ['POST /clients/lookup', { client }]),
      [`POST ${document}/rules/api/keys/lookup`, { key: JANE }],
      ['POST /explain', request],
      [`POST ${document}/simulate`, { request, rules: [rule('api', 9, perCustomer)] }],
    ];
    const answers = [];
    for (const it of calls) answers.push(await process.as(user)(...it));
    expect(answers.map(({ status }) => status)).toEqual(calls.map(() => 200));
    return answers.map(({ body }) => body);
  };
  const blocked = async () => (await process.call('GET /blocks')).body.blocks.map((it) => it.rule).sort();
  return { ...process, send, readAs, blocked };
}

const KEYS = 'POST /documents/tenant:acme/rules/api/keys';
const ACTIONS = [
  ...[JANE, 'sk_jane'].flatMap((client) => [
    ['POST /clients/lookup', { client }],
    ['POST /clients/block', { client, duration: '1m', note: NOTE }],
    ['POST /clients/let-through', { client, note: NOTE }],
  ]),
  ['POST /clients/block', { client: JANE, attributes: { tenant: 'acme' }, duration: '1m', note: NOTE }],
  ['POST /clients/block', { client: JANE, document: 'tenant:acme', duration: '1m', note: NOTE }],
  ['POST /clients/let-through', { client: 'sk_jane', document: 'tenant:other', note: NOTE }],
  [`${KEYS}/unblock`, { key: JANE }],
  [`${KEYS}/block`, { key: JANE, duration: '1m' }],
  [`${KEYS}/reset`, { key: JANE }],
  ['POST /overrides', { rule: 'tenant:acme/api', key: JANE, limit: 0, note: NOTE }],
  ['POST /overrides', { rule: 'plan', key: JANE, limit: 500, note: NOTE }],
  ['POST /clients/let-through', { client: 'sk_jane', note: NOTE }],
  ['POST /clients/block', { client: IP, duration: '1m', note: NOTE }],
  ['POST /clients/let-through', { client: IP, note: NOTE }],
];

describe.each(STORAGES)('in %s', (_, start) => {
  test.each([
    ['has never seen it', 0, false],
    ['counts it', 1, false],
    ['has blocked it', 3, false],
    ['has banned it', 0, true],
  ])('nothing that staff do to a customer shows to a tenant that %s', async (_, requests, isBanned) => {
    const { call, as, send, readAs } = await open(start);
    await send('acme');
    for (let count = 0; count < requests; count++) await send('other');
    if (isBanned) await as('other')('POST /overrides', { rule: 'tenant:other/api', key: JANE, limit: 0 });
    const before = await readAs('other');
    for (const action of ACTIONS) {
      expect((await call(...action)).status, JSON.stringify(action)).toBe(200);
      expect(await readAs('other'), JSON.stringify(action)).toEqual(before);
    }
  });

  test('a tenant reads its own operators’ notes, and can neither read nor search those of staff', async () => {
    const { call, as, readAs, control, limiter } = await open(start);
    const subject = { rule: 'tenant:acme/api', key: JANE };
    const write = async (by, note) => {
      await by('POST /clients/block', { ...subject, duration: '1m', note });
      return (await by('POST /overrides', { ...subject, limit: 5, note })).body.id;
    };
    const places = async (user, word) => (await readAs(user)).filter((it) => JSON.stringify(it).includes(word)).length;
    await write(as('acme'), 'our own words');
    expect([await places('acme', 'own words'), await places('acme-2', 'own words')]).toEqual([7, 7]);
    expect(await places('acme', 'byTenant')).toBe(0);

    const id = await write(call, NOTE);
    expect(await places('acme', 'fraud')).toBe(0);
    expect((await readAs('acme', '?search=fraud')).slice(0, 3)).toMatchObject([
      { blocks: [] },
      { actions: [] },
      { overrides: [] },
    ]);
    for (const list of ['blocks', 'actions', 'overrides']) {
      expect((await call(`GET /${list}?search=fraud`)).body[list][0].note).toBe(NOTE);
    }
    expect((await as('acme')(`DELETE /overrides/${id}`)).body).toSatisfy((it) => it.id === id && !it.note);

    limiter.setOverrides([{ ...subject, limit: 6, note: NOTE }]);
    expect(await places('acme', 'fraud')).toBe(0);
    await control.overrides.set({ ...subject, limit: 7, note: NOTE }, { author: 'billing' });
    expect(await places('acme', 'fraud')).toBe(0);
  });
});

test.each([
  ['editor', { client: 'sk_jane' }, ['plan', 'tenant:acme/api']],
  ['editor', { client: JANE }, ['plan']],
  [
    'editor',
    { client: JANE, attributes: { tenant: 'acme', app: 'shop' } },
    ['app:shop/api', 'plan', 'tenant:acme/api'],
  ],
  ['editor', { client: JANE, document: 'tenant:acme' }, ['plan', 'tenant:acme/api']],
  ['editor', { client: JANE, rule: 'tenant:acme/api' }, ['tenant:acme/api']],
  ['editor', { client: 'sk_jane', rule: 'tenant:other/api' }, []],
  ['acme', { client: JANE }, ['tenant:acme/api']],
  ['agency', { client: 'sk_jane' }, ['tenant:acme/api']],
  ['agency', { client: JANE }, []],
])('%s blocks %j under %j', async (user, subject, rules) => {
  const { as, send, blocked } = await open();
  for (const tenant of ['acme', 'other']) await send(tenant);
  const { status } = await as(user)('POST /clients/block', { ...subject, duration: '1m' });
  expect([status, await blocked()]).toEqual([rules.length > 0 ? 200 : 409, rules]);
});

test('where only tenants have rules, Block asks whose the client is, and Let through says that it is refused', async () => {
  const { call, send } = await open(startProcess, []);
  for (let count = 0; count < 3; count++) await send('acme');
  const { status, body } = await call('POST /clients/block', { client: JANE, duration: '1m' });
  expect([status, body.detail]).toEqual([409, expect.stringContaining('give its tenant')]);
  expect((await call('POST /clients/let-through', { client: JANE })).body.verdict).toBe('refused');
});

test('a ban’s note, author and range reach no tenant, and its note no reader', async () => {
  const { call, as } = await open();
  await call('PUT /documents/tenant:acme/rules/pages', rule('pages'));
  await call('POST /clients/block', { client: '203.0.113.0/24', duration: '1m', note: NOTE });
  const request = { ip: IP, attributes: { tenant: 'acme' } };
  const answers = [
    await as('acme')('POST /clients/lookup', { client: IP }),
    await as('acme')('POST /explain', request),
  ];
  expect(JSON.stringify(answers)).not.toMatch(/fraud|editor|\/24/);
  expect(JSON.stringify(await as('viewer')('POST /explain', request))).not.toContain('fraud');
  expect(JSON.stringify(await call('POST /explain', request))).toContain('fraud');
});

test('records that do not say whose their note is open whole for staff, and for their author', async () => {
  const start = fleet();
  const storage = valkeyStorage(readSettings({ url: inject('valkeyUrl'), prefix: start.prefix }));
  onTestFinished(() => storage.close());
  const { call, as, readAs } = await open(start);
  const subject = { rule: 'tenant:acme/api', key: JANE, note: NOTE };
  await as('acme')('POST /clients/block', { ...subject, duration: '1m' });
  await as('acme')('POST /overrides', { ...subject, limit: 5 });
  for (const ledger of ['blocks', 'actions', 'overrides'].map(storage.ledger)) {
    const { rows } = await ledger.after(0, 10);
    await ledger.swap(rows.map(({ id, text }) => ({ id, expected: text, text: text.replace(',"byTenant":true', '') })));
  }
  expect(JSON.stringify(await readAs('acme-2'))).not.toContain('fraud');
  for (const list of ['blocks', 'actions', 'overrides']) {
    for (const by of [call, as('acme')]) expect((await by(`GET /${list}`)).body[list][0]).toMatchObject(subject);
  }
});
