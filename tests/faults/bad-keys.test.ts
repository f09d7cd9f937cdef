import { createLimiter } from '@headgate/core';
import { valkeyStore } from '@headgate/valkey';
import { Redis } from 'ioredis';
import { afterAll, describe, expect, inject, onTestFinished, test } from 'vitest';
import { freshPrefix } from '../support/stores.ts';
import { SOURCES } from './rig.ts';

const inspector = new Redis(inject('valkeyUrl'));
afterAll(() => inspector.disconnect());

/** The right size and mark, with numbers that no counter has. */
const notNumbers = Buffer.concat([Buffer.from([241]), Buffer.alloc(32, 0xff)]);
const replace = (name, ...args) =>
  inspector
    .multi()
    .del(name)
    .call(args[0], name, ...args.slice(1))
    .exec();

const SPOILERS = {
  'a hash': (name) => replace(name, 'HSET', 'field', 'value'),
  text: (name) => replace(name, 'SET', 'garbage'),
  'empty text': (name) => replace(name, 'SET', ''),
  'text of the right length': (name) => replace(name, 'SET', 'x'.repeat(33)),
  'numbers that are not': (name) => replace(name, 'SET', notNumbers),
  'a list of text': (name) => replace(name, 'RPUSH', 'a', 'b'),
  'half its content': async (name) =>
    (await inspector.type(name)) === 'list'
      ? inspector.rpop(name)
      : inspector.set(name, (await inspector.getBuffer(name)).subarray(0, 20)),
};

describe.each([
  ['url', 'sliding-window'],
  ['ioredis', 'sliding-log'],
])('with %s and %s', (kind, algorithm) => {
  test.each(Object.keys(SPOILERS))('a key that holds %s fails only its own requests', async (content) => {
    const prefix = freshPrefix();
    const limiter = createLimiter({
      store: valkeyStore({ ...SOURCES[kind](inject('valkeyUrl'), onTestFinished), prefix }),
      rules: [
        { id: 'all', key: [], limit: 100, window: '10000d' },
        { id: 'each', algorithm, limit: 100, window: '10000d' },
      ],
      onStoreFailure: 'closed',
      storeTimeout: '10s',
      logger: false,
    });
    onTestFinished(() => limiter.close());
    const errors = [];
    limiter.on('failure', ({ error }) => errors.push(error.message));
    await limiter.check({ ip: '10.0.0.2' });
    const [name] = await inspector.keys(`${prefix}:v1:each:*`);
    await SPOILERS[content](name);
    const before = await inspector.dumpBuffer(name);

    // More failures than it takes to open the breaker.
    for (let round = 0; round < 5; round++) {
      const batch = await Promise.all(['10.0.0.1', '10.0.0.2', '10.0.0.3'].map((ip) => limiter.check({ ip })));
      expect(batch.map(({ outcome }) => outcome)).toEqual(['passed', 'unavailable', 'passed']);
    }
    expect(errors[0]).toContain(name);
    expect((await limiter.peek('all', [])).remaining).toBe(89);
    expect(await inspector.dumpBuffer(name)).toEqual(before);

    expect(await limiter.reset('each', '10.0.0.2')).toBe(true);
    expect((await limiter.check({ ip: '10.0.0.2' })).outcome).toBe('passed');
  });
});
