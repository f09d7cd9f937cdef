// What each decision and each bill must be. It is told what happens and which faults strike, and sees no store.
import { ALLOWANCE, BILLING, BLOCKS, FAILURES, hold, INNOCENCE } from './invariants.ts';
import { Ledger, nameOf } from './ledger.ts';
import { Notices } from './notices.ts';
import { LEASE, PROCESSES } from './scenario.ts';
import { FAILED, msOf, UNLIMITED } from './terms.ts';

const refuses = ({ terms, outcome }) => outcome !== 'passed' && !terms.rule.dryRun;

export class Oracle {
  constructor(clock, tally) {
    Object.assign(this, { clock, tally });
    this.notices = new Notices(clock, tally);
    this.shared = new Ledger(clock, tally, (terms) => this.notices.forget(nameOf(terms), terms.window));
    this.processes = Array.from({ length: PROCESSES }, () => ({
      // Its blocks are those that the process has set or seen.
      own: new Ledger(clock, () => {}),
      unsentBlocks: new Map(),
      unsentSettlements: [],
    }));
  }

  /**
   * Checks one mount's decision, and returns the reservations that it leaves. `asked` has each rule and its terms.
   * `fault` is what happens to the call of the store. `actual` is the decision, or `{ outcome: 'error' }`.
   */
  decide({ process, asked, inOrder, lookupFault, fault }, actual) {
    const { checks, ends } = this.beforeTheStore(asked, inOrder, lookupFault);
    const ask = (ledger, list, isAnswered) => this.judge(ledger, list, inOrder, isAnswered, actual);
    const unheard = fault === 'lost' || fault === 'late' ? ask(this.shared, checks, false) : [];
    let verdicts = [];
    if (fault === undefined) {
      verdicts = ask(this.shared, checks, true);
      this.learnBlocks(process, verdicts);
    } else {
      const { counted, isClosed } = this.afterStoreFailure(checks, inOrder);
      verdicts = ask(this.processes[process].own, counted, false);
      if (isClosed) ends.splice(0, ends.length, 'unavailable');
      for (const { terms, startsBlock, blockedUntil } of verdicts) {
        if (startsBlock) this.sendBlock(process, nameOf(terms), blockedUntil, fault === 'down');
      }
    }
    const refusals = verdicts.filter(refuses);
    this.compare(refusals, ends, actual);
    for (const { outcome } of refusals) this.tally(`${outcome}: ${fault ? 'in the process' : 'in the store'}`);

    // A late answer still tells what to take back.
    const isRefused = !actual.allowed && actual.outcome !== 'error';
    for (const { terms, charge } of fault === 'late' ? unheard : []) {
      if (!charge || !(terms.rule.lease || isRefused)) continue;
      this.shared.release(terms, charge);
      this.shared.refund(terms, charge.units, charge);
    }
    return verdicts.filter(({ terms, charge }) => charge && terms.rule.lease).map((it) => ({ ...it, process }));
  }

  settle(reservation, cost, fault) {
    const { ledger, terms, charge, process } = reservation;
    if (fault === 'down' && ledger === this.shared) {
      this.processes[process].unsentSettlements.push({ reservation, cost });
      return;
    }
    ledger.release(terms, charge);
    if (cost < terms.units) ledger.refund(terms, terms.units - cost, charge);
    if (cost > terms.units) this.charge(ledger, terms, cost - terms.units, fault === undefined);
  }

  isHeld({ ledger, terms, charge }) {
    return ledger.isHeld(terms, charge);
  }

  recover(process) {
    const { unsentBlocks, unsentSettlements } = this.processes[process];
    for (const [name, until] of unsentBlocks) {
      if (until > this.clock()) this.tally('block: sent after an outage');
      this.shared.block(name, until);
    }
    unsentBlocks.clear();
    for (const { reservation, cost } of unsentSettlements.splice(0).filter((it) => this.isHeld(it.reservation))) {
      this.tally('settlement: sent after an outage');
      this.settle(reservation, cost, 'retried');
    }
  }

  block(process, name, until, isDown) {
    this.processes[process].own.block(name, until);
    this.sendBlock(process, name, until, isDown);
  }

  lift(process, name, how, isDown) {
    const { own, unsentBlocks } = this.processes[process];
    if (!isDown && this.shared.blockedUntil(name)) this.tally(`block: lifted by ${how}`);
    unsentBlocks.delete(name);
    for (const ledger of isDown ? [own] : [own, this.shared]) {
      ledger.blocks.delete(name);
      if (how === 'reset') ledger.reset(name);
    }
    if (how === 'reset' && !isDown) this.notices.forget(name);
  }

  adjust(terms, units) {
    this.charge(this.shared, terms, Math.max(0, units), true);
    if (units < 0) this.shared.refund(terms, -units);
  }

  audit(terms, usage) {
    const name = nameOf(terms);
    const { used } = this.shared.read(terms);
    // Under another limit than 1, a rule without an algorithm weighs its count as a sliding window does.
    const isExact = terms.rule.algorithm || terms.limit === 1;
    if (isExact) hold(BILLING, usage.used === used, { name, expected: used, billed: usage.used });
    if (terms.rule.dryRun) return;
    const expected = terms.isExempt ? undefined : this.shared.blockedUntil(name);
    hold(BLOCKS, usage.blockedUntil?.getTime() === expected, { name, expected, actual: usage.blockedUntil?.getTime() });
  }

  /** `ends` are the ways in which the request may end if the store lets it through. None means that it passes. */
  beforeTheStore(asked, inOrder, lookupFault) {
    const [checks, ends] = [[], []];
    for (const { rule, terms } of asked) {
      if (inOrder && ends.length > 0) break;
      if (terms === FAILED) {
        const isClosed = !rule.dryRun && rule.onLookupFailure !== 'open';
        this.tally(`lookup: ${lookupFault}, ${isClosed ? 'closed' : 'open'}`);
        if (isClosed) ends.push(lookupFault === 'late' ? 'unavailable' : 'error');
      } else if (terms?.limit > 0) checks.push(terms);
      else if (terms && !rule.dryRun) ends.push('limited');
    }
    return { checks: inOrder || ends.length === 0 ? checks : [], ends };
  }

  afterStoreFailure(checks, inOrder) {
    const counted = [];
    for (const terms of checks) {
      const { dryRun, onStoreFailure: wish = 'fallback', window } = terms.rule;
      const onStoreFailure = wish === 'fallback' && window === 'never' ? 'closed' : wish;
      if (onStoreFailure !== wish) this.tally('balance: closed in an outage');
      if ((dryRun || terms.isExempt) && onStoreFailure === 'closed') continue;
      this.tally(`store failure: ${onStoreFailure}`);
      if (onStoreFailure === 'open') continue;
      // No count could refuse an unlimited plan, so a failure does not either.
      if (onStoreFailure === 'closed' && terms.limit !== UNLIMITED) {
        return { counted: inOrder ? counted : [], isClosed: true };
      }
      counted.push(terms);
    }
    return { counted, isClosed: false };
  }

  judge(ledger, checks, inOrder, isAnswered, actual) {
    const verdicts = [];
    for (const terms of checks) {
      verdicts.push({ ledger, terms, outcome: this.outcomeOf(ledger, terms, actual) });
      if (inOrder && refuses(verdicts.at(-1))) break;
    }
    const isAdmitted = inOrder || !verdicts.some(refuses);
    return verdicts.map((verdict) => {
      const { terms, outcome } = verdict;
      const { lease, blockFor, dryRun } = terms.rule;
      const startsBlock = outcome === 'limited' && blockFor && !dryRun && ledger.isLastStraw(terms);
      if (startsBlock) ledger.punish(terms);
      const isSpent = terms.window === 'never' && outcome !== 'passed' && this.isSpent(ledger, terms);
      if (dryRun && outcome !== 'passed') this.tally('dry run: would refuse');
      const units = isAdmitted && outcome === 'passed' ? terms.units : 0;
      const heldUntil = lease && this.clock() + msOf(LEASE);
      const charge = terms.window && this.charge(ledger, terms, units, isAnswered, heldUntil);
      return { ...verdict, charge, startsBlock, isSpent, blockedUntil: ledger.blockedUntil(nameOf(terms)) };
    });
  }

  outcomeOf(ledger, terms, actual) {
    const { rule, limit, units } = terms;
    if (units > limit) return 'oversized';
    if (ledger.blockedUntil(nameOf(terms))) {
      if (limit === UNLIMITED)
        this.tally(terms.isExempt ? 'block: passed by an exemption' : 'block: of an unlimited plan');
      if (!terms.isExempt) return 'blocked';
    }
    // The blocks that a dry run earns refuse nobody, so it is taken at its word.
    const told = rule.dryRun && rule.blockFor && actual.results?.find(({ ruleId }) => ruleId === rule.id);
    if (told?.outcome === 'blocked') return 'blocked';
    if (limit === UNLIMITED) return 'passed';
    const { used, final } = ledger.read(terms);
    if (used + units <= limit) return 'passed';
    if (!rule.algorithm) this.tally('limit 1: refuses');
    return final + units <= limit ? 'crowded' : 'limited';
  }

  isSpent(ledger, terms) {
    return ledger.read(terms).final + terms.units > terms.limit;
  }

  charge(ledger, terms, units, isAnswered, heldUntil = 0) {
    const { used } = ledger.read(terms);
    const charge = ledger.charge(terms, units, heldUntil);
    if (ledger === this.shared) this.notices.counted(terms, used, used + units, isAnswered);
    return charge;
  }

  compare(refusals, ends, { outcome, allowed, retryAfterMs }) {
    const expected = refusals.map((it) => (it.outcome === 'blocked' ? 'blocked' : 'limited'));
    if (expected.length === 0) expected.push(...(ends.length > 0 ? ends : ['passed']));
    const details = { expected, outcome, retryAfterMs };
    const involves = (...outcomes) => [...expected, outcome].some((it) => outcomes.includes(it));
    let invariant = allowed ? ALLOWANCE : INNOCENCE;
    if (involves('blocked')) invariant = BLOCKS;
    else if (involves('error', 'unavailable') && outcome !== 'limited') invariant = FAILURES;
    hold(invariant, expected.includes(outcome), details);
    if (refusals.some((it) => it.outcome === 'oversized')) return;
    if (refusals.some((it) => it.isSpent)) {
      this.tally('balance: spent');
      return hold(ALLOWANCE, retryAfterMs === undefined, details);
    }
    for (const { blockedUntil } of refusals) {
      if (blockedUntil) hold(BLOCKS, this.clock() + retryAfterMs >= blockedUntil, details);
    }
  }

  learnBlocks(process, verdicts) {
    const { own } = this.processes[process];
    for (const { terms, blockedUntil } of verdicts) {
      if (terms.rule.dryRun || terms.isExempt) continue;
      own.blocks.delete(nameOf(terms));
      if (blockedUntil) own.block(nameOf(terms), blockedUntil);
    }
  }

  sendBlock(process, name, until, isDown) {
    const { unsentBlocks } = this.processes[process];
    if (isDown) unsentBlocks.set(name, Math.max(until, unsentBlocks.get(name) ?? 0));
    else this.shared.block(name, until);
  }
}
