-- The twin of group.ts and block.ts. A companion passes through the working copy to be loaded or staged.

local block, offences, refusals, moved, ownMark, onTwin

local function copy()
  return {
    key, name, stamp, used, carry, endsAt, blockedUntil, generation, holds, storedUntil, unreadable,
  }
end

local function restore(saved)
  key, name, stamp, used, carry, endsAt, blockedUntil, generation, holds, storedUntil, unreadable = unpack(saved)
end

-- Runs `step` with the working copy on a companion, which is a fixed window whatever the check's algorithm.
local function withCompanion(step, ...)
  local saved, own, wasChanged, ownLog = copy(), algorithm, changed, log
  algorithm = ALGORITHM_FIXED_WINDOW
  local result = step(...)
  local failed = unreadable and key
  restore(saved)
  algorithm, changed, log = own, wasChanged, ownLog
  if failed then key, unreadable = failed, true end
  return result
end

local function loadAt(place)
  key = keyAt + place
  load()
  return copy()
end

local function companionAt(place)
  loadAt(place)
  return { place = place, stamp = stamp, used = used, carry = carry, endsAt = endsAt, blockedUntil = blockedUntil }
end

local function save(counter)
  name, generation, holds, storedUntil = KEYS[firstKey + keyAt + counter.place], 0, false, false
  stamp, used, carry = counter.stamp, counter.used, counter.carry
  endsAt, blockedUntil = counter.endsAt, counter.blockedUntil
  stage()
end

local function expire(counter, time)
  if counter.endsAt <= time then counter.used, counter.carry, counter.endsAt = 0, 0, 0 end
  if counter.blockedUntil <= time then counter.blockedUntil = 0 end
end

-- Returns the twin if it is to be judged. If its count is to move to the check's counter, it is emptied.
local function meetTwin(periodStart)
  local twin = loadAt(companions)
  if endsAt <= now then return end
  if anchor == 0 then return twin end
  if stamp < periodStart then return end
  moved = { used = used, generation = generation, holds = holds }
  empty()
  if peek == 0 then stage() end
end

local function open()
  local EXTRAS_FIELDS, stepsAt = unpackFrom(EXTRAS_FORMAT, input, extrasAt)
  block, offences, moved, ownMark, onTwin = withCompanion(companionAt, 1), false, false, mark, false
  if stepCount > 0 and blockMs > 0 then
    offences = withCompanion(companionAt, 2)
    expire(offences, now)
    blockMs = unpackFrom('<d', input, stepsAt + 8 * math.min(offences.used, stepCount - 1))
  end
  refusals = blockAfter > 0 and blockMs > 0 and withCompanion(companionAt, stepCount > 0 and 3 or 2)
  local twin = twinMark >= 0 and withCompanion(meetTwin, periodStart)
  if twin and not unreadable then
    restore(twin)
    ownMark, onTwin = twinMark, true
  end
end

local function adoptBlock()
  local backMs = block.stamp - now
  if backMs > 0 and backMs > import('rewind').smallStepMs() then
    block.stamp, block.endsAt, block.changed = now, block.endsAt - backMs, true
    block.blockedUntil = math.max(0, block.blockedUntil - backMs)
  end
  expire(block, stamp)
  if block.endsAt == 0 or block.carry == ownMark or blockedUntil > block.endsAt then return end
  if block.blockedUntil > 0 or blockedUntil > 0 then blockedUntil = block.blockedUntil end
end

local function tolerate()
  local EXTRAS_FIELDS = unpackFrom(EXTRAS_FORMAT, input, extrasAt)
  local ends = refusalSpanMs > 0 and stamp + refusalSpanMs or endsAt
  local isSameWindow = math.abs(ends - refusals.endsAt) <= (carry > 0 and ANCHOR_SLACK_MS or 0)
  local isRunning = refusals.endsAt > stamp and (refusalSpanMs > 0 or isSameWindow)
  refusals.stamp, refusals.used = stamp, isRunning and refusals.used or 0
  refusals.endsAt = isRunning and refusalSpanMs > 0 and math.min(refusals.endsAt, ends) or ends
  if refusals.used + 1 < blockAfter then blockMs = 0 end
end

-- For a counter that has been advanced. Returns the units in use, and the verdict's flags.
local function join(inUse)
  if moved then
    local units, charges, resetAt = moved.used, true
    fixedWindow.charge()
    generation = generation > 0 and generation or moved.generation
    inUse, holds, changed = used, holds or moved.holds, true
    if holds then import('holds').dropLapsedHolds() end
  end
  adoptBlock()
  if refusals then tolerate() end
  return inUse, onTwin and FLAG_TWIN or 0
end

-- `isOpen` is false for a check whose one companion was absent.
local function conclude(isOpen, outcome)
  if peek > 0 or unreadable then return end
  local EXTRAS_FIELDS = unpackFrom(EXTRAS_FORMAT, input, extrasAt)
  if not isOpen then
    block, offences, refusals, ownMark = { place = 1, used = 0, endsAt = 0, blockedUntil = 0 }, false, false, mark
  end
  local ends = math.max(0, blockedUntil)
  if block.blockedUntil ~= ends then
    block.stamp, block.blockedUntil, block.carry, block.changed = now, ends, ownMark, true
    block.endsAt = math.max(block.endsAt, ends)
  end
  if block.changed then withCompanion(save, block) end
  local startsBlock = outcome == ANSWER_LIMITED and blockMs > 0
  if refusals and outcome == ANSWER_LIMITED then
    refusals.used = refusals.used + 1
    if startsBlock then refusals.used, refusals.endsAt = 0, 0 end
    withCompanion(save, refusals)
  end
  if offences and startsBlock then
    offences.stamp, offences.used = stamp, math.min(offences.used + 1, stepCount)
    offences.endsAt = math.abs(blockedUntil) + forgetAfterMs
    withCompanion(save, offences)
  end
end

return { open = open, join = join, conclude = conclude }
