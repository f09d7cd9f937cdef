-- What all the requests of a batch share. script/wire.ts writes the argument and reads the reply. generate.mjs joins
-- the files of this folder, so that the locals of one are visible in those after it.

local KEYS, input, call = KEYS, ARGV[1], redis.call
local pack, unpackFrom, floor = struct.pack, struct.unpack, math.floor

local INFINITY = 1 / 0
local MARK, SHORT, SHORT_SIZE = 241, '<Bdddd', 33
-- Lua's `unpack` has a limit of about 8,000 values.
local MOST_KEYS_AT_ONCE = 4000

local notBefore, notAfter, runCount, firstRun = unpackFrom('<ddI4', input)
local time = call('TIME')
local serverNow = time[1] * 1000 + floor(time[2] / 1000)
if serverNow < notBefore or serverNow >= notAfter then return pack('<dB', serverNow, 0) end

-- Packed records. The second place saves a single request from growing the table.
local reply = { pack('<dB', serverNow, 1), nil }
-- The strings as the batch found them, by the key's index, and those that it has written since, by name.
local values = #KEYS > 1 and #KEYS <= MOST_KEYS_AT_ONCE and call('MGET', unpack(KEYS)) or {}
local latest = {}
