-- A batch is runs of requests. Those of a run differ only in their keys.

local QUICK, CHECK_SIZE = 8, 12
-- How long a key outlasts its state. An injected clock may stand still while the real one runs.
local TTL_MARGIN_MS, INJECTED_TTL_MARGIN_MS = 2000, 30000

local runAt, firstKey, decide = firstRun, 0, nil
for _ = 1, runCount do
  local kind, count, repeats, nextRun, now, checksAt = unpackFrom('<BI4I4I4d', input, runAt)
  local ttlFrom, ownClock = now - INJECTED_TTL_MARGIN_MS, now == INFINITY
  if ownClock then now, ttlFrom = serverNow, serverNow - TTL_MARGIN_MS end
  local windows = kind >= QUICK and {}
  for i = 1, windows and count or 0 do
    windows[i] = windowAt((unpackFrom('<I4', input, checksAt + (i - 1) * CHECK_SIZE)), now, ttlFrom)
  end
  for _ = 1, repeats do
    if not (windows and takeQuickly(windows, firstKey, now, ownClock)) then
      decide = decide or general()
      decide(kind, count, checksAt, firstKey, now, ttlFrom)
    end
    firstKey = firstKey + count
  end
  runAt = nextRun
end
return table.concat(reply)
