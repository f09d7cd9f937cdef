-- The twin of the stubs in locked-counters.ts. A page is a counter whose holds are stubs, with the bundle for their time.

local list = import('holds')

-- By name, where a page was last staged. One request may change it several times.
local stagedAt = {}

local function isStaged(page)
  local place = stagedAt[page]
  return place and place < stagedCount and staged[place] == page
end

-- Sets `holds` to the page's stubs. Returns false if its key holds something else.
local function loadPage(page)
  if isStaged(page) then
    holds = staged[stagedAt[page] + 3]
  elseif heads[page] ~= nil then
    holds = heads[page] and held[page].holds
  else
    local value = redis.pcall('GET', page)
    if value and value.err and not value.err:find('WRONGTYPE', 1, true) then error(value) end
    if value and (value.err or value:byte() ~= MARK or #value <= LONG_SIZE or (#value - LONG_SIZE) % HOLD_SIZE ~= 0) then
      return false
    end
    holds = value and { packed = value:sub(LONG_SIZE + 1), added = '' }
  end
  return true
end

local function stagePage(page)
  if not isStaged(page) then stagedAt[page], stagedCount = stagedCount + 1, stagedCount + 4 end
  local place, keptUntil, ttl = stagedAt[page], list.lastLeaseEnd()
  timeToLive()
  staged[place], staged[place + 1] = page, holds and pack(LONG, MARK, now, 0, 0, keptUntil, 0, 0)
  staged[place + 2], staged[place + 3] = ttl, holds
end

-- Runs `change` with the working copy's holds and stamp standing for the page's, unless that cannot be read.
local function onPage(pageAt, change, ...)
  local page, ownHolds, ownStamp = KEYS[firstKey + pageAt], holds, stamp
  local isReadable, units, bundle, ends = loadPage(page)
  if isReadable then
    stamp = now
    if holds then list.dropLapsedHolds() end
    local before = holds
    units, bundle, ends = change(...)
    if holds ~= before then stagePage(page) end
  end
  holds, stamp = ownHolds, ownStamp
  return isReadable, units, bundle, ends
end

return {
  addStub = function(pageAt, ticket, units, bundle, ends)
    return (onPage(pageAt, list.addHolds, pack(HOLD, ticket, units, bundle, ends), ends))
  end,

  -- Returns its units, bundle and end, or nothing.
  removeStub = function(pageAt, ticket)
    return select(2, onPage(pageAt, list.removeHold, ticket))
  end,
}
