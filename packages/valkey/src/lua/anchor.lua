-- The twin of `followAnchor` in anchor.ts.

local ANCHOR_SLACK_MS = 60000
local LEAST_EPOCH_MS = 1e11

local function inEpochMs(secondsOrMs)
  return secondsOrMs < LEAST_EPOCH_MS and secondsOrMs * 1000 or secondsOrMs
end

return function()
  local EXTRAS_FIELDS = unpackFrom(EXTRAS_FORMAT, input, extrasAt)
  local isNewer = inEpochMs(anchor) > inEpochMs(carry) + ANCHOR_SLACK_MS
  local laterMs = periodEnd - endsAt
  if isNewer and endsAt < renewsBefore then
    empty()
  elseif isNewer and laterMs >= -ANCHOR_SLACK_MS or not isNewer and laterMs > 0 and laterMs <= ANCHOR_SLACK_MS then
    if isNewer then carry = anchor end
    endsAt, changed = math.max(endsAt, periodEnd), true
  end
end
