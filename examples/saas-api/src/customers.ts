import { randomUUID } from 'node:crypto';
import type { Redis } from 'ioredis';

const TABLE = 'saas-api:customers';

export interface Customer {
  readonly id: string;
  readonly plan: 'free' | 'pro';
}

/** Customers by API key. A Valkey hash stands in for the app's database. */
export class Customers {
  constructor(private readonly database: Redis) {}

  async find(apiKey: string | undefined): Promise<Customer | undefined> {
    const saved = apiKey && (await this.database.hget(TABLE, apiKey));
    return saved ? JSON.parse(saved) : undefined;
  }

  async create(): Promise<Customer & { apiKey: string }> {
    const apiKey = randomUUID();
    const customer: Customer = { id: `customer-${await this.database.incr(`${TABLE}:count`)}`, plan: 'free' };
    await this.save(apiKey, customer);
    return { ...customer, apiKey };
  }

  async save(apiKey: string, customer: Customer): Promise<void> {
    await this.database.hset(TABLE, apiKey, JSON.stringify(customer));
  }
}
