-- Where costs differ, a retry time takes a walk along the entries. Each may pass a few, and those of a call share more.
local NEAR_ENTRIES = 31
local FAR_ENTRIES = 4096
local LONG_SUM_ENTRIES = 128

local BATCH_FIELDS = unpackFrom(BATCH_FORMAT, input)
local farEntriesLeft = searchesFar * FAR_ENTRIES

local list = import('stored-log')
local entryCount, entryAt, unitsFrom, setUnits = list.entryCount, list.entryAt, list.unitsFrom, list.setUnits

local function timeOf(entry)
  return (entryAt(entry))
end

local function unitsOf(entry)
  return (select(2, entryAt(entry)))
end

local function sumOf(from, to)
  local sum = 0
  if to - from > LONG_SUM_ENTRIES then log.tookLong = true end
  for first = from, to - 1, MOST_ENTRIES_AT_ONCE do
    local count = math.min(to - first, MOST_ENTRIES_AT_ONCE)
    local units = unitsFrom(first, count)
    if not units then break end
    for i = 1, count do sum = sum + units[i] end
  end
  return sum
end

local function dropOldest(count)
  if count <= 0 then return end
  local all = entryCount()
  if used == all then
    used = used - count
  elseif 2 * count <= all then
    used = used - sumOf(0, count)
  else
    used = sumOf(count, all)
  end
  carry = carry + count
  changed = true
end

local function mayWalkOn(seen, count)
  if seen < NEAR_ENTRIES then return true end
  reply[1] = pack(REPLY_FORMAT, unpackFrom(REPLY_FORMAT, reply[1]), 1, 1)
  farEntriesLeft = farEntriesLeft - count
  return farEntriesLeft >= 0
end

-- It reads twice as many entries each time. With `mayBeLate`, a walk that goes too far gives the latest that it can be.
local function entryOfUnit(unit, mayBeLate)
  local all = entryCount()
  if used == all then return unit - 1 end
  local forward = 2 * unit <= used
  local left, seen = forward and unit or used - unit + 1, 0
  while seen < all do
    local count = math.min(seen + 1, all - seen, MOST_ENTRIES_AT_ONCE)
    if mayBeLate and not mayWalkOn(seen, count) then return (forward and math.min(seen + left, all) or all - seen) - 1 end
    local first = forward and seen or all - seen - count
    local units = unitsFrom(first, count)
    if not units then break end
    for i = forward and 1 or count, forward and count or 1, forward and 1 or -1 do
      left = left - units[i]
      if left <= 0 then return first + i - 1 end
    end
    seen = seen + count
  end
  -- The entries fall short of the total.
  unreadable = true
  return 0
end

local function lapsedCount()
  local low, high = 0, entryCount() - 1
  while low < high do
    local entry = math.min(2 * low, floor((low + high) / 2))
    if timeOf(entry) + windowMs <= stamp then low = entry + 1 else high = entry end
  end
  return low
end

local function findEntry(at)
  local low, high = 0, entryCount() - 1
  local entry = high
  while low <= high do
    local time = timeOf(entry)
    if time == at then return entry end
    if time < at then low = entry + 1 else high = entry - 1 end
    entry = floor((low + high) / 2)
  end
  return -1
end

return {
  advance = function()
    dropOldest(lapsedCount())
    return used
  end,

  resetAt = function(extra)
    if used > 0 then return timeOf(0) + windowMs end
    return extra > 0 and stamp + windowMs or stamp
  end,

  -- Unlike its twin it drops entries first, so that all those that it reads are in the list.
  charge = function(units)
    -- `endsAt` tells the newest entry's time without a read.
    local joinsNewest = log and endsAt - windowMs == stamp
    local excess = entryCount() + (joinsNewest and 0 or 1) - limit - (need == 0 and 1 or 0)
    if excess > 0 then dropOldest(excess - (holds and import('bundles').mostHolders() or 0)) end
    if joinsNewest then
      local newest = entryCount() - 1
      setUnits(newest, unitsOf(newest) + units)
    else
      list.push(stamp, units)
    end
    used = used + units
    endsAt = stamp + windowMs
  end,

  rewind = function()
    log, carry = false, 0
    list.push(stamp, used)
    endsAt = stamp + windowMs
  end,

  reserved = function(enough)
    return import('holds').reservedSince(stamp - windowMs + 1, enough)
  end,

  fitsAt = function(need, extra)
    if extra + need > capacity then return stamp + windowMs end
    return timeOf(entryOfUnit(used + extra + need - capacity, true)) + windowMs
  end,

  refund = function(units, at)
    local entry = at == NEWEST and entryOfUnit(used - units) or findEntry(at)
    if entry < 0 then return end
    if at == NEWEST then
      local newer = sumOf(entry + 1, entryCount())
      used, units = used - newer, units - newer
      list.truncate(entry + 1)
    end
    local before = unitsOf(entry)
    local returned = math.min(before, units)
    used = used - returned
    setUnits(entry, before - returned)
    if entryCount() == 0 then empty() else endsAt = timeOf(entryCount() - 1) + windowMs end
  end,
}
