-- The twin of holds.ts. `holds` stays packed, since most calls touch only its ends. It is `{ packed, added }`, two
-- strings that follow each other, so that a new hold does not copy all the others. It is replaced, never modified.

-- Ticket, units, at and until. A place counts bytes from 0.
local HOLD = '<dddd'
local UNTIL_OFFSET = 24
local MOST_LOOSE = 64

local function untilAt(packed, place)
  return (unpackFrom('<d', packed, place + UNTIL_OFFSET + 1))
end

local function allOf()
  return not holds and '' or holds.added == '' and holds.packed or holds.packed .. holds.added
end

local function setAll(packed)
  holds = packed ~= '' and { packed = packed, added = '' }
end

-- The fields of the `nth` hold from the last, without joining the strings. Nothing if there are fewer.
local function fromLast(nth)
  if not holds then return end
  local part, first = holds.added, #holds.added - nth * HOLD_SIZE + 1
  if first < 1 then part, first = holds.packed, first + #holds.packed end
  if first >= 1 then return unpackFrom(HOLD, part, first) end
end

local function lastLeaseEnd()
  if not holds then return 0 end
  local last = holds.added == '' and holds.packed or holds.added
  return untilAt(last, #last - HOLD_SIZE)
end

-- `added` is packed holds that all have this end.
local function addHolds(added, ends)
  if not holds then return setAll(added) end
  if lastLeaseEnd() <= ends then
    holds = { packed = holds.packed, added = holds.added .. added }
    return
  end
  local packed = allOf()
  local low, high = 0, #packed / HOLD_SIZE
  while low < high do
    local middle = floor((low + high) / 2)
    if untilAt(packed, middle * HOLD_SIZE) <= ends then low = middle + 1 else high = middle end
  end
  setAll(packed:sub(1, low * HOLD_SIZE) .. added .. packed:sub(low * HOLD_SIZE + 1))
end

-- Returns the verdict's flags.
local function reserve()
  local ends = stamp + leaseMs
  if holds and #holds.packed + #holds.added >= MOST_LOOSE * HOLD_SIZE then
    local EXTRAS_FIELDS = unpackFrom(EXTRAS_FORMAT, input, extrasAt)
    if pageAt > 0 and import('bundles').addToBundle(pageAt, ticket, cost, stamp, ends) then return FLAG_BUNDLED end
  end
  addHolds(pack(HOLD, ticket, cost, stamp, ends), ends)
  return 0
end

-- Returns `packed` without the ticket's hold, then its units, time and end. Nothing if it is not there.
local function without(packed, ticket)
  local wanted, first = pack('<d', ticket), 0
  repeat first = packed:find(wanted, first + 1, true) until not first or first % HOLD_SIZE == 1
  if not first then return end
  local _, units, at, ends = unpackFrom(HOLD, packed, first)
  return packed:sub(1, first - 1) .. packed:sub(first + HOLD_SIZE), units, at, ends
end

-- Returns the hold's units, time and end, or nothing. It copies only the string that had it.
local function removeHold(ticket)
  if not holds then return end
  local packed, added, units, at, ends = holds.packed, without(holds.added, ticket)
  if not added then added, packed, units, at, ends = holds.added, without(holds.packed, ticket) end
  if not packed then return end
  if packed == '' then setAll(added) else holds = { packed = packed, added = added } end
  return units, at, ends
end

-- `tickets` is how many `renews` names, so that the pass can stop at the last.
local function changeHolds(renews, tickets, ends)
  local packed, kept, renewed, released, from = allOf(), {}, {}, 0, 1
  -- A search is much quicker than the pass, and finds no place beyond that of a lone ticket.
  local start = tickets > 1 and 1 or packed:find(pack('<d', (next(renews))), 1, true) or #packed + 1
  for first = start - (start - 1) % HOLD_SIZE, #packed, HOLD_SIZE do
    local isRenewed = renews[unpackFrom('<d', packed, first)]
    if isRenewed ~= nil then
      local ticket, units, at = unpackFrom(HOLD, packed, first)
      if isRenewed then renewed[#renewed + 1] = pack(HOLD, ticket, units, at, ends) else released = released + units end
      if from < first then kept[#kept + 1] = packed:sub(from, first - 1) end
      from, tickets = first + HOLD_SIZE, tickets - 1
      if tickets == 0 then break end
    end
  end
  if from == 1 then return 0 end
  setAll(table.concat(kept) .. packed:sub(from))
  if #renewed > 0 then addHolds(table.concat(renewed), ends) end
  changed = true
  return released
end

local function dropLapsedHolds()
  if untilAt(holds.packed, 0) > stamp then return 0 end
  local packed, lapsed, place = allOf(), 0, 0
  while place < #packed do
    local _, units, _, ends = unpackFrom(HOLD, packed, place + 1)
    if ends > stamp then break end
    lapsed, place = lapsed + units, place + HOLD_SIZE
  end
  setAll(packed:sub(place + 1))
  return lapsed
end

local function reservedSince(from, enough)
  local reserved = 0
  for nth = 1, INFINITY do
    local _, units, at = fromLast(nth)
    if not units or reserved >= enough then return reserved end
    if at >= from then reserved = reserved + units end
  end
end

local function rewindHolds(backMs)
  local packed, moved = allOf(), {}
  for first = 1, #packed, HOLD_SIZE do
    local ticket, units, at, ends = unpackFrom(HOLD, packed, first)
    moved[#moved + 1] = pack(HOLD, ticket, units, at - backMs, ends - backMs)
  end
  setAll(table.concat(moved))
end

return {
  allOf = allOf,
  fromLast = fromLast,
  lastLeaseEnd = lastLeaseEnd,
  addHolds = addHolds,
  reserve = reserve,
  removeHold = removeHold,
  changeHolds = changeHolds,
  dropLapsedHolds = dropLapsedHolds,
  reservedSince = reservedSince,
  rewindHolds = rewindHolds,
}
