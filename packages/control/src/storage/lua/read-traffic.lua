-- KEYS: each bucket's counts and refusals. ARGV: the cursor in the first one's counts, and about how many to read.
-- Returns the cursor in the last bucket that it reached, and the names and amounts in each key up to there.
local reply, left = { ARGV[1] }, tonumber(ARGV[2])
for i = 1, #KEYS, 2 do
  reply[1], reply[i + 1] = scan(KEYS[i], reply[1], ARGV[2])
  reply[i + 2] = redis.call('ZRANGE', KEYS[i + 1], 0, -1, 'WITHSCORES')
  left = left - (#reply[i + 1] + #reply[i + 2]) / 2
  if reply[1] ~= '0' or left <= 0 then break end
end
return reply
