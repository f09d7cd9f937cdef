import { expect, test } from 'vitest';
import { rule, startProcess } from './rig.ts';

const IP = '203.0.113.7';

class ObjectId {
  toString() {
    return '65a1';
  }
}

test('a client is found by its API key when its id is an ObjectId', async () => {
  const attributes = { user: (req) => (req.headers['x-api-key'] === 'sk_1' ? new ObjectId() : undefined) };
  const { limiter, call } = await startProcess({
    limiter: { attributes, rules: [rule('api', 5, { key: 'attr.user' })] },
  });
  await limiter.check({ ip: IP, headers: { 'x-api-key': 'sk_1' } });
  const { body } = await call('POST /clients/lookup', { client: 'sk_1' });
  expect(body.keys).toMatchObject([{ rule: 'api', used: 1 }]);
});

test('a key with functions among its parts is found by its values, and once blocked by any of them', async () => {
  const key = [(req) => req.user, (req) => req.project, 'ip'];
  const { limiter, call } = await startProcess({ limiter: { rules: [rule('api', 1, { key, blockFor: '1h' })] } });
  const find = async (subject) => (await call('POST /clients/lookup', subject)).body.keys;
  for (let i = 0; i < 2; i++) await limiter.check({ ip: IP, native: { user: 'ada', project: 'x' } });
  const found = [{ rule: 'api', status: 'blocked', keySources: ['function 1', 'function 2', 'ip'] }];
  expect(await find({ rule: 'api', key: ['ada', 'x', IP] })).toMatchObject(found);
  await expect.poll(() => find({ client: 'ada' })).toMatchObject(found);
  expect(await find({ client: IP })).toMatchObject(found);
});
