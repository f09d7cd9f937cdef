local storedLog = import('stored-log')
local entryCount, entryAt, setUnits = storedLog.entryCount, storedLog.entryAt, storedLog.setUnits

local function timeOf(counter, entry)
  return (entryAt(counter, entry))
end

local function unitsOf(counter, entry)
  return (select(2, entryAt(counter, entry)))
end

local function dropOldest(counter)
  counter.used = counter.used - unitsOf(counter, 0)
  counter.carry = counter.carry + 1
  counter.changed = true
end

local function append(counter, terms, units)
  -- `endsAt` tells the newest entry's time without a read.
  if counter.log and counter.endsAt - terms.windowMs == counter.stamp then
    local newest = entryCount(counter) - 1
    setUnits(counter, newest, unitsOf(counter, newest) + units)
  else
    storedLog.push(counter, counter.stamp, units)
  end
end

local function findEntry(counter, at)
  local low, high = 0, entryCount(counter) - 1
  local entry = high
  while low <= high do
    local time = timeOf(counter, entry)
    if time == at then return entry end
    if time < at then low = entry + 1 else high = entry - 1 end
    entry = floor((low + high) / 2)
  end
  return -1
end

return {
  storage = storedLog,

  advance = function(counter, terms, time)
    if counter.holds then dropLapsedHolds(counter, time) end
    while timeOf(counter, 0) + terms.windowMs <= time do dropOldest(counter) end
  end,

  used = function(counter) return counter.used end,

  usedUnreserved = function(counter, terms)
    return counter.used - reservedSince(counter, counter.stamp - terms.windowMs + 1)
  end,

  fitsAt = function(counter, terms, need, extra)
    if extra + need > terms.capacity then return counter.stamp + terms.windowMs end
    local over, entry = counter.used + extra + need - terms.capacity, 0
    while over > unitsOf(counter, entry) do
      over = over - unitsOf(counter, entry)
      entry = entry + 1
    end
    return timeOf(counter, entry) + terms.windowMs
  end,

  resetAt = function(counter, terms, extra)
    if counter.used > 0 then return timeOf(counter, 0) + terms.windowMs end
    return extra > 0 and counter.stamp + terms.windowMs or counter.stamp
  end,

  charge = function(counter, terms, units)
    append(counter, terms, units)
    counter.used = counter.used + units
    counter.endsAt = counter.stamp + terms.windowMs
    local holdCount = counter.holds and import('holds').holdCount(counter) or 0
    local mostEntries = terms.limit + (terms.need == 0 and 1 or 0) + holdCount
    while entryCount(counter) > mostEntries do dropOldest(counter) end
  end,

  refund = function(counter, terms, units, at)
    local entry = findEntry(counter, at)
    if entry < 0 then return end
    local held = unitsOf(counter, entry)
    local returned = min(held, units)
    counter.used = counter.used - returned
    setUnits(counter, entry, held - returned)
    if entryCount(counter) == 0 then
      empty(counter)
    else
      counter.endsAt = timeOf(counter, entryCount(counter) - 1) + terms.windowMs
    end
  end,
}
