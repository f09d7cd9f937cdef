-- KEYS: each bucket's counts and refusals. Returns the names and amounts in each.
local reply = {}
for i = 1, #KEYS, 2 do
  reply[i] = redis.call('HGETALL', KEYS[i])
  reply[i + 1] = redis.call('ZRANGE', KEYS[i + 1], 0, -1, 'WITHSCORES')
end
return reply
