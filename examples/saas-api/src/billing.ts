import type { Limiter, LimiterEvents, Usage } from '@headgate/core';
import type { Request } from 'express';
import { anchorOf, type Customer, type Customers } from './customers.js';
import type { TopUps } from './top-ups.js';

const QUOTA = 'monthly-quota';

/** A limit of 0 is a suspension, which no purchase lifts. */
const takesTopUps = (quota: Usage): quota is Usage & { limit: number } =>
  quota.limit !== 'unlimited' && quota.limit > 0;

/** What customers see of their monthly quota, and who pays for a request. */
export class Billing {
  constructor(
    private readonly limiter: Pick<Limiter, 'usage'>,
    private readonly customers: Customers,
    private readonly topUps: TopUps,
  ) {}

  /** The quota in force, plus the top-ups. */
  async usageOf(customer: Customer): Promise<Usage> {
    const quota = await this.quotaOf(customer);
    if (!takesTopUps(quota)) return quota;
    const { bought, spent } = await this.topUps.of(customer);
    const remaining = quota.blockedUntil ? 0 : quota.remaining + bought - spent;
    return { ...quota, used: quota.used + spent, limit: quota.limit + bought, remaining };
  }

  /** Top-ups are spent before the quota. If the request is then refused, its top-up is given back. */
  async payerOf(req: Request): Promise<'top-up' | 'quota'> {
    const { res } = req;
    // An operator's lookup has no response, and must spend nothing.
    if (!res) return 'quota';
    const answered = new Promise((resolve) => res.once('finish', resolve));
    const customer = await this.customers.of(req);
    // While Valkey is down, the quota is counted in this process.
    if (!customer || !(await this.spendTopUp(customer).catch(() => false))) return 'quota';
    answered.then(() => (req.rateLimit?.allowed ? undefined : this.topUps.giveOneBack(customer))).catch(console.error);
    return 'top-up';
  }

  async sendNotice({ ruleId, values: [id], used, limit }: LimiterEvents['threshold']): Promise<void> {
    if (ruleId === QUOTA) await this.customers.notify(String(id), `You have used ${used} of your ${limit} requests.`);
  }

  private async spendTopUp(customer: Customer): Promise<boolean> {
    const { bought, spent } = await this.topUps.of(customer);
    if (spent >= bought) return false;
    const quota = await this.quotaOf(customer);
    return takesTopUps(quota) && !quota.blockedUntil && this.topUps.spendOne(customer, bought);
  }

  private quotaOf(customer: Customer): Promise<Usage> {
    return this.limiter.usage(QUOTA, customer.id, { attributes: { plan: customer.plan, since: anchorOf(customer) } });
  }
}
