import { ConfigError, createLimiter } from '@headgate/core';
import { memoryStore } from '@headgate/memory';
import { describe, onTestFinished } from 'vitest';
import { EPOCH, STORES } from '../support/stores.ts';

export const IP = '203.0.113.7';
export const PER_MINUTE = { algorithm: 'fixed-window', window: '1m' };

/** A limiter with a clock that the test moves, and a record of its events and log lines. */
export function rig(options, newStore = memoryStore) {
  let now = EPOCH;
  const lines = [];
  const levels = ['debug', 'info', 'warn', 'error'];
  const limiter = createLimiter({
    clock: () => now,
    storeTimeout: '20s',
    lookupTimeout: '20s',
    logger: Object.fromEntries(levels.map((level) => [level, (line) => lines.push(`${level} ${line}`)])),
    ...options,
    store: options.store ?? newStore(),
  });
  onTestFinished(() => limiter.close());
  const events = { refused: [], delayed: [], failure: [], warning: [], decision: [] };
  for (const name in events) limiter.on(name, (event) => events[name].push(event));
  const check = (request = {}) => limiter.check({ ip: IP, ...request });
  return {
    limiter,
    lines,
    events,
    check,
    /** Sets the clock to milliseconds after EPOCH, or to an ISO time. */
    at(time) {
      now = typeof time === 'string' ? Date.parse(time) : EPOCH + time;
    },
    /** How many of `count` requests in a row are admitted. Each is settled with the response, if one is given. */
    async admitted(count, request = {}, response = undefined) {
      let admitted = 0;
      for (let i = 0; i < count; i++) {
        const decision = await check(request);
        if (decision.allowed) admitted++;
        if (response) await decision.settle(response);
      }
      return admitted;
    },
  };
}

/** Runs the tests once for each store. They get `rig`, and `oneRule` for a limiter with the single rule `r`. */
export function onEachStore(tests) {
  describe.each(Object.keys(STORES))('%s', (name) => {
    const onStore = (options) => rig(options, STORES[name]);
    tests({ rig: onStore, oneRule: (rule, options) => onStore({ ...options, rules: [{ id: 'r', ...rule }] }) });
  });
}

/** The `ConfigError` that the action throws. */
export function configErrorOf(action) {
  try {
    action();
  } catch (error) {
    if (error instanceof ConfigError) return error;
    throw error;
  }
  throw new Error('expected a ConfigError');
}

export const never = () => new Promise(() => {});

export const fail = () => {
  throw new Error('database down');
};
