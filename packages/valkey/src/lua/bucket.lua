-- Sets `refilledAt` to when `tokens` more tokens have arrived.
--inline
function bucket.refill()
  refilledAt = tokens > 0 and stamp - floor((carry - tokens * windowMs) / limit) or stamp
end

--inline
function bucket.advance()
  local ticks = elapsedMs * limit + carry
  local tokens = floor(ticks / windowMs)
  used, carry = used - tokens, ticks - tokens * windowMs
  if carry < 0 then carry = 0 elseif carry >= windowMs then carry = windowMs - 1 end
  if used <= 0 then empty() end
  inUse = used
end

-- Sets `delayMs`.
--inline
function bucket.queueDelayMs()
  delayMs = math.max(0, floor(((used + need - 1 - delayAfter) * windowMs - carry) / limit))
end

-- `resetAt` is when the bucket is full again.
--inline
function bucket.charge()
  local tokens, refilledAt = used + units
  bucket.refill()
  resetAt = refilledAt
  if tokens > capacity then
    local debtEnd = math.max(endsAt, stamp + math.ceil((capacity * windowMs) / limit))
    resetAt = math.min(resetAt, debtEnd + math.ceil((units * windowMs) / limit))
  end
  if charges then
    used, endsAt = tokens, resetAt
  elseif units == 0 and endsAt > 0 and endsAt < resetAt then
    resetAt = endsAt
  end
end

-- The end, or when so many more tokens have arrived if that is sooner.
local function endOrRefill(tokens)
  local refilledAt
  bucket.refill()
  return math.min(endsAt, refilledAt)
end

return {
  refills = true,

  rewind = function(backMs) endsAt = endsAt - backMs end,

  reserved = function(enough) return import('holds').reservedSince(0, enough) end,

  fitsAt = function(need) return endOrRefill(used + need - capacity) end,

  refund = function(units)
    used = used - units
    if used <= 0 then empty() else endsAt = endOrRefill(used) end
  end,
}
