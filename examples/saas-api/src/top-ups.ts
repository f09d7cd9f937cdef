import type { Control, StoredOverride } from '@headgate/control';
import type { Override } from '@headgate/core';
import type { Redis } from 'ioredis';
import type { Billing } from './billing.js';
import type { Customer, Customers } from './customers.js';
import { withLock } from './lock.js';
import { QUOTA } from './rules.js';

const AUTHOR = 'billing';
const PURCHASES = 'saas-api:top-ups';
/** The API keys of the customers with a top-up. */
const BUYERS = `${PURCHASES}:buyers`;
/** The operators' overrides that a top-up has taken the place of, by customer. */
const REPLACED = `${PURCHASES}:replaced`;
/** The limiter takes periods this close for one. */
const SAME_PERIOD_MS = 60_000;

/**
 * An override replaces a limit, and a key has only one. So a top-up's is made from the limit that would hold without it,
 * the plan's or an operator's, and is made again whenever that changes.
 */
export class TopUps {
  constructor(
    private readonly database: Redis,
    private readonly overrides: Control['overrides'],
    private readonly billing: Billing,
    private readonly customers: Customers,
  ) {}

  buy(apiKey: string, requests: number): Promise<void> {
    return this.inTurn(apiKey, async (customer) => {
      const { endsAt } = await this.billing.planOf(customer);
      await this.database.sadd(BUYERS, apiKey);
      await this.database.hincrby(`${PURCHASES}:${customer.id}`, endsAt.toISOString(), requests);
      await this.apply(apiKey, customer);
    });
  }

  /** After an upgrade or a renewal. */
  follow(apiKey: string): Promise<void> {
    return this.inTurn(apiKey, async (customer) => {
      if (await this.database.sismember(BUYERS, apiKey)) await this.apply(apiKey, customer);
    });
  }

  /** Follows what operators have changed, and the ends of periods. */
  async followAll(): Promise<void> {
    for (const apiKey of await this.database.smembers(BUYERS)) await this.follow(apiKey);
  }

  /** The customer is read under the lock, or an override made from their old plan or period could be written last. */
  private inTurn(apiKey: string, work: (customer: Customer) => Promise<void>): Promise<void> {
    return withLock(this.database, apiKey, async () => {
      const customer = await this.customers.read(apiKey);
      if (customer) await work(customer);
    });
  }

  private async apply(apiKey: string, customer: Customer): Promise<void> {
    const { database, overrides } = this;
    const { id } = customer;
    const plan = await this.billing.planOf(customer);
    const bought = await this.boughtBy(id, plan.endsAt);
    const stored = (await overrides.list()).find(({ rule, key }) => rule === QUOTA && key === id);
    const isOurs = stored?.author === AUTHOR;
    // Ours goes before its period ends only if an operator deletes it, and then theirs goes too.
    const theirs = isOurs || (!stored && bought === 0) ? await this.replacedFor(id) : stored;
    if (!isOurs) await database.hset(REPLACED, id, JSON.stringify(theirs ?? null));
    const limit = theirs?.limit ?? plan.limit;

    // A limit of 0 is a suspension, which no purchase lifts.
    if (bought === 0 || limit === 'unlimited' || limit === 0) {
      if (theirs && theirs !== stored) await overrides.set(entryOf(id, theirs), { author: theirs.author });
      else if (isOurs) await overrides.delete(stored.id, { author: AUTHOR });
      if (bought === 0) await database.srem(BUYERS, apiKey);
      return;
    }
    const until = plan.endsAt.toISOString();
    const entry = entryOf(id, { window: theirs?.window, limit: limit + bought, until, note: `top-up of ${bought}` });
    if (isOurs && stored.limit === entry.limit && stored.until === until) return;
    await overrides.set(entry, { author: AUTHOR });
  }

  private async boughtBy(id: string, periodEnd: Date): Promise<number> {
    const purchases = Object.entries(await this.database.hgetall(`${PURCHASES}:${id}`));
    return purchases
      .filter(([end]) => Math.abs(Date.parse(end) - periodEnd.getTime()) <= SAME_PERIOD_MS)
      .reduce((sum, [, requests]) => sum + Number(requests), 0);
  }

  private async replacedFor(id: string): Promise<StoredOverride | undefined> {
    const saved: StoredOverride | null = JSON.parse((await this.database.hget(REPLACED, id)) ?? 'null');
    return saved && (!saved.until || Date.parse(saved.until) > Date.now()) ? saved : undefined;
  }
}

type Terms = { [Name in 'limit' | 'window' | 'until' | 'note']?: StoredOverride[Name] | undefined };

function entryOf(key: string, { limit, window, until, note }: Terms): Override {
  return { rule: QUOTA, key, limit, window, until, note };
}
