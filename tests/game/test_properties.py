"""What holds in every game, tried on random play that mixes good moves with ones that must be refused."""

import copy
from collections import Counter
from random import Random

import msgspec
from hypothesis import given, settings
from hypothesis import strategies as st

from spider_race.game.actions import Deal, Move, Restart, Undo
from spider_race.game.board import Board
from spider_race.game.cards import FULL_RUNS, SUITS, pack
from spider_race.game.layout import parse_layout
from spider_race.game.refusal import Refusal
from spider_race.game.view import view
from tests.game.plain_spider import RANKS, PlainGame, headway, linked, seeded_layout

quick = settings(max_examples=20, derandomize=True, deadline=None, database=None)
chances = st.randoms(use_true_random=True)
rules = st.fixed_dictionaries(
    {"undo": st.sampled_from(["free", "safe", "off"]), "relaxed": st.booleans(), "face_up": st.booleans()}
)


def tidy_layout(chance, suits):
    """Nearly in order, so that random play empties columns and removes runs, which it seldom does after a shuffle."""
    line = [rank + "SHDC"[k % suits] for k in range(8) for rank in RANKS[::-1]]
    kings = [line.pop(place) for place in (52, 39, 26, 13, 0)]
    for _ in range(chance.randrange(3)):
        a, b = chance.sample(range(99), 2)
        line[a], line[b] = line[b], line[a]
    # The kings wait in a column of their own, and the other nine uncover cards in the order that they are wanted.
    columns = [kings] + [line[start:49:9][::-1] for start in range(9)]
    chance.shuffle(columns)
    return {"columns": columns, "stock": [line[49 + deal :: 5] for deal in range(5)]}


def choose(game, chance, eager):
    luck, moves, columns = chance.random(), game.moves(), game.position.columns
    if game.history and game.history[-1].collected != game.position.collected and luck < 0.4:
        return "undo"
    if luck < 0.15:
        return chance.randrange(10), chance.randrange(10), chance.choice([1, 1, 2, 3, 6, 13])
    if luck < 0.25:
        return "restart" if luck < 0.153 else "undo"
    if luck < 0.26 + eager or not moves:
        return "deal"
    building = [(s, t, n) for s, t, n in moves if columns[t] and linked(columns[t][-1], columns[s][-n])]
    longer = [(s, t, n) for s, t, n in building if n == len(columns[s]) or not linked(*columns[s][-n - 1 :][:2])]
    return chance.choice(longer or moves)


def random_game(chance, rules, steps=120):
    """A layout, and actions to try on it."""
    suits = chance.choice([1, 2, 4])
    layout = tidy_layout(chance, suits) if chance.random() < 0.7 else seeded_layout(str(chance.random()), suits)
    game, actions = PlainGame(layout, **rules), ["undo"]
    eager = chance.choice([0, 0.05, 0.2])  # to deal
    for _ in range(steps):
        actions.append(choose(game, chance, eager))
        game.play(actions[-1])
    return layout, actions


def attempt(board, action):
    named = {"deal": Deal(), "undo": Undo(), "restart": Restart()}
    try:
        return board.play(named.get(action) or Move(*action))
    except Refusal as refusal:
        return refusal


def position(board):
    return list(board.columns), bytes(board.down), board.stock, board.collected, board.headway


@quick
@given(chances, rules)
def test_the_board_agrees_with_the_rules_as_written(chance, rules):
    layout, actions = random_game(chance, rules)
    board, plain = Board(parse_layout(**layout), **rules), PlainGame(layout, **rules)
    shown = {column.index: column for column in view(board, "p").columns}
    for action in actions:
        outcome = attempt(board, action)
        assert getattr(outcome, "code", None) == plain.play(action)
        if not isinstance(outcome, Refusal):
            shown |= {column.index: column for column in view(board, "p", outcome).columns}
        # Built from the changed columns alone, as a client does.
        assert [(column.down, column.up) for column in shown.values()] == [
            (sum(not card.up for card in column), [card.name for card in column if card.up])
            for column in plain.position.columns
        ]
        assert board.headway == headway(plain.position)
        assert (board.seq, board.stock, board.collected, board.can_undo) == (
            plain.seq,
            len(plain.position.stock),
            plain.position.collected,
            plain.can_undo(),
        )


def test_the_random_games_reach_every_rule():
    reached = set()
    for seed in range(12):
        layout, actions = random_game(Random(seed), {})
        game = PlainGame(layout)
        for action in actions:
            before = len(game.position.collected)
            reached.add(game.play(action))
            if (change := len(game.position.collected) - before) and action != "restart":
                reached.add("run removed" if change > 0 else "run put back")
    assert reached >= {"run removed", "run put back", "illegal_move", "empty_column", "stock_empty", "undo_refused"}


@quick
@given(chances, rules)
def test_the_104_cards_are_always_there(chance, rules):
    layout, actions = random_game(chance, rules)
    board = Board(parse_layout(**layout), **rules)
    whole = Counter(pack(board.layout.suits))
    assert whole.total() == 104
    for action in actions:
        attempt(board, action)
        removed = [FULL_RUNS[SUITS.index(suit)] for suit in board.collected]
        assert Counter(b"".join([*board.columns, *removed, board.layout.stock[50 - 10 * board.stock :]])) == whole


@quick
@given(chances, st.booleans(), st.booleans())
def test_undo_retraces_every_position_exactly(chance, relaxed, face_up):
    rules = {"relaxed": relaxed, "face_up": face_up}
    layout, actions = random_game(chance, rules)
    board, trail = Board(parse_layout(**layout), **rules), []
    for action in actions:
        before = position(board)
        if action not in ("undo", "restart") and not isinstance(attempt(board, action), Refusal):
            trail.append(before)
    if board.won:
        return
    forward = board.seq
    while trail:
        board.play(Undo())
        assert position(board) == trail.pop()
    assert (board.seq, board.can_undo) == (2 * forward, False)


@quick
@given(chances, rules)
def test_a_refusal_changes_nothing(chance, rules):
    layout, actions = random_game(chance, rules)
    board = Board(parse_layout(**layout), **rules)
    for action in actions:
        before = [copy.copy(getattr(board, slot)) for slot in Board.__slots__]
        if isinstance(attempt(board, action), Refusal):
            assert [getattr(board, slot) for slot in Board.__slots__] == before


def with_unseen_cards_shuffled(layout, actions, rules, chance):
    game = PlainGame(layout, **rules)
    unseen = {card.origin for cards in game.opening.columns + game.opening.stock for card in cards}
    for action in [(0, 0, 1), *actions]:
        game.play(action)
        hidden = [card for column in game.position.columns for card in column if not card.up]
        unseen &= {card.origin for cards in (hidden, *game.position.stock) for card in cards}
    places = sorted(unseen)
    twin = copy.deepcopy(layout)
    for (part, i, j), (other, k, m) in zip(places, chance.sample(places, len(places)), strict=True):
        twin[part][i][j] = layout[other][k][m]
    return twin


def transcript(layout, actions, rules):
    board = Board(parse_layout(**layout), **rules)
    told = [msgspec.json.encode(view(board, "p"))]
    for action in actions:
        outcome = attempt(board, action)
        told.append(outcome.args if isinstance(outcome, Refusal) else msgspec.json.encode(view(board, "p", outcome)))
    return told


@quick
@given(chances, rules, st.integers(0, 40))
def test_deals_that_differ_only_in_unseen_cards_tell_the_player_the_same(chance, rules, steps):
    layout, actions = random_game(chance, rules, steps)
    # Then reach for the face-down cards of every column, which is where a refusal could let one slip.
    game = PlainGame(layout, **rules)
    for action in actions:
        game.play(action)
    probes = [(source, target, count) for source in range(10) for target in range(10) for count in (1, 2, 3, 5, 13)]
    actions += [probe for probe in probes if not game.allows(*probe)]
    twin = with_unseen_cards_shuffled(layout, actions, rules, chance)
    assert transcript(twin, actions, rules) == transcript(layout, actions, rules)
