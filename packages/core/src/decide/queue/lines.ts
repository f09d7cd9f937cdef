import type { CompiledRule, RuleCheck } from '../../rules/compiled-rule.js';
import type { GuardedStore } from '../../store/guarded-store.js';

/** What others need of a line. */
export interface Listed {
  readonly name: string;
  readonly host: { readonly store: GuardedStore };
  readonly claim: { readonly isOwn: boolean };
  wake(cause?: 'blocked' | RuleCheck['terms']): void;
}

/** By name, one for each store. They are the process's, since limiters may share a store, and stores a server. */
const lines = new Map<string, Listed[]>();

/** A key has one line under a rule, whatever its window. */
export const lineName = ({ zone }: CompiledRule, key: RuleCheck['key'] = ''): string => `${zone.name} ${key}`;

export const lineCount = (): number => lines.size;

export function list(line: Listed): void {
  lines.set(line.name, [...(lines.get(line.name) ?? []), line]);
}

export function unlist(line: Listed): void {
  const others = lines.get(line.name)?.filter((it) => it !== line) ?? [];
  if (others.length > 0) lines.set(line.name, others);
  else lines.delete(line.name);
}

export function lineOf(name: string, { store }: GuardedStore): Listed | undefined {
  return lines.get(name)?.find((it) => it.host.store.store === store);
}

export function hasClaim({ terms, key }: RuleCheck, store: GuardedStore): boolean {
  return lines.size > 0 && lineOf(lineName(terms.rule, key), store)?.claim.isOwn === true;
}

/** Units of this counter have come back, or its block has begun or ended. */
export function wakeWaiters({ terms, key }: RuleCheck, isBlocked = false): void {
  if (lines.size === 0) return;
  for (const line of lines.get(lineName(terms.rule, key)) ?? []) line.wake(isBlocked ? 'blocked' : terms);
}

export function wakeEveryLine(): void {
  for (const line of [...lines.values()].flat()) line.wake();
}
