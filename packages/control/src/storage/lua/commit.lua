-- ARGV: document, expected text, proposal id, revisions to keep, then the new revisions. Returns 1 if it wrote them.
local history, proposals = KEYS[4], KEYS[5]
local document, expected, proposal, keep, text = ARGV[1], ARGV[2], ARGV[3], ARGV[4], ARGV[#ARGV]

if (redis.call('HGET', documents, document) or '') ~= expected then return 0 end
if proposal ~= '' and redis.call('HEXISTS', proposals, proposal) == 0 then return 0 end

-- First, because a full Valkey refuses only a script's first write, and then nothing has changed.
redis.call('HSET', documents, document, text)
redis.call('HINCRBY', documents, 'total', checksumOf(text) - checksumOf(expected))
redis.call('ZADD', order, nextPlace(), document)
for i = 5, #ARGV do
  local revision = string.match(ARGV[i], '^{"revision":(%d+),') or 0
  redis.call('ZREMRANGEBYSCORE', history, revision, revision)
  redis.call('ZADD', history, revision, ARGV[i])
end
redis.call('ZREMRANGEBYRANK', history, 0, -keep - 1)
if proposal ~= '' then redis.call('HDEL', proposals, proposal) end
return 1
