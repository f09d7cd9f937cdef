import { rangeHolds, type Standing } from '@headgate/core/internal';
import { askStore } from '../api/keys.js';
import { type NoteFilter, noteFilterOf } from '../api/notes.js';
import type { Block, ClientReport, KeyReport } from '../api/wire.js';
import { PLATFORM } from '../documents/rule-id.js';
import type { Call } from '../http/call.js';
import { type Candidate, candidatesOf } from './candidates.js';
import type { ClientSearch } from './search.js';

const MOST_OVERRIDES = 100;

type Override = ClientReport['overrides'][number];

export interface Findings {
  readonly report: ClientReport;
  /** In the order of the report's keys. */
  readonly candidates: readonly Candidate[];
}

/** A client under every rule that the caller may operate. */
export async function findClient(call: Call, search: ClientSearch): Promise<Findings> {
  const { arrival, caller, settings } = call;
  const { clients } = settings.operations;
  const { keys, others, attributes, isPartial } = await candidatesOf(call, search);
  const found = await Promise.all(keys.map((it) => likeliest(call, it, attributes)));
  const isAddress = search.kind === 'address' || search.kind === 'range';
  const ruling = isAddress ? clients.overrideOf(search.text) : found[0]?.standing.addressOverride;
  const seesAddresses = await caller.may('operate', PLATFORM);
  const within = search.kind === 'range' && seesAddresses ? await overridesWithin(call, search.text) : [];
  const shown = await noteFilterOf(call);
  const reports = await Promise.all(found.map(({ candidate, standing }) => reportOf(call, candidate, standing, shown)));
  const own = clients.addressOf(arrival.request);
  const report = {
    client: search.kind === 'key' ? (reports[0]?.key ?? '') : search.text,
    kind: search.kind,
    verdict: verdictOf(reports, isAddress || search.kind === 'key' ? ruling?.limit : undefined),
    isCaller: isAddress && own !== undefined && rangeHolds(search.text, own),
    attributes,
    overrides: [...(ruling && seesAddresses ? [described(call, ruling)] : []), ...within],
    keys: reports,
    otherRules: others.map(({ id, keySources }) => ({ rule: id, keySources })),
    partial: isPartial,
  };
  return { report, candidates: found.map(({ candidate }) => candidate) };
}

/** Of a rule's candidates, one that is refused, else one that has a trace. */
async function likeliest(call: Call, candidates: readonly Candidate[], attributes: ClientSearch['attributes']) {
  const all = await Promise.all(
    candidates.map(async (candidate) => {
      const standing = await askStore(
        call.settings.operations.clients.standing(candidate.rule.id, candidate.key, attributes),
      );
      return { candidate, standing, status: statusOf(standing) };
    }),
  );
  const refused = all.find(({ status, standing }) => isRefusal(status) && hasTrace(standing));
  return refused ?? all.find(({ standing }) => hasTrace(standing)) ?? (all[0] as (typeof all)[number]);
}

function hasTrace({ hasCount, blockedUntil, override }: Standing): boolean {
  return hasCount || blockedUntil !== undefined || override !== undefined;
}

export function isRefusal(status: KeyReport['status']): boolean {
  return status === 'banned' || status === 'blocked' || status === 'limited';
}

/** In the order in which a request meets them. */
function statusOf(standing: Standing): KeyReport['status'] {
  const { usage, override, addressOverride, needs } = standing;
  if (addressOverride) return addressOverride.limit === 0 ? 'banned' : 'exempt';
  if (standing.skipsAddress || override?.limit === 'unlimited') return 'exempt';
  if (override?.limit === 0) return 'banned';
  if (standing.blockedUntil !== undefined) return 'blocked';
  if (usage?.limit === 'unlimited' && needs.length === 0) return 'fine';
  // A rule with a limit of 0 is about the requests that it matches, and not about this key.
  if (!standing.hasCount) return 'unseen';
  if (needs.length > 0 || !usage) return 'unknown';
  return usage.remaining === 0 ? 'limited' : 'fine';
}

function verdictOf(keys: readonly KeyReport[], addressLimit: unknown): ClientReport['verdict'] {
  if (addressLimit !== undefined) return addressLimit === 0 ? 'refused' : 'exempt';
  const enforced = keys.filter(({ dryRun }) => !dryRun);
  if (enforced.some(({ status }) => isRefusal(status))) return 'refused';
  if (enforced.some(({ status }) => status === 'unknown')) return 'unknown';
  return keys.some(({ status, override }) => status === 'fine' || override || isRefusal(status)) ? 'fine' : 'unseen';
}

async function reportOf(
  call: Call,
  { rule, text, spelling }: Candidate,
  standing: Standing,
  shown: NoteFilter,
): Promise<KeyReport> {
  const { usage, blockedUntil, override, waitMs, needs } = standing;
  const status = statusOf(standing);
  const now = call.settings.operations.now();
  const isListed = blockedUntil !== undefined && !call.replica.error;
  const { author, note } = shown<Partial<Block>>((isListed ? await call.blocks.get(rule.id, text) : undefined) ?? {});
  const banEnd = (standing.addressOverride ?? override)?.until;
  const isSpentForGood = needs.length === 0 && Number(usage?.limit) > 0 && waitMs === undefined;
  const waits = {
    banned: banEnd === undefined ? undefined : Date.parse(banEnd) - now,
    blocked: isSpentForGood ? undefined : Math.max((blockedUntil ?? now) - now, needs.length > 0 ? 0 : (waitMs ?? 0)),
    limited: waitMs,
  };
  return {
    rule: rule.id,
    keySources: rule.keySources,
    key: text,
    spelling,
    status,
    dryRun: rule.dryRun,
    used: usage?.used,
    limit: needs.length > 0 ? undefined : usage?.limit,
    needs,
    resetsAt: standing.hasCount ? usage?.resetsAt?.toISOString() : undefined,
    retryAfterMs: status in waits ? waits[status as keyof typeof waits] : undefined,
    block: blockedUntil === undefined ? undefined : { until: new Date(blockedUntil).toISOString(), author, note },
    override: override && shown(described(call, override)),
  };
}

/** With its id and author, unless it is from `setOverrides`. */
function described({ overrides }: Call, plain: Override): Override {
  return overrides.entryFor(plain) ?? plain;
}

async function overridesWithin({ overrides }: Call, range: string): Promise<Override[]> {
  const all = await overrides.list();
  return all.filter(({ ip }) => ip !== undefined && ip !== range && rangeHolds(range, ip)).slice(0, MOST_OVERRIDES);
}
