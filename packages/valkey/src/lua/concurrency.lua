local lastLeaseEnd = import('holds').lastLeaseEnd

local function endWithLastLease()
  endsAt = lastLeaseEnd()
  if endsAt == 0 then empty() end
end

return {
  advance = function(lapsed)
    used = used - lapsed
    return used
  end,

  rewind = endWithLastLease,

  reserved = function() return 0 end,

  fitsAt = function() return stamp + IN_FLIGHT_RETRY_MS end,

  resetAt = function() return now end,

  charge = function(units)
    used = used + units
    endWithLastLease()
  end,

  refund = function(units)
    used = used - units
    endWithLastLease()
  end,
}
