-- ARGV: newest revision, most revisions, most bytes. Returns the newest revision to ask for next, or '' if none is
-- left, and then the texts.
local reply, bytesLeft = { ARGV[1] }, tonumber(ARGV[3])
while #reply <= tonumber(ARGV[2]) and bytesLeft > 0 do
  local text, revision = unpack(redis.call('ZREVRANGEBYSCORE', KEYS[1], reply[1], 0, 'WITHSCORES', 'LIMIT', 0, 1))
  reply[1] = text and '(' .. revision or ''
  if not text then break end
  reply[#reply + 1], bytesLeft = text, bytesLeft - #text
end
return reply
