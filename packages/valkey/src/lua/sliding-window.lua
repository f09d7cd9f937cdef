local function windowStart(time, windowMs)
  return time - time % windowMs
end

local function weigh(current, previous, time, windowMs)
  if previous <= 0 then return current end
  return current + floor((previous * (windowStart(time, windowMs) + windowMs - time)) / windowMs)
end

local function elapsedUntil(room, previous, windowMs)
  return windowMs - ceil(((room + 1) * windowMs) / previous) + 1
end

local function updateEnd(counter, windowMs)
  if counter.used == 0 and counter.carry == 0 then
    empty(counter)
  else
    counter.endsAt = windowStart(counter.stamp, windowMs) + (counter.used > 0 and 2 or 1) * windowMs
  end
end

return {
  advance = function(counter, terms, time)
    if counter.holds then dropLapsedHolds(counter, time) end
    if windowStart(time, terms.windowMs) > counter.stamp then
      counter.carry = counter.used
      counter.used = 0
    end
  end,

  used = function(counter, terms) return weigh(counter.used, counter.carry, counter.stamp, terms.windowMs) end,

  usedUnreserved = function(counter, terms)
    local windowMs = terms.windowMs
    local start = windowStart(counter.stamp, windowMs)
    local inCurrent = reservedSince(counter, start)
    local inPrevious = reservedSince(counter, start - windowMs) - inCurrent
    return weigh(counter.used - inCurrent, counter.carry - inPrevious, counter.stamp, windowMs)
  end,

  fitsAt = function(counter, terms, need, extra)
    local windowMs = terms.windowMs
    local start = windowStart(counter.stamp, windowMs)
    local current = counter.used + extra
    local room = terms.capacity - need
    if current <= room then return start + elapsedUntil(room - current, counter.carry, windowMs) end
    return start + windowMs + elapsedUntil(room, current, windowMs)
  end,

  resetAt = function(counter, terms) return windowStart(counter.stamp, terms.windowMs) + terms.windowMs end,

  charge = function(counter, terms, units)
    counter.used = counter.used + units
    updateEnd(counter, terms.windowMs)
  end,

  refund = function(counter, terms, units, at)
    local windowMs = terms.windowMs
    local start = windowStart(counter.stamp, windowMs)
    if at >= start then
      counter.used = max(0, counter.used - units)
    elseif at >= start - windowMs then
      counter.carry = max(0, counter.carry - units)
    end
    updateEnd(counter, windowMs)
  end,
}
