-- The twin of amend.ts.

-- Applies the run's amendments, and adds their one receipt to the reply.
--inline
function amend()
  local inUse, resetAt = 0
  if import('amend').prepare() then advance() end
  local units, found = import('amend').apply(inUse)
  if units > 0 then charge() end
  inUse = algorithm == ALGORITHM_SLIDING_LOG and used or inUse + units
  answer, records = ANSWER_AMENDED, records + 1
  reply[records] = pack(RECEIPT_FORMAT, RECEIPT_FIELDS)
end

local function amendmentAt(place)
  return unpackFrom(AMENDMENT_FORMAT, input, checksAt + CHECK_SIZE + place * AMENDMENT_SIZE)
end

local function expire()
  if endsAt <= now then empty() end
  if math.abs(blockedUntil) <= now then blockedUntil = 0 end
end

-- Returns whether the counter is to be advanced. A block neither refills a bucket nor moves a fixed window's stamp.
local function prepare()
  -- A reset is how an operator gets rid of a key that cannot be read.
  if action == ACTION_RESET and unreadable then unreadable, endsAt = false, INFINITY end
  if action == ACTION_UNBLOCK or action == ACTION_RESET or role == ROLE_BLOCK then return expire() end
  if action ~= ACTION_BLOCK then return true end
  import('rewind').rewind()
  expire()
  return endsAt == 0 or (algorithm ~= ALGORITHM_BUCKET and algorithm ~= ALGORITHM_FIXED_WINDOW)
end

-- Returns the units that the ticket had in a bundle, if any.
local function changeBundled(pageAt, ticket, renews)
  local bundles = import('bundles')
  local units, at = bundles.removeFromBundle(pageAt, ticket)
  if units and renews == 1 then bundles.addToBundle(pageAt, ticket, units, at, stamp + leaseMs) end
  return units
end

local function changeLeases()
  local renewsByTicket, tickets, released = {}, 0, 0
  for place = 0, count - 1 do
    local AMENDMENT_FIELDS = amendmentAt(place)
    local bundled = pageAt > 0 and changeBundled(pageAt, ticket, renews)
    if not bundled then
      if renewsByTicket[ticket] == nil then tickets = tickets + 1 end
      renewsByTicket[ticket] = renews == 1 and renewsByTicket[ticket] ~= false
    elseif renews == 0 then
      released = released + bundled
    end
  end
  if holds and tickets > 0 then
    released = released + import('holds').changeHolds(renewsByTicket, tickets, stamp + leaseMs)
  end
  if algorithm == ALGORITHM_CONCURRENCY then import(algorithm).refund(released) end
end

-- `originAt` is false if there is no origin.
local function refund(units, inUse, originAt, originGeneration)
  if endsAt == 0 or (originAt and originGeneration ~= generation) then return end
  if not originAt and units >= inUse then empty() else import(algorithm).refund(units, originAt or NEWEST) end
  changed = true
end

local function clear(clearsCount, clearsBlock)
  local isBlocked = blockedUntil > 0 or (blockedUntil < 0 and role == ROLE_SHADOW)
  local found = (clearsCount and endsAt > 0) or (clearsBlock and isBlocked)
  if found or (clearsBlock and blockedUntil ~= 0) then changed = true end
  if clearsCount then empty() end
  if clearsBlock then blockedUntil = 0 end
  return found and 1 or 0
end

-- `mark` is that of a counter that gets the same amendment.
local function amendBlock(amount, mark)
  local found, ends = action ~= ACTION_BLOCK and blockedUntil > 0, action == ACTION_BLOCK and now + amount or 0
  if action == ACTION_BLOCK and ends >= blockedUntil or action ~= ACTION_BLOCK and endsAt > 0 then
    if action == ACTION_BLOCK and ends < endsAt and carry ~= mark then mark = 0 end
    stamp, blockedUntil, endsAt, carry, changed = now, ends, math.max(endsAt, ends), mark, true
  end
  return found and 1 or 0
end

-- Returns the units to charge, and whether there was anything to clear.
local function apply(inUse)
  local AMENDMENT_FIELDS = amendmentAt(0)
  if role == ROLE_BLOCK and endsAt < INFINITY then
    return 0, amendBlock(amount, ticket)
  elseif action == ACTION_CHARGE then
    return amount, 0
  elseif action == ACTION_REFUND then
    refund(amount, inUse, originGeneration >= 0 and originAt, originGeneration)
  elseif action == ACTION_RELEASE or action == ACTION_RENEW then
    local before = holds
    changeLeases()
    return 0, count == 1 and holds ~= before and 1 or 0
  elseif action == ACTION_BLOCK then
    blockedUntil, changed = math.max(blockedUntil, now + amount), true
  else
    return 0, clear(action ~= ACTION_UNBLOCK, action ~= ACTION_CLEAR)
  end
  return 0, 0
end

return { prepare = prepare, apply = apply }
