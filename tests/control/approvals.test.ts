import { describe, expect, test } from 'vitest';
import { policy, rule, STORAGES } from './rig.ts';

const PLATFORM = '/documents/platform';

describe.each(STORAGES)('in %s', (_, start) => {
  async function setUp(options) {
    const process = await start({ platform: [rule('a'), rule('b')], ...options });
    const propose = async (line, body) => (await process.call(line, body)).body.proposal.id;
    const approve = (id, user = 'reviewer') => process.as(user)(`POST /proposals/${id}/approve`);
    const waiting = async () => (await process.call('GET /proposals')).body.proposals.map(({ id }) => id);
    return { ...process, propose, approve, waiting };
  }

  test('a change to the platform waits for a second person', async () => {
    const { call, approve, waiting, limits } = await setUp();
    const { status, body } = await call(`PUT ${PLATFORM}/rules/a?comment=more`, rule('a', 9));
    expect([status, body.status, body.revision]).toEqual([202, 'pending', 0]);
    const { id } = body.proposal;
    expect((await call(`GET /proposals/${id}`)).body).toEqual(body.proposal);
    expect((await approve(id, 'editor')).status).toBe(403);
    expect([await limits(), await waiting()]).toEqual([{ a: 5, b: 5 }, [id]]);
    expect((await approve(id)).body).toMatchObject({ status: 'published', revision: 1 });
    expect([await limits(), await waiting()]).toEqual([{ a: 9, b: 5 }, []]);
    const { revisions } = (await call(`GET ${PLATFORM}/revisions`)).body;
    expect(revisions[0]).toMatchObject({ author: 'editor', approver: 'reviewer', comment: 'more' });
    expect((await approve(id)).status).toBe(404);
  });

  test('so does every other kind of change, and an app’s', async () => {
    const { call, propose, approve, limits } = await setUp();
    await approve(await propose(`PUT ${PLATFORM}/rules/a`, rule('a', 9)));
    const changes = [
      [`DELETE ${PLATFORM}/rules/a`],
      [`DELETE ${PLATFORM}`],
      [`PUT ${PLATFORM}?mode=merge`, policy(rule('c'))],
      [`POST ${PLATFORM}/revisions/0/rollback`],
      ['PUT /documents/app:shop', policy(rule('c'))],
    ];
    for (const change of changes) expect((await call(...change)).status).toBe(202);
    expect(await limits()).toEqual({ a: 9, b: 5 });
    expect((await call('GET /proposals?document=app:shop')).body.proposals).toHaveLength(1);
  });

  test('changes to different rules both land, and each lands once', async () => {
    const { call, propose, approve, limits } = await setUp();
    const ids = [
      await propose(`PUT ${PLATFORM}/rules/a`, rule('a', 1)),
      await propose(`PUT ${PLATFORM}/rules/b`, rule('b', 2)),
    ];
    await Promise.all([...ids, ...ids, ...ids].map((id) => approve(id)));
    expect(await limits()).toEqual({ a: 1, b: 2 });
    expect((await call(`GET ${PLATFORM}`)).headers.get('etag')).toBe('"2"');
  });

  test('a change that would now do more or other than it shows is not published', async () => {
    const { propose, approve, limits } = await setUp();
    const sameRule = await propose(`PUT ${PLATFORM}/rules/a`, rule('a', 1));
    const whole = await propose(`PUT ${PLATFORM}`, policy(rule('a'), rule('b', 2)));
    const repeated = await propose(`PUT ${PLATFORM}/rules/a`, rule('a', 3));
    await approve(await propose(`PUT ${PLATFORM}/rules/a`, rule('a', 3)));
    expect([(await approve(sameRule)).status, (await approve(whole)).status]).toEqual([409, 409]);
    expect((await approve(repeated)).body.status).toBe('unchanged');
    expect(await limits()).toEqual({ a: 3, b: 5 });
  });

  test('an approver rejects, an author withdraws, and nobody else does either', async () => {
    const authorize = (user, permission) => permission !== 'approve' || user === 'reviewer';
    const { as, propose, approve, waiting } = await setUp({ authorize });
    for (const user of ['reviewer', 'editor']) {
      const id = await propose(`DELETE ${PLATFORM}/rules/a`);
      expect((await approve(id, 'viewer')).status).toBe(403);
      expect((await as('viewer')(`POST /proposals/${id}/reject`)).status).toBe(403);
      expect((await as(user)(`POST /proposals/${id}/reject`)).status).toBe(200);
      expect([(await approve(id)).status, await waiting()]).toEqual([404, []]);
    }
  });

  test('a rejection that arrives during an approval stops it', async () => {
    let interrupt = async () => {};
    const authorize = async (user, permission) => {
      if (user === 'reviewer' && permission === 'approve') await interrupt();
      return true;
    };
    const { call, propose, approve, limits } = await setUp({ authorize });
    const id = await propose(`DELETE ${PLATFORM}/rules/a`);
    interrupt = () => call(`POST /proposals/${id}/reject`);
    expect([(await approve(id)).status, await limits()]).toEqual([404, { a: 5, b: 5 }]);
  });

  test('the queue is bounded', async () => {
    const { call, propose } = await setUp();
    for (let count = 0; count < 50; count++) await propose(`DELETE ${PLATFORM}/rules/a`);
    expect((await call(`DELETE ${PLATFORM}/rules/a`)).status).toBe(409);
  });
});
