local STARTS_AT_CHARGE = (-1)

-- Sets `resetAt`. Lua knows no time zones, so the caller sends the ends of two calendar windows around the present.
--inline
function fixedWindow.windowEnd()
  if endsAt > 0 then
    resetAt = endsAt
  elseif firstEnd == STARTS_AT_CHARGE then
    resetAt = stamp + windowMs
  elseif windowMs > 0 then
    resetAt = stamp - stamp % windowMs + windowMs
  else
    resetAt = stamp < firstEnd and firstEnd or secondEnd
  end
end

--inline
function fixedWindow.charge()
  fixedWindow.windowEnd()
  if charges then used, endsAt, carry = used + units, resetAt, endsAt == 0 and anchor or carry end
end

local function fitsAt()
  local resetAt
  fixedWindow.windowEnd()
  return resetAt
end

return {
  rewind = function(backMs)
    if firstEnd == STARTS_AT_CHARGE then
      endsAt = endsAt - backMs
    else
      endsAt = 0
      endsAt = fitsAt()
    end
  end,

  reserved = function(enough) return import('holds').reservedSince(0, enough) end,

  fitsAt = fitsAt,

  refund = function(units)
    used = used - units
    if used <= 0 then empty() end
  end,
}
