-- Decides or amends one request in full.

--include counter
--include stored
--include take

function define(name)
  if name == 'fixed-window' then
    --include fixed-window
  elseif name == 'sliding-window' then
    --include sliding-window
  elseif name == 'sliding-log' then
    --include sliding-log
  elseif name == 'bucket' then
    --include bucket
  elseif name == 'concurrency' then
    --include concurrency
  elseif name == 'holds' then
    --include holds
  elseif name == 'amend' then
    --include amend
  elseif name == 'stored-log' then
    --include stored-log
  end
end

local ALGORITHMS = { 'fixed-window', 'sliding-window', 'sliding-log', 'bucket', 'concurrency' }
local IN_ORDER, PEEK, AMEND = 1, 2, 4
local UNREADABLE = 0

local allTerms, counters, verdicts = {}, {}, {}
local cursor, keyIndex

-- Terms follow the requests, each at the position that its checks give.
local function readTerms(position)
  local algorithm, role, countRefused, windowMs, limit, capacity, units, charged, delayAfter, blockMs, leaseMs, firstEnd,
    secondEnd = unpackFrom('<BBBdddddddddd', input, position)
  algorithm = import(ALGORITHMS[algorithm])
  allTerms[position] = {
    algorithm = algorithm, storage = algorithm.storage or strings, role = role, countRefused = countRefused == 1,
    windowMs = windowMs, limit = limit, capacity = capacity, need = units, charge = charged, delayAfter = delayAfter,
    blockMs = blockMs, leaseMs = leaseMs, firstEnd = firstEnd, secondEnd = secondEnd,
  }
  return allTerms[position]
end

-- The tables are used again by each request, which spares the collector.
local function readCheck(i)
  local counter = counters[i]
  if not counter then
    counter = {
      stamp = 0, used = 0, carry = 0, endsAt = 0, blockedUntil = 0, generation = 0, holds = false, log = false,
      changed = false, terms = false, ticket = 0, keyIndex = 0,
    }
    counters[i] = counter
    verdicts[i] = { outcome = 0, charged = 0, used = 0, remaining = 0, waitMs = 0, delayMs = 0, generation = 0 }
  end
  local position
  position, counter.ticket, cursor = unpackFrom('<I4d', input, cursor)
  keyIndex = keyIndex + 1
  counter.terms, counter.keyIndex = allTerms[position] or readTerms(position), keyIndex
  return counter
end

local function take(kind, count, now, ttlFrom)
  for i = 1, count do
    local counter = readCheck(i)
    counter.terms.storage.load(counter)
  end
  for i = 1, takeFromCounters(counters, verdicts, count, kind % 2 == IN_ORDER, kind % 4 >= PEEK, now) do
    local counter, verdict = counters[i], verdicts[i]
    if counter.changed then counter.terms.storage.save(counter, ttlFrom) end
    reply[#reply + 1] = pack('<Bddddddd', verdict.outcome, verdict.charged, verdict.used, verdict.remaining,
      verdict.waitMs, verdict.delayMs, counter.stamp, verdict.generation)
  end
end

local function amend(_, count, now, ttlFrom)
  local amending = import('amend')
  for _ = 1, count do
    local counter = readCheck(1)
    local storage, action, amount, originAt, originGeneration = counter.terms.storage
    action, amount, originAt, originGeneration, cursor = unpackFrom('<Bddd', input, cursor)
    action = amending.ACTIONS[action]
    local loaded, problem = pcall(storage.load, counter)
    if not loaded then
      -- A reset is how an operator gets rid of a key that cannot be read.
      if action ~= 'reset' or type(problem) ~= 'table' or not problem.unreadableKey then error(problem, 0) end
      decode(counter, nil)
      counter.endsAt = INFINITY
    end
    local found = amending.amendCounter(counter, action, amount, originAt, originGeneration, now)
    if counter.changed then storage.save(counter, ttlFrom) end
    reply[#reply + 1] = pack('<Bdd', found and 2 or 1, counter.stamp, counter.generation)
  end
end

-- The request's checks are at `checksAt` in the argument, and its keys follow `firstKey`.
return function(kind, count, checksAt, firstKey, now, ttlFrom)
  local records = #reply
  cursor, keyIndex = checksAt, firstKey
  local done, problem = pcall(kind == AMEND and amend or take, kind, count, now, ttlFrom)
  if done then return end
  if type(problem) ~= 'table' or not problem.unreadableKey then error(problem, 0) end
  for i = #reply, records + 1, -1 do reply[i] = nil end
  reply[records + 1] = pack('<BI4', UNREADABLE, problem.unreadableKey - firstKey - 1)
end
