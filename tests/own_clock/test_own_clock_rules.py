"""Whole races through the pure rules, on seeded links and paces."""

import random

from msgspec.structs import replace

from spider_race.features.watch.rules.reel import Reel
from spider_race.game.actions import Move, unpack_line
from spider_race.race import course, lobby, log, own_clock, pace, replay
from spider_race.race.room import Player, Rules
from spider_race.race.view import room_view
from tests.support.layouts import proven

START = 1_800_000_000_000
DEAL = proven("replayed")
LINE = unpack_line(DEAL.line)


def timetable(player, chance):
    """Each action as (when it reaches the server, player, own ms, its entry). Only links differ much."""
    board, round_trip = Rules().board(DEAL.layout(1)), chance.choice([0, 20, 240, 300, 900])
    thought, came, credit = 60_000 // len(LINE), 0, 0
    for action in LINE[: chance.choice([None, None, None, 40])]:
        waited = round_trip if board.revealed_at == board.seq else 0
        gap = waited + chance.randint(1, 2 * thought)
        given = own_clock.given_back(waited, gap)
        came, credit = came + gap, credit + given
        board.play(action)
        yield START + came, player, came - credit, log.entry(came - credit, action, board, given)


def begun(players, **rules):
    room = lobby.empty_room("ACDEFGHJ", "friendly", Rules(countdown=0, **rules), DEAL, len(players), START)
    for player in players:
        room = lobby.add_seat(room, Player(player, player), START)
    return course.advance(lobby.count_down(room, START), {}, START)


def test_no_place_is_announced_and_then_lost_and_each_gets_their_whole_time():
    overtaken, endings = 0, set()
    for seed in range(150):
        chance = random.Random(seed)
        names = {name: name for name in "abcd"[: chance.randint(2, 4)]}
        room = begun(names, time_limit=chance.choice([55, 62, 900]), grace=chance.choice([None, 1, 5]))
        coming = sorted(each for player in names for each in timetable(player, chance))
        logs, announced, wins = dict.fromkeys(names, b""), set(), []
        while room.phase == "racing":
            now = course.next_due(room, logs)
            if coming and coming[0][0] < now:
                now, player, ms, entry = coming.pop(0)
                in_time = now - log.credit(logs[player]) < room.ends_at
                assert (room.seat(player).status == "racing") == in_time, seed
                logs[player] += entry if in_time else b""
                if not (in_time and log.is_won(entry)):
                    continue
                wins.append(ms)
            room = course.advance(room, logs, now)
            assert course.advance(room, logs, now) == room
            assert room.phase == "finished" or course.next_due(room, logs) > now, seed
            announced |= {(it.player, it.place) for it in room_view(room, logs, names, now).players if it.place}

        assert announced == {(seat.player, seat.result.place) for seat in room.players}, seed
        grace = room.rules.grace
        deadline = START + min([1000 * room.rules.time_limit, *(ms + 1000 * grace for ms in wins if grace)])
        assert room.public_at == now and all(came - log.credit(logs[by]) >= deadline for came, by, *_ in coming)
        replay.check(replay.replay_of(room, logs, names, now))
        overtaken += wins != sorted(wins)
        endings.add(room.ended)
    assert overtaken > 10 and endings == {"done", "time_limit", "grace"}


def test_a_delayed_spectator_sees_each_action_just_the_delay_after_it_came():
    for seed in range(20):
        actions = list(timetable("a", random.Random(seed)))
        room, logs = replace(begun("a"), delay=30), {"a": b"".join(entry for *_, entry in actions)}
        reel = Reel("delayed")
        reel.wind(room, logs, START + 30_000)
        for seq, (came, *_) in enumerate(actions, 1):
            assert reel.due_at == came + 30_000 and not reel.wind(room, logs, came + 29_999)
            assert [board.seq for board in reel.wind(room, logs, came + 30_000)] == [seq]


def test_nobody_plays_on_a_deal_that_has_become_public():
    room = begun("a")
    for public_in, more in (None, 9000), (60_000, 9000), (2000, 2000), (0, 0), (-5000, 0):
        public_at = None if public_in is None else room.ends_at + public_in
        assert own_clock.runs_out_at(replace(room, public_at=public_at), 9000) == room.ends_at + more


def test_an_ending_that_the_page_plays_at_once_never_makes_a_win_too_fast():
    joined = 0
    for seed in range(30):
        deal = proven(f"ending-{seed}")
        board, line, by_hand = Rules().board(deal.layout(1)), unpack_line(deal.line), 0
        for action in line:
            hidden, headway = board.stock or any(board.down), board.headway
            board.play(action)
            by_hand = board.seq if hidden or board.headway != headway + 1 else by_hand
        least = pace.LEAST_MS_A_MOVE * sum(isinstance(action, Move) for action in line[:by_hand])
        for ms, flagged in (least, False), (least // 2, True):
            played = log.record(Rules().board(deal.layout(1)), [(ms, action) for action in line])
            assert pace.too_fast(played) == flagged, seed
        joined += len(line) - by_hand
    assert joined > 60
