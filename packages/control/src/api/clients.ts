import { Field, quote } from '@headgate/core/internal';
import type { Candidate } from '../clients/candidates.js';
import { reachOf } from '../clients/reach.js';
import { type Findings, findClient, isRefusal } from '../clients/report.js';
import { type ClientSearch, readClientSearch, SEARCH_FIELDS } from '../clients/search.js';
import { PLATFORM } from '../documents/rule-id.js';
import { readJson } from '../http/body.js';
import type { Call } from '../http/call.js';
import { json, Problem } from '../http/responses.js';
import { catchUp } from './documents.js';
import { blockAndRecord, clearAndRecord } from './keys.js';
import { isCallersKey, refuseLockout } from './lockout.js';
import { mustOperateSomething } from './operating.js';
import { endOverride, storeOverride } from './overrides.js';
import type { ClientReport, KeyReport } from './wire.js';

const LONGEST_NOTE = 500;

export async function lookUpClient(call: Call): Promise<Response> {
  return answer(call, await begin(call, await readBody(call, [])));
}

/** Does the least that lets the next request pass. What is beyond its reach, such as a wider ban, shows in the answer. */
export async function letClientThrough(call: Call): Promise<Response> {
  const body = await readBody(call, ['note']);
  const note = readNote(body);
  const search = await begin(call, body);
  const { report, candidates } = await findClient(call, search);
  const ownBans = report.overrides.filter(({ ip }) => ip === report.client);
  const { attributes } = report;
  const reaches = await reachOf(call, search, attributes);
  const keyOverrides = report.keys.flatMap(({ rule, override }) => (override && reaches(rule) ? override : []));
  for (const { id, limit } of [...ownBans, ...keyOverrides]) {
    if (id !== undefined && limit === 0) await endOverride(call, id, note);
  }
  for (const [index, { rule, key, block, status, dryRun }] of report.keys.entries()) {
    if (dryRun || !isRefusal(status) || !reaches(rule)) continue;
    if (block) await clearAndRecord(call, 'unblock', rule, key, { note });
    const named: ClientSearch = { ...search, kind: 'key', rule, key: (candidates[index] as Candidate).key, attributes };
    const left = (await findClient(call, named)).report.keys[0]?.status;
    // Where only a request can tell the limit, a block that the rule started shows that the key went over it.
    const isOver = left === 'limited' || (left === 'unknown' && block !== undefined && block.author === undefined);
    if (isOver) await clearAndRecord(call, 'reset', rule, key, { note });
  }
  return answer(call, search);
}

/** Succeeds only if the client's next request will be refused. */
export async function blockClient(call: Call): Promise<Response> {
  const body = await readBody(call, ['duration', 'note', 'evenIfMine']);
  const duration = body.get('duration');
  const ms = (duration.given ? duration.duration() : duration.expected(`a duration, such as '10m'`)) as number;
  const [note, evenIfMine] = [readNote(body), body.get('evenIfMine').boolean()];
  const search = await begin(call, body);
  const isBan = search.rule === undefined && (search.kind === 'address' || search.kind === 'range');
  if (isBan) await call.caller.must('operate', PLATFORM);
  const findings = await findClient(call, search);
  const { operations } = call.settings;
  if (isBan) {
    if (findings.report.isCaller && !evenIfMine) throw ownAddress(search.text);
    await storeOverride(call, { ip: search.text, limit: 0, until: Math.ceil(operations.now() + ms), note });
    return answer(call, search);
  }
  const keys = keysToBlock(findings, search, await reachOf(call, search, findings.report.attributes));
  for (const { rule, key } of keys) refuseLockout(call, rule, key);
  const mine = keys.find(({ rule, key }) => isCallersKey(call, rule, key));
  if (mine && !evenIfMine) throw ownAddress(mine.key);
  for (const { rule, key, block } of keys) {
    // A store only ever lengthens a block.
    if (block && Date.parse(block.until) > operations.now() + ms)
      await clearAndRecord(call, 'unblock', rule, key, { note });
    await blockAndRecord(call, rule, key, ms, { note });
  }
  return answer(call, search);
}

/** The keys that are known to be the client's, and the same value under the other rules that read it. */
function keysToBlock(
  { report, candidates }: Findings,
  search: ClientSearch,
  reaches: (rule: string) => boolean,
): KeyReport[] {
  const isKnown = (it: KeyReport, index: number): boolean =>
    search.rule !== undefined || it.status !== 'unseen' || !!candidates[index]?.isCertain;
  const sourceOf = (it: KeyReport): string => `${it.keySources ?? it.rule} ${it.spelling}`;
  const values = new Set(report.keys.filter(isKnown).map(sourceOf));
  const isWhole = ({ key }: KeyReport): boolean => search.kind !== 'range' || key.endsWith(search.text);
  const found = report.keys.filter((it) => values.has(sourceOf(it)) && isWhole(it));
  const own = found.filter(({ rule }) => reaches(rule));
  const keys = own.filter(({ dryRun, status }) => !dryRun && status !== 'exempt');
  if (keys.length > 0) return keys;
  const [first] = own;
  if (first) {
    const why = first.dryRun ? 'is a dry run' : 'exempts this client';
    throw new Problem(409, `Nobody was blocked: ${quote(first.rule)} ${why}, so a block there would refuse nothing.`);
  }
  if (found.length > 0) {
    const advice = 'Block it under one rule of its own, or give its tenant or app in attributes.';
    throw new Problem(
      409,
      `Nobody was blocked: this client is not known to meet ${quote(found[0]?.rule ?? '')}. ${advice}`,
    );
  }
  if (search.rule !== undefined) {
    throw new Problem(409, `Nobody was blocked: that is no key of ${quote(search.rule)}. Ban a range without a rule.`);
  }
  throw new Problem(409, 'Nobody was blocked: no rule has seen this client. Check the spelling, or name a rule.');
}

function ownAddress(text: string): Problem {
  return new Problem(428, `Your own requests come from ${text}. To block it all the same, send evenIfMine: true.`);
}

async function readBody(call: Call, otherFields: readonly string[]): Promise<Field> {
  await catchUp(call);
  await mustOperateSomething(call);
  const body = new Field((await readJson(call)).value);
  body.object([...SEARCH_FIELDS, ...otherFields]);
  return body;
}

function readNote(body: Field): string | undefined {
  const { value } = body.get('note');
  if (value === undefined || (typeof value === 'string' && value.length <= LONGEST_NOTE)) return value || undefined;
  return body.get('note').expected(`text of up to ${LONGEST_NOTE} characters`);
}

async function begin(call: Call, body: Field): Promise<ClientSearch> {
  const search = readClientSearch(body);
  call.recorder.drain();
  if (!call.replica.error) await Promise.all([call.overrides.sync(), call.blocks.flushAll()]);
  return search;
}

async function answer(call: Call, search: ClientSearch): Promise<Response> {
  return json((await findClient(call, search)).report satisfies ClientReport);
}
