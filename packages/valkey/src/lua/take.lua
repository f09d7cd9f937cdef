-- The twin of `decide` in take.ts. It sets `answer` to the outcome, and adds the verdict to the reply.
--inline
function take()
  local inUse, units, waitMs, nextUnitMs, delayMs, flags, resetAt = 0, admitted and cost or 0, 0, 0, 0, 0
  answer = ANSWER_PASSED
  advance()
  local groupFlags = 0
  if inGroup then inUse, groupFlags = import('group').join(inUse) end
  local isTight = inUse + need + cost >= capacity or blockedUntil ~= 0
  if isTight then
    allowImports()
    answer, flags, units, waitMs = import('refuse')(inUse, units)
  end

  local passed = answer == ANSWER_PASSED
  if passed then
    if delayAfter >= 0 and admitted then bucket.queueDelayMs() end
    if leaseMs > 0 and units > 0 and peek == 0 then flags = flags + import('holds').reserve() end
  end
  charge()
  if units > 0 and peek == 0 then flags, inUse = flags + FLAG_CHARGED, inUse + units end
  if passed or answer == ANSWER_OVERSIZED then waitMs = resetAt - now end
  if isTight and passed and inUse >= capacity and import(algorithm).refills then
    nextUnitMs = import(algorithm).fitsAt(1, 0) - now
  end

  local answer = answer + flags + groupFlags
  records = records + 1
  if nextUnitMs + delayMs + generation == 0 and blockedUntil == 0 and stamp == now then
    reply[records] = pack(VERDICT_FORMAT, VERDICT_FIELDS)
  else
    answer = answer + FLAG_DETAILED
    reply[records] = pack(VERDICT_FORMAT .. DETAILS_FORMAT, VERDICT_FIELDS, DETAILS_FIELDS)
  end
end
