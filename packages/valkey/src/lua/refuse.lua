-- The twin of `outcomeOf` and `refuse` in take.ts, for a check that does not plainly fit.

local IN_FLIGHT_RETRY_MS = 1000

local max = math.max

local function fitsUnreserved(inUse)
  local excess = inUse + need - capacity
  return holds and import(algorithm).reserved(excess) >= excess
end

local function blockedWaitMs(inUse, blockEnd)
  if inUse + need <= capacity then return blockEnd - now end
  if fitsUnreserved(inUse) then return max(blockEnd - now, IN_FLIGHT_RETRY_MS) end
  return max(blockEnd, import(algorithm).fitsAt(need, 0)) - now
end

-- `units` is what a pass is charged. Returns the outcome, its flags, the units to charge, and the wait for a retry.
return function(inUse, units)
  local blockEnd = blockedUntil >= 0 and blockedUntil or role == ROLE_SHADOW and -blockedUntil or 0
  local flags = blockEnd > 0 and FLAG_BLOCKED or 0
  if role == ROLE_COUNTING then return ANSWER_PASSED, flags, units end
  if need > capacity then return ANSWER_OVERSIZED, flags, 0 end
  if blockEnd > 0 then return ANSWER_BLOCKED, flags, 0, blockedWaitMs(inUse, blockEnd) end
  if inUse + need <= capacity then return ANSWER_PASSED, flags, units end
  if fitsUnreserved(inUse) then return ANSWER_CROWDED, flags, 0, IN_FLIGHT_RETRY_MS end

  local extra = countRefused == 1 and cost or 0
  blockEnd = blockMs > 0 and stamp + blockMs or 0
  if blockEnd > 0 and peek == 0 then
    blockedUntil, changed, flags = role == ROLE_SHADOW and -blockEnd or blockEnd, true, FLAG_BLOCKED
  end
  return ANSWER_LIMITED, flags, extra, max(1, max(import(algorithm).fitsAt(need, extra), blockEnd) - now)
end
