local lastLeaseEnd = import('holds').lastLeaseEnd

local function endWithLastLease(counter)
  counter.endsAt = lastLeaseEnd(counter)
  if counter.endsAt == 0 then empty(counter) end
end

local function used(counter)
  return counter.used
end

return {
  endWithLastLease = endWithLastLease,

  advance = function(counter, _, time)
    if counter.holds then counter.used = counter.used - dropLapsedHolds(counter, time) end
  end,

  used = used,

  usedUnreserved = used,

  fitsAt = function(counter) return counter.stamp + IN_FLIGHT_RETRY_MS end,

  resetAt = function() return 0 end,

  charge = function(counter, _, units)
    counter.used = counter.used + units
    endWithLastLease(counter)
  end,

  refund = function(counter, _, units)
    counter.used = counter.used - units
    endWithLastLease(counter)
  end,
}
