local DAY_MS = 86400000

-- Lua knows no time zones, so the caller sends the ends of two calendar windows around the present.
local function calendarEnd(terms, time)
  if time < terms.firstEnd then return terms.firstEnd end
  if time < terms.secondEnd then return terms.secondEnd end
  -- Only after the clock has stepped back by about a day.
  return time + DAY_MS
end

local function windowEnd(counter, terms)
  if counter.endsAt > 0 then return counter.endsAt end
  local windowMs = terms.windowMs
  if windowMs == 0 then return calendarEnd(terms, counter.stamp) end
  return (floor(counter.stamp / windowMs) + 1) * windowMs
end

return {
  advance = function(counter, _, time)
    if counter.holds then dropLapsedHolds(counter, time) end
  end,

  used = function(counter) return counter.used end,

  usedUnreserved = function(counter) return counter.used - reservedSince(counter, 0) end,

  fitsAt = windowEnd,

  resetAt = windowEnd,

  charge = function(counter, terms, units)
    counter.endsAt = windowEnd(counter, terms)
    counter.used = counter.used + units
  end,

  refund = function(counter, _, units)
    counter.used = counter.used - units
    if counter.used <= 0 then empty(counter) end
  end,
}
