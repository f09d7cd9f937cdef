-- The twin of `rewind` in advance.ts.

local LEAST_SMALL_STEP_MS = 10000
local MOST_SMALL_STEP_MS = 3600000

local function smallStepMs()
  if algorithm == ALGORITHM_FIXED_WINDOW and windowMs == 0 then return MOST_SMALL_STEP_MS end
  return math.min(math.max(windowMs, LEAST_SMALL_STEP_MS), MOST_SMALL_STEP_MS)
end

local function rewind()
  local backMs = stamp - now
  if backMs <= smallStepMs() then return end
  stamp, changed = now, true
  blockedUntil = blockedUntil < 0 and math.min(0, blockedUntil + backMs) or math.max(0, blockedUntil - backMs)
  if holds then import('holds').rewindHolds(backMs) end
  if endsAt > 0 then import(algorithm).rewind(backMs) end
end

return { rewind = rewind, smallStepMs = smallStepMs }
