import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { recipeIn } from './recipe.ts';

let handler: { fetch(request: Request, options: object): Promise<Response> };

beforeEach(async () => {
  vi.useFakeTimers({ toFake: ['Date', 'performance'], now: Date.UTC(2027, 0, 1) });
  ({ handler } = await recipeIn('docs/recipes.md', 'createMcpHandler'));
  return () => void vi.useRealTimers();
});

/** Gives a function that calls a tool, and gives what the model would read. */
async function connect(clientId) {
  const authInfo = { token: 'token', clientId, scopes: [] };
  const fetch = (url, init) => handler.fetch(new Request(url, init), { authInfo });
  const client = new Client({ name: 'agent', version: '1.0.0' });
  await client.connect(new StreamableHTTPClientTransport(new URL('http://127.0.0.1/mcp'), { fetch }));
  onTestFinished(() => client.close());
  return async (name) => {
    const { isError, content } = await client.callTool({ name, arguments: { query: 'cats', to: 'Eve' } });
    return `${isError ? 'error: ' : ''}${content[0].text}`;
  };
}

test('each caller has a limit for each tool, and the wait that it is told is exact', async () => {
  const [ann, annAgain, bob] = await Promise.all(['ann', 'ann', 'bob'].map(connect));
  expect([await ann('send_email'), await ann('send_email')]).toEqual(['Sent to Eve', 'Sent to Eve']);
  vi.advanceTimersByTime(20_000);
  expect(await annAgain('send_email')).toBe(
    'error: Rate limit reached, so send_email did not run. Wait 40 seconds before calling send_email again.',
  );
  expect([await ann('search'), await bob('send_email')]).toEqual(['Nothing found for cats', 'Sent to Eve']);
  vi.advanceTimersByTime(39_000);
  expect(await ann('send_email')).toMatch(/^error/);
  vi.advanceTimersByTime(1000);
  expect(await ann('send_email')).toBe('Sent to Eve');
});

test("parallel calls stop at the caller's limit over all tools", async () => {
  const ann = await connect('ann');
  await ann('send_email');
  const answers = await Promise.all(Array.from({ length: 40 }, () => ann('search')));
  expect(answers.filter((it) => !it.startsWith('error'))).toHaveLength(29);
  expect(await ann('send_email')).toContain('Wait 60 seconds before calling any tool again.');
});
