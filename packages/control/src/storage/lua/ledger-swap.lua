-- ARGV: each swap's id, expected text and new text, where no text is no row. Returns 1 for each that it made.
local made = {}
for i = 1, #ARGV, 3 do
  local id, expected, text = ARGV[i], ARGV[i + 1], ARGV[i + 2]
  local isExpected = (redis.call('HGET', documents, id) or '') == expected
  if isExpected and text ~= '' then
    redis.call('HSET', documents, id, text)
    redis.call('ZADD', order, nextPlace(), id)
  elseif isExpected then
    redis.call('HDEL', documents, id)
    -- ZREM, in commands that an ACL written for an earlier release allows.
    redis.call('ZADD', order, 0, id)
    redis.call('ZREMRANGEBYSCORE', order, 0, 0)
  end
  if isExpected then redis.call('HINCRBY', documents, 'total', checksumOf(text) - checksumOf(expected)) end
  made[#made + 1] = isExpected and 1 or 0
end
return made
