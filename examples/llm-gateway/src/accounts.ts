export interface Org {
  readonly id: string;
  readonly plan: 'free' | 'pro';
  /** The sum of its payments, in micro-dollars. */
  paid: number;
}

export interface Member {
  readonly id: string;
  readonly org: Org;
}

/** By API key. It stands for your database. */
export function sampleMembers(): Map<string, Member> {
  const acme: Org = { id: 'acme', plan: 'pro', paid: 1_000_000 };
  const hobby: Org = { id: 'hobby', plan: 'free', paid: 2000 };
  return new Map([
    ['acme-web-key', { id: 'acme-web', org: acme }],
    ['acme-batch-key', { id: 'acme-batch', org: acme }],
    ['hobby-key', { id: 'hobby', org: hobby }],
  ]);
}
