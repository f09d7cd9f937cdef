-- For `ready`: runs every command that this kind of counter needs, so that one which the user lacks is an error.
-- The key is no counter's, and is gone afterwards.

return function()
  call('DEL', name)
  call('MGET', name)
  if algorithm ~= ALGORITHM_SLIDING_LOG then return call('SET', name, '', 'XX') end
  -- These do nothing to a missing key. They come first, so that no list is left behind without an end.
  call('PEXPIRE', name, 1000)
  call('LTRIM', name, 0, 0)
  call('LREM', name, 0, '')
  call('RPUSH', name, '')
  local reply = redis.pcall('LSET', name, 0, '')
  call('DEL', name)
  if reply.err then error(reply) end
end
