"""What a review says of a game."""

from random import Random

import pytest

from spider_race.features.review.rules import winnable
from spider_race.features.review.rules.game import paths
from spider_race.features.review.rules.misses import misses
from spider_race.game.actions import Deal, Move, Restart, Undo, unpack_line
from spider_race.game.honest import Seen, describe, improves
from spider_race.game.layout import Layout
from spider_race.game.shuffle import shuffled
from spider_race.game.solver import solve_from
from spider_race.race import log
from spider_race.race.room import RoomDeal, Rules
from tests.review.games import after, by_bot, careless, easy_69_thrown_away, recorded, reviewed
from tests.support.layouts import proven

RULES = [Rules(), Rules(undo="safe"), Rules(undo="off", relaxed=True), Rules(face_up=True), Rules(2)]


@pytest.fixture(autouse=True)
def little_effort(monkeypatch):
    monkeypatch.setattr(winnable, "EFFORTS", dict.fromkeys((1, 2, 4), (winnable.Effort(1500), winnable.Effort(4000))))


@pytest.mark.parametrize("rules", RULES)
def test_every_line_is_legal_and_gains_what_it_claims(rules):
    game = careless(rules, proven("review", rules.suits), seed=1, length=90)
    review = reviewed(game)
    assert after(game, review.winnable).won
    assert 1 <= len(review.misses) <= 5
    sizes = []
    for miss in review.misses:
        start, end = game.board(miss.seq), after(game, miss)
        assert (sum(start.down) - sum(end.down), end.runs - start.runs) == (miss.turned, miss.removed)
        assert end.headway - start.headway == miss.turned + miss.joined
        line = describe(Seen.at(start), miss.actions)
        assert line.actions == miss.actions, "it goes on past a turned card"
        assert improves(Seen.at(start), miss.actions, dealing=miss.before == "deal")
        sizes.append(line._replace(opened=miss.opened).size)
    assert sizes == sorted(sizes, reverse=True) and sizes[-1] > 0


def test_misses_do_not_depend_on_the_hidden_cards():
    layout = shuffled("review", 2)
    hidden = [card for column in layout.columns for card in column[:-1]] + list(layout.stock[20:])
    Random(1).shuffle(hidden)
    columns = tuple(bytes(hidden.pop() for _ in column[:-1]) + column[-1:] for column in layout.columns)
    other = Layout(columns, layout.stock[:20] + bytes(hidden))
    one, two = (misses(recorded(Rules(2), RoomDeal(cards=cards), [Deal(), Deal()])) for cards in (layout, other))
    assert one and one == two


def test_a_deal_that_was_undone_is_no_miss_but_one_before_a_restart_is():
    def points(*actions):
        return {(miss.seq, miss.before) for miss in misses(recorded(Rules(), proven("review"), actions))}

    assert points(Deal()) == {(0, "deal"), (1, "end")}
    assert points(Deal(), Deal(), Undo()) == {(0, "deal"), (3, "end")}
    assert points(Deal(), Restart()) == {(0, "deal"), (1, "restart")}
    assert points(Deal(), Restart(), Deal()) == {(0, "deal"), (1, "restart")}, "a position is judged once"


def test_the_end_is_not_held_against_one_whom_the_clock_stopped():
    game = recorded(Rules(), proven("review"), [Deal()])._replace(cut_off=True)
    assert [miss.before for miss in misses(game)] == ["deal"]


@pytest.mark.parametrize("number", range(1, 13))
def test_hints_are_never_blamed_wherever_the_player_began_or_stopped_following_them(number):
    seed = f"practice-{number}"
    by_hints, own = by_bot(seed), by_bot(seed, strength=1)[: 3 * number]
    for length in (len(by_hints), 5 * number):
        assert misses(recorded(Rules(), RoomDeal(seed), by_hints[:length])) == []
    mixed = recorded(Rules(), RoomDeal(seed), by_bot(seed, opening=own))
    assert [miss for miss in misses(mixed) if miss.seq >= len(own)] == []


def test_completing_a_run_that_leaves_too_few_cards_is_no_miss():
    *actions, fatal = easy_69_thrown_away()
    gap = recorded(Rules(), RoomDeal("practice-69"), actions).board(len(actions)).columns.index(b"")
    # The hints' own game is never judged, so this one leaves it by a detour.
    game = recorded(Rules(), RoomDeal("practice-69"), [*actions, Move(5, gap, 1), Move(gap, 5, 1)])
    seen = Seen.at(game.board(len(actions) + 2))
    assert describe(seen, [fatal]).removed and not improves(seen, [fatal], dealing=False)
    assert not any(Seen.at(after(game, miss)).too_few_cards for miss in misses(game))


def test_the_move_that_left_too_few_cards_is_named_and_is_no_bad_luck():
    game = recorded(Rules(), RoomDeal("practice-69"), easy_69_thrown_away())
    review = reviewed(game)
    assert (review.blunder.seq, review.blunder.why, review.unlucky) == (91, "too_few_cards", False)
    assert after(game, review.blunder).stock == 1
    assert reviewed(recorded(Rules(relaxed=True), game.deal, easy_69_thrown_away())).blunder is None


def test_a_move_that_throws_away_a_win_in_sight_is_named():
    actions = [*by_bot("practice-52", strength=3, suits=2)[:135], Move(7, 1, 1)]
    game = recorded(Rules(2), RoomDeal("practice-52"), actions)
    review = reviewed(game)
    assert (review.blunder.seq, review.blunder.why, review.unlucky) == (135, "win_in_sight", False)
    assert after(game, review.blunder).won


@pytest.mark.parametrize(
    ("seed", "strength", "length", "unlucky"),
    [
        ("practice-46", 5, None, True),
        ("practice-46", 5, 20, False),  # It was given up with deals to come.
        ("practice-3", 1, None, False),  # It has no miss, but the strongest bot wins the deal.
    ],
)
def test_bad_luck_is_a_game_played_out_on_a_deal_that_the_strongest_bot_loses(seed, strength, length, unlucky):
    review = reviewed(recorded(Rules(), RoomDeal(seed), by_bot(seed, strength)[:length]))
    assert (review.misses, review.blunder, review.unlucky) == ([], None, unlucky)


def test_a_path_leaves_out_what_was_undone_and_keeps_the_last_visit():
    game = recorded(Rules(), proven("review"), [Deal(), Restart(), Deal(), Deal(), Undo(), Deal()])
    assert list(paths(game.played)) == [([Deal()], [0, 1]), ([Deal(), Deal()], [2, 5, 6])]


def test_a_won_game_is_winnable_to_its_end_and_an_abandoned_one_too():
    deal = proven("review")
    line = unpack_line(deal.line)
    won = reviewed(recorded(Rules(), deal, line))
    assert (won.winnable.seq, won.winnable.actions) == (len(line), [])
    assert all(miss.before == "deal" for miss in won.misses)
    for length in (0, 40):
        found = reviewed(recorded(Rules(), deal, line[:length])).winnable
        assert (found.seq, found.actions) == (length, line[length:])


def test_the_last_win_lies_right_before_the_fatal_move_and_an_undo_brings_it_back():
    """Taking a run away so that too few cards are left for a deal loses, unless the rules are relaxed."""
    deal = RoomDeal(cards=_too_easy())
    board = Rules(face_up=True).board(deal.cards)
    moves = _joins(board)
    assert (board.runs, board.stock) == (4, 5)

    def last_win(actions, relaxed=False):
        game = recorded(Rules(face_up=True, relaxed=relaxed), deal, actions)
        found = reviewed(game).winnable
        assert after(game, found).won
        return found.seq

    assert last_win(moves) == len(moves) - 1
    assert last_win([*moves, Undo()]) == len(moves) + 1
    assert last_win(moves, relaxed=True) == len(moves)


def _too_easy():
    """Four runs lie nearly in order on the table, with a king and a queen to spare."""
    run = bytes(range(13, 0, -1))
    columns = (run[:6], run[:6], run[:6], run[:6], run[6:11], run[6:11], run[6:11], run[6:11])
    tails = (run[11:] * 2 + run[1:2], run[11:] * 2 + run[:1])
    ends = tuple(tail[-1:] + tail[:-1] for tail in tails)
    return Layout(columns + ends, run[2:] + run * 3)


def _joins(board):
    moves = [move for n in range(4) for move in (Move(4 + n, n, 5), Move(8 + n // 2, n, 2))]
    for move in moves:
        board.play(move)
    return moves


def test_without_a_known_line_the_solver_looks_for_one_and_may_find_none(monkeypatch):
    game = recorded(Rules(), RoomDeal("review"), [])
    assert after(game, reviewed(game).winnable).won
    monkeypatch.setattr(winnable, "EFFORTS", {1: [winnable.Effort(1), winnable.Effort(2)]})
    assert reviewed(game).winnable is None


def test_the_solver_leaves_the_board_as_it_was():
    board = careless(Rules(), proven("review"), seed=2, length=5).board(5)
    before = Seen.at(board)
    assert solve_from(board, 20_000) and Seen.at(board) == before


def test_a_game_of_ten_thousand_actions_gets_its_review():
    actions = [Deal(), Deal(), Undo(), Deal(), Restart()] * 1999 + [Deal()] * 5
    game = recorded(Rules(), proven("review"), actions)
    review = reviewed(game)
    assert log.length(game.played) == 10_000
    assert review.winnable.seq >= 9995 and after(game, review.winnable).won
    assert len({Seen.at(game.board(miss.seq)) for miss in review.misses}) == len(review.misses) > 0
