-- The twin of amend.ts.

local ACTIONS = { 'charge', 'refund', 'release', 'renew', 'clear', 'block', 'unblock', 'reset' }

local function release(counter, terms)
  local units, at = import('holds').removeHold(counter, counter.ticket)
  if units and terms.algorithm.endWithLastLease then terms.algorithm.refund(counter, terms, units, at) end
end

local function renew(counter, terms)
  local units, at = import('holds').removeHold(counter, counter.ticket)
  if not units then return end
  import('holds').addHold(counter, counter.ticket, units, at, counter.stamp + terms.leaseMs)
  if terms.algorithm.endWithLastLease then terms.algorithm.endWithLastLease(counter) end
end

-- Returns whether there was anything to clear.
local function amendCounter(counter, action, amount, originAt, originGeneration, now)
  local terms = counter.terms
  if action == 'block' or action == 'unblock' or action == 'reset' then
    expire(counter, now)
  else
    advance(counter, terms, now)
  end

  local found = false
  if action == 'charge' then
    charge(counter, terms, amount)
  elseif action == 'refund' then
    if counter.endsAt > 0 and originGeneration == counter.generation then
      terms.algorithm.refund(counter, terms, amount, originAt)
      counter.changed = true
    end
  elseif action == 'release' then
    release(counter, terms)
  elseif action == 'renew' then
    renew(counter, terms)
  elseif action == 'block' then
    counter.blockedUntil = max(counter.blockedUntil, now + amount)
    counter.changed = true
  else
    found = (action ~= 'unblock' and counter.endsAt > 0) or (action ~= 'clear' and counter.blockedUntil > 0)
    if action ~= 'unblock' then empty(counter) end
    if action ~= 'clear' then counter.blockedUntil = 0 end
    if found then counter.changed = true end
  end
  return found
end

return { ACTIONS = ACTIONS, amendCounter = amendCounter }
