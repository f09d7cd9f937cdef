import { afterEach, expect, test, vi } from 'vitest';
import { LockWait } from './lock-wait.js';

const TIMEOUT_MS = 100;

afterEach(() => void vi.restoreAllMocks());

/** A file whose lock and version are functions of the time, which passes only in sleeps and in `idle`. */
function start({
  freeAt = Number.POSITIVE_INFINITY,
  versionAt = () => 1,
  oversleepMs = 0,
  checkpointUntil = 0,
  lockedAgainAt = Number.POSITIVE_INFINITY,
}) {
  let now = 0;
  vi.spyOn(performance, 'now').mockImplementation(() => now);
  vi.spyOn(Atomics, 'wait').mockImplementation((...args) => {
    now += args[3] + oversleepMs;
  });
  const wait = new LockWait(
    () => versionAt(now),
    () => now < checkpointUntil,
  );
  function attempt() {
    if (now >= freeAt && now < lockedAgainAt) return {};
    throw Object.assign(new Error('busy'), { errcode: 5 });
  }
  return {
    idle: (ms) => (now += ms),
    call() {
      const startedAt = now;
      try {
        wait.retry(TIMEOUT_MS, attempt);
        return `locked after ${Math.floor(now - startedAt)}`;
      } catch {
        return `failed after ${Math.floor(now - startedAt)}`;
      }
    },
  };
}

test.each([
  ['is freed in time', { freeAt: 50 }, 'locked after 50'],
  ['stands still', {}, 'failed after 99'],
  ['cannot be read', { versionAt: () => undefined }, 'failed after 99'],
  ['others keep writing to', { freeAt: 700, versionAt: (now) => Math.floor(now / 50) }, 'locked after 700'],
  ['stands still after some writes', { versionAt: (now) => Math.min(4, Math.floor(now / 50)) }, 'failed after 299'],
  ['others never stop writing to', { versionAt: (now) => now }, 'failed after 1000'],
  ['has a slow checkpoint', { freeAt: 1500, checkpointUntil: 1500 }, 'locked after 1500'],
  ['stands still after a checkpoint', { checkpointUntil: 300 }, 'failed after 398'],
  ['has checkpoints without end', { checkpointUntil: Number.POSITIVE_INFINITY }, 'failed after 4099'],
  ['is freed while this process is not running', { freeAt: 900, oversleepMs: 300 }, 'locked after 900'],
])('a file that %s', (_, file, outcome) => {
  expect(start(file).call()).toBe(outcome);
});

test.each([
  ['stands still', {}],
  ['is overloaded', { versionAt: (now) => now }],
])('while a file %s, only the first of steady calls waits', (_, file) => {
  const { call, idle } = start(file);
  call();
  for (let i = 0; i < 5; i++) {
    idle(900);
    expect(call()).toBe('failed after 0');
  }
  idle(1000);
  expect(call()).not.toBe('failed after 0');
});

test.each([
  [900, 'failed after 499'],
  [1100, 'failed after 99'],
])('%i ms after a call has had to queue, the next behind a paused process has %s', (ms, outcome) => {
  const { call, idle } = start({ freeAt: 10, lockedAgainAt: 20 });
  expect(call()).toBe('locked after 10');
  idle(ms);
  expect(call()).toBe(outcome);
});

test('a commit by another ends an outage', () => {
  const { call, idle } = start({ freeAt: 150, versionAt: (now) => (now < 110 ? 1 : 2) });
  expect(call()).toBe('failed after 99');
  idle(20);
  expect(call()).toMatch(/^locked/);
});

test('another error is not waited for', () => {
  const full = Object.assign(new Error('full'), { errcode: 13 });
  const attempt = vi.fn(() => {
    throw full;
  });
  expect(() => new LockWait(() => 1).retry(TIMEOUT_MS, attempt)).toThrow(full);
  expect(attempt).toHaveBeenCalledOnce();
});
