import { quote, toError } from '@headgate/core/internal';
import { decoderFor } from '@headgate/policy/internal';
import type { Call } from './call.js';
import { Problem } from './responses.js';

export const JSON_TYPES = ['application/json'];
export const POLICY_TYPES = [...JSON_TYPES, 'application/yaml', 'application/x-yaml', 'text/yaml'];
const DEEPEST_JSON = 128;

export function mediaTypeOf(request: Request): string {
  return request.headers.get('content-type')?.split(';')[0]?.trim().toLowerCase() ?? '';
}

/** Stops reading at the size limit. */
export async function readBytes({ request, settings }: Call, types: readonly string[]): Promise<Uint8Array> {
  const type = mediaTypeOf(request);
  if (!types.includes(type)) {
    throw new Problem(415, `Send Content-Type: ${types.slice(0, 2).join(' or ')}${type && `, not ${quote(type)}`}.`);
  }
  if (request.bodyUsed) throw new TypeError('the request body was read before it reached the control handler');
  const tooLarge = (): Problem => new Problem(413, `The body is larger than ${settings.maxBodyBytes} bytes.`);
  if (Number(request.headers.get('content-length')) > settings.maxBodyBytes) throw tooLarge();
  const chunks: Uint8Array[] = [];
  let size = 0;
  const reader = request.body?.getReader();
  while (reader) {
    const { done, value } = await reader.read().catch(() => {
      throw new Problem(400, 'The body did not arrive in full.');
    });
    if (done) break;
    size += value.byteLength;
    // Not cancelled, since some servers would close the socket before the answer is out.
    if (size > settings.maxBodyBytes) throw tooLarge();
    chunks.push(value);
  }
  return Buffer.concat(chunks);
}

export async function readJson(call: Call): Promise<{ value: unknown; text: string }> {
  const bytes = await readBytes(call, JSON_TYPES);
  try {
    const text = decoderFor(bytes, { fatal: true }).decode(bytes);
    const value: unknown = JSON.parse(text);
    if (isDeeperThan(DEEPEST_JSON, value)) throw new Error(`it is nested more than ${DEEPEST_JSON} levels deep`);
    return { value, text };
  } catch (thrown) {
    throw new Problem(400, `The body cannot be read as JSON: ${toError(thrown).message}.`);
  }
}

function isDeeperThan(levels: number, value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return levels === 0 || Object.values(value).some((inner) => isDeeperThan(levels - 1, inner));
}
