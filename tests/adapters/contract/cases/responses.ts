import { expect, test } from 'vitest';

const TWO = { id: 'two', limit: 2, window: '1m', algorithm: 'fixed-window' };
const NONE = { ...TWO, limit: 0 };
const FIRST_OF_TWO = { 'ratelimit-policy': '"two";q=2;w=60', ratelimit: '"two";r=1;t=60' };

export function responses({ serve, runtime }) {
  test('a request that passes has the headers, and its handler has the decision', async () => {
    const { status, headers, body } = await (await serve(TWO)).send('/hello');
    expect({ status, body }).toEqual({ status: 200, body: 'hello 1' });
    expect(headers).toMatchObject({ ...FIRST_OF_TWO, 'content-type': expect.stringMatching(/^text\/plain/) });
    expect(headers).not.toHaveProperty('retry-after');
  });

  test('a refusal is a problem document, and lasts until the window ends', async () => {
    const app = await serve(TWO);
    await app.send('/hello');
    await app.send('/hello');
    const { status, headers, body } = await app.send('/hello');
    expect(status).toBe(429);
    expect(headers).toMatchObject({ ratelimit: '"two";r=0;t=60', 'retry-after': '60' });
    expect(headers['content-type']).toMatch(/^application\/problem\+json/);
    expect(JSON.parse(body)).toEqual({
      type: 'https://iana.org/assignments/http-problem-types#quota-exceeded',
      title: 'Quota Exceeded',
      status: 429,
      'violated-policies': ['two'],
    });
    expect(await app.handled()).toBe(2);
    await app.advance(60_000);
    expect(await app.status('/hello')).toBe(200);
  });

  test('each refusal has its own body, whatever the one before it was', async () => {
    const on = (id, ...queries) => ({ ...TWO, id, limit: 1, match: { query: { to: queries } } });
    const app = await serve({
      rules: [
        on('a', 'a', 'both'),
        on('b', 'b', 'both'),
        { ...on('c', 'c'), advertise: false },
        { ...on('d', 'd'), advertise: false, status: 403 },
        { ...on('e', 'e'), advertise: false, status: 403, limit: 0 },
      ],
    });
    for (const to of ['a', 'b', 'c', 'd']) await app.send(`/hello?to=${to}`);
    const bodies = [];
    for (const to of ['a', 'a', 'b', 'both', 'a', 'c', 'd', 'e']) {
      const problem = JSON.parse((await app.send(`/hello?to=${to}`)).body);
      bodies.push([problem.status, problem.title, ...problem['violated-policies']].join());
    }
    const over = (...names) => ['429,Quota Exceeded', ...names].join();
    expect(bodies).toEqual([
      over('a'),
      over('a'),
      over('b'),
      over('a', 'b'),
      over('a'),
      over(),
      '403,Quota Exceeded',
      '403,Forbidden',
    ]);
  });

  test('there are no headers where no rule applied', async () => {
    const { status, headers } = await (await serve({ ...TWO, match: { path: '/login' } })).send('/hello');
    expect(status).toBe(200);
    expect(Object.keys(headers).filter((name) => name.includes('ratelimit'))).toEqual([]);
  });

  test.each([
    ['a thrown error', '/throw', 500],
    ['a redirect', '/redirect', 302],
    ["a handler's own response", '/raw', 200],
  ])('the headers survive %s', async (_, path, status) => {
    expect(await (await serve(TWO)).send(path)).toMatchObject({ status, headers: FIRST_OF_TWO });
  });

  test('a stream has the headers, and is not held back', async () => {
    const app = await serve(TWO);
    const stream = app.begin('/stream');
    expect((await stream.head).headers).toMatchObject(FIRST_OF_TWO);
    await app.release();
    expect((await stream.done).body).toBe('first,last');
  });

  test('HEAD counts once, against the rule for GET', async () => {
    const app = await serve({ ...TWO, match: { method: 'GET' } });
    expect(await app.send('HEAD /hello')).toMatchObject({ status: 200, headers: FIRST_OF_TWO, body: '' });
    expect(await app.status('/hello')).toBe(200);
    expect(await app.send('HEAD /hello')).toMatchObject({ status: 429, body: '' });
  });

  test("a rule's status is the refusal's", async () => {
    const { status, body } = await (await serve({ ...NONE, status: 403 })).send('/hello');
    expect(status).toBe(403);
    expect(JSON.parse(body)).toMatchObject({ type: 'about:blank', title: 'Forbidden', status: 403 });
  });

  test('status 444 closes the connection unanswered, where the runtime can', async () => {
    const app = await serve({ ...NONE, status: 444, match: { path: '/hello' } });
    if (runtime === 'Node') await expect(app.send('/hello')).rejects.toMatchObject({ code: 'ECONNRESET' });
    else expect(await app.send('/hello')).toMatchObject({ status: 444, body: '' });
    expect(await app.handled()).toBe(0);
    expect(await app.status('/health')).toBe(200);
  });

  test.each(['respond', 'respondLater'])('%s writes the body, with the status and headers set', async (use) => {
    const app = await serve({ ...TWO, limit: 1, respond: { use } });
    await app.send('/hello');
    const { status, headers, body } = await app.send('/hello');
    expect({ status, body }).toEqual({ status: 429, body: 'Wait for two' });
    expect(headers).toMatchObject({ 'retry-after': '60', 'content-type': expect.stringMatching(/^text\/plain/) });
    expect(await app.handled()).toBe(1);
  });

  test.each([
    ['returnsText', 'Wait'],
    ['returnsData', '{"ruleId":"two"}'],
  ])('a respond that %s has that sent', async (use, body) => {
    const app = await serve({ ...TWO, limit: 1, respond: { use } });
    await app.send('/hello');
    expect(await app.send('/hello')).toMatchObject({ status: 429, body, headers: { 'retry-after': '60' } });
  });

  test.each(['throws', 'throwsNothing', 'rejectsWithRoute'])('a respond that %s admits nobody', async (use) => {
    const app = await serve({ ...NONE, respond: { use } });
    // Express and Fastify keep a status that was set before the error.
    expect([429, 500]).toContain(await app.status('/hello'));
    expect(await app.handled()).toBe(0);
  });
}
