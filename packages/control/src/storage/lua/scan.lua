-- Goes before the scripts that walk a hash. Returns the next cursor, and about `count` names with their values.
local function scan(key, cursor, count)
  local page = redis.pcall('HSCAN', key, cursor, 'COUNT', count)
  -- An ACL written for an earlier release has no HSCAN.
  if page.err then return '0', redis.call('HGETALL', key) end
  return page[1], page[2]
end
