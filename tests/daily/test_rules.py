import csv
import io
from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spider_race.features.daily.rules import days
from spider_race.features.rounds import Entry
from spider_race.game.actions import Undo, unpack_line
from spider_race.race import log, pace, spreadsheet
from spider_race.race.room import Rules
from tests.support.layouts import proven

results = st.tuples(st.integers(0, 86_400_000), st.integers(0, 8), st.integers(0, 140))


@given(results, results)
def test_scores_order_as_the_standings_do_and_survive_a_double(one, other):
    first, second = (float(Entry("", *result, 0).score) for result in (one, other))
    order = [(-runs, -headway, ms) for ms, runs, headway in (one, other)]
    assert (first < second, first == second) == (order[0] < order[1], order[0] == order[1])


@given(st.sets(st.integers(0, 20)), st.integers(20, 23))
def test_a_streak_is_the_days_in_a_row_up_to_today_or_yesterday(played, today):
    def run_to(day):
        return 1 + run_to(day - 1) if day in played else 0

    calendar = sum(1 << (23 - day) for day in played).to_bytes(3).rstrip(b"\0")
    found = days.streak(calendar, str(date(2025, 1, 1) + timedelta(today)))
    assert (found.current, found.best) == (run_to(today) or run_to(today - 1), max(map(run_to, range(21))))


def test_a_time_zone_is_read_in_any_case():
    assert days.time_zone(" america/new york ").key == "America/New_York"


def test_the_pace_rule_turns_at_four_moves_a_second():
    deal = proven("daily-seed-0")
    line = unpack_line(deal.line)
    board, joins = Rules().board(deal.layout(1)), 0
    for action in line:
        headway, stock = board.headway, board.stock
        board.play(action)
        joins = joins + 1 if not stock and board.headway == headway + 1 else 0
    least = (len(line) - 5 - joins) * 250
    assert joins

    def flagged(actions, ms):
        return pace.too_fast(log.record(Rules().board(deal.layout(1)), [(ms, action) for action in actions]))

    assert (flagged(line, least - 1), flagged(line, least)) == (True, False)
    assert not flagged(line[:-1], 0)
    assert not flagged([line[0], Undo(), *line], least + 250)


@pytest.mark.parametrize(
    "name", ["=1+1", "+1", "-A1", "@SUM(1)", " =1", "\u200b=1", "＝1", "007", "1/2", "(1)", "TRUE", "Mar 1", "'a"]
)
def test_a_name_that_a_spreadsheet_would_interpret_is_marked_as_text(name):
    assert list(csv.reader(io.StringIO(spreadsheet.lines([[name, -1]])))) == [[f"'{name}", "-1"]]


@pytest.mark.parametrize("name", ["Ada", "Åse 2", 'a "b", c', "Anne-Marie", "蜘蛛"])
def test_other_names_are_left_alone(name):
    assert list(csv.reader(io.StringIO(spreadsheet.lines([[name]])))) == [[name]]


def test_no_formula_appears_where_lines_are_split_at_semicolons():
    assert spreadsheet.text("a;=1; +2") == "a;'=1;' +2"


def test_semicolons_come_with_decimal_commas_and_text_stays_text():
    row = ["Dr. Bø; 1.5", "a,=1", 61.25, 3, None]
    assert spreadsheet.lines([row], "semicolon") == '"Dr. Bø; 1.5";"a,\'=1";61,25;3;""\r\n'
    assert spreadsheet.lines([row], "comma") == '"Dr. Bø; 1.5","a,=1",61.25,3,""\r\n'
