import random

import pytest

from spider_race.game.actions import Deal, Move, Undo
from spider_race.game.board import Board
from spider_race.game.cards import CARDS
from spider_race.game.honest import STRENGTHS, Line, Seen, describe, improves, next_line, play_out
from spider_race.game.layout import Layout
from spider_race.game.shuffle import shuffled


def table(text, stock=0, relaxed=False):
    """Columns parted by bars, in which # is a face-down card. Lone kings make up the ten."""
    columns = [column.split() for column in text.split("|")]
    columns += [["KC"]] * (10 - len(columns))
    up = tuple(bytes(CARDS[name] for name in column if name != "#") for column in columns)
    return Seen(tuple(column.count("#") for column in columns), up, stock, "", 4, relaxed)


def with_other_hidden_cards(board, chance):
    """A board that looks the same, on which the face-down cards and the stock have changed places."""
    dealt = 50 - 10 * board.stock
    hidden = [card for column, down in zip(board.columns, board.down, strict=True) for card in column[:down]]
    hidden += board.layout.stock[dealt:]
    chance.shuffle(hidden)
    columns = [
        bytes(hidden.pop() for _ in range(down)) + column[down:]
        for column, down in zip(board.layout.columns, board.down, strict=True)
    ]
    return Board(Layout(tuple(columns), board.layout.stock[:dealt] + bytes(hidden)), "off")


@pytest.mark.parametrize(("suits", "strength"), [(1, 5), (2, 3), (4, 2)])
def test_the_same_cards_seen_give_the_same_actions_whatever_is_hidden(suits, strength):
    board, played, chance, differed = Board(shuffled("honest", suits), "off"), [], random.Random(1), 0
    while line := next_line(Seen.at(board), strength):
        twin = with_other_hidden_cards(board, chance)
        for action in played:
            twin.play(action)
        differed += twin.layout != board.layout
        assert next_line(Seen.at(twin), strength) == line
        for action in line:
            board.play(action)
        played += line
    assert differed > 10


@pytest.mark.parametrize("rules", [{}, {"relaxed": True}, {"face_up": True}])
@pytest.mark.parametrize(("suits", "strength"), [(1, 1), (1, 4), (2, 2), (4, 1), (4, 3)])
def test_a_game_passes_the_real_rules_deals_out_the_stock_and_ends(suits, strength, rules):
    for number in range(3):
        board = Board(shuffled(f"ends-{number}", suits), "off", **rules)
        actions = play_out(board, strength)
        assert len(actions) == board.seq < 1000
        assert actions.count(Deal()) == 5
        assert next_line(Seen.at(board), strength) == []


def test_a_line_stops_at_the_first_card_that_shows():
    board = Board(shuffled("stops", 2), "off")
    while line := next_line(Seen.at(board), 3):
        hidden = sum(board.down), board.stock
        for action in line:
            assert (sum(board.down), board.stock) == hidden
            board.play(action)


@pytest.mark.parametrize("strength", STRENGTHS)
def test_a_run_is_split_to_fill_a_gap_for_the_deal(strength):
    *moves, last = next_line(table("9S 8S | ", stock=1), strength)
    assert (moves, last) == ([Move(0, 1, 1)], Deal())


def test_a_relaxed_deal_leaves_the_gap():
    assert next_line(table("9S 8S | ", stock=1, relaxed=True)) == [Deal()]


def test_a_run_is_held_back_if_the_rest_could_not_fill_the_table():
    seen = table("KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S | AS", stock=1)
    assert next_line(seen) == [Deal()]
    assert next_line(seen._replace(relaxed=True)) == [Move(1, 0, 1), Deal()]


def test_a_line_ends_at_its_turned_card_and_names_its_gains():
    seen = table("# # 4H 8S | 9S | 5H")
    assert describe(seen, next_line(seen)) == Line([Move(0, 1, 1), Move(0, 2, 1)], 1, opened=0, joined=2, removed=0)


def test_a_join_improves_the_table_and_taking_it_apart_does_not():
    assert improves(table("9H 8S | 9S"), [Move(0, 1, 1)], dealing=True)
    assert not improves(table("9H | 9S 8S"), [Move(1, 0, 1)], dealing=True)


def test_a_gap_that_must_be_filled_again_is_no_gain_before_a_deal():
    seen = table("9S | 8H", stock=2)
    assert improves(seen, [Move(1, 0, 1)], dealing=False)
    assert not improves(seen, [Move(1, 0, 1)], dealing=True)


def test_a_removed_run_counts_with_the_card_that_it_turns():
    seen = table("# KS QS JS TS 9S 8S 7S 6S 5S 4S 3S | 2S AS")
    line = describe(seen, [Move(1, 0, 2), Move(2, 1, 1)])
    assert line == Line([Move(1, 0, 2)], turned=1, opened=1, joined=1, removed=1)
    assert line.size > describe(table("9S | 8S"), [Move(1, 0, 1), Undo()]).size > 0
