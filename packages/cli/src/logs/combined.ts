import { isIP } from 'node:net';
import { type Entry, isLogged, type Reading, splitRequestLine } from './entry.js';
import { parseTime } from './time.js';

const QUOTED = String.raw`"([^"\\]*(?:\\.[^"\\]*)*)"`;
/** A user name is the client's text, but servers escape quotes in it: the first `] "` always ends the time. */
const LINE = new RegExp(
  String.raw`^([^"]*)\[([^[\]"]{1,40})\]\s+${QUOTED}\s+(\d{3}|-)(?:\s+\S+(?:\s+${QUOTED}\s+${QUOTED}(?:\s+${QUOTED})?)?|$)`,
  's',
);
/** A list of addresses is one word. */
const WORDS = /^((?:, ?|[^\s,])+)\s+((?:, ?|[^\s,])*)/;
const ESCAPES = /(?:\\x[\da-f]{2})+|\\["\\]/gi;

/** The common and combined formats, with Apache's virtual host before them and X-Forwarded-For first or last. */
export function readCombined(line: string): Reading {
  // Apache writes an empty user name as a pair of quotes.
  const [, who, when, request, status, referer, agent, forwardedFor] =
    LINE.exec(line) ?? LINE.exec(line.replace(' "" [', ' - [')) ?? [];
  if (who === undefined || request === undefined) return 'it is neither a combined log line nor JSON';
  const time = parseTime(when);
  if (time === undefined) return 'its time is not understood';
  const target = splitRequestLine(unescaped(request));
  if (!target) return 'it has no HTTP request';
  const [, first = '', second = ''] = WORDS.exec(who) ?? [];
  const hasHost = second !== '-' && isIP(second.slice(second.lastIndexOf(',') + 1).trim()) !== 0;
  const chain = hasHost ? second : first;
  // The last of a list is the nearest to the server, so it stands for the peer.
  const comma = chain.lastIndexOf(',');
  const ip = chain.slice(comma + 1).trim();
  if (ip !== 'unix:' && isIP(ip) === 0) return 'it does not start with a client address';
  const headers: Entry['headers'] = {};
  if (hasHost) headers.host = first;
  if (isLogged(referer)) headers.referer = unescaped(referer as string);
  if (isLogged(agent)) headers['user-agent'] = unescaped(agent as string);
  if (isLogged(forwardedFor)) headers['x-forwarded-for'] = forwardedFor as string;
  else if (comma > 0) headers['x-forwarded-for'] = chain.slice(0, comma);
  return {
    time,
    ip: ip === 'unix:' ? 'unix' : ip,
    method: target.method,
    url: target.url,
    headers,
    status: Number(status) || undefined,
  };
}

function unescaped(text: string): string {
  if (!text.includes('\\')) return text;
  return text.replace(ESCAPES, (found) =>
    found.length === 2 ? found.slice(1) : Buffer.from(found.replace(/\\x/gi, ''), 'hex').toString(),
  );
}
