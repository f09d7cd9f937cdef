-- Runs a batch. protocol.mjs lays out the argument and the reply.
--
-- Valkey runs the whole script on each call, and every function or table costs time even if it is only defined. So the
-- check in hand and its counter are the local variables below, which all the files share, and generate.mjs joins them:
-- - A function marked as inline is copied to where it is called. These make up the path of a window or a bucket.
-- - The rest of a file is a module, which modules.lua defines if a call needs it.
-- - A constant in capitals is replaced by its value.

local KEYS, input, call = KEYS, ARGV[1], redis.call
local pack, unpackFrom, floor = struct.pack, struct.unpack, math.floor

local INFINITY = (1 / 0)

local BATCH_FIELDS, runAt = unpackFrom(BATCH_FORMAT, input)
local time = call('TIME')
local serverNow = time[1] * 1000 + floor(time[2] / 1000)
if serverNow < notBefore or serverNow >= notAfter then return pack(REPLY_FORMAT, serverNow, 0, 0) end

-- Packed records. The second place saves a single request from growing the table.
local reply, records = { pack(REPLY_FORMAT, serverNow, 1, 0), nil }, 1
local import

--include stored

-- The run, and the time of its requests.
local RUN_FIELDS, checksAt, now
-- The check, with the terms of core's contract.ts. `cost` is their `charge`. `key` is the place of its counter's key.
local CHECK_FIELDS, key, name
-- The working copy of its counter, as in core's algorithms/counter.ts.
local stamp, used, carry, endsAt, blockedUntil, generation, holds, log, changed
-- The first items of its list, if it is a log, whether its key holds something that is no counter, and the end that
-- its TTL stands for.
local firstItems, unreadable, storedUntil

local firstKey, checkAt = 0, 0
for _ = 1, runCount do
  RUN_FIELDS, checksAt = unpackFrom(RUN_FORMAT, input, runAt)
  now = injectedNow == INFINITY and serverNow or injectedNow
  local takes = action == ACTION_TAKE
  local checkCount = takes and count or 1

  for _ = 1, repeats do
    -- Each check is charged as if all will pass. If one does not, what was staged is dropped and they are judged again.
    local admitted, place, recordsBefore = true, 0, records
    while place < checkCount do
      if checkAt ~= checksAt + place * CHECK_SIZE then
        checkAt = checksAt + place * CHECK_SIZE
        CHECK_FIELDS = unpackFrom(CHECK_FORMAT, input, checkAt)
      end
      place = place + 1

      key = keyAt
      load()
      local answer, inGroup
      findGroup()
      afterLoad()
      if takes then take() else amend() end
      -- Even a peek saves a log that took long to bring to the present, or each one would do that again.
      if changed and (peek == 0 or algorithm == ALGORITHM_SLIDING_LOG and log and log.tookLong) then stage() end
      if inGroup or (blockedUntil > 0 and companions > 0) then
        import('group').conclude(inGroup, answer)
        -- The group may have changed the check.
        checkAt = 0
      end
      if peek == 2 then import('probe')() end

      if unreadable then
        records, stagedCount = recordsBefore + 1, 0
        reply[records] = pack(FAILURE_FORMAT, ANSWER_UNREADABLE, key)
        break
      elseif answer ~= ANSWER_PASSED and takes and role == ROLE_ENFORCED and admitted then
        if inOrder == 1 then break end
        admitted = false
        if place > 1 then place, records, stagedCount = 0, recordsBefore, 0 end
      end
    end
    commit()
    firstKey = firstKey + keyCount
  end
  runAt = nextRunAt
end

flush()
return table.concat(reply, '', 1, records)
