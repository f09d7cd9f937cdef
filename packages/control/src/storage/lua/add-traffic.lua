-- KEYS: each bucket's counts and refusals.
-- ARGV: refused keys to keep, the number of counts, each bucket's life in ms, then names and amounts, counts first.
local keep, buckets = ARGV[1], #KEYS / 2
local firstCount = 3 + buckets
local firstRefusal = firstCount + 2 * ARGV[2]
for bucket = 1, buckets do
  local counts, refusals, life = KEYS[2 * bucket - 1], KEYS[2 * bucket], ARGV[2 + bucket]
  for i = firstCount, firstRefusal - 1, 2 do redis.call('HINCRBY', counts, ARGV[i], ARGV[i + 1]) end
  redis.call('PEXPIRE', counts, life)
  if firstRefusal <= #ARGV then
    for i = firstRefusal, #ARGV, 2 do redis.call('ZINCRBY', refusals, ARGV[i + 1], ARGV[i]) end
    redis.call('ZREMRANGEBYRANK', refusals, 0, -keep - 1)
    redis.call('PEXPIRE', refusals, life)
  end
end
