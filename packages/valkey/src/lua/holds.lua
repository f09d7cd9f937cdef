-- The twin of holds.ts. `counter.holds` stays packed, since most calls touch only its ends.

local HOLD, SIZE = '<dddd', 32

-- Returns ticket, units, at and until. `place` counts bytes from 0.
local function holdAt(holds, place)
  return unpackFrom(HOLD, holds, place + 1)
end

local function untilAt(holds, place)
  return (unpackFrom('<d', holds, place + 25))
end

local function addHold(counter, ticket, units, at, ends)
  local holds = counter.holds or ''
  local place = #holds
  while place > 0 and untilAt(holds, place - SIZE) > ends do place = place - SIZE end
  counter.holds = holds:sub(1, place) .. pack(HOLD, ticket, units, at, ends) .. holds:sub(place + 1)
end

-- Returns the hold's units and time, or nothing.
local function removeHold(counter, ticket)
  local holds, wanted, first = counter.holds, pack('<d', ticket), 0
  if not holds then return end
  repeat
    first = holds:find(wanted, first + 1, true)
    if not first then return end
  until first % SIZE == 1
  local _, units, at = holdAt(holds, first - 1)
  counter.holds = #holds > SIZE and holds:sub(1, first - 1) .. holds:sub(first + SIZE)
  counter.changed = true
  return units, at
end

local function dropLapsedHolds(counter, time)
  local holds, lapsed, place = counter.holds, 0, 0
  while place < #holds do
    local _, units, _, ends = holdAt(holds, place)
    if ends > time then break end
    lapsed = lapsed + units
    place = place + SIZE
  end
  if place > 0 then counter.holds = place < #holds and holds:sub(place + 1) end
  return lapsed
end

local function reservedSince(counter, from)
  local holds, reserved = counter.holds or '', 0
  for place = 0, #holds - SIZE, SIZE do
    local _, units, at = holdAt(holds, place)
    if at >= from then reserved = reserved + units end
  end
  return reserved
end

return {
  addHold = addHold,
  removeHold = removeHold,
  dropLapsedHolds = dropLapsedHolds,
  reservedSince = reservedSince,
  holdCount = function(counter) return #counter.holds / SIZE end,
  lastLeaseEnd = function(counter) return counter.holds and untilAt(counter.holds, #counter.holds - SIZE) or 0 end,
}
