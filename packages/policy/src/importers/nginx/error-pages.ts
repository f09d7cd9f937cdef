import type { Findings } from '../findings.js';
import { type Block, descendants, named } from './directive.js';
import { refuses } from './returns.js';

/** The paths and names of a server's locations that only write the answer to a request which has already failed. */
export function errorPagesOf(server: Block, http: Block, findings: Findings): Set<string> {
  const all = [...descendants(server)];
  const returns = named(all, 'return').filter((it) => !refuses(it));
  // `return 418` with `error_page 418 = @other` is a way to jump.
  const jumps = new Set(returns.map(({ args }) => args[0]).filter((status) => !/^(?:404|5..)$/.test(status ?? '')));
  const pages = new Set<string>();
  for (const directive of [...named(http, 'error_page'), ...named(all, 'error_page')]) {
    const { args } = directive;
    if (args.some((it) => jumps.has(it))) continue;
    pages.add(args.at(-1) ?? '');
    if (args.some((it) => /^(?:403|429|503)$/.test(it)) && args.some((it) => it.startsWith('='))) {
      const remark = 'it may change the status of a refusal, and the rules have the status from before that';
      findings.at(directive).note(remark);
    }
  }
  for (const { args } of named(all, 'try_files')) if (args.at(-1)?.startsWith('@')) pages.delete(args.at(-1) as string);
  return pages;
}
