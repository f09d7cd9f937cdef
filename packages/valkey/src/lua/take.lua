-- The twin of take.ts. A counter carries its check's `terms` and `ticket`.

local PASSED, LIMITED, BLOCKED, CROWDED, OVERSIZED = 1, 2, 3, 4, 5
local ENFORCED, COUNTING = 1, 3
local IN_FLIGHT_RETRY_MS = 1000

local function fitsUnreserved(counter, terms)
  return counter.holds and terms.algorithm.usedUnreserved(counter, terms) + terms.need <= terms.capacity
end

local function outcomeOf(counter, terms, used)
  if terms.role == COUNTING then return PASSED end
  if terms.need > terms.capacity then return OVERSIZED end
  if counter.blockedUntil > 0 then return BLOCKED end
  if used + terms.need <= terms.capacity then return PASSED end
  return fitsUnreserved(counter, terms) and CROWDED or LIMITED
end

local function judge(counter, terms, verdict, now)
  advance(counter, terms, now)
  local used = terms.algorithm.used(counter, terms)
  verdict.outcome = outcomeOf(counter, terms, used)
  verdict.charged, verdict.used, verdict.delayMs, verdict.generation = 0, used, 0, 0
  verdict.remaining = counter.blockedUntil == 0 and used < terms.capacity and terms.capacity - used or 0
end

local function charge(counter, terms, units)
  terms.algorithm.charge(counter, terms, units)
  if counter.generation == 0 then counter.generation = counter.ticket end
  counter.changed = true
end

local function record(verdict, counter, units)
  verdict.charged = units
  verdict.used = verdict.used + units
  verdict.remaining = verdict.remaining > units and verdict.remaining - units or 0
  verdict.generation = counter.generation
end

local function admit(counter, terms, verdict, now, admitted, peek)
  local units = admitted and terms.charge or 0
  local waitMs = terms.algorithm.resetAt(counter, terms, units) - now
  verdict.waitMs = waitMs > 0 and waitMs or 0
  if admitted and terms.delayAfter >= 0 then verdict.delayMs = terms.algorithm.queueDelayMs(counter, terms) end
  if peek or units == 0 then return end
  if terms.leaseMs > 0 then
    import('holds').addHold(counter, counter.ticket, units, counter.stamp, counter.stamp + terms.leaseMs)
  end
  charge(counter, terms, units)
  record(verdict, counter, units)
end

local function refuse(counter, terms, verdict, now, peek)
  local outcome, algorithm = verdict.outcome, terms.algorithm
  if outcome == OVERSIZED then
    verdict.waitMs = max(0, algorithm.resetAt(counter, terms, 0) - now)
  elseif outcome == CROWDED then
    verdict.waitMs = IN_FLIGHT_RETRY_MS
  elseif outcome == BLOCKED then
    local retryAt = 0
    if verdict.used + terms.need > terms.capacity then
      retryAt = fitsUnreserved(counter, terms) and now + IN_FLIGHT_RETRY_MS
        or algorithm.fitsAt(counter, terms, terms.need, 0)
    end
    verdict.waitMs = max(retryAt, counter.blockedUntil) - now
  else
    local units = terms.countRefused and terms.charge or 0
    local blockedUntil = terms.blockMs > 0 and counter.stamp + terms.blockMs or 0
    verdict.waitMs = max(1, max(algorithm.fitsAt(counter, terms, terms.need, units), blockedUntil) - now)
    if peek then return end
    if units > 0 then
      charge(counter, terms, units)
      record(verdict, counter, units)
    end
    if blockedUntil > 0 then
      counter.blockedUntil = blockedUntil
      counter.changed = true
      verdict.remaining = 0
    end
  end
end

-- Fills in the verdicts, and returns how many there are.
local function takeFromCounters(counters, verdicts, count, inOrder, peek, now)
  local admitted = true
  for i = 1, count do
    local counter, verdict = counters[i], verdicts[i]
    judge(counter, counter.terms, verdict, now)
    if verdict.outcome ~= PASSED and counter.terms.role == ENFORCED then
      if inOrder then
        count = i
        break
      end
      admitted = false
    end
  end
  for i = 1, count do
    local counter, verdict = counters[i], verdicts[i]
    if verdict.outcome == PASSED then
      admit(counter, counter.terms, verdict, now, admitted, peek)
    else
      refuse(counter, counter.terms, verdict, now, peek)
    end
    if peek then counter.changed = false end
  end
  return count
end
