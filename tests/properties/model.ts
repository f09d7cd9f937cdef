// The algorithms as their definitions read, in BigInt and with no regard for speed. It shares nothing with the stores.

const atLeastZero = (number) => (number < 0n ? 0n : number);
const divideUp = (a, b) => (a + b - 1n) / b;

/** Keeps every charge for ever. */
function history({ algorithm, window }) {
  const charges = [];
  const sum = (counts) => charges.reduce((total, { at, units }) => (counts(at) ? total + units : total), 0n);
  const inWindow = (index) => sum((at) => at / window === index);
  const untilEnd = (now) => window - (now % window);
  const isLog = algorithm === 'sliding-log';
  return {
    used(now) {
      if (isLog) return sum((at) => now < at + window);
      const previous = algorithm === 'sliding-window' ? inWindow(now / window - 1n) : 0n;
      return inWindow(now / window) + (previous * untilEnd(now)) / window;
    },
    resetAfter: (now) =>
      isLog ? charges.find(({ at, units }) => units > 0n && now < at + window).at + window - now : untilEnd(now),
    delay: () => 0n,
    charge(at, units) {
      const charge = { at, units };
      charges.push(charge);
      return (_now, refund) => {
        charge.units -= refund;
      };
    },
  };
}

/** `debt` is the missing tokens, times the window. */
function bucket({ limit, window, delayAfter }) {
  let [debt, since, fillings] = [0n, 0n, 0];
  const debtAt = (now) => atLeastZero(debt - (now - since) * limit);
  const add = (now, units) => {
    [debt, since] = [atLeastZero(debtAt(now) + units * window), now];
  };
  return {
    used: (now) => divideUp(debtAt(now), window),
    resetAfter: (now) => divideUp(debtAt(now), limit),
    delay: (now) => (delayAfter === undefined ? 0n : atLeastZero((debtAt(now) - (1n + delayAfter) * window) / limit)),
    charge(at, units) {
      if (debtAt(at) === 0n) fillings++;
      const filling = fillings;
      add(at, units);
      return (now, refund) => filling === fillings && add(now, -refund);
    },
  };
}

function leastWait(fitsAfter) {
  let [tooShort, enough] = [0n, 1n << 64n];
  while (enough - tooShort > 1n) {
    const middle = (tooShort + enough) / 2n;
    if (fitsAfter(middle)) enough = middle;
    else tooShort = middle;
  }
  return Number(enough);
}

/** Gives a function that decides a request. An admitted one comes with `settle(now, finalCost)`. */
export function modelOf(rate) {
  const counter = rate.algorithm.endsWith('bucket') ? bucket(rate) : history(rate);
  return (now, cost, capacity) => {
    const fitsAfter = (wait) => counter.used(now + wait) + cost <= capacity;
    const remaining = () => Number(atLeastZero(capacity - counter.used(now)));
    if (!fitsAfter(0n)) {
      const retryAfterMs = cost > capacity ? undefined : leastWait(fitsAfter);
      return { decision: { allowed: false, remaining: remaining(), retryAfterMs } };
    }
    const refund = counter.charge(now, cost);
    const [resetAfterMs, delayMs] = [counter.resetAfter(now), counter.delay(now)].map(Number);
    return {
      decision: { allowed: true, remaining: remaining(), resetAfterMs, delayMs },
      settle: (at, final) => (final > cost ? counter.charge(at, final - cost) : refund(at, cost - final)),
    };
  };
}
