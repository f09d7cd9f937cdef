-- ARGV: cursor, most documents, most bytes. Returns the total, the next cursor, 1 if there may be more, and each
-- document's name and text.
local changed = redis.call('ZRANGEBYSCORE', order, '(' .. ARGV[1], '+inf', 'WITHSCORES', 'LIMIT', 0, ARGV[2])
local reply = { redis.call('HGET', documents, 'total') or '0', ARGV[1], #changed == 2 * ARGV[2] and 1 or 0 }
local bytesLeft = tonumber(ARGV[3])
for i = 1, #changed, 2 do
  if bytesLeft <= 0 then
    reply[3] = 1
    break
  end
  local text = redis.call('HGET', documents, changed[i]) or ''
  reply[2], bytesLeft = changed[i + 1], bytesLeft - #text
  reply[#reply + 1] = changed[i]
  reply[#reply + 1] = text
end
return reply
