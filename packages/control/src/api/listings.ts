import { checkDocumentName } from '../documents/check-rules.js';
import type { Call } from '../http/call.js';
import { json } from '../http/responses.js';
import { documentOf } from '../overrides/copies.js';
import { catchUp } from './documents.js';
import { askStore } from './keys.js';
import { noteFilterOf } from './notes.js';
import { entryOf, matcherOf, mustOperateSomething, namesAdaptive } from './operating.js';
import type { Answer, Block } from './wire.js';

const CHECKED_AT_ONCE = 50;

export async function listBlocks(call: Call): Promise<Response> {
  const { blocks, settings, recorder } = call;
  await catchUp(call);
  recorder.drain();
  if (!call.replica.error) await blocks.flushAll();
  const { entries, next } = await pageOf(
    call,
    (before) => blocks.pages(before),
    async (block: Block) => {
      // The store keeps the blocks of a rule that has become adaptive, and they refuse nobody.
      if (namesAdaptive(call, block.rule)) return undefined;
      const until = await askStore(settings.operations.clients.blockedUntil(block.rule, block.key));
      return until === undefined ? undefined : { ...block, until: new Date(until).toISOString() };
    },
  );
  return json({ blocks: entries, next, incomplete: await blocks.isIncomplete() } satisfies Answer<'listBlocks'>);
}

export async function listActions(call: Call): Promise<Response> {
  const { entries, next } = await pageOf(
    call,
    (before) => call.actions.pages(before),
    async (action) => action,
  );
  return json({ actions: entries, next } satisfies Answer<'listActions'>);
}

/** One page of the entries that the query asks for, the caller may see, and `confirm` keeps. */
async function pageOf<Entry extends { readonly rule?: string; readonly note?: string }>(
  call: Call,
  pages: (before: number | undefined) => AsyncIterable<readonly { entry: Entry; place: number }[]>,
  confirm: (entry: Entry) => Promise<Entry | undefined>,
): Promise<{ entries: Entry[]; next: number | undefined }> {
  const { caller, query } = call;
  const document = query.text('document') && checkDocumentName(query.text('document') as string);
  const limit = query.whole('limit', 1, 1000) ?? 100;
  const matches = matcherOf(call, query.text('search'));
  const shown = await noteFilterOf(call);
  const found: { entry: Entry; place: number }[] = [];
  for await (const rows of pages(query.whole('after', 1, Number.MAX_SAFE_INTEGER))) {
    // Before the search, which would tell what a hidden note says.
    const visible = rows.map(({ entry, place }) => ({ entry: shown(entry), place }));
    const wanted = visible.filter(({ entry }) => (!document || documentOf(entry) === document) && matches(entry));
    while (wanted.length > 0 && found.length <= limit) {
      const some = await caller.filter('operate', wanted.splice(0, CHECKED_AT_ONCE), ({ entry }) =>
        entryOf(entry.rule),
      );
      const confirmed = await Promise.all(some.map(({ entry }) => confirm(entry)));
      found.push(...some.flatMap(({ place }, index) => (confirmed[index] ? { entry: confirmed[index], place } : [])));
    }
    if (found.length > limit) break;
  }
  if (found.length === 0) await mustOperateSomething(call, document);
  const next = found.length > limit ? found[limit - 1]?.place : undefined;
  return { entries: found.slice(0, limit).map(({ entry }) => entry), next };
}
