import { once } from 'node:events';
import { operationsOf } from '@headgate/core/internal';
import { rateLimit } from '@headgate/express';
import express from 'express';
import { expect, onTestFinished } from 'vitest';
import { eventually } from './rig.ts';

export const LOAD = {
  id: 'load',
  algorithm: 'adaptive',
  match: { path: '/work' },
  revealKey: true,
  queue: { fairBy: 'attr.customer', priority: { from: 'attr.rank', default: 0 } },
};
export const MODEL = {
  id: 'model',
  algorithm: 'concurrency',
  match: { path: '/model' },
  key: [],
  limit: 1,
  queue: { timeout: '1h' },
};

export const work = (customer, rank, more = {}) => ({
  ip: '192.0.2.1',
  url: '/work',
  attributes: { customer, rank, ...more },
});

/**
 * Runs `act` while a caller waits at an adaptive rule, so that each `check` that it begins is shed. No turn of the event
 * loop comes between, so the rule's timing plays no part.
 */
async function whileBehind(limiter, act, ruleId) {
  const leaving = new AbortController();
  const callers = [];
  const stateNow = () =>
    operationsOf(limiter)
      .queues()
      .find((it) => it.ruleId === ruleId);
  while (stateNow().waiting === 0) {
    expect(callers.push(limiter.wait(ruleId, [], { signal: leaving.signal }).catch(() => {}))).toBeLessThan(10_000);
  }
  const result = act();
  leaving.abort();
  await Promise.allSettled([result]);
  for (const decision of await Promise.all(callers)) await decision?.settle();
  return result;
}

export async function shed(limiter, requests, ruleId = 'load') {
  const decisions = await whileBehind(limiter, () => Promise.all(requests.map((it) => limiter.check(it))), ruleId);
  expect(decisions.map(({ outcome }) => outcome)).toEqual(requests.map(() => 'shed'));
}

/** An app whose handlers end only when they are told to. */
async function heldApp(limiter) {
  const held = [];
  const server = express()
    .use(rateLimit(limiter), (_req, res) => void held.push(res))
    .listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  const send = (path) => void fetch(`http://127.0.0.1:${server.address().port}${path}`).catch(() => {});
  return { held, send };
}

/** Makes one request hold the only slot of `MODEL`, and others wait for it. */
export async function fillModel(limiter, waiters) {
  const app = await heldApp(limiter);
  app.send('/model');
  await eventually(() => app.held.length).toBe(1);
  for (let sent = 0; sent < waiters; sent++) app.send('/model');
  return app;
}
