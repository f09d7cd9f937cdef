-- Sets `inUse` from the counts `current` and `previous`, at `intoMs` of the window.
--inline
function slidingWindow.weigh()
  inUse = previous <= 0 and current or current + floor((previous * (windowMs - intoMs)) / windowMs)
end

--inline
function slidingWindow.advance()
  local intoMs = stamp % windowMs
  if intoMs < elapsedMs then carry, used = used, 0 end
  local current, previous = used, carry
  slidingWindow.weigh()
end

--inline
function slidingWindow.charge()
  resetAt = stamp - stamp % windowMs + windowMs
  if charges then used, endsAt = used + units, resetAt + windowMs end
end

local function windowStart()
  return stamp - stamp % windowMs
end

local function weigh(current, previous, intoMs)
  local inUse
  slidingWindow.weigh()
  return inUse
end

local function elapsedUntil(room, previous)
  return windowMs - math.ceil(((room + 1) * windowMs) / previous) + 1
end

local function updateEnd()
  if used == 0 and carry == 0 then empty() else endsAt = windowStart() + (used > 0 and 2 or 1) * windowMs end
end

return {
  refills = true,

  rewind = function(backMs)
    used, carry = weigh(used, carry, (stamp + backMs) % windowMs), 0
    updateEnd()
  end,

  reserved = function(enough)
    local start, reservedSince = windowStart(), import('holds').reservedSince
    local inCurrent = reservedSince(start, enough)
    if inCurrent >= enough then return inCurrent end
    local inPrevious = reservedSince(start - windowMs, INFINITY) - inCurrent
    return weigh(used, carry, stamp - start) - weigh(used - inCurrent, carry - inPrevious, stamp - start)
  end,

  fitsAt = function(need, extra)
    local current, room = used + extra, capacity - need
    if current <= room then return windowStart() + elapsedUntil(room - current, carry) end
    return windowStart() + windowMs + elapsedUntil(room, current)
  end,

  refund = function(units, at)
    if at == NEWEST and units > used then
      local intoMs = stamp % windowMs
      carry = math.ceil(((weigh(used, carry, intoMs) - units) * windowMs) / (windowMs - intoMs))
    end
    if at >= windowStart() then
      used = math.max(0, used - units)
    elseif at >= windowStart() - windowMs then
      carry = math.max(0, carry - units)
    end
    updateEnd()
  end,
}
