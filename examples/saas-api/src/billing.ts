import type { Limiter, LimiterEvents, Usage } from '@headgate/core';
import { anchorOf, type Customer, type Customers } from './customers.js';
import { QUOTA } from './rules.js';

/** What customers see of their monthly quota. */
export class Billing {
  constructor(
    private readonly limiter: Pick<Limiter, 'usage'>,
    private readonly customers: Customers,
  ) {}

  usageOf(customer: Customer): Promise<Usage> {
    return this.limiter.usage(QUOTA, customer.id, { attributes: { plan: customer.plan, since: anchorOf(customer) } });
  }

  /** What the rule gives this customer now. It asks for a key that is nobody's, and so has no override. */
  async planOf(customer: Customer): Promise<{ limit: Usage['limit']; endsAt: Date }> {
    const { limit, resetsAt } = await this.usageOf({ ...customer, id: 'nobody' });
    if (!resetsAt) throw new Error(`${QUOTA} has no period`);
    return { limit, endsAt: resetsAt };
  }

  async sendNotice({ ruleId, values: [id], used, limit }: LimiterEvents['threshold']): Promise<void> {
    if (ruleId === QUOTA) await this.customers.notify(String(id), `You have used ${used} of your ${limit} requests.`);
  }
}
