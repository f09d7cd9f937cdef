-- Goes before the scripts that read or write documents, or the rows of a ledger. Their own arguments follow the first,
-- which is how many entries of the index one call may rebuild.
local documents, order, rebuilding = KEYS[1], KEYS[2], KEYS[3]
local entriesAtOnce = table.remove(ARGV, 1)

-- The twin of checksumOf in storage.ts.
local function checksumOf(text)
  return text == '' and 0 or tonumber(string.sub(redis.sha1hex(text), 1, 8), 16)
end

-- Places follow the clock, so a write after lost data still comes after every process's cursor.
local function nextPlace()
  local time = redis.call('TIME')
  local last = redis.call('ZRANGE', order, -1, -1, 'WITHSCORES')[2] or 0
  return math.max(last + 1, time[1] * 1000 + math.floor(time[2] / 1000))
end

local function isWhole()
  return redis.call('ZCARD', order) == redis.call('HLEN', documents) - redis.call('HEXISTS', documents, 'total')
end

-- Returns whether `order` is empty. Until then it must not look whole.
local function clearSome()
  repeat
    redis.call('ZREMRANGEBYRANK', order, 0, entriesAtOnce - 1)
    if redis.call('ZCARD', order) == 0 then return true end
  until not isWhole()
end

local function rebuildSome()
  -- The cursor is good only for the `order` that it left. That may have been lost again, or rebuilt in one go by a
  -- process of an earlier release.
  local cursor = redis.call('HGET', rebuilding, redis.call('ZCARD', order))
  -- First, because a full Valkey refuses no write after it.
  redis.call('DEL', rebuilding)
  if not cursor then
    if not clearSome() then return end
    redis.call('HDEL', documents, 'total')
  end
  local nextCursor, found = scan(documents, cursor or '0', entriesAtOnce)
  local place, sum = nextPlace(), 0
  for i = 1, #found, 2 do
    -- A scan may give a name twice.
    if found[i] ~= 'total' and redis.call('ZADD', order, 'NX', place, found[i]) == 1 then
      place, sum = place + 1, sum + checksumOf(found[i + 1])
    end
  end
  if sum > 0 then redis.call('HINCRBY', documents, 'total', sum) end
  if nextCursor ~= '0' and not isWhole() then redis.call('HSET', rebuilding, redis.call('ZCARD', order), nextCursor) end
end

-- `order` and `total` follow from the documents. They are made again if one key was evicted or edited by hand. Each call
-- then does a step of that and nothing else, so the documents stay as they are until it is done.
if not isWhole() then
  rebuildSome()
  return false
end
