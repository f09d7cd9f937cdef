local function endAfter(extra)
  return extra > 0 and stamp + windowMs or math.max(stamp, endsAt)
end

return {
  advance = function(_, elapsedMs)
    used, carry, endsAt = used + carry, 0, math.min(endsAt, stamp - elapsedMs + windowMs)
    if endsAt <= stamp then empty() end
    return used
  end,

  rewind = function() endsAt = stamp + windowMs end,

  reserved = function(enough) return import('holds').reservedSince(0, enough) end,

  fitsAt = function(_, extra) return endAfter(extra) end,

  resetAt = endAfter,

  charge = function(units)
    used, endsAt = used + units, endAfter(units)
  end,

  refund = function(units)
    used = used - units
    if used <= 0 then empty() end
  end,
}
