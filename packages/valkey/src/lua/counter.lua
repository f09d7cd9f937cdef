-- The twin of core's algorithms/counter.ts and advance.ts, and the steps that differ by algorithm.

local NEWEST = (1 / 0)

--inline
function empty()
  used, carry, endsAt, generation, holds, log = 0, 0, 0, 0, false, false
end

-- Brings the counter to the present, and sets `inUse`.
--inline
function advance()
  local elapsedMs = 0
  if stamp > now then import('rewind').rewind() else elapsedMs, stamp = now - stamp, now end
  if anchor > 0 and anchor ~= carry and endsAt > 0 then import('anchor')() end
  if blockedUntil ~= 0 and math.abs(blockedUntil) <= stamp then blockedUntil = 0 end
  if endsAt <= stamp then
    empty()
  else
    local lapsed = holds and import('holds').dropLapsedHolds() or 0
    if algorithm == ALGORITHM_SLIDING_WINDOW then
      slidingWindow.advance()
    elseif algorithm == ALGORITHM_BUCKET then
      bucket.advance()
    elseif algorithm == ALGORITHM_FIXED_WINDOW then
      inUse = used
    else
      inUse = import(algorithm).advance(lapsed, elapsedMs)
    end
  end
end

-- Sets `resetAt` as it will be once `units` are charged, and charges them unless this is a peek.
--inline
function charge()
  local charges = units > 0 and peek == 0
  if algorithm == ALGORITHM_SLIDING_WINDOW then
    slidingWindow.charge()
  elseif algorithm == ALGORITHM_BUCKET then
    bucket.charge()
  elseif algorithm == ALGORITHM_FIXED_WINDOW then
    fixedWindow.charge()
  else
    resetAt = import(algorithm).resetAt(units)
    if charges then import(algorithm).charge(units) end
  end
  if charges then
    if generation == 0 then generation = ticket end
    changed = true
  end
end
