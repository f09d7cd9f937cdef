import { readFileSync, type Stats, statSync } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Limiter } from '@headgate/core';
import { Field, inBackground, operationsOf } from '@headgate/core/internal';
import { documentOf, mostTokensOf, type Policy, type PolicyOptions, policyOf } from './parse-policy.js';
import { withDocument } from './text/document.js';
import { MOST_SIZE, refusal, TOO_LARGE } from './text/limits.js';

/** Polling sees what file events miss: a swapped symbolic link, a network drive, a folder that was replaced. */
const POLL_MS = 200;

export interface WatchOptions extends PolicyOptions {
  /** Called after a changed file has taken effect. */
  onChange?: ((policy: Policy) => void) | undefined;
  /** Called when the file is bad or cannot be read. The limiter also logs a warning. */
  onError?: ((error: Error) => void) | undefined;
}

export interface PolicyWatcher {
  /** Stops watching. The rules stay. */
  close(): void;
}

/** A file's bytes, or why there are none. */
type Reading = Buffer | Error;

/** Warnings come once for each subject, and each bad save deserves one. */
let failures = 0;

/**
 * Sets a document's rules from a file at once, and again whenever the file changes. It throws if the file is bad at
 * the start. After that, the last good rules stay in force.
 *
 * @example
 * const watcher = watchPolicy('limits.yaml', limiter);
 * process.once('SIGTERM', () => watcher.close());
 */
export function watchPolicy<Req>(file: string | URL, limiter: Limiter<Req>, options: WatchOptions = {}): PolicyWatcher {
  const document = documentOf(options, ['onChange', 'onError']);
  const operations = operationsOf(limiter);
  const field = new Field(limiter, ['limiter']);
  if (!operations) field.expected('a limiter from createLimiter');
  field.throwIfBad();
  const path = typeof file === 'string' ? resolve(file) : fileURLToPath(file);

  const load = (bytes: Buffer): Policy =>
    withDocument(
      bytes,
      (data) => {
        const policy = policyOf(data, document);
        limiter.setRules(policy.rules, document);
        return policy;
      },
      mostTokensOf(document),
    );

  const notify = async <Value>(listener: ((value: Value) => void) | undefined, value: Value): Promise<void> => {
    try {
      await listener?.(value);
    } catch (thrown) {
      operations?.warn('LISTENER_FAILED', `a listener of watchPolicy threw ${String(thrown)}`, path);
    }
  };

  const reload = (reading: Reading): void => {
    try {
      if (!Buffer.isBuffer(reading)) throw reading;
      void notify(options.onChange, load(reading));
    } catch (thrown) {
      const error = thrown as Error;
      const message = `${path} was not loaded, so the last good rules stay. ${error.message.replaceAll('\n ', '')}`;
      operations?.warn('POLICY_NOT_LOADED', message, String(++failures));
      void notify(options.onError, error);
    }
  };

  const first = readDocumentFileSync(path);
  load(first);
  return watchSettled(path, first, reload);
}

/** Reports each new content once two polls in a row have seen it, so that a write in progress is passed over. */
function watchSettled(path: string, first: Buffer, onSettled: (reading: Reading) => void): PolicyWatcher {
  let reported: Reading = first;
  let previous: Reading = first;
  let closed = false;
  const poll = async (): Promise<void> => {
    const reading = await readDocumentFile(path).catch((error: Error) => error);
    if (closed) return;
    timer.refresh();
    const settled = isSame(reading, previous);
    previous = reading;
    if (!settled || isSame(reading, reported)) return;
    reported = reading;
    onSettled(reading);
  };
  const timer = inBackground(setTimeout(poll, POLL_MS));
  return {
    close() {
      closed = true;
      clearTimeout(timer);
    },
  };
}

function isSame(one: Reading, other: Reading): boolean {
  return Buffer.isBuffer(one) && Buffer.isBuffer(other) ? one.equals(other) : String(one) === String(other);
}

function readDocumentFileSync(path: string): Buffer {
  refuseUnreadable(statSync(path), path);
  return readFileSync(path);
}

async function readDocumentFile(path: string): Promise<Buffer> {
  refuseUnreadable(await stat(path), path);
  return readFile(path);
}

/** Reading a pipe or a device might never end. */
function refuseUnreadable(stats: Stats, path: string): void {
  if (!stats.isFile()) throw refusal(`${path} is not a regular file`);
  if (stats.size > MOST_SIZE) throw refusal(TOO_LARGE);
}
