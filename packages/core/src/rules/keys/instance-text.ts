/**
 * The text of an object that stands for one value, such as an ObjectId. Undefined for every other object, and so for
 * all that a client's JSON can become.
 */
export function textOfInstance(value: object): string | undefined {
  try {
    if (!isInstance(value)) return undefined;
    // Tags, since `instanceof` fails for values from another realm, as under Jest.
    switch (Object.prototype.toString.call(value)) {
      case '[object Date]':
        // Its own text has no milliseconds, and depends on the machine's time zone.
        return Date.prototype.toISOString.call(value);
      case '[object Uint8Array]':
        return Array.from(value as Uint8Array, (byte) => byte.toString(16).padStart(2, '0')).join('');
      case '[object RegExp]':
      case '[object Error]':
        return undefined;
      default:
        return ArrayBuffer.isView(value) ? undefined : ownText(value);
    }
  } catch {
    return undefined;
  }
}

/** Neither a plain object nor a list. `Object.assign` lets a client's `__proto__` put a list among the prototypes. */
function isInstance(value: object): boolean {
  let prototypes = -1;
  for (let link: object | null = value; link !== null; link = Object.getPrototypeOf(link)) {
    if (Array.isArray(link)) return false;
    prototypes++;
  }
  return prototypes > 1;
}

function ownText(value: object): string | undefined {
  const text: unknown = value.toString();
  // Different values would share these: Object's own text, and bytes that were not UTF-8.
  return typeof text !== 'string' || text.startsWith('[object ') || text.includes('\ufffd') ? undefined : text;
}
