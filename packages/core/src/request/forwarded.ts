// Both headers are read from the right. The client wrote the left end, and an open quote there must not swallow what
// the proxies appended.

/** The entries of `X-Forwarded-For`, nearest proxy first. */
export function* forwardedForEntries(header: string): Generator<string> {
  for (let end = header.length; end > 0; ) {
    const comma = header.lastIndexOf(',', end - 1);
    const entry = header.slice(comma + 1, end).trim();
    if (entry !== '') yield entry;
    end = comma;
  }
}

/** The `for` values of `Forwarded` (RFC 7239), nearest proxy first. An element without exactly one gives ''. */
export function* forwardedEntries(header: string): Generator<string> {
  for (const element of splitFromRight(header, ',')) {
    const nodes = [...splitFromRight(element, ';')].filter((pair) => /^for\s*=/i.test(pair));
    const [node = ''] = nodes.length === 1 ? nodes : [];
    const value = node.slice(node.indexOf('=') + 1).trim();
    yield value.startsWith('"') ? value.replace(/\\(.)/g, '$1') : value;
  }
}

/** The parts between separators that are outside quotes, last first, without the empty ones. */
function* splitFromRight(text: string, separator: string): Generator<string> {
  let end = text.length;
  let quoted = false;
  for (let i = end - 1; i >= -1; i--) {
    // Inside a quoted string, every quote but the opening one follows a backslash.
    if (text[i] === '"' && !(quoted && text[i - 1] === '\\')) quoted = !quoted;
    if (i >= 0 && (quoted || text[i] !== separator)) continue;
    const part = text.slice(i + 1, end).trim();
    if (part !== '') yield part;
    end = i;
  }
}
