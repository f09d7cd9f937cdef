-- A shortcut for most requests: each check is a plain charge on a fixed or sliding window, and each has room. It does
-- what general.lua would, in less than half the time, and sets `decided`. Otherwise it changes nothing. The
-- differential tests hold it to that.

local QUICKLY_PASSED, SLIDING_WINDOW, CHECK_SIZE = 6, 2, 12

decided = true
for i = 1, count do
  local window, name = windows[i], KEYS[firstKey + i]
  if not window then
    local termsAt = unpackFrom('<I4', input, checksAt + (i - 1) * CHECK_SIZE)
    local algorithm, windowMs, capacity, units = unpackFrom('<Bxxdxxxxxxxxdd', input, termsAt)
    local start = now - now % windowMs
    local endsAt = start + (algorithm == SLIDING_WINDOW and 2 or 1) * windowMs
    window = {
      capacity = capacity, units = units, windowMs = windowMs, start = start, endsAt = endsAt,
      value = false, used = 0, sameEnd = false,
    }
    windows[i] = window
  end

  local value, current, previous, sameEnd = latest[name], 0, 0, false
  if value == nil then value = values and values[firstKey + i] or redis.pcall('GET', name) end
  if value then
    decided = #value == SHORT_SIZE
    if not decided then break end
    local mark, stamp, used, carry, endsAt = unpackFrom(SHORT, value)
    decided = mark == MARK and stamp <= now and used >= 0 and carry >= 0 and endsAt <= window.endsAt
    if stamp >= window.start then
      current, previous, sameEnd = used, carry, endsAt == window.endsAt
    elseif endsAt > now then
      previous = used
    end
  end

  current = current + window.units
  local used = current
  if previous > 0 then used = used + floor((previous * (window.start + window.windowMs - now)) / window.windowMs) end
  decided = decided and used <= window.capacity
  if not decided then break end
  window.value, window.used, window.sameEnd = pack(SHORT, MARK, now, current, previous, window.endsAt), used, sameEnd
end

for i = 1, decided and count or 0 do
  local window, name = windows[i], KEYS[firstKey + i]
  if window.sameEnd and ownClock then
    call('SET', name, window.value, 'KEEPTTL')
  else
    call('SET', name, window.value, 'PX', string.format('%d', window.endsAt - ttlFrom))
  end
  if #KEYS > count then latest[name] = window.value end
  reply[#reply + 1] = pack('<Bd', QUICKLY_PASSED, window.used)
end
