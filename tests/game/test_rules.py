"""One rule at a time. A table is drawn as columns between bars, deepest card first, face-down cards in lower case."""

import pytest

from spider_race.game.actions import BY_NUMBER, Deal, Move, Restart, Undo, number, pack_line, unpack_line
from spider_race.game.board import Board, score
from spider_race.game.cards import CARDS, names
from spider_race.game.layout import Layout
from spider_race.game.refusal import Refusal
from spider_race.game.shuffle import shuffled
from spider_race.game.view import view

KING_TO_TWO = "KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S"


def table(drawing, next_deal="9C " * 10, rest="KD", **rules):
    """Columns that are not drawn hold `rest`."""
    columns = [column.split() for column in (drawing.split("|") + [rest] * 10)[:10]]
    cards = tuple(bytes(CARDS[name.upper()] for name in column) for column in columns)
    board = Board(Layout(cards, bytes(CARDS[name] for name in next_deal.split()) * 5), face_up=True, **rules)
    board.down[:] = [sum(name.islower() for name in column) for column in columns]
    return board


def drawn(board, width):
    columns = [" ".join(names(column)) for column in board.columns[:width]]
    cuts = [3 * down for down in board.down]
    return " | ".join(text[:cut].lower() + text[cut:] for text, cut in zip(columns, cuts, strict=False)).strip()


def refusal(board, action):
    with pytest.raises(Refusal) as caught:
        board.play(action)
    return f"{caught.value.code}: {caught.value}"


MOVES = {
    "onto its own suit": ("5S | 6S", 1, "| 6S 5S"),
    "onto another suit": ("5S | 6H", 1, "| 6H 5S"),
    "a run moves together": ("9H 5S 4S 3S | 6H", 3, "9H | 6H 5S 4S 3S"),
    "so does its lower part": ("5S 4S 3S | 5H", 2, "5S | 5H 4S 3S"),
    "a gap takes any card": ("2H 7S |", 1, "2H | 7S"),
    "a gap takes any run": ("2H KS QS |", 2, "2H | KS QS"),
    "a freed card turns, and only that one": ("2h 9d 5S | 6S", 1, "2h 9D | 6S 5S"),
    "a covered card stays down": ("9d 6H 5S | 6S", 1, "9d 6H | 6S 5S"),
    "a full run leaves, and frees a card": (f"AS | 4d 7h {KING_TO_TWO}", 1, "| 4d 7H"),
    "a mixed king to ace stays": (f"AH | {KING_TO_TWO}", 1, f"| {KING_TO_TWO} AH"),
    "a face-down king completes nothing": (f"AS | ks {KING_TO_TWO[3:]}", 1, f"| ks {KING_TO_TWO[3:]} AS"),
}


@pytest.mark.parametrize(("before", "count", "after"), MOVES.values(), ids=MOVES)
def test_a_move_and_its_undo(before, count, after):
    board = table(before)
    board.play(Move(0, 1, count))
    assert drawn(board, 2) == after
    board.play(Undo())
    assert (drawn(board, 2), board.runs, board.seq) == (before, 0, 2)


REFUSED = {
    "the same rank": ("5S | 5S", 1, "5S cannot go on 5S"),
    "two ranks up": ("5S | 7S", 1, "5S cannot go on 7S"),
    "one rank down": ("5S | 4S", 1, "5S cannot go on 4S"),
    "a king on an ace": ("KS | AH", 1, "KS cannot go on AH"),
    "mixed suits": ("5S 4H | 6S", 2, "run of one suit"),
    "mixed suits into a gap": ("5S 4H |", 2, "run of one suit"),
    "a hole in the run": ("5S 3S | 6S", 2, "run of one suit"),
    "a run that wraps": ("AS KS |", 2, "run of one suit"),
    "a run that wraps into the next suit": ("AS KH |", 2, "run of one suit"),
    "a face-down card that would fit": ("5s 4S | 6S", 2, "face-up"),
    "more cards than there are": ("5S |", 2, "face-up"),
    "from a gap": ("| 6S", 1, "face-up"),
}


@pytest.mark.parametrize(("before", "count", "cause"), REFUSED.values(), ids=REFUSED)
def test_an_illegal_move_names_its_cause(before, count, cause):
    board = table(before)
    said = refusal(board, Move(0, 1, count))
    assert said.startswith("illegal_move") and cause in said
    assert (drawn(board, 2), board.seq) == (before, 0)


def test_cards_cannot_move_onto_their_own_column():
    assert "already in that column" in refusal(table("6S 5S"), Move(0, 0, 1))


def test_one_deal_can_remove_several_runs_and_one_undo_brings_them_back():
    before = f"3h {KING_TO_TWO} | {KING_TO_TWO.replace('S', 'H')} | 2D"
    board = table(before, next_deal="AS AH AD" + " 9C" * 7)
    board.play(Deal())
    assert (drawn(board, 4), board.collected, board.stock) == ("3H |  | 2D AD | KD 9C", "SH", 4)
    board.play(Undo())
    assert (drawn(board, 3), board.collected, board.stock) == (before, "", 5)


def test_a_gap_stops_a_deal_unless_the_room_is_relaxed():
    assert refusal(table("5S 4S |"), Deal()) == "empty_column: A column is empty: fill every gap before you deal."
    assert "fewer than ten cards" in refusal(table("5S |"), Deal())
    relaxed = table("5S |", relaxed=True)
    relaxed.play(Deal())
    assert drawn(relaxed, 2) == "5S 9C | 9C"


def test_an_empty_stock_is_named_before_a_gap():
    board = table("5S |")
    board.stock = 0
    assert refusal(board, Deal()).startswith("stock_empty")


def test_safe_undo_stops_at_whatever_showed_a_card():
    board = table("2h 6H 5S | 6S | 7S", undo="safe")
    for action in (Move(0, 1, 1), Undo(), Move(0, 1, 1), Move(0, 2, 1)):
        board.play(action)
    assert "turned a card" in refusal(board, Undo())
    board.play(Deal())
    assert refusal(board, Undo()).startswith("undo_refused")


def test_safe_undo_takes_back_a_removed_run_only_if_it_turned_nothing():
    board = table(f"AS | 7H {KING_TO_TWO}", undo="safe")
    board.play(Move(0, 1, 1))
    assert board.can_undo
    board = table(f"AS | 7h {KING_TO_TWO}", undo="safe")
    board.play(Move(0, 1, 1))
    assert not board.can_undo


def test_with_undo_off_nothing_comes_back():
    board = table("5S | 6S", undo="off")
    board.play(Move(0, 1, 1))
    assert refusal(board, Undo()) == "undo_refused: Undo is off in this room."


@pytest.mark.parametrize("undo", ["safe", "off"])
def test_a_restart_needs_free_undo(undo):
    assert refusal(table("5S", undo=undo), Restart()).startswith("undo_refused")


def test_a_restart_counts_as_a_move_and_leaves_nothing_to_undo():
    board = Board(shuffled("spider", 4))
    opening = drawn(board, 10)
    board.play(Deal())
    board.play(Restart())
    assert (drawn(board, 10), board.stock, board.headway, board.seq) == (opening, 5, 0, 2)
    assert refusal(board, Undo()) == "undo_refused: There is nothing to undo."


def test_the_opening_shows_ten_cards_or_all_54():
    layout = shuffled("spider", 4)
    usual, open_table = view(Board(layout), "p"), view(Board(layout, face_up=True), "p")
    assert [(column.down, len(column.up)) for column in usual.columns] == [(5, 1)] * 4 + [(4, 1)] * 6
    assert [column.up for column in open_table.columns] == layout.written()["columns"]
    assert (usual.headway, open_table.headway) == (0, 44)


def test_the_eighth_run_wins_and_ends_the_game():
    board = table(f"AS | {KING_TO_TWO}", rest="")
    board.collected = "S" * 7
    board.play(Move(0, 1, 1))
    assert board.won
    assert {refusal(board, action)[:10] for action in (Undo(), Restart(), Deal())} == {"not_racing"}


def test_score():
    assert (score(0, 0), score(120, 8), score(700, 1)) == (500, 1180, -100)


def test_actions_keep_their_stored_numbers():
    assert pack_line([Move(3, 8, 13), Deal(), Undo(), Restart()]).hex() == "038d100020003000"
    every = list(BY_NUMBER.values())
    assert len({number(action) for action in every}) == 1303
    assert unpack_line(pack_line(every)) == every
