import { excerpt, type Remarks, Untranslatable } from '../findings.js';
import { bareValue, EACH, isToken, type Value } from './expression.js';
import { stringOf } from './tokens.js';

type Named = 'header' | 'cookie' | 'query' | 'responseHeader';

/** The part of a request, or of its response, that a value in an expression reads. */
export interface RequestField {
  readonly source: Named | 'attr' | 'ip' | 'method' | 'host' | 'path' | 'extension' | 'uri' | 'fullUri' | 'status';
  readonly name: string;
  /** `one` is a plain field, which is empty when absent. The others are a list, its items, or the names in a map. */
  readonly part: 'one' | 'list' | 'first' | 'each' | 'names';
  readonly fold?: 'lower' | 'upper';
  /** Whether `url_decode` was applied. */
  readonly decoded?: boolean;
}

/** Where a test of a field stands. */
export interface Place extends Remarks {
  /** Whether it is under `not`. There, a test that passes more requests than Cloudflare's makes the rule looser. */
  readonly excuses: boolean;
}

const PLAIN_FIELDS = new Map<string, [RequestField['source'], string?]>([
  ['ip.src', ['ip']],
  ['http.host', ['host']],
  ['http.request.method', ['method']],
  ['http.request.uri', ['uri']],
  ['http.request.full_uri', ['fullUri']],
  ['http.request.uri.path', ['path']],
  ['http.request.uri.path.extension', ['extension']],
  ['http.response.code', ['status']],
  ['http.cookie', ['header', 'cookie']],
  ['http.referer', ['header', 'referer']],
  ['http.user_agent', ['header', 'user-agent']],
  ['http.x_forwarded_for', ['header', 'x-forwarded-for']],
]);
const MAPS = new Map<string, Named>([
  ['http.request.headers', 'header'],
  ['http.request.cookies', 'cookie'],
  ['http.request.uri.args', 'query'],
  ['http.response.headers', 'responseHeader'],
]);
const SUPPLIED_BY_APP = /^(?:ssl$|cf\.(?!response\.)|ip\.src\.|http\.request\.(?:body\.|jwt\.|version$))/;

export function fieldOf(value: Value): RequestField {
  if (value.args) return resultOf(value);
  const path = value.name.replace(/^raw\./, '').replace(/^ip\.geoip\./, 'ip.src.');
  const { indexes } = value;
  const [source, name = ''] = PLAIN_FIELDS.get(path) ?? [];
  if (source) return indexed({ source, name, part: 'one' }, indexes);

  const namesOf = path.endsWith('.names') && MAPS.get(path.slice(0, -'.names'.length));
  if (namesOf && indexes.length === 1 && indexes[0] === EACH) return { source: namesOf, name, part: 'names' };

  const [key, ...rest] = indexes;
  const map = MAPS.get(path);
  if (map && typeof key === 'string') {
    if ((map === 'header' || map === 'responseHeader') && /[A-Z]/.test(key)) {
      throw new Untranslatable('Cloudflare keeps header names in lower case, so it never finds this one');
    }
    if (map === 'query' && /[%+]/.test(key)) throw new Untranslatable('the names of arguments are read decoded');
    return indexed({ source: map, name: key, part: 'list' }, rest);
  }

  if (!SUPPLIED_BY_APP.test(path)) throw new Untranslatable(`rules cannot read ${excerpt(value.name)} in this way`);
  if (typeof key === 'string') return indexed({ source: 'attr', name: `${path}.${key}`, part: 'list' }, rest);
  return indexed({ source: 'attr', name: path, part: key === undefined ? 'one' : 'list' }, indexes);
}

export function noteAttribute({ name }: RequestField, remarks: Remarks): void {
  remarks.noteOnce(`your app must supply ${excerpt(name)}: declare an attribute of that name in the limiter`);
}

function resultOf({ name, args = [], indexes }: Value): RequestField {
  const [first, ...others] = args;
  const argument = bareValue(first);
  const inner = argument && fieldOf(argument);
  // A function of each item gives a list, which `[*]` opens again.
  const keepsShape = others.length === 0 && indexes.every((it) => it === EACH);
  if (inner && keepsShape && (name === 'lower' || name === 'upper')) return { ...inner, fold: name };
  if (inner && keepsShape && name === 'url_decode' && !inner.decoded && !inner.fold) {
    if (inner.source === 'query' || inner.source === 'path') return { ...inner, decoded: true };
  }
  if (inner?.source === 'attr' && /^lookup_json_(?:string|integer)$/.test(name) && others.every(isToken)) {
    const keys = others.map((it) => (it.kind === 'word' ? it.text : stringOf(it)));
    return { source: 'attr', name: [inner.name, ...keys].join('.'), part: inner.part === 'each' ? 'each' : 'one' };
  }
  throw new Untranslatable(`rules have nothing like this use of ${excerpt(name)}`);
}

function indexed(field: RequestField, [index, ...more]: Value['indexes']): RequestField {
  if (index === undefined) return field;
  if (field.part !== 'list' || more.length > 0 || (index !== 0 && index !== EACH)) {
    throw new Untranslatable('only [0] and [*] of a list can be read');
  }
  return { ...field, part: index === EACH ? 'each' : 'first' };
}
