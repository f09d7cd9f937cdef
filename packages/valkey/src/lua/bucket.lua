local function refillMs(counter, terms, tokens)
  return tokens > 0 and ceil((tokens * terms.windowMs - counter.carry) / terms.limit) or 0
end

local function updateEnd(counter, terms, time)
  if counter.used <= 0 then empty(counter) else counter.endsAt = time + refillMs(counter, terms, counter.used) end
end

return {
  queueDelayMs = function(counter, terms)
    local tokens = counter.used + terms.need - 1 - terms.delayAfter
    return max(0, floor((tokens * terms.windowMs - counter.carry) / terms.limit))
  end,

  advance = function(counter, terms, time)
    local windowMs, endsAt = terms.windowMs, counter.endsAt
    local ticks = (time - counter.stamp) * terms.limit + counter.carry
    local tokens = floor(ticks / windowMs)
    if counter.holds then dropLapsedHolds(counter, time) end
    counter.used = counter.used - tokens
    counter.carry = max(0, min(windowMs - 1, ticks - tokens * windowMs))
    updateEnd(counter, terms, time)
    if counter.endsAt ~= endsAt then counter.changed = true end
  end,

  used = function(counter) return counter.used end,

  usedUnreserved = function(counter) return max(0, counter.used - reservedSince(counter, 0)) end,

  fitsAt = function(counter, terms, need)
    return counter.stamp + refillMs(counter, terms, counter.used + need - terms.capacity)
  end,

  resetAt = function(counter, terms, extra) return counter.stamp + refillMs(counter, terms, counter.used + extra) end,

  charge = function(counter, terms, units)
    counter.used = counter.used + units
    updateEnd(counter, terms, counter.stamp)
  end,

  refund = function(counter, terms, units)
    counter.used = counter.used - units
    updateEnd(counter, terms, counter.stamp)
  end,
}
