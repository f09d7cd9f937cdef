import type { CheckRequest, Rule } from '@headgate/core';

/** What a rule does without a source, where nothing else in a report would show that the log lacks it. */
function fallbacksOf(rule: Rule): [source: string, consequence: string][] {
  const chosen = (['limit', 'window', 'capacity', 'burst', 'cost'] as const).flatMap((name): [string, string][] => {
    const setting = rule[name];
    if (typeof setting !== 'object' || !('default' in setting)) return [];
    return [['from' in setting ? setting.from : setting.by, `its ${name} was the default`]];
  });
  const firsts = [rule.key].flat().flatMap((part) => (typeof part === 'object' ? part.first.slice(0, -1) : []));
  return [
    ...chosen,
    ...firsts.map((source): [string, string] => [source, 'its key took the next source']),
    ...(rule.anchor ? [[rule.anchor, `its periods were the calendar's own`] as [string, string]] : []),
  ];
}

type Request = Pick<CheckRequest, 'attributes'> & { readonly headers?: unknown };

/** Undefined for a source that any log has. */
function readerOf(source: string): ((request: Request) => unknown) | undefined {
  if (source.trim().toLowerCase() === 'route') return ({ attributes }) => attributes?.route;
  const [, kind = '', name = ''] = /^(attr|header|cookie)\.(.+)$/is.exec(source.trim()) ?? [];
  if (kind.toLowerCase() === 'attr') return ({ attributes }) => attributes?.[name];
  const header = kind.toLowerCase() === 'cookie' ? 'cookie' : name.toLowerCase();
  return kind ? ({ headers }) => (headers as Record<string, unknown> | undefined)?.[header] : undefined;
}

/** Finds the attributes, headers and cookies that rules fall back from, and that no request of a log has. */
export class AbsentSources {
  private readonly unseen = new Map<string, (request: Request) => unknown>();

  constructor(rules: readonly Rule[]) {
    for (const [source] of rules.flatMap(fallbacksOf)) {
      const read = readerOf(source);
      if (read) this.unseen.set(source, read);
    }
  }

  see(request: Request): void {
    for (const [source, read] of this.unseen) if (read(request) !== undefined) this.unseen.delete(source);
  }

  notesOn(rule: Rule): string[] {
    return fallbacksOf(rule)
      .filter(([source]) => this.unseen.has(source))
      .map(([source, consequence]) => `no request had ${source}, so ${consequence}`);
  }
}
