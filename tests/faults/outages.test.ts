import { describe, test } from 'vitest';
import { freePort, startValkey, ValkeyServer } from '../support/valkey-server.mjs';
import { startRelay } from './relay.ts';
import { atOnce, command, eventually, inTime, LIMIT, POLICIES, rig, SOURCES } from './rig.ts';

/** `kept` is how much of the one request before the fault is still counted after it. */
const FAULTS = [
  {
    name: 'killed, then restarted empty',
    begin: (it) => it.kill(),
    end: (it) => it.start(),
    kept: 0,
    cause: /not connected/,
  },
  {
    name: 'killed, then restarted with AOF',
    config: ['appendonly yes', 'appendfsync always'],
    begin: (it) => it.kill(),
    end: (it) => it.start(),
    kept: 1,
    cause: /not connected/,
  },
  {
    name: 'frozen',
    begin: (it) => it.signal('SIGSTOP'),
    end: (it) => it.signal('SIGCONT'),
    kept: 1,
    cause: /did not answer/,
  },
  {
    name: 'demoted to a replica',
    begin: async (it) => command(it.url, 'REPLICAOF', '127.0.0.1', (await it.primary).port),
    end: (it) => command(it.url, 'REPLICAOF', 'NO', 'ONE'),
    kept: 1,
    cause: /READONLY/,
  },
];

/** Shows that each rule follows its policy, in time at first and then at once. */
async function expectPolicies(expect, { ask, lines }) {
  const round = async (within) => (await within(Promise.all(POLICIES.map((id) => ask(id))))).map(summary);
  const summary = ({ outcome, status, retryAfterMs }) => [outcome, status, retryAfterMs !== undefined];
  const OPEN = ['passed', undefined, false];
  const CLOSED = ['unavailable', 503, false];
  expect(await round(inTime)).toEqual([OPEN, CLOSED, OPEN]);
  for (let i = 1; i < LIMIT; i++) expect(await round(atOnce)).toEqual([OPEN, CLOSED, OPEN]);
  // Nothing is queued, since each answer comes without a turn of the event loop.
  for (let i = 0; i < 200; i++) expect(await round(atOnce)).toEqual([OPEN, CLOSED, ['limited', 429, true]]);
  // A failure for each rule, and the fallback's refusal. A slow machine may log them twice.
  expect(lines.length).toBeGreaterThanOrEqual(4);
  expect(lines.length).toBeLessThanOrEqual(8);
}

async function expectCounting(expect, { ask, counted }, from) {
  expect(await counted()).toEqual([from, from, from]);
  await Promise.all(POLICIES.map((id) => ask(id)));
  expect(await counted()).toEqual([from + 1, from + 1, from + 1]);
}

describe.concurrent.each(Object.keys(SOURCES))('with %s', (kind) => {
  test.for(FAULTS)('Valkey is $name', async (fault, { expect, onTestFinished }) => {
    const server = await startValkey(fault.config);
    onTestFinished(() => server.stop());
    if (fault.name.includes('replica')) {
      // It takes the connection and never sends data, so the replica keeps its own.
      server.primary = startValkey(['requirepass unknown']);
      onTestFinished(async () => (await server.primary).stop());
    }
    const app = rig(SOURCES[kind](server.url, onTestFinished), onTestFinished);
    await expectCounting(expect, app, 0);
    app.lines.length = 0;
    app.failures.length = 0;
    await fault.begin(server);
    await expectPolicies(expect, app);
    expect(app.failures[0]).toMatch(fault.cause);
    await fault.end(server);
    await expectCounting(expect, app, fault.kept);
  });

  test('Valkey is absent at start-up', async ({ expect, onTestFinished }) => {
    const server = new ValkeyServer(await freePort());
    onTestFinished(() => server.stop());
    const app = rig(SOURCES[kind](server.url, onTestFinished), onTestFinished);
    await expectPolicies(expect, app);
    expect(app.failures[0]).toMatch(/ECONNREFUSED/);
    await server.start();
    await expectCounting(expect, app, 0);
  });

  test('the password is wrong', async ({ expect, onTestFinished }) => {
    const server = await startValkey(['requirepass right']);
    onTestFinished(() => server.stop());
    const withPassword = (password) => server.url.replace('//', `//:${password}@`);
    const app = rig(SOURCES[kind](withPassword('hunter2'), onTestFinished), onTestFinished);
    await expectPolicies(expect, app);
    expect(app.lines.join()).toMatch(/WRONGPASS|NOAUTH/);
    expect(app.lines.join()).not.toContain('hunter2');
    await command(withPassword('right'), 'CONFIG', 'SET', 'requirepass', 'hunter2');
    await expectCounting(expect, app, 0);
  });

  test('a frozen Valkey does not count what it finds in its socket when it thaws', async ({
    expect,
    onTestFinished,
  }) => {
    const server = await startValkey();
    onTestFinished(() => server.stop());
    const app = rig(SOURCES[kind](server.url, onTestFinished), onTestFinished);
    await expectCounting(expect, app, 0);
    server.signal('SIGSTOP');
    expect((await inTime(app.ask('open'))).results).toEqual([]);
    server.signal('SIGCONT');
    expect(await app.counted()).toEqual([1, 1, 1]);
  });

  test('a lost reply counts once', async ({ expect, onTestFinished }) => {
    const server = await startValkey();
    const relay = await startRelay(server.port);
    onTestFinished(() => Promise.all([relay.stop(), server.stop()]));
    const source = SOURCES[kind](relay.url, onTestFinished);
    const app = rig(source, onTestFinished);
    await source.client?.ping();
    await expectCounting(expect, app, 0);
    relay.losesNextReply = true;
    const decisions = await inTime(Promise.all(POLICIES.map((id) => app.ask(id))));
    expect(decisions.map(({ outcome }) => outcome)).toEqual(['passed', 'unavailable', 'passed']);
    await expectCounting(expect, app, 2);
  });

  test('a connection that goes silent is replaced', async ({ expect, onTestFinished }) => {
    const server = await startValkey();
    const relay = await startRelay(server.port);
    onTestFinished(() => Promise.all([relay.stop(), server.stop()]));
    const app = rig(SOURCES[kind](relay.url, onTestFinished), onTestFinished);
    await expectCounting(expect, app, 0);
    relay.goSilent();
    await expectPolicies(expect, app);
    await expectCounting(expect, app, 1);
  });

  test('SCRIPT FLUSH and a dropped connection fail no request', async ({ expect, onTestFinished }) => {
    const server = await startValkey();
    onTestFinished(() => server.stop());
    const app = rig(SOURCES[kind](server.url, onTestFinished), onTestFinished, { storeTimeout: '10s' });
    await expectCounting(expect, app, 0);
    await command(server.url, 'SCRIPT', 'FLUSH');
    await expectCounting(expect, app, 1);
    expect(app.failures).toEqual([]);
    await command(server.url, 'CLIENT', 'KILL', 'TYPE', 'normal');
    await eventually(async () => expect(await command(server.url, 'CLIENT', 'LIST')).toMatch(/cmd=eval/));
    await expectCounting(expect, app, 2);
    expect(app.failures).toEqual([]);
  });
});
