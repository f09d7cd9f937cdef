// Plays a scenario on several limiters that share a store, and tells the oracle of all that happens.
import { createLimiter } from '@headgate/core';
import { openGate } from '@headgate/core/adapter';
import { ALLOWANCE, FAILURES, hold, KnownGap } from './invariants.ts';
import { nameOf } from './ledger.ts';
import { Network } from './network.ts';
import { Oracle } from './oracle.ts';
import { COST_HEADER, CUSTOMERS, HOUR, MINUTE, PROCESSES } from './scenario.ts';
import { costOf, FAILED, hasBillingDay, periodOf, termsOf, windowOf } from './terms.ts';

const START = Date.UTC(2026, 0, 30, 23, 58);
/** Long enough for a late reply, and for what is sent again after one fault. */
const AFTER_A_FAULT_MS = 800;
/** Long enough for the breaker's probe and the slowest retry, twice. */
const AFTER_AN_OUTAGE_MS = 5000;
const ADDRESSES = { ada: '203.0.113.7', bob: '203.0.113.8' };
const ATTRIBUTES = Object.fromEntries(
  ['customer', 'plan', 'quota', 'span', 'since'].map((name) => [name, (request) => request.lookUp(name)]),
);
const BURST_ORDER = ['passed', 'limited', 'blocked'];

export async function play(scenario, store, tally) {
  const world = new World(scenario, store, tally);
  try {
    for (const step of [...scenario.steps, { kind: 'recovery' }]) {
      await world[step.kind](step);
      world.oracle.notices.compare(world.thresholds.splice(0));
      await world.audit(step.customer ? [step.customer] : CUSTOMERS);
      tally(`step: ${step.kind}`);
    }
  } catch (error) {
    if (!(error instanceof KnownGap)) throw error;
    tally('scenario: cut short');
    tally(`gap: ${error.message}`);
  } finally {
    await world.close();
  }
}

class World {
  now = START;
  thresholds = [];
  inFlight = [];
  overrides = new Map();

  constructor({ rules, combine, mounts, anchor }, store, tally) {
    const clock = () => this.now;
    const record = { plan: 'free', quota: 4, since: Date.parse(anchor) };
    this.tally = tally;
    this.inOrder = combine === 'in-order';
    this.ruleList = rules.map((rule, i) => ({ id: `r${i}`, key: 'attr.customer', ...rule }));
    this.records = Object.fromEntries(CUSTOMERS.map((name) => [name, { fresh: record, stale: record }]));
    this.network = new Network(store, tally);
    this.oracle = new Oracle(clock, tally);
    const [first, ...rest] = this.ruleList.map(({ id }) => id);
    this.idsByMount = mounts === 'one' || rest.length === 0 ? [[first, ...rest]] : [[first], rest];
    const start = () => {
      const link = this.network.link();
      const limiter = createLimiter({ store: link, clock, combine, attributes: ATTRIBUTES, logger: false });
      limiter.setRules(this.ruleList);
      limiter.on('threshold', (event) => this.thresholds.push(event));
      const mountOf = (only, i) => openGate(limiter).mount(i > 0 && mounts === 'overlapping' ? {} : { only });
      return { link, limiter, mounts: this.idsByMount.map(mountOf) };
    };
    this.processes = Array.from({ length: PROCESSES }, start);
    // It reads and corrects the bills, and always reaches the store.
    this.office = start().limiter;
    this.limiters = [this.office, ...this.processes.map(({ limiter }) => limiter)];
  }

  async request({ process, customer, reading, lookup: wanted, call, response }) {
    // Only the results tell of a block that a dry run has earned, and an error or a lost reply has none.
    const needsResults = this.ruleList.some(({ dryRun, blockFor }) => dryRun && blockFor);
    const lookup = needsResults && this.inOrder && wanted?.fault === 'failed' ? undefined : wanted;
    const { known, given } = this.attributesOf(customer, reading);
    if (lookup) known[lookup.name] = FAILED;
    const lookUp = async (name) => {
      if (name !== lookup?.name) return given[name];
      return lookup.fault === 'late' ? new Promise(() => {}) : Promise.reject(new Error('database down'));
    };
    const request = { ip: ADDRESSES[customer], native: { lookUp } };
    const flight = { process, passages: [], reservations: [] };
    const byAddress = this.overrideOf(customer)?.limit;
    for (const [i, mount] of this.processes[process].mounts.entries()) {
      const rules = this.ruleList.filter(({ id }) => this.idsByMount[i].includes(id));
      const asked = rules.map((rule) => ({ rule, terms: this.termsOf(rule, customer, known) }));
      const { value, error, fault } = await this.attempt(
        process,
        call?.mount === i && !needsResults && call.fault,
        () => mount.enter(request, flight.passages.at(-1)?.decision),
      );
      if (error && error.message !== 'database down') throw error;
      const actual = value?.decision ?? { outcome: 'error' };
      if (byAddress !== undefined) {
        hold(ALLOWANCE, actual.outcome === (byAddress === 0 ? 'blocked' : 'passed'), { byAddress });
        return this.tally(`override of an address: ${byAddress}`);
      }
      const situation = { process, asked, inOrder: this.inOrder, lookupFault: lookup?.fault, fault };
      flight.reservations.push(...this.oracle.decide(situation, actual));
      if (!actual.allowed) {
        if (flight.reservations.length > 0)
          this.tally(`reservation: freed by ${i > 0 ? 'a later mount' : 'a later rule'}`);
        for (const it of flight.reservations) this.oracle.settle(it, 0, undefined);
        return;
      }
      flight.passages.push(value);
    }
    this.tally(`served: ${this.inOrder ? 'in-order' : 'all-or-nothing'}`);
    if (response) await this.settle(flight, response);
    else this.inFlight.push(flight);
  }

  async respond({ place, response }) {
    if (this.inFlight.length > 0) await this.settle(this.inFlight.splice(place % this.inFlight.length, 1)[0], response);
  }

  /** Calls of `consume` at once, from all the processes that reach the store. */
  async burst({ customer, rule: place, reading, size }) {
    const rule = this.ruleAt(place);
    const { known, given } = this.attributesOf(customer, reading);
    const well = [...this.processes.keys()].filter((it) => !this.processes[it].link.isDown);
    if (well.length === 0 || rule.dryRun) return;
    const consume = async (_, i) => {
      const process = well[i % well.length];
      return {
        process,
        decision: await this.processes[process].limiter.consume(rule.id, customer, { attributes: given }),
      };
    };
    const answers = await this.succeed(() => Promise.all(Array.from({ length: size }, consume)));
    answers.sort((a, b) => BURST_ORDER.indexOf(a.decision.outcome) - BURST_ORDER.indexOf(b.decision.outcome));
    const asked = [{ rule, terms: this.termsOf(rule, customer, { ...known, isGiven: true }) }];
    for (const { process, decision } of answers) {
      const reservations = this.oracle.decide({ process, asked }, decision);
      const passage = { decision, lease: { respond: (response) => decision.settle(response), end() {} } };
      if (reservations.length > 0) this.inFlight.push({ process, passages: [passage], reservations });
    }
  }

  async wait({ ms }) {
    // No response takes hours.
    if (ms > HOUR) for (const flight of this.inFlight.splice(0)) await this.settle(flight, { status: 200 });
    this.oracle.notices.compare(this.thresholds.splice(0));
    this.now += ms;
    // Anchors are at half past. Around then, those that jitter disagree on which period it is.
    if (Math.abs((this.now % HOUR) - HOUR / 2) < MINUTE) this.now += 2 * MINUTE;
  }

  outage({ process }) {
    this.tally(process === undefined ? 'outage: of all' : 'outage: of one');
    for (const [i, { link }] of this.processes.entries()) link.isDown ||= (process ?? i) === i;
  }

  /** With `stumble`, one more call fails while the process catches up. */
  async recovery({ stumble }) {
    for (const [i, { link }] of this.processes.entries()) {
      if (!link.isDown) continue;
      link.isDown = false;
      link.faults = stumble ? [...Array(stumble.after), stumble.fault] : [];
      await this.network.runTimers(AFTER_AN_OUTAGE_MS);
      link.faults = [];
      this.oracle.recover(i);
    }
  }

  async block({ process, customer, rule: place, ms, fault: wanted }) {
    const rule = this.ruleAt(place);
    const { limiter } = this.processes[process];
    const { error, fault } = await this.attempt(process, wanted, () =>
      limiter.block(rule.id, customer, new Date(this.now + ms)),
    );
    hold(FAILURES, !error === !fault, { fault, error: error?.message });
    this.oracle.block(process, nameOf({ rule, customer }), this.now + ms, fault === 'down');
  }

  async lift({ process, customer, rule: place, how: wanted }) {
    const rule = this.ruleAt(place);
    const name = nameOf({ rule, customer });
    const { span } = this.records[customer].fresh;
    // A reset is sure to reach only the windows that its caller can name.
    const { window } = rule;
    const named = [window.default ?? window, window.values?.pro, window.from && span, this.overrideOf(name)?.window];
    const inUse = [this.oracle.shared, this.oracle.processes[process].own].flatMap((it) => it.windowsOf(name));
    const how = inUse.every((it) => named.includes(it)) ? wanted : 'unblock';
    const options = how === 'reset' ? { attributes: { span } } : undefined;
    const { limiter } = this.processes[process];
    const { error, fault } = await this.attempt(process, undefined, () => limiter[how](rule.id, customer, options));
    hold(FAILURES, !error === !fault, { fault, error: error?.message });
    this.oracle.lift(process, name, how, fault === 'down');
  }

  async adjust({ customer, rule: place, reading, units }) {
    const rule = this.ruleAt(place);
    const { known, given } = this.attributesOf(customer, reading);
    // Where charges age one by one, the docs leave open which of them a refund or a debt moves.
    if (!rule.algorithm || (units < 0 && rule.algorithm !== 'fixed-window')) return;
    await this.succeed(() => this.office.adjust(rule.id, customer, units, { attributes: given }));
    this.oracle.adjust(this.billOf(rule, customer, { ...known, isGiven: true }), units);
    this.tally(units > 0 ? 'adjust: up' : 'adjust: down');
  }

  customer({ customer, change }) {
    const { fresh } = this.records[customer];
    this.records[customer] = { fresh: { ...fresh, ...change }, stale: fresh };
  }

  subscription({ customer, how }) {
    const { since } = this.records[customer].fresh;
    const window = this.ruleList.find(hasBillingDay)?.window ?? 'calendar-month';
    const next = how === 'renew' ? this.now - ((this.now - HOUR / 2) % HOUR) : periodOf(window, since, this.now).end;
    this.customer({ customer, change: { since: next } });
  }

  override({ customer, rule: place, override, forMs }) {
    const rule = this.ruleAt(place);
    const name = nameOf({ rule, customer });
    const until = forMs && this.now + forMs;
    if (!override) this.overrides.clear();
    else if ('address' in override) {
      this.overrides.set(customer, { ip: ADDRESSES[customer], limit: override.address, until: this.now + MINUTE });
    } else if (rule.algorithm || !(override.limit > 1)) {
      this.overrides.set(name, { rule: rule.id, key: customer, ...override, until });
    }
    for (const limiter of this.limiters) limiter.setOverrides([...this.overrides.values()]);
  }

  rules({ rule: place, change }) {
    const rule = this.ruleAt(place);
    // An anchor needs its calendar, and a rule without an algorithm is here for its limit of 1.
    if ((change.window && hasBillingDay(rule)) || (change.limit && !rule.algorithm)) return;
    this.ruleList = this.ruleList.map((it) => (it === rule ? { ...rule, ...change } : it));
    for (const limiter of this.limiters) limiter.setRules(this.ruleList);
    this.tally(`rules: another ${Object.keys(change)}`);
  }

  async audit(customers) {
    const auditOne = async (rule, customer) => {
      const attributes = this.records[customer].fresh;
      this.oracle.audit(
        this.billOf(rule, customer, attributes),
        await this.office.usage(rule.id, customer, { attributes }),
      );
    };
    await this.succeed(() => Promise.all(this.ruleList.flatMap((rule) => customers.map((it) => auditOne(rule, it)))));
  }

  close() {
    return this.succeed(() => Promise.all(this.limiters.map((limiter) => limiter.close())));
  }

  async settle({ process, passages, reservations }, response) {
    const { status, reported, header } = response;
    // Only a reservation that the store still holds can be settled a second time.
    const wanted = reservations.every((it) => this.oracle.isHeld(it)) && response.fault;
    const { error, fault } = await this.attempt(process, wanted, async () => {
      if (reported !== undefined) await passages.at(-1).decision.setCost(reported);
      for (const passage of [...passages].reverse()) {
        await passage.lease?.respond({ status, headers: { [COST_HEADER]: header } });
        await passage.lease?.end('answered');
      }
    });
    if (error) throw error;
    for (const reservation of reservations) {
      const { countWhen, cost } = reservation.terms.rule;
      this.tally(`settled: by ${countWhen ? 'countWhen' : cost === 'reported' ? 'setCost' : 'a header'}`);
      this.oracle.settle(reservation, costOf(reservation.terms, response), fault);
    }
  }

  /** Runs work whose first call of the store has the fault. Also gives the one that struck, or `down` in an outage. */
  async attempt(process, wanted, work) {
    const { link } = this.processes[process];
    if (link.isDown) return { ...(await this.network.finish(work)), fault: 'down' };
    link.faults = wanted ? [wanted] : [];
    const result = await this.network.finish(work);
    const fault = wanted && link.faults.splice(0).length === 0 ? wanted : undefined;
    if (fault) await this.network.runTimers(AFTER_A_FAULT_MS);
    return { ...result, fault };
  }

  async succeed(work) {
    const { value, error } = await this.network.finish(work);
    if (error) throw error;
    return value;
  }

  /** `given` is what the limiter gets, and `known` is the same with the anchor in epoch ms. */
  attributesOf(customer, { isStale, anchorAs, jitterMs }) {
    const record = this.records[customer][isStale ? 'stale' : 'fresh'];
    const ms = record.since + jitterMs;
    const since = { ms, seconds: Math.floor(ms / 1000), date: new Date(ms) }[anchorAs];
    if (anchorAs === 'seconds' && this.ruleList.some(hasBillingDay)) this.tally('anchor: in seconds');
    return { given: { ...record, customer, since }, known: { ...record, since: since && ms } };
  }

  termsOf(rule, customer, attributes) {
    const override = this.overrideOf(nameOf({ rule, customer }));
    if (override) this.tally(`override of a key: ${override.window ? 'window' : 'limit'}`);
    for (const field of ['limit', 'window']) {
      if (rule[field].default) this.tally(`${field}: ${rule[field].by ? 'by' : 'from'}`);
    }
    return termsOf(rule, customer, attributes, override);
  }

  /** The terms of `usage` and `adjust`, which reach the count whatever the limit. */
  billOf(rule, customer, attributes) {
    const override = this.overrideOf(nameOf({ rule, customer }));
    const terms = termsOf({ ...rule, countUnlimited: true }, customer, attributes, override);
    return {
      ...terms,
      window: windowOf(rule, attributes, override),
      anchor: hasBillingDay(rule) ? attributes.since : undefined,
    };
  }

  overrideOf(name) {
    const override = this.overrides.get(name);
    return override?.until <= this.now ? undefined : override;
  }

  ruleAt(place) {
    return this.ruleList[place % this.ruleList.length];
  }
}
