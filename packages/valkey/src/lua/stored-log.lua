-- A sliding log is a list: the counter, then its entries. Only the entries that a decision needs are read, and nothing
-- is written before `save`. As in TypeScript, `counter.carry` is how many entries have been dropped from the front.

local ENTRY, ENTRY_SIZE = '<dd', 16

-- A call changes one entry at most, so one pending `command` and one `gap` are enough.
local function newLog(length, items)
  return { length = length, items = items, readEnd = 1, readCount = 1, gap = INFINITY, command = false }
end

local function entryCount(counter)
  return counter.log and counter.log.length - counter.carry or 0
end

-- An entry's index in the stored list.
local function placeOf(counter, entry)
  local place = 1 + counter.carry + entry
  return place >= counter.log.gap and place + 1 or place
end

local function fetch(counter, place)
  local log = counter.log
  -- A walk reads more each time. A search reads single entries.
  log.readCount = place == log.readEnd + 1 and min(2 * log.readCount, 1024) or 1
  log.readEnd = place + log.readCount - 1
  for offset, item in ipairs(read(counter, 'LRANGE', place, log.readEnd)) do
    log.items[place + offset - 1] = log.items[place + offset - 1] or item
  end
  return log.items[place]
end

-- Returns the entry's time and units.
local function entryAt(counter, entry)
  if entry >= entryCount(counter) then unreadable(counter) end
  local place = placeOf(counter, entry)
  local item = counter.log.items[place] or fetch(counter, place)
  if not item or #item ~= ENTRY_SIZE then unreadable(counter) end
  local time, units = unpackFrom(ENTRY, item)
  if not (units > 0 and time + units < INFINITY) then unreadable(counter) end
  return time, units
end

local function push(counter, time, units)
  local log = counter.log or newLog(0, {})
  local item = pack(ENTRY, time, units)
  counter.log = log
  log.length = log.length + 1
  log.items[log.length] = item
  log.command = { 'RPUSH', KEYS[counter.keyIndex], item }
end

local function setUnits(counter, entry, units)
  local log, name, place = counter.log, KEYS[counter.keyIndex], placeOf(counter, entry)
  if units > 0 then
    log.items[place] = pack(ENTRY, (entryAt(counter, entry)), units)
    log.command = { 'LSET', name, place, log.items[place] }
  else
    log.command = { 'LREM', name, -1, log.items[place] }
    log.length, log.gap = log.length - 1, place
  end
end

local function load(counter)
  local items = read(counter, 'LRANGE', '0', '1')
  decode(counter, items[1])
  counter.log = counter.endsAt > 0 and newLog(counter.carry, { items[2] })
  counter.storedLog, counter.stored, counter.carry = counter.log, items[1] ~= nil, 0
end

local function save(counter, ttlFrom)
  local name, log, ttl = KEYS[counter.keyIndex], counter.log, ttlOf(counter, ttlFrom)
  if not ttl then return call('DEL', name) end
  local head = encode(counter, entryCount(counter))
  -- The list is never deleted and made again: during a slot migration, it could not come back to this node.
  if not counter.stored then
    call('RPUSH', name, head)
  elseif counter.storedLog and log ~= counter.storedLog then
    call('LTRIM', name, '0', '0')
  end
  if log and log.command then call(unpack(log.command)) end
  if counter.carry > 0 then call('LTRIM', name, counter.carry, '-1') end
  if counter.stored then call('LSET', name, '0', head) end
  call('PEXPIRE', name, ttl)
end

return { entryCount = entryCount, entryAt = entryAt, push = push, setUnits = setUnits, load = load, save = save }
