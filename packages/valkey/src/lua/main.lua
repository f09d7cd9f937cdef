-- Runs a batch. script/wire.ts writes the argument and reads the reply. generate.mjs replaces each `--include` line by
-- that file. Valkey runs the whole script on each call, so a function costs time even if it is only defined.

local KEYS, input, call = KEYS, ARGV[1], redis.call
local pack, unpackFrom, floor = struct.pack, struct.unpack, math.floor

local INFINITY = 1 / 0
local MARK, SHORT, SHORT_SIZE = 241, '<Bdddd', 33
-- Lua's `unpack` has a limit of about 8,000 values.
local MOST_KEYS_AT_ONCE = 4000
local QUICK = 8
-- How long a key outlasts its state. An injected clock may stand still while the real one runs.
local TTL_MARGIN_MS, INJECTED_TTL_MARGIN_MS = 2000, 30000

local notBefore, notAfter, runCount, runAt = unpackFrom('<ddI4', input)
local time = call('TIME')
local serverNow = time[1] * 1000 + floor(time[2] / 1000)
if serverNow < notBefore or serverNow >= notAfter then return pack('<dB', serverNow, 0) end

-- Packed records. The second place saves a single request from growing the table.
local reply = { pack('<dB', serverNow, 1), nil }
-- The strings as the batch found them, by the key's index, and those that it has written since, by name.
local values = #KEYS > 1 and #KEYS <= MOST_KEYS_AT_ONCE and call('MGET', unpack(KEYS))
local latest = {}

-- The requests of a run differ only in their keys.
local firstKey, decide = 0, nil
for _ = 1, runCount do
  local kind, count, repeats, nextRun, now, checksAt = unpackFrom('<BI4I4I4d', input, runAt)
  local ttlFrom, ownClock = now - INJECTED_TTL_MARGIN_MS, now == INFINITY
  if ownClock then now, ttlFrom = serverNow, serverNow - TTL_MARGIN_MS end
  local windows = kind >= QUICK and { nil }
  for _ = 1, repeats do
    local decided = false
    if windows then
      --include quick
    end
    if not decided then
      decide = decide or (function()
        --include general
      end)()
      decide(kind, count, checksAt, firstKey, now, ttlFrom)
    end
    firstKey = firstKey + count
  end
  runAt = nextRun
end
return table.concat(reply)
