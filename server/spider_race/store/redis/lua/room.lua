-- Changes a room or only reads it. In the same step the calling process can start or stop following the room,
-- so that no action falls between what it has read and what it is told.
-- Answers with: whether the change was made, the stamp, the record, and each player and log.
local room, followed = KEYS[1], KEYS[2]
local code, me, follow, guards, writes = unpack(cmsgpack.unpack(ARGV[1]))
local before = redis.call('HGET', room, 'followers') or '' -- read first, as the change may delete the room
local applied = apply(guards, writes)
local stamp, record, players = unpack(redis.call('HMGET', room, 'stamp', 'record', 'players'))

local followers = {}
for process in string.gmatch(before, '%S+') do
  if process ~= me then
    followers[#followers + 1] = process
    if applied and #writes > 0 then
      redis.call('SPUBLISH', string.match(room, '^.-}') .. ':inbox:' .. process, cmsgpack.pack({code, '', 0, ''}))
    end
  end
end

-- A process stops only together with its change, which may be the one that stores its players as away.
local starts, stops = follow == 'start', follow == 'stop' and applied
if starts or stops then
  if starts and stamp then
    followers[#followers + 1] = me
    -- The set is emptied when its process dies. The expiry is for a write that lands after that.
    if redis.call('SADD', followed, code) == 1 then redis.call('EXPIRE', followed, 30 * 86400) end
  else
    redis.call('SREM', followed, code)
  end
  local after = table.concat(followers, ' ')
  if stamp and after ~= before then redis.call('HSET', room, 'followers', after) end
end

-- An archived room has a stamp, and neither a record nor players.
local answer = {applied and 1 or 0, stamp, record}
for player in string.gmatch(players or '', '%S+') do
  answer[#answer + 1] = player
  answer[#answer + 1] = redis.call('GET', room .. ':' .. player) or ''
end
return answer
