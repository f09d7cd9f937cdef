-- The twin of core's algorithms/counter.ts and advance.ts.

local ceil, max, min = math.ceil, math.max, math.min

local define
local modules = {}

-- What the file of that name returns. It is defined on first use, since most calls need only one or two.
local function import(name)
  local module = modules[name] or define(name)
  modules[name] = module
  return module
end

local function empty(counter)
  counter.used = 0
  counter.carry = 0
  counter.endsAt = 0
  counter.generation = 0
  counter.holds = false
  counter.log = false
end

local function expire(counter, now)
  if counter.endsAt <= now then empty(counter) end
  if counter.blockedUntil <= now then counter.blockedUntil = 0 end
end

local function advance(counter, terms, now)
  local time = counter.stamp
  if now > time then time = now end
  expire(counter, time)
  if counter.endsAt > 0 then terms.algorithm.advance(counter, terms, time) end
  counter.stamp = time
end

local function dropLapsedHolds(counter, time)
  return import('holds').dropLapsedHolds(counter, time)
end

local function reservedSince(counter, from)
  return import('holds').reservedSince(counter, from)
end
