import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Request } from 'express';
import type { Redis } from 'ioredis';

const TABLE = 'saas-api:customers';
const RENEWALS = `${TABLE}:renewals`;
const CHANGES = `${TABLE}:changes`;
/** Well within the limiter's `lookupTimeout`. */
const PATIENCE_MS = 200;

export interface Customer {
  readonly id: string;
  readonly plan: 'free' | 'pro';
  /** When they signed up, as ISO text. */
  readonly since: string;
  /** When their subscription was last renewed, in epoch seconds. */
  readonly renewedAt?: number | undefined;
  /** The company that they work for, whose operator may add limits. */
  readonly tenant?: string | undefined;
}

/** Billing periods start at this moment's day and time. */
export const anchorOf = ({ renewedAt, since }: Customer): number | string => renewedAt ?? since;

/** Customers by API key. Valkey stands in for the app's database. */
export class Customers {
  /** For when the database fails. A real app would bound this, and drop revoked keys. */
  private readonly copies = new Map<string, Customer>();
  private readonly byRequest = new WeakMap<Request, Promise<Customer | undefined>>();

  constructor(private readonly database: Redis) {}

  /** Keeps the copies up to date with what the other processes change. */
  async follow(subscriber: Redis): Promise<void> {
    const subscribe = () => subscriber.subscribe(CHANGES).catch(console.error);
    subscriber.on('ready', subscribe).on('message', (_, apiKey) => this.read(apiKey).catch(console.error));
    if (subscriber.status === 'ready') await subscribe();
  }

  /** One query a request, however many attributes ask. */
  of(req: Request): Promise<Customer | undefined> {
    const customer = this.byRequest.get(req) ?? this.find(req.get('x-api-key'));
    this.byRequest.set(req, customer);
    return customer;
  }

  /** What the database has now. */
  async read(apiKey: string): Promise<Customer | undefined> {
    const { database, copies } = this;
    const [saved, renewal] = await Promise.all([database.hget(TABLE, apiKey), database.zscore(RENEWALS, apiKey)]);
    // Nothing deletes a customer, so one that has gone was lost in a restart.
    const customer: Customer | undefined = saved ? JSON.parse(saved) : copies.get(apiKey);
    if (customer) copies.set(apiKey, renewal ? { ...customer, renewedAt: Number(renewal) } : customer);
    return copies.get(apiKey);
  }

  async create(tenant: string | undefined): Promise<Customer & { apiKey: string }> {
    const apiKey = randomUUID();
    const customer: Customer = {
      id: `customer-${randomUUID()}`,
      plan: 'free',
      since: new Date().toISOString(),
      tenant,
    };
    await this.save(apiKey, customer);
    return { ...customer, apiKey };
  }

  async save(apiKey: string, customer: Customer): Promise<void> {
    await this.database.hset(TABLE, apiKey, JSON.stringify(customer));
    await this.announce(apiKey);
  }

  /** Webhooks come twice and out of order, so the latest start wins. */
  async renew(apiKey: string, periodStart: number): Promise<void> {
    await this.database.zadd(RENEWALS, 'GT', periodStart, apiKey);
    await this.announce(apiKey);
  }

  /** Stands in for an e-mail. */
  async notify(id: string, text: string): Promise<void> {
    await this.database.rpush(`${TABLE}:notices:${id}`, text);
  }

  noticesOf(id: string): Promise<string[]> {
    return this.database.lrange(`${TABLE}:notices:${id}`, 0, -1);
  }

  /** If the database fails and there is no copy, this rejects: a guess could refuse a paying customer. */
  private async find(apiKey: string | undefined): Promise<Customer | undefined> {
    if (!apiKey) return undefined;
    const copy = this.copies.get(apiKey);
    const fresh = this.read(apiKey);
    return copy ? Promise.race([fresh.catch(() => copy), sleep(PATIENCE_MS, copy)]) : fresh;
  }

  private async announce(apiKey: string): Promise<void> {
    await this.database.publish(CHANGES, apiKey);
  }
}
