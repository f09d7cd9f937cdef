// A Node process in virtual time: one event loop, a pool behind it, clients that give up, and the real shedder.

import { RuntimeLoop } from '../../packages/core/src/decide/queue/event-loop.ts';
import { Heap } from '../../packages/core/src/decide/queue/heap.ts';
import { Shedder } from '../../packages/core/src/decide/queue/shedder.ts';
import { Waiter } from '../../packages/core/src/decide/queue/waiter.ts';

const CPU_MS = { turn: 0.005, accept: 0.03, parse: 0.04, refuse: 0.03 };
const RULE = { queue: { timeoutMs: undefined } };

/** mulberry32. */
export function randomOf(seed) {
  let state = seed;
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let t = Math.imul(state ^ (state >>> 15), state | 1);
    t = (t + Math.imul(t ^ (t >>> 7), t | 61)) ^ t;
    return ((t ^ (t >>> 14)) >>> 0) / 2 ** 32;
  };
}

export const exponential = (random, mean) => -mean * Math.log(1 - random());

class Loop extends RuntimeLoop {
  now = 0;
  private readonly events = new Heap((one, other) => one.at < other.at);
  private immediates = [];
  /** The kernel's queue of connections, of which a turn accepts one. */
  readonly backlog = [];
  private readonly idle;

  constructor(idle = { idleTime: 0 }) {
    super(idle);
    this.idle = idle;
  }

  at(at, run) {
    const event = { at, run, heapIndex: -1 };
    this.events.put(event);
    return () => this.events.delete(event);
  }

  nextTurn(callback) {
    this.immediates.push(callback);
  }

  later(ms, callback) {
    return this.at(this.now + ms, callback);
  }

  run() {
    const { events } = this;
    while (events.top || this.immediates.length + this.backlog.length > 0) {
      if (this.immediates.length + this.backlog.length === 0 && events.top.at > this.now) {
        this.idle.idleTime += events.top.at - this.now;
        this.now = events.top.at;
      }
      const polledAt = this.now;
      for (let event = events.top; event && event.at <= polledAt; event = events.top) {
        events.delete(event);
        event.run();
      }
      this.backlog.shift()?.();
      for (const callback of this.immediates.splice(0)) callback();
      this.now += CPU_MS.turn;
    }
  }
}

class Pool {
  private readonly waiting = [];
  private used = 0;

  constructor(
    private readonly loop,
    private readonly size,
  ) {}

  query(ms, done) {
    if (this.used >= this.size) return void this.waiting.push([ms, done]);
    this.used++;
    this.loop.later(ms, () => {
      this.used--;
      if (this.waiting.length > 0) this.query(...this.waiting.shift());
      done();
    });
  }
}

/**
 * Gives each request's fate. A workload has `ms`, and `sources` of Poisson arrivals, each with a `rate(time)` a second
 * and what its requests do: `cpuMs`, after `queryMs` in the `pool` or `sleepMs` outside it, or they never answer.
 */
export function simulate(workload, seed, onRound = undefined) {
  const { ms, sources, pool: poolSize = Number.POSITIVE_INFINITY, stalls = [], patienceMs = 1000 } = workload;
  const random = randomOf(seed);
  const loop = new Loop();
  const pool = new Pool(loop, poolSize);
  const shedder = new Shedder({ now: () => loop.now, clock: undefined, loop });
  const requests = [];
  const amountOf = (value) => (typeof value === 'function' ? value(random, loop.now) : value);

  function handle(request, visit) {
    const { queryMs, sleepMs, cpuMs = 0.05, isEndless } = request.source;
    const finish = () => {
      loop.now += amountOf(cpuMs);
      visit.answered();
      answer(request, 200);
    };
    request.onLeft = () => visit.abandoned();
    if (isEndless) return;
    const query = amountOf(queryMs);
    if (query > 0) pool.query(query, finish);
    else if (sleepMs) loop.later(amountOf(sleepMs), finish);
    else finish();
  }

  function answer(request, status) {
    request.onLeft = undefined;
    if (loop.now - request.sentAt <= patienceMs) Object.assign(request, { status, tookMs: loop.now - request.sentAt });
  }

  function drop(waiter) {
    shedder.remove(waiter);
    waiter.state = 'gone';
  }

  function enter(request) {
    loop.now += CPU_MS.parse;
    if (shedder.admitsNow(true)) return handle(request, shedder.admit());
    const { priority = 0, name = '', clients = 1 } = request.source;
    const place = { priority, client: `${name} ${Math.floor(random() * clients)}`, cost: 1 };
    const waiter = new Waiter(RULE, shedder, place, loop.now, drop);
    request.onLeft = () => waiter.end('left');
    waiter.resume = () => {
      const visit = shedder.visitOf(waiter);
      // As in a microtask, after the shedder's turn.
      microtasks.push(() => {
        if (visit) return handle(request, visit);
        loop.now += CPU_MS.refuse;
        if (waiter.ending !== 'left') answer(request, 503);
      });
    };
    shedder.add(waiter);
  }

  const microtasks = [];
  const nextTurn = loop.nextTurn.bind(loop);
  loop.nextTurn = (callback) =>
    nextTurn(() => {
      callback();
      for (const task of microtasks.splice(0)) task();
    });

  for (const source of sources) {
    const rateAt = typeof source.rate === 'function' ? source.rate : () => source.rate;
    const peak = Math.max(...Array.from({ length: 200 }, (_, i) => rateAt((i * ms) / 200)));
    const times = (source.bursts ?? []).flatMap(([at, count]) => Array(count).fill(at));
    for (let at = 0; peak > 0 && at < ms; at += exponential(random, 1000 / peak)) {
      if (random() * peak < rateAt(at)) times.push(at);
    }
    for (const sentAt of times) {
      const request = { source, sentAt, status: undefined, tookMs: undefined, onLeft: undefined };
      const connect = () => {
        loop.now += CPU_MS.accept;
        loop.at(loop.now, () => enter(request));
      };
      requests.push(request);
      loop.at(sentAt, () => {
        if (!source.isEndless) loop.at(sentAt + patienceMs, () => request.onLeft?.());
        if (workload.connects) loop.backlog.push(connect);
        else enter(request);
      });
    }
  }
  for (const [at, stallMs] of stalls) {
    loop.at(at, () => {
      loop.now += stallMs;
    });
  }
  for (let at = 0; onRound && at < ms; at += 100) loop.at(at, () => onRound(loop.now, shedder));
  loop.run();
  return requests;
}

export function figuresOf(requests) {
  const took = requests.flatMap(({ status, tookMs }) => (status === 200 ? tookMs : [])).sort((a, b) => a - b);
  const count = (status) => requests.filter((it) => it.status === status).length;
  return {
    served: took.length,
    share: took.length / requests.length,
    shed: count(503),
    unanswered: count(undefined) / requests.length,
    p99: took[Math.floor(took.length * 0.99)] ?? 0,
  };
}
