import type { RuleCheck } from '../rules/compiled-rule.js';
import type { SettledResponse } from '../rules/conditions/response.js';

/** Undefined if it is done already. Never rejects. */
export type Progress = Promise<void> | undefined;

/** What an admitted request still owes to one rule. Each step acts once, and they may come in any order. */
export interface Settlement {
  readonly check: RuleCheck;
  /** The response's status and headers are known. */
  respond(response: SettledResponse): Progress;
  /** The same, seen by a later mount that is about to remove the cost header. */
  observe(response: SettledResponse): void;
  /** The handler has ended. */
  finish(): Progress;
  /** The handler will never run, so nothing is owed. */
  cancel(): Progress;
  /** The handler has thrown, and there is no response. */
  fail(): void;
  /** The client has gone, and the handler may still be running. */
  leave(): Progress;
  settle(response: SettledResponse | undefined): Progress;
  setCost(units: number): Progress;
}

export type Settlements = readonly Settlement[];

export const NO_SETTLEMENTS: Settlements = [];

export function forEachSettlement(settlements: Settlements, step: (settlement: Settlement) => Progress): Progress {
  let running: Promise<void>[] | undefined;
  for (const settlement of settlements) {
    const progress = step(settlement);
    if (!progress) continue;
    running ??= [];
    running.push(progress);
  }
  return running && Promise.all(running).then(() => {});
}

/** Those of one rule, or all of them. */
export function settlementsNamed(settlements: Settlements, ruleId: string | undefined): Settlements {
  return ruleId === undefined ? settlements : settlements.filter(({ check }) => check.terms.rule.id === ruleId);
}
