import type { Field } from '../config/field.js';

const CREDENTIAL_HEADERS = ['authorization', 'proxy-authorization', 'cookie', 'set-cookie', 'x-api-key'];

export interface Use {
  readonly name: string;
  readonly field: Field;
}

/** What one rule reads, collected while it is compiled. */
export class RuleInputs {
  readonly attributes: Use[] = [];
  /** Path variables that no enclosing pattern has been seen to capture. */
  readonly params: Use[] = [];
  hasFunctions = false;
  readsRoute = false;

  constructor(readonly untrusted: boolean) {}

  userFunction(field: Field): void {
    this.hasFunctions = true;
    if (this.untrusted) field.expected(`plain data, since a tenant's rules cannot hold functions`);
  }

  header(name: string, field: Field): void {
    if (this.untrusted && CREDENTIAL_HEADERS.includes(name)) {
      field.report(`a tenant's rules cannot read the ${name} header; use an attribute that the app provides`);
    }
  }
}
