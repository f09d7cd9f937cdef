// What passes through the app's client. JSON cannot carry bytes, so they travel as hex. Some clients, such as Upstash's,
// parse any text in a reply that looks like JSON, so each begins with an x.

const HEX = Array.from({ length: 256 }, (_, byte) => byte.toString(16).padStart(2, '0'));
const REPLY = /^x(?:[0-9a-f]{8})+$/;
const NOT_THE_REPLY = "`send` must resolve to the server's reply as it is, and reject if that is an error";

/**
 * The same script, for an argument and a reply in hex. It converts four bytes at a time, since all fields fill them.
 */
export function inText(source: string): string {
  return `${asFunction(source)}
local input = ARGV[1]:gsub('........', function(hex) return struct.pack('>I4', tonumber(hex, 16)) end)
local reply = run({ input }):gsub('....', function(bytes) return string.format('%02x%02x%02x%02x', bytes:byte(1, 4)) end)
return 'x' .. reply`;
}

/** The same script, with a reply for `unmarked`. That is a list, since a client may give null for a call that it ended. */
export function withMarkedText(source: string): string {
  return `${asFunction(source)}
local function marked(reply)
  if type(reply) == 'string' then return 'x' .. reply end
  if type(reply) == 'table' then for i, item in ipairs(reply) do reply[i] = marked(item) end end
  return reply
end
return marked({ '', run(ARGV) or false })`;
}

export function unmarked(reply: unknown): unknown {
  if (!Array.isArray(reply) || reply[0] !== 'x') throw new Error(NOT_THE_REPLY);
  return withoutMarks(reply[1]);
}

function withoutMarks(reply: unknown): unknown {
  if (Array.isArray(reply)) return reply.map(withoutMarks);
  return typeof reply === 'string' ? reply.slice(1) : reply;
}

/** Defines `run`. A first line with flags has to stay first. */
function asFunction(source: string): string {
  const bodyAt = source.startsWith('#!') ? source.indexOf('\n') + 1 : 0;
  return `${source.slice(0, bodyAt)}local function run(ARGV)\n${source.slice(bodyAt)}\nend`;
}

export function hexOf(bytes: Uint8Array): string {
  let hex = '';
  for (const byte of bytes) hex += HEX[byte];
  return hex;
}

export function bytesOfReply(reply: unknown): Uint8Array {
  if (typeof reply !== 'string' || !REPLY.test(reply)) throw new Error(NOT_THE_REPLY);
  const view = new DataView(new ArrayBuffer((reply.length - 1) / 2));
  for (let at = 0; at < view.byteLength; at += 4) {
    view.setUint32(at, Number.parseInt(reply.slice(2 * at + 1, 2 * at + 9), 16));
  }
  return new Uint8Array(view.buffer);
}

export async function sha1Of(text: string): Promise<string> {
  return hexOf(new Uint8Array(await crypto.subtle.digest('SHA-1', new TextEncoder().encode(text))));
}
