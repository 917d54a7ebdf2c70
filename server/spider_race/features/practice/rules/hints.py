"""The honest player's advice. It keeps to a plan for as long as the player does, since only whole lines never loop."""

from typing import Literal, NamedTuple

from msgspec import Struct

from ....game.actions import Action, Move
from ....game.board import Board
from ....game.honest import Seen, describe, next_line
from ....race import log
from ....race.room import RoomDeal, Rules

Why = Literal["run", "turn", "gap", "join", "fill", "tidy", "deal", "winning", "stuck"]


class Hint(Struct, tag="hint"):
    """For programs:

    - With the `why` of `run`, `turn`, `gap` or `join`, the first action leads in `steps` moves to a completed run, a
      turned card, an opened column or a longer run.
    - `fill` fills a gap for the deal, `tidy` leaves the table in better order, and `deal` is a deal.
    - `winning` is on the review's winning line, after `play_on` from its `winnable`.
    - `stuck` has no action, as the honest player sees no way on.
    """

    seq: int
    actions: list[Action]  # up to the next card that shows
    why: Why  # what the first of them is for
    steps: int  # how many of them that takes


class Plan(NamedTuple):
    """A line from the position after action `seq`."""

    seq: int
    actions: list[Action]


def hint(rules: Rules, deal: RoomDeal, played: bytes, plan: Plan | None, win: Plan | None = None) -> Hint:
    """`plan` is the last hint. `win` is a winning line, which is followed whenever the table is on it."""
    if win and (winning := _along_win(rules, deal, played, win)):
        return winning
    board = rules.board(deal.layout(rules.suits))
    then = Seen.at(log.catch_up(board, played[: plan.seq * log.SIZE])) if plan else None
    seen = Seen.at(log.catch_up(board, played))
    actions = (plan and then and _rest(plan.actions, then, seen)) or next_line(seen)
    return Hint(board.seq, actions, *_reason(seen, actions))


def _along_win(rules: Rules, deal: RoomDeal, played: bytes, win: Plan) -> Hint | None:
    def table(board: Board) -> object:
        return board.columns, board.down, board.stock

    layout, rest = deal.layout(rules.suits), []
    board, on_line = log.catch_up(rules.board(layout), played), rules.board(layout)
    log.catch_up(on_line, played[: win.seq * log.SIZE])
    for index, action in enumerate(win.actions):
        if table(on_line) == table(board):
            rest = win.actions[index:]
        on_line.play(action)
    if not rest:
        return None
    moves = describe(Seen.at(board), rest).actions
    return Hint(board.seq, list(moves), "winning", 1) if moves else Hint(board.seq, rest[:1], "deal", 1)


def _rest(line: list[Action], planned: Seen, seen: Seen) -> list[Action]:
    """What is left of a line, if the table is on it. A player who took another gap than the one shown still is."""
    rest: list[Action] = []
    for index, action in enumerate(line):
        if (places := _places(planned, seen)) is not None:
            rest = [
                Move(places[each.source], places[each.target], each.count) if isinstance(each, Move) else each
                for each in line[index:]
            ]
        if isinstance(action, Move):
            planned = planned.after([action])
    return rest


def _places(planned: Seen, seen: Seen) -> dict[int, int] | None:
    """Where each planned column lies, if the two tables differ at most in the order of their columns."""
    ours, theirs = (sorted(zip(each.down, each.up, range(len(each.up)), strict=True)) for each in (planned, seen))
    if planned.stock != seen.stock or [column[:2] for column in ours] != [column[:2] for column in theirs]:
        return None
    return {our[2]: their[2] for our, their in zip(ours, theirs, strict=True)}


def _reason(seen: Seen, actions: list[Action]) -> tuple[Why, int]:
    """The first thing that the line gains."""
    if not actions:
        return "stuck", 0
    first = actions[0]
    if not isinstance(first, Move):
        return "deal", 1
    for steps in range(1, len(actions) + 1):
        line = describe(seen, actions[:steps])
        gains: dict[Why, int] = {"run": line.removed, "turn": line.turned, "gap": line.opened, "join": line.joined}
        if why := next((why for why, gain in gains.items() if gain > 0), None):
            return why, steps
    fills = not seen.up[first.target] and not isinstance(actions[-1], Move) and not seen.relaxed
    return "fill" if fills else "tidy", 1
