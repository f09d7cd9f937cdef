import { type Bulk, inBulks } from '@headgate/core/internal';
import { type Check, CounterError, type Receipt, type Terms, type Verdict } from '@headgate/core/store';
import { ANSWER, DETAILS, FAILURE, FLAG, RECEIPT, REPLY, VERDICT } from './protocol.generated.js';
import { type AmendRequest, pageToAmend, type ScriptRequest, type TakeRequest } from './request.js';

const ANSWERS = Object.keys(ANSWER);

/** A reply, read from front to back. */
export class Reply {
  readonly serverNow: number;
  /** False if the batch was outside its time, and nothing was done. */
  readonly ran: boolean;
  /** Whether a refusal's retry time needed a long search of its log. */
  readonly searchedFar: boolean;
  private readonly view: DataView;
  private at = 0;

  constructor(bytes: Uint8Array) {
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    this.serverNow = this.field(REPLY.serverNow);
    this.ran = this.field(REPLY.ran) === 1;
    this.searchedFar = this.field(REPLY.searchedFar) === 1;
    this.at = REPLY.size;
  }

  /** Answers the batch's next request. */
  answer(request: ScriptRequest, sentAt: number): void {
    if (!('checks' in request)) {
      this.answerAmendments(request);
      return;
    }
    const failure = request.checks.length > 0 ? this.failure(request, 0) : undefined;
    if (failure) request.reject(failure);
    else request.resolve(this.verdicts(request), sentAt);
  }

  /** Reads the record in hand if it is one. Its place counts from the request's key at `first`. */
  private failure({ names }: ScriptRequest, first: number): CounterError | undefined {
    if (this.field(FAILURE.answer) !== ANSWER.unreadable) return undefined;
    const name = names[first + this.field(FAILURE.key) - 1];
    this.at += FAILURE.size;
    return new CounterError(`the key ${name} holds something that is not a counter: delete it, or call reset`);
  }

  /** A field of the record in hand. */
  private field(offset: number): number {
    return this.view.getFloat64(this.at + offset, true);
  }

  private verdicts({ checks, mode, now = this.serverNow }: TakeRequest): Verdict[] {
    const verdicts = new Array<Verdict>(checks.length);
    for (let i = 0; i < verdicts.length; i++) {
      const { terms } = checks[i] as Check;
      const verdict = this.verdict(terms, now);
      verdicts[i] = verdict;
      if (mode.inOrder && verdict.outcome !== 'passed' && terms.role === 'enforced') verdicts.length = i + 1;
    }
    return verdicts;
  }

  private verdict({ capacity, charge }: Terms, now: number): Verdict {
    const answer = this.field(VERDICT.answer);
    const used = this.field(VERDICT.inUse);
    const waitMs = this.field(VERDICT.waitMs);
    const isDetailed = (answer & FLAG.detailed) !== 0;
    this.at += VERDICT.size;
    const verdict = {
      outcome: ANSWERS[(answer & (FLAG.charged - 1)) - 1] as Verdict['outcome'],
      charged: answer & FLAG.charged ? charge : 0,
      used,
      remaining: answer & FLAG.blocked ? 0 : Math.max(0, capacity - used),
      waitMs,
      nextUnitMs: (isDetailed && this.field(DETAILS.nextUnitMs)) || undefined,
      delayMs: isDetailed ? this.field(DETAILS.delayMs) : 0,
      blockedUntil: answer & FLAG.blocked ? Math.abs(this.field(DETAILS.blockedUntil)) : undefined,
      onTwin: answer & FLAG.twin ? true : undefined,
      isBundled: answer & FLAG.bundled ? true : undefined,
      now,
      at: isDetailed ? this.field(DETAILS.stamp) : now,
      generation: isDetailed && answer & FLAG.charged ? this.field(DETAILS.generation) : 0,
    };
    if (isDetailed) this.at += DETAILS.size;
    return verdict;
  }

  private answerAmendments(request: AmendRequest): void {
    const receipts: Receipt[] = [];
    let firstFailure: CounterError | undefined;
    let keys = 0;
    for (const bulk of inBulks(request.amendments)) {
      const failure = this.failure(request, keys);
      keys += bulk.length + bulk.filter(pageToAmend).length;
      firstFailure ??= failure;
      const from = receipts.length;
      receipts.length += bulk.length;
      if (!failure) receipts.fill(this.receipt(bulk), from);
    }
    if (firstFailure) request.reject(firstFailure);
    else request.resolve(receipts);
  }

  private receipt([{ action }]: Bulk): Receipt {
    const isSet = this.field(RECEIPT.found) === 1;
    const changesLease = action === 'release' || action === 'renew';
    const receipt = {
      found: isSet && !changesLease,
      wasHeld: isSet && changesLease,
      at: this.field(RECEIPT.stamp),
      generation: this.field(RECEIPT.generation),
      used: action === 'charge' ? this.field(RECEIPT.inUse) : 0,
      endsAt: action === 'charge' ? this.field(RECEIPT.endsAt) : 0,
    };
    this.at += RECEIPT.size;
    return receipt;
  }
}
