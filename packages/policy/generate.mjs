// Editors read schema.json. Programs get the same schema as a module, which needs no file access.
import { readFileSync, writeFileSync } from 'node:fs';

const schema = readFileSync(new URL('schema.json', import.meta.url), 'utf8');
const source = `/**
 * The JSON Schema of a policy document. It is also the file \`@headgate/policy/schema.json\`.
 *
 * @example
 * const validate = new Ajv().compile(policySchema);
 */
export const policySchema: Readonly<Record<string, unknown>> = ${schema.trim()};
`;
writeFileSync(new URL('src/schema.generated.ts', import.meta.url), source);
