-- ARGV: cursor, count. Returns the total, the next cursor, and each document's name and text.
local reply = { redis.call('HGET', documents, 'total') or '0', ARGV[1] }
local changed = redis.call('ZRANGEBYSCORE', order, '(' .. ARGV[1], '+inf', 'WITHSCORES', 'LIMIT', 0, ARGV[2])
for i = 1, #changed, 2 do
  reply[2] = changed[i + 1]
  reply[#reply + 1] = changed[i]
  reply[#reply + 1] = redis.call('HGET', documents, changed[i]) or ''
end
return reply
