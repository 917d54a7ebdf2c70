"""Points, the cut and the calendar, against the rules as they are worded."""

from datetime import datetime
from zoneinfo import ZoneInfo

from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from spider_race.features.events.rules import event as course
from spider_race.features.events.rules import points, rivals
from spider_race.features.events.rules.plan import Wishes, plan
from spider_race.features.events.rules.points import Line
from spider_race.features.events.rules.table import Table
from spider_race.features.rounds.rules import reached, round_halves, score
from spider_race.game.board import FULL_HEADWAY
from spider_race.race import log
from spider_race.race.room import RoomDeal

HOUR = 3_600_000

scores = st.lists(st.integers(0, 6), max_size=12).map(lambda found: {f"p{at}": each for at, each in enumerate(found)})


@given(scores)
def test_points_are_one_for_playing_one_for_each_below_and_a_half_for_each_tie(played):
    earned = round_halves(played)
    for player, own in played.items():
        others = [each for other, each in played.items() if other != player]
        assert earned[player] / 2 == 1 + sum(each > own for each in others) + others.count(own) / 2
    assert sum(earned.values()) == len(played) * (len(played) + 1)


@given(st.lists(st.integers(0, 9), max_size=8), st.integers(1, 8), st.integers(0, 9))
def test_best_of_counts_the_best_rounds_and_one_more_round_never_costs(rounds, best_of, more):
    line = points.line(rounds, best_of, None)
    assert (line.halves, line.played) == (sum(sorted(rounds, reverse=True)[:best_of]), sum(map(bool, rounds)))
    assert line.halves <= points.line([*rounds, more], best_of, None).halves <= sum(rounds) + more


@given(scores)
def test_the_cut_keeps_the_better_half_an_odd_one_a_tie_and_at_least_two(played):
    staying = points.survivors(played)
    for player, own in played.items():
        better = sum(each < own for each in played.values())
        assert (player in staying) == (better < 2 or better < len(played) / 2)


@given(st.lists(st.integers(0, 3), max_size=6), st.integers(0, 3))
def test_a_newcomer_lands_where_a_new_table_would_put_them(halves, newcomers):
    earned = [Line(2 * each, int(each > 0)) for each in halves]
    roster = [f"p{number}" for number in range(len(earned) + newcomers)]
    table = Table(roster[: len(earned)], set(), earned)
    table.extend(roster[len(earned) :])
    whole = Table(roster, set(), earned)
    assert (table.rows, table.numbers) == (whole.rows, whole.numbers)


@given(
    st.sampled_from(["Europe/Oslo", "America/New_York", "Australia/Lord_Howe", "UTC"]),
    st.integers(1_790_000_000_000, 1_850_000_000_000),
    st.sampled_from([1, 7]),
    st.integers(1, 366),
)
def test_whole_days_keep_their_local_hour(zone, opens_at, days, periods):
    league = plan(Wishes("League", period=days * 86_400), zone)
    turns_at = league.turns_at(opens_at, periods)
    first, later = (datetime.fromtimestamp(each // 1000, ZoneInfo(zone)) for each in (opens_at, turns_at))
    assert (later.date() - first.date()).days == days * periods
    assert later.time() == first.time() or first.hour == 2  # the hour that summer time skips
    assert abs(turns_at - league.turns_at(opens_at, periods - 1) - days * 24 * HOUR) <= HOUR


def test_only_whole_days_follow_summer_time():
    saturday = int(datetime(2027, 3, 27, 12, tzinfo=ZoneInfo("Europe/Oslo")).timestamp()) * 1000
    assert plan(Wishes("Days"), "Europe/Oslo").turns_at(saturday, 1) == saturday + 23 * HOUR
    assert plan(Wishes("Halves", period=43_200), "Europe/Oslo").turns_at(saturday, 2) == saturday + 24 * HOUR


@given(
    st.sampled_from(["own", "together"]),
    st.lists(
        st.tuples(st.integers(0, 500_000), st.sampled_from(["wait", "wait", "close", "score", "end"])), max_size=20
    ),
)
def test_whatever_happens_when_rounds_never_overlap_and_no_deal_is_public_before_its_close(start, steps):
    event, now = course.create("CODE", "T", None, plan(Wishes("T", start=start, rounds=3, period=300), "UTC"), 0, 0), 0
    for later, deed in steps:
        before, now = event, now + later
        if course.wants_deal(event, now):
            event = replace(event, drawn=course.Drawn(RoomDeal(str(now)), now))
        event = course.advance(event, now)
        assert course.advance(event, now) == event
        if deed == "close":
            event = course.close(event, now)
        elif deed == "end":
            event = course.halt(event, "host", now)
        elif deed == "score" and event.unscored and event.unscored[0].stage != "open":
            event = course.score(event, event.unscored[0].number, now)
        assert len(event.rounds) <= 3 and (course.next_due(event, now) is None) == (event.phase == "finished")
        assert all(each.opens_at <= each.closes_at <= each.public_at <= event.ends_by for each in event.rounds)
        assert all(
            one.stage != "open" and one.closes_at <= two.opens_at
            for one, two in zip(event.rounds, event.rounds[1:], strict=False)
        )
        for old, new in zip(before.rounds, event.rounds, strict=False):
            assert new.deal.seed == old.deal.seed and new.public_at <= old.public_at


@given(st.integers(0, 8), st.integers(0, FULL_HEADWAY), st.integers(0, 86_400_000))
def test_a_score_gives_back_what_was_reached(runs, headway, ms):
    assert reached(score(runs, headway, ms)) == (runs, headway, ms)


@given(st.integers(1, 2000))
def test_a_rivals_steps_are_few_and_end_where_the_game_did(actions):
    steps = rivals.steps(b"".join(log.ENTRY.pack(ms, 0, 5, ms % 50) for ms in range(actions)))
    assert len(steps) <= rivals.MOST_STEPS and steps == sorted(steps) and steps[-1][0] == actions - 1
