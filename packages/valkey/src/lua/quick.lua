-- A shortcut for most requests: each check is a plain charge on a fixed or sliding window, and each has room. It does
-- what the general code would, in a third of the time, and leaves every other request to it untouched. The
-- differential tests hold it to that.

local QUICKLY_PASSED, SLIDING_WINDOW = 6, 2

-- What a run's requests share for one check. `termsAt` is the position of its terms.
local function windowAt(termsAt, now, ttlFrom)
  local algorithm, _, _, windowMs, _, capacity, units = unpackFrom('<BBBdddd', input, termsAt)
  local start = now - now % windowMs
  local endsAt = start + (algorithm == SLIDING_WINDOW and 2 or 1) * windowMs
  return {
    capacity = capacity, units = units, windowMs = windowMs, start = start, endsAt = endsAt,
    ttl = string.format('%d', endsAt - ttlFrom), value = false, used = 0, sameEnd = false,
  }
end

-- Returns whether it has decided the request, whose keys follow `firstKey`.
local function takeQuickly(windows, firstKey, now, keepsTtl)
  local count, records = #windows, #reply
  for i = 1, count do
    local window, name = windows[i], KEYS[firstKey + i]
    local value = latest[name]
    if value == nil then value = values[firstKey + i] or redis.pcall('GET', name) end
    local current, previous, sameEnd = 0, 0, false
    if value then
      if #value ~= SHORT_SIZE then return false end
      local mark, stamp, used, carry, endsAt = unpackFrom(SHORT, value)
      if not (mark == MARK and stamp <= now and used >= 0 and carry >= 0 and endsAt <= window.endsAt) then return false end
      if stamp >= window.start then
        current, previous, sameEnd = used, carry, endsAt == window.endsAt
      elseif endsAt > now then
        previous = used
      end
    end
    current = current + window.units
    local used = current
    if previous > 0 then used = used + floor((previous * (window.start + window.windowMs - now)) / window.windowMs) end
    if used > window.capacity then return false end
    window.value, window.used, window.sameEnd = pack(SHORT, MARK, now, current, previous, window.endsAt), used, sameEnd
  end
  for i = 1, count do
    local window, name = windows[i], KEYS[firstKey + i]
    local value = window.value
    if window.sameEnd and keepsTtl then call('SET', name, value, 'KEEPTTL') else call('SET', name, value, 'PX', window.ttl) end
    latest[name] = value
    reply[records + i] = pack('<Bd', QUICKLY_PASSED, window.used)
  end
  return true
end
