-- The twin of bundles.ts. `pageAt` is the place among the request's keys of the page that has the ticket's stub.

local BUNDLES_PER_LEASE = 64
local ID_PART = (2 ^ 26)

local list, pages, max = import('holds'), import('pages'), math.max

local function bundleTicketOf(ticket, ends)
  return ((ticket % ID_PART) * ID_PART + math.abs(ends) % ID_PART + 1) / 2 ^ 53
end

local function isBundle(ticket)
  return ticket > 0 and ticket < 1
end

-- Returns its ticket.
local function bundleNear(ends, spanMs)
  local start = floor(ends / spanMs) * spanMs
  for nth = 1, INFINITY do
    local ticket, _, _, itsEnd = list.fromLast(nth)
    if not ticket or itsEnd < start then return end
    if itsEnd < start + spanMs and isBundle(ticket) then return ticket end
  end
end

local function addToBundle(pageAt, ticket, units, at, ends)
  local near = bundleNear(ends, math.ceil(leaseMs / BUNDLES_PER_LEASE))
  local bundle = near or bundleTicketOf(ticket, ends)
  if not pages.addStub(pageAt, ticket, units, bundle, ends) then return false end
  if near then
    local itsUnits, itsTime, itsEnd = list.removeHold(near)
    units, at, ends = itsUnits + units, max(itsTime, at), max(itsEnd, ends)
  end
  list.addHolds(pack(HOLD, bundle, units, at, ends), ends)
  return true
end

-- Returns the hold's units and time, or nothing.
local function removeFromBundle(pageAt, ticket)
  local units, bundle, ends = pages.removeStub(pageAt, ticket)
  if not units or ends <= stamp then return end
  local itsUnits, at, itsEnd = list.removeHold(bundle)
  if not itsUnits then
    if algorithm == ALGORITHM_FIXED_WINDOW and windowMs == 0 then pages.addStub(pageAt, ticket, units, bundle, ends) end
    return
  end
  if itsUnits > units then list.addHolds(pack(HOLD, bundle, itsUnits - units, at, itsEnd), itsEnd) end
  changed = true
  return units, at
end

local function mostHolders()
  local packed, holders = list.allOf(), 0
  for first = 1, #packed, HOLD_SIZE do
    local ticket, units = unpackFrom(HOLD, packed, first)
    holders = holders + (isBundle(ticket) and units or 1)
  end
  return holders
end

return { addToBundle = addToBundle, removeFromBundle = removeFromBundle, mostHolders = mostHolders }
