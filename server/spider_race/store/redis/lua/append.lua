-- Appends a batch of actions, each to its seat's log, and tells the other processes that follow those rooms.
-- Answers with the index and the reason of each action that it refused.
local me, batch = ARGV[1], cmsgpack.unpack(ARGV[2])
local refused, broken, news, channels = {}, {}, {}, {}

for i, action in ipairs(batch) do
  local room, player, epoch, offset, ms, entry, wins = unpack(action)
  local log = room .. ':' .. player
  local state = redis.call('HMGET', room, 'gate:' .. player, 'limit', 'followers')
  local why = broken[epoch]
  if why then -- what follows a refused action was played on a board that does not exist
  elseif not state[1] or ms >= tonumber(state[2]) then why = 'closed'
  elseif state[1] ~= epoch then why = 'replaced'
  elseif redis.call('STRLEN', log) ~= offset then why = 'stale'
  -- A win that was held up on its way must not take a place that has been announced. It is sent and timed again.
  elseif wins and ms < tonumber(redis.call('HGET', room, 'placed') or 0) then why = 'stale'
  end

  if why then
    broken[epoch] = why
    refused[#refused + 1] = {i - 1, why}
  else
    -- Not APPEND: should Redis ever run half of a torn batch, it then pushes no answered action out of its place.
    redis.call('SETRANGE', log, offset, entry)
    if offset == 0 then redis.call('PEXPIRE', log, redis.call('PTTL', room)) end
    if wins then
      redis.call('ZADD', string.match(room, '^.-}') .. ':due', 0, 'won:' .. string.match(room, '[^:]+$'))
    end
    if state[3] and state[3] ~= me then
      local code = string.match(room, '%w+$', -16)
      for process in string.gmatch(state[3], '%S+') do
        if process ~= me then
          local list = news[process]
          if not list then
            list = {}
            news[process], channels[process] = list, string.match(room, '^.-}') .. ':inbox:' .. process
          end
          local n = #list
          list[n + 1], list[n + 2], list[n + 3], list[n + 4] = code, player, offset, entry
        end
      end
    end
  end
end

for process, list in pairs(news) do redis.call('SPUBLISH', channels[process], cmsgpack.pack(list)) end
return refused
