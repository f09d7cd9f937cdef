import { createLimiter, type Limiter, type Store } from '@headgate/core';
import { anchorOf, type Customer } from './customers.js';
import { billingPeriod } from './rules.js';

/**
 * The requests that customers have bought on top of their quota. They are counted apart from it, so they add to
 * whatever limit is in force. As counters they are exact over all processes, and end with the billing period.
 */
export class TopUps {
  /** A limiter of their own, which is out of the operators' reach. */
  private readonly ledger: Limiter;

  constructor(store: Store, storeTimeout: string | undefined) {
    const perPeriod = { ...billingPeriod, key: 'attr.customer', onStoreFailure: 'closed' } as const;
    this.ledger = createLimiter({
      store,
      storeTimeout,
      rules: [
        { id: 'top-ups-bought', ...perPeriod, limit: 'unlimited', countUnlimited: true },
        { id: 'top-ups-spent', ...perPeriod, limit: { from: 'attr.bought', default: 0 } },
      ],
    });
  }

  async buy(customer: Customer, requests: number): Promise<void> {
    await this.ledger.adjust('top-ups-bought', customer.id, requests, periodOf(customer));
  }

  async of(customer: Customer): Promise<{ bought: number; spent: number }> {
    const { used: bought } = await this.ledger.usage('top-ups-bought', customer.id, periodOf(customer));
    if (bought === 0) return { bought, spent: 0 };
    const { used: spent } = await this.ledger.usage('top-ups-spent', customer.id, periodOf(customer, bought));
    return { bought, spent };
  }

  /** Resolves to whether there was one left. */
  async spendOne(customer: Customer, bought: number): Promise<boolean> {
    return (await this.ledger.consume('top-ups-spent', customer.id, periodOf(customer, bought))).allowed;
  }

  async giveOneBack(customer: Customer): Promise<void> {
    await this.ledger.adjust('top-ups-spent', customer.id, -1, periodOf(customer));
  }

  close(): Promise<void> {
    return this.ledger.close();
  }
}

const periodOf = (customer: Customer, bought?: number) => ({ attributes: { since: anchorOf(customer), bought } });
