-- Reads and writes counters. This is the stored format: see docs/valkey-layout.md before changing anything here.

local MARK = 241
local SHORT = '<Bdddd'
local SHORT_SIZE = 33
local LONG = '<Bdddddd'
local LONG_SIZE = 49
local HOLD_SIZE = 32
-- How long a key outlasts its state. An injected clock may stand still while the real one runs.
local TTL_MARGIN_MS = 2000
local INJECTED_TTL_MARGIN_MS = 30000
local LONGEST_TTL_MS = 4e15
-- Where a balance ends. Its key has no TTL, which also keeps the volatile-* policies from evicting it.
local END_OF_TIME = 8.64e15
local NO_TTL = 0

-- The strings as the batch found them, by the key's index.
local values = readsAhead == 1 and call('MGET', unpack(KEYS))
-- What the request in hand would change, four places for each counter: name, head, TTL, and holds or list commands.
-- A head is the string up to its holds, or false to delete it. The TTL is false if it stays.
local staged, stagedCount = { nil, nil, nil, nil }, 0
-- The heads and TTLs that the batch has yet to write, by name.
local heads, ttls = {}, {}
-- By name, `{ head, holds }` for each string with holds. These may be long, so the batch reads and joins them once.
local held = false

-- Sets `value` to the stored counter, or to false if there is none.
--inline
function read()
  value = heads[name]
  if held and held[name] then
    value, holds = held[name].head, held[name].holds
  elseif value == nil then
    -- MGET does not tell a missing key from one of another type, which must not be overwritten.
    value = not isLog and values and values[firstKey + key]
    if not value then
      if isLog then value = redis.pcall('LRANGE', name, '0', '1') else value = redis.pcall('GET', name) end
      if value and value.err then
        if not value.err:find('WRONGTYPE', 1, true) then error(value) end
        value, unreadable = isLog and {}, true
      end
      if isLog then firstItems, value = value, value[1] end
    end
  end
end

-- Fills the working copy, which is empty if the key is unreadable.
--inline
function load()
  local isLog, value = algorithm == ALGORITHM_SLIDING_LOG
  name = KEYS[firstKey + key]
  blockedUntil, generation, holds, changed, unreadable = 0, 0, false, false, false
  read()
  if value then
    local size, mark = #value
    if size == SHORT_SIZE then
      mark, stamp, used, carry, endsAt = unpackFrom(SHORT, value)
    elseif size >= LONG_SIZE and (size - LONG_SIZE) % HOLD_SIZE == 0 then
      mark, stamp, used, carry, endsAt, blockedUntil, generation = unpackFrom(LONG, value)
    end
    -- Written so that NaN fails too.
    if not (mark == MARK and used >= 0 and carry >= 0 and endsAt >= 0
      and (stamp + used + carry + endsAt + blockedUntil) * 0 == 0) then
      value, unreadable = false, true
    elseif size > LONG_SIZE then
      holds = { packed = value:sub(LONG_SIZE + 1), added = '' }
      if not isLog then
        held = held or {}
        held[name] = { head = value:sub(1, LONG_SIZE), holds = holds }
      end
    end
  end
  if not value then stamp, used, carry, endsAt, blockedUntil, generation = 0, 0, 0, 0, 0, 0 end
  storedUntil = blockedUntil == 0 and endsAt
end

-- Sets `inGroup` if the check's companions may have a say. A block's alone is nearly always absent.
--inline
function findGroup()
  if companions == 1 then
    local at = firstKey + key + 1
    inGroup = heads[KEYS[at]] or values and values[at] or not values and call('MGET', KEYS[at])[1]
  else
    inGroup = companions > 1
  end
end

-- Does what only some counters need after loading.
--inline
function afterLoad()
  local isLog = algorithm == ALGORITHM_SLIDING_LOG
  if isLog or algorithm >= ALGORITHM_CONCURRENCY or holds or leaseMs > 0 or stamp > now or not takes or inGroup
    or anchor > 0 then
    allowImports()
    if inGroup then import('group').open() end
    if isLog then import('stored-log').open() end
  end
end

-- Sets `ttl` for a key that is needed until `keptUntil`.
--inline
function timeToLive()
  ttl = keptUntil - now + (injectedNow == INFINITY and TTL_MARGIN_MS or INJECTED_TTL_MARGIN_MS)
  -- A slightly later anchor may yet put the end off.
  if anchor > 0 then ttl = ttl + ANCHOR_SLACK_MS end
  ttl = endsAt == END_OF_TIME and algorithm == ALGORITHM_FIXED_WINDOW and NO_TTL
    or string.format('%d', ttl < 1 and 1 or ttl > LONGEST_TTL_MS and LONGEST_TTL_MS or ttl)
end

--inline
function stage()
  local keptUntil, storedCarry, more, head, ttl = endsAt, carry, holds, false, false
  local list = algorithm == ALGORITHM_SLIDING_LOG and import('stored-log')
  if list then storedCarry = list.entryCount() end
  if blockedUntil ~= 0 or generation ~= 0 or holds then
    head = pack(LONG, MARK, stamp, used, storedCarry, endsAt, blockedUntil, generation)
    keptUntil = math.max(endsAt, math.abs(blockedUntil))
  elseif endsAt > 0 then
    head = pack(SHORT, MARK, stamp, used, storedCarry, endsAt)
  end
  if keptUntil ~= storedUntil or injectedNow ~= INFINITY or list then
    timeToLive()
    if list then more = list.commandsToSave(head, ttl) end
  end
  staged[stagedCount + 1] = name
  staged[stagedCount + 2] = head
  staged[stagedCount + 3] = ttl
  stagedCount = stagedCount + 4
  staged[stagedCount] = more
end

-- Makes the staged changes final. Lists are written at once.
--inline
function commit()
  for last = 4, stagedCount, 4 do
    local name, head, ttl, more = staged[last - 3], staged[last - 2], staged[last - 1], staged[last]
    if more and not more.packed then
      for _, command in ipairs(more) do call(unpack(command)) end
    else
      heads[name] = head
      if ttl then ttls[name] = ttl end
      if more or held then
        held = held or {}
        held[name] = more and { head = head, holds = more }
      end
    end
  end
  stagedCount = 0
end

-- Writes each string once, however many of the batch's requests changed it.
--inline
function flush()
  for name, value in next, heads do
    local ttl, holds = ttls[name], held and held[name] and held[name].holds
    if holds then value = value .. holds.packed .. holds.added end
    if not value then
      call('DEL', name)
    elseif ttl == NO_TTL then
      call('SET', name, value)
    elseif ttl then
      call('SET', name, value, 'PX', ttl)
    else
      call('SET', name, value, 'KEEPTTL')
    end
  end
end
