-- Reads and writes counters. This is the stored format: see docs/valkey-layout.md before changing anything here.

local LONG, LONG_SIZE = '<Bdddddd', 49
local HOLD_SIZE = 32
local LONGEST_TTL_MS = 4e15

-- Fails the current request alone.
local function unreadable(counter)
  error({ unreadableKey = counter.keyIndex })
end

-- Calls a command on the counter's key, which may hold another type.
local function read(counter, command, ...)
  local reply = redis.pcall(command, KEYS[counter.keyIndex], ...)
  if type(reply) ~= 'table' or not reply.err then return reply end
  if reply.err:find('WRONGTYPE', 1, true) then unreadable(counter) end
  error(reply)
end

local function decode(counter, value)
  local mark, stamp, used, carry, endsAt, blockedUntil, generation, holds = MARK, 0, 0, 0, 0, 0, 0, false
  if value then
    local size = #value
    if size == SHORT_SIZE then
      mark, stamp, used, carry, endsAt = unpackFrom(SHORT, value)
    elseif size >= LONG_SIZE and (size - LONG_SIZE) % HOLD_SIZE == 0 then
      mark, stamp, used, carry, endsAt, blockedUntil, generation = unpackFrom(LONG, value)
      holds = size > LONG_SIZE and value:sub(LONG_SIZE + 1)
    else
      mark = nil
    end
    -- Written so that NaN fails too.
    local sane = used >= 0 and carry >= 0 and endsAt >= 0 and stamp + used + carry + endsAt + blockedUntil < INFINITY
    if mark ~= MARK or not sane then unreadable(counter) end
  end
  counter.stamp, counter.used, counter.carry, counter.endsAt = stamp, used, carry, endsAt
  counter.blockedUntil, counter.generation, counter.holds = blockedUntil, generation, holds
  counter.log, counter.changed = false, false
end

local function encode(counter, carry)
  local blockedUntil, generation, holds = counter.blockedUntil, counter.generation, counter.holds
  if blockedUntil == 0 and generation == 0 and not holds then
    return pack(SHORT, MARK, counter.stamp, counter.used, carry, counter.endsAt)
  end
  return pack(LONG, MARK, counter.stamp, counter.used, carry, counter.endsAt, blockedUntil, generation) .. (holds or '')
end

-- The key's TTL as text, or false if the counter is empty. `ttlFrom` is the present less the margin.
local function ttlOf(counter, ttlFrom)
  local ends = max(counter.endsAt, counter.blockedUntil)
  return ends > 0 and string.format('%d', max(1, min(ends - ttlFrom, LONGEST_TTL_MS)))
end

local strings = {
  load = function(counter)
    local keyIndex = counter.keyIndex
    local value = latest[KEYS[keyIndex]]
    -- MGET does not tell a missing key from one of another type, which must not be overwritten.
    if value == nil then value = values and values[keyIndex] or read(counter, 'GET') end
    decode(counter, value)
  end,

  save = function(counter, ttlFrom)
    local name, ttl = KEYS[counter.keyIndex], ttlOf(counter, ttlFrom)
    local value = ttl and encode(counter, counter.carry)
    if value then call('SET', name, value, 'PX', ttl) else call('DEL', name) end
    latest[name] = value
  end,
}
