// Each parser, reached as a user reaches it, with the pieces that the fuzzer builds its input from.
// In a piece, `§` becomes a number that differs in each repetition. In a frame, `…` is where the repetitions go.
import { Readable } from 'node:stream';
import { fileURLToPath } from 'node:url';
import { runCommand } from '@headgate/cli';
import { createLimiter } from '@headgate/core';
import { memoryStore } from '@headgate/memory';
import { fromCloudflare, fromCosec, parsePolicy } from '@headgate/policy';
import { LOGS, NGINX, NGINX_WORDS } from './command-inputs.mjs';

const words = (text) => text.split(' ');
const CLIENT = { ip: '10.0.0.1', method: 'GET', url: '/a/b?q=1', headers: { host: 'a.test', a: 'a' } };

function decide(rule, request, options) {
  const rules = [{ id: 'r', limit: 1, window: '1m', ...rule }];
  const limiter = createLimiter({ store: memoryStore(), logger: false, rules, ...options });
  limiter.checkSync({ ...CLIENT, ...request });
  return limiter.close();
}

async function command(args, input) {
  const discard = { write() {} };
  const code = await runCommand(args, { stdin: Readable.from([Buffer.from(input)]), stdout: discard, stderr: discard });
  if (code > 1) throw new Error(`the command line was refused: ${args}`);
}

function importExpression(expression) {
  const ratelimit = { characteristics: [], period: 10, requests_per_period: 1, counting_expression: expression };
  return fromCloudflare({ rules: [{ action: 'block', expression, ratelimit }] });
}

export const PARSERS = {
  policy: {
    size: 1_000_000,
    read: (text) => parsePolicy(text),
    frames: ['…', 'a: "…"', `a: '…'`, 'a: |\n …', 'a: >\n x…\n x', 'a: x…x', '[…]', '{…}', '{"a": 1 …}', '%TAG …\n---'],
    pieces: [
      ...words(`\\q \\xZ \\U \\ " ' , : [ ] { } # // /* &a§ *a ! !% | a k§ 1 0x . e`),
      ' ',
      '\t',
      '\n',
      '\n ',
      '- ',
      ': ',
      '? ',
      '---\n',
    ],
    known: [
      ...['\\q', '\\xZZ', '\\UFFFFFFFF', '\n ', ' '].map((piece) => ['a: "…"', piece]),
      ...['\n', ' \n', '\n x'].map((piece) => ['a: |\n x…\n x', piece]),
      ['[…]', `,${' '.repeat(10)}`],
      ['[…]', '!unknown a, '],
      ['version: 1\nrules:\n…', '  - { id: rule-§, match: { path: /orders/§/:id/** }, limit: 5, window: 1m }\n'],
    ],
  },
  cosec: {
    size: 200_000,
    read: (text) => fromCosec(JSON.parse(text.replaceAll(',]', ']'))),
    frames: [`{"rateLimits":[{"id":"a","action":"*","permitsPerSecond":1,"windowSeconds":1,"condition":{"and":[…]}}]}`],
    pieces: [
      '{"eq":["a.b§","c"]},',
      '{"or":[{"exists":"a.b"},{"cidr":["environment.ip",["::§"]]}]},',
      '{"x§":1},',
      '1,',
    ],
  },
  'cloudflare expressions': {
    size: 90_000,
    read: importExpression,
    frames: ['…ssl', 'not (…ssl)', '(…ssl) xor (…ssl)', 'any(…ssl)'],
    pieces: [
      'http.host eq "h§" or ',
      'ip.src ne ::§ and ',
      'not cf.a§ && ',
      'http.response.code eq 401 or ',
      'ip.src in $l§ or ',
      'http.request.uri.path wildcard "/§/*/a" or ',
      'ssl xor ',
      '(ssl ^^ cf.a) or ',
      '(',
      '!',
    ],
    known: [
      ['ip.src in {…}', '::1..::§ '],
      ['http.response.code in {…}', '§..500 '],
      ['http.host in {…}', '"h§" '],
      ['lower(…ssl)', 'ssl,'],
      ['cf.a…', '[0]'],
    ],
  },
  'cloudflare strings': {
    size: 90_000,
    read: importExpression,
    frames: [
      '…',
      'http.host eq r##"…"##',
      'http.host ~ "…"',
      'lower(http.request.uri.path) ~ "…"',
      'http.request.uri.path wildcard "/…"',
      'http.request.full_uri eq "http://…"',
      'any(http.request.uri.args["a"][*] ~ "…")',
    ],
    pieces: [...words('a § r # "# \\\\ \\" \\x41 * % %20 / . : [ [^ ] (?i) +'), ' '],
  },
  patterns: {
    size: 200_000,
    read: (text) => decide({ match: { any: [{ path: `/${text}` }, { header: { a: { pattern: text } } }] } }),
    frames: ['…', ':…', '…/:last', '**/…'],
    pieces: words('/ /:v§ /** * a § % %41 %C3 %2F - . é İ'),
    known: [['…', '/:v§']],
  },
  conditions: {
    size: 200_000,
    read: (text) => decide({ match: JSON.parse(text.replaceAll(',]', ']')) }),
    frames: ['{"any":[…]}', '{"all":[…]}', '{"not":{"any":[…]}}', '{"path":"/:v0","all":[…]}'],
    pieces: [
      ...words(
        '{"path":"/§/:v§"}, {"host":"*.h§.test"}, {"ip":"::§/64"}, {"method":"GET"}, {"action":"a§:*"}, {"x§":1},',
      ),
      ...words(
        '{"param":{"v§":{"pattern":":w§"}}}, {"header":{"h§":{"sameAs":"query.q§"}}}, {"time":{"from":"22:00"}},',
      ),
    ],
  },
  fields: {
    size: 200_000,
    read: (text) =>
      decide({
        id: text,
        window: text,
        key: text,
        match: { host: text, ip: text, method: text, action: text, time: { from: text, notAfter: text } },
      }),
    frames: ['…', '…!', '1…s', 'header.…', '*.…'],
    pieces: [...words('1 0 . : :: / a * - 1s ms T %'), ' '],
  },
  addresses: {
    size: 200_000,
    async read(text) {
      for (const ipHeader of ['x-forwarded-for', 'forwarded', 'x-real-ip']) {
        await decide({}, { headers: { [ipHeader]: text } }, { trustProxy: ['private'], ipHeader });
      }
      await decide({}, { ip: text });
    },
    frames: ['…', 'for=…', 'for="[…]"', '…!', '[…'],
    pieces: [...words('10.0.0.1, for=10.0.0.1, 1 0 . : :: f % [ ] " \\ , ; for ='), ' '],
  },
  targets: {
    size: 200_000,
    read(text) {
      const any = [{ path: '/**/x/:id' }, { host: '*.x' }, { query: { x: 'x' } }, { cookie: { x: 'x' } }];
      return decide({ skip: { any }, key: ['path', 'host'] }, { url: text, headers: { host: text, cookie: text } });
    },
    frames: ['/…', '/?…', '/…x', 'http://…/', '…'],
    pieces: [...words('/ /.. . \\ ; % %2e %C3 ? # & = x x=§ [ ] @ : , " +'), ' '],
  },
  nginx: { size: 400_000, read: (text) => command(['import', 'nginx', '-'], text), ...NGINX },
  'nginx words': { size: 4_000_000, read: (text) => command(['import', 'nginx', '-'], text), ...NGINX_WORDS },
  logs: {
    // One line, just under the limit.
    size: 60_000,
    read: (text) => command(['replay', fileURLToPath(new URL('policy.yaml', import.meta.url)), '-'], text),
    ...LOGS,
  },
};
