import { Agent } from 'node:http';
import fc from 'fast-check';
import { afterEach, beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { begin } from '../adapters/contract/client.ts';
import { createServer, listen } from '../adapters/contract/drivers/node-server.js';
import { tokensOf } from '../docs/pages.ts';
import { recipeIn } from '../docs/recipe.ts';

const GUIDE = 'docs/migrating.md';

/** On no boundary of a second or a minute. */
export const START = Date.UTC(2030, 0, 1, 9, 7, 23, 400);
export const MINUTE = 60_000;

/** Two of these share a /64, three a /56, and two are one IPv4 address. */
const PEERS = ['203.0.113.7', '::ffff:203.0.113.7', '2001:db8:0:1::1', '2001:db8:0:1::2', '2001:db8:0:2::1'];

/** The other limiters take no clock, and nor do the guide's programs, so the file's tests set `Date`. Refusals are not printed. */
export function useClock() {
  beforeEach(() => {
    vi.useFakeTimers({ toFake: ['Date'], now: START });
    vi.spyOn(console, 'warn').mockImplementation(() => {});
  });
  afterEach(() => {
    vi.useRealTimers();
    vi.restoreAllMocks();
  });
}

export const advance = (ms) => vi.setSystemTime(Date.now() + ms);

/** Fresh copies of the guide's two programs that have these words. */
export const programs = (before, after) => Promise.all([recipeIn(GUIDE, before), recipeIn(GUIDE, after)]);

/** Gives a function that sends a request. The server takes the header `peer` for the socket's address. */
export async function serve(listener) {
  const server = createServer({}, (req, res) => {
    Object.defineProperty(req.socket, 'remoteAddress', { value: req.headers.peer });
    listener(req, res);
  });
  server.keepAliveTimeout = 0;
  const { port, close } = await listen({}, server);
  onTestFinished(close);
  const agents = new Map(PEERS.map((peer) => [peer, new Agent({ keepAlive: true })]));
  const open = (target, { peer = PEERS[0], ...headers } = {}) =>
    begin({ port, agent: agents.get(peer) }, target, { peer, ...headers });
  return Object.assign((target, headers?) => open(target, headers).done, { open });
}

export async function statusesOf(send, ...targets) {
  const statuses = [];
  for (const target of targets) statuses.push((await send(target)).status);
  return statuses;
}

/** Makes a side give its status and the headers with such names. */
export const statusAndHeaders =
  (names) =>
  (send) =>
  async (...request) => {
    const { status, headers } = await send(...request);
    return { status, ...Object.fromEntries(Object.entries(headers).filter(([name]) => names.test(name))) };
  };

export const times = (count, target) => Array(count).fill(target);

/** Bursts of requests. The pauses add up to whole windows, and to a millisecond more or less. */
export function traffic({ windowMs, targets, longestBurst, bursts = 150 }) {
  const burst = fc.record({
    pauseMs: fc.constantFrom(0, 0, 0, 0, 1, windowMs / 10, windowMs / 10, windowMs / 2 - 1, windowMs / 2, windowMs),
    peer: fc.constantFrom(...PEERS),
    targets: fc.array(fc.constantFrom(...targets), { minLength: 1, maxLength: longestBurst, size: 'max' }),
  });
  return fc.sample(burst, { seed: Number(process.env.SEED ?? 25), numRuns: bursts, unbiased: true });
}

/** Each side gives what a client learns from a request. Both must pass many, and refuse many. */
export async function expectTheSame([theirs, ours], bursts, isRefusal = ({ status }) => status === 429) {
  const answers = [];
  for (const { pauseMs, peer, targets } of bursts) {
    advance(pauseMs);
    for (const target of targets) {
      const answer = await theirs(target, { peer });
      expect(await ours(target, { peer }), `${target} from ${peer} at ${Date.now() - START} ms`).toEqual(answer);
      answers.push(answer);
    }
  }
  const refusals = answers.filter(isRefusal).length;
  expect(Math.min(refusals, answers.length - refusals)).toBeGreaterThan(10);
  return answers;
}

/** Runs a test for each difference that a section of the guide lists, by its words in bold. */
export function pinDifferences(section, tests) {
  describe('what still differs', () => {
    test('is what the guide lists', () => {
      const tokens = tokensOf(GUIDE, 'heading', 'list');
      const list = tokens[tokens.findIndex(({ text }) => text === section) + 1];
      expect(list.items.map(({ text }) => /^\*\*(.+?)\.\*\*/.exec(text)[1])).toEqual(Object.keys(tests));
    });
    for (const [title, run] of Object.entries(tests)) test(title, run);
  });
}

/** What `run` finds on their side, and then on ours. Each begins at `START`. */
export async function onEach(sides, run) {
  const found = [];
  for (const side of sides) {
    vi.setSystemTime(START);
    found.push(await run(side));
  }
  return found;
}
