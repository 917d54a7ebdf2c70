"""The pure part: logs against a clock."""

from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from spider_race.features.watch.rules.lead import lead
from spider_race.features.watch.rules.reel import Reel
from spider_race.game.actions import Deal, Undo
from spider_race.race import lobby, log
from spider_race.race.room import RoomDeal, Rules, Seat
from tests.support.layouts import EASY_LAYOUT

START = 1_000_000


def racing(delay=0, players=("ada",)):
    room = lobby.empty_room("CODE", "friendly", Rules(), RoomDeal(cards=EASY_LAYOUT), len(players), 0)
    seats = tuple(Seat(player, status="racing") for player in players)
    return replace(room, phase="racing", players=seats, delay=delay, starts_at=START, ends_at=START + 900_000)


def game(times):
    return log.record(Rules().board(EASY_LAYOUT), ((ms, (Deal(), Undo())[seq % 2]) for seq, ms in enumerate(times)))


@given(st.lists(st.integers(0, 40_000), max_size=12).map(sorted), st.sampled_from([0, 1, 7, 600]), st.booleans())
def test_a_reel_wakes_exactly_when_something_may_be_shown(times, delay, outlines):
    room, logs = racing(delay), {"ada": game(times)}
    step = 5000 if outlines else 1
    reel, now, woke = Reel("outlines" if outlines else "delayed"), START - 1, []
    assert reel.wind(room, logs, now) == []
    while (now := reel.due_at) is not None:
        assert reel.wind(room, logs, now - 1) == []
        last = reel.wind(room, logs, now)[-1]
        woke.append(now - START - 1000 * delay)
        assert last.stock == 5 - sum(ms <= woke[-1] for ms in times) % 2
    assert woke == sorted({-(-ms // step) * step for ms in [0, *times]})


def test_an_action_that_is_stored_late_waits_for_the_next_outline():
    room, reel = racing(), Reel("outlines")
    reel.wind(room, {"ada": b""}, START + 5000)
    assert reel.wind(room, {"ada": game([4999])}, START + 5003) == []
    assert reel.due_at == START + 10_000


def test_a_log_that_cannot_be_played_stops_that_board_only():
    room, reel = racing(players=("ada", "bo")), Reel("live")
    reel.wind(room, {}, START)
    undo_first = game([1, 2])[log.SIZE :]
    assert [board.player for board in reel.wind(room, {"ada": undo_first, "bo": game([1])}, START + 9)] == ["bo"]


def test_the_lead_of_the_longest_games_is_bounded_and_ends_where_they_do():
    players = [str(number) for number in range(32)]
    logs = dict.fromkeys(players, game(range(9999)))
    lines = lead(racing(players=players), logs, START + 10_000).players
    assert sum(len(line.points) for line in lines) <= 1600 + 32
    assert lines[0].points[-1][2] == log.at(logs["0"], 9999).headway
