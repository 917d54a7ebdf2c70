"""Plays a replay again, and refuses it with the first thing that does not agree."""

from collections.abc import Iterator
from typing import NoReturn

import msgspec
from msgspec import UNSET

from ...game import shuffle
from ...game.actions import Action, Move
from ...game.board import RUNS_TO_WIN, Board
from ...game.cards import CARDS
from ...game.layout import Layout, parse_layout
from ...game.refusal import Refusal
from .. import log, own_clock, standings
from .checksums import first_change, who
from .document import FORMAT, Cards, Replay

_LONGEST_RACE = 86400


class _Head(msgspec.Struct):
    """Enough to tell a replay from one of a later format, or from a saved error."""

    format: int | None = None
    message: str | None = None


def read(text: str) -> Replay:
    if not text.strip():
        _refuse("It is empty.")
    try:
        parsed = msgspec.json.Decoder(float_hook=_number).decode(text)
        head = msgspec.convert(parsed, _Head, strict=False)
        if head.format is None and head.message:
            _refuse(f"It is a server's error, not a replay: {head.message[:200]}")
        if head.format not in (None, FORMAT):
            _refuse(f"Its format is {str(head.format)[:20]}, and this version of the program reads format {FORMAT}.")
        return msgspec.convert(parsed, Replay, strict=False)
    except msgspec.ValidationError as error:
        _refuse(f"It does not have the shape of a replay: {str(error)[:300]}.")
    except (RecursionError, ValueError, msgspec.DecodeError) as error:
        page = " It looks like a web page; save the page's download instead." if text.lstrip()[0] == "<" else ""
        _refuse(f"It is not JSON that can be read ({str(error)[:200]}).{page}")


def _number(text: str) -> float:
    """Some programs write every number with a point."""
    number = float(text)
    return int(number) if number.is_integer() else number


def check(replay: Replay) -> None:
    changed = first_change(replay)
    try:
        _check_race(replay)
    except Refusal as refusal:
        # A change may show only later: a legal move in the wrong place makes some other move illegal.
        _refuse(refusal.message + (f" By the checksums, the first change is to {changed}." if changed else ""))
    if changed:
        _refuse(f"Something was changed: {changed} does not fit its checksum.")


def _refuse(message: str) -> NoReturn:
    raise Refusal("bad_replay", message) from None


def _check_race(replay: Replay) -> None:
    if not 1 <= replay.rules.time_limit <= _LONGEST_RACE:
        _refuse(f"The rule time_limit must be from 1 to {_LONGEST_RACE} seconds.")
    if replay.rules.grace is not None and not 1 <= replay.rules.grace <= _LONGEST_RACE:
        _refuse(f"The rule grace must be null, or from 1 to {_LONGEST_RACE} seconds.")
    if len({game.player for game in replay.players}) < len(replay.players):
        _refuse("Two of the players have the same id.")
    layout = _layout(replay)
    logs = {game.player: _log(replay, index, layout) for index, game in enumerate(replay.players)}
    _check_standings(replay, logs, replay.rules.board(layout).headway)
    _check_end(replay)
    _check_solution(replay, layout)


def _layout(replay: Replay) -> Layout:
    suits, dealt, source = replay.rules.suits, None, ""
    if replay.seed is not None:
        if shuffle.commitment(replay.seed) != (replay.commitment or "").lower():
            _refuse("The seed does not fit the commitment, which must be its SHA-256.")
        dealt, source = shuffle.shuffled(replay.seed, suits), "the seed"
    elif replay.commitment is not None or replay.named in (None, "seed"):
        _refuse("The seed is missing.")
    elif replay.kpatience is not None:
        dealt, source = shuffle.kpatience(replay.kpatience, suits), f"KPatience game {replay.kpatience}"

    written = dict(_cards(replay.layout))
    for place, card in written.items():
        if card not in CARDS:
            _refuse(f"The card at {place} is {card[:8]!r}, which is no card.")
    used = len({card[1] for card in written.values()})
    if dealt and len(written) == 104 and used != suits and _is_pack(replay.layout):
        _refuse(f"The rule suits says {suits}, but the layout's cards have {used}.")
    for place, card in _cards(Cards(**dealt.written())) if dealt else ():
        if written.get(place) != card:
            _refuse(f"The card at {place} is {written.get(place, 'missing')}, but {source} deals {card} there.")
    layout = parse_layout(replay.layout.columns, replay.layout.stock)
    if layout.suits != suits:
        _refuse(f"The rule suits says {suits}, but the layout's cards have {layout.suits}.")
    return layout


def _is_pack(cards: Cards) -> bool:
    try:
        parse_layout(cards.columns, cards.stock)
    except Refusal:
        return False
    return True


def _cards(cards: Cards) -> Iterator[tuple[str, str]]:
    for part, lists in (("columns", cards.columns), ("stock", cards.stock)):
        for outer, names in enumerate(lists):
            for inner, name in enumerate(names):
                yield f"layout.{part}[{outer}][{inner}]", name.strip().upper()


def _log(replay: Replay, index: int, layout: Layout) -> log.Log:
    board, played, before, whose = replay.rules.board(layout), bytearray(), 0, who(replay, index)
    game, waits = replay.players[index], 0
    for seq, action in enumerate(game.actions, 1):
        if action.ms < before:
            _refuse(f"Action {seq} of {whose} is out of time order: its ms is {action.ms}, after one at {before}.")
        if action.ms > 1000 * replay.rules.time_limit:
            _refuse(f"Action {seq} of {whose} has the time {action.ms} ms, which is past the rule time_limit.")
        waits += board.revealed_at == board.seq
        _play(board, action, whose)
        played += log.entry(action.ms, action, board)
        before = action.ms
    if game.credit > (most := waits * own_clock.MOST_FOR_A_WAIT):
        _refuse(f"The credit of {whose} is {game.credit} ms, but their {waits} waits give back {most} at most.")
    return played


def _play(board: Board, action: Action, whose: str) -> None:
    try:
        board.play(action)
    except Refusal as refusal:
        what = f"{action.__struct_config__.tag}"
        if isinstance(action, Move):
            what += f" of {action.count} from column {action.source} to {action.target}"
        _refuse(f"Action {board.seq + 1} of {whose}, {what}, breaks the rules. {refusal.message}")


def _check_standings(replay: Replay, logs: dict[str, log.Log], opening_headway: int) -> None:
    results = standings.rank(logs, logs, opening_headway)
    for field in ("status", "seq", "runs", "headway", "ms", "place"):
        for index, game in enumerate(replay.players):
            status = "won" if log.is_won(logs[game.player]) else "stopped"
            claimed, true = getattr(game, field), getattr(results[game.player], field, status)
            if claimed is not UNSET and claimed != true:
                whose = who(replay, index)
                _refuse(f"The standings give {whose} the {field} {claimed}, but the actions give {true}.")


def _check_end(replay: Replay) -> None:
    if replay.starts_at is UNSET or replay.ends_at is UNSET:
        return
    length, limit, grace = replay.ends_at - replay.starts_at, 1000 * replay.rules.time_limit, replay.rules.grace
    for index, game in enumerate(replay.players):
        whose = who(replay, index)
        if game.actions and game.actions[-1].ms > length:
            _refuse(f"Action {len(game.actions)} of {whose} has a time after the end of the race, at {length} ms.")
        if game.status == "won" and game.done_ms not in (UNSET, game.ms):
            _refuse(f"The done_ms of {whose} is not the time of their win, {game.ms}.")

    people = [game for game in replay.players if game.kind not in ("bot", "ghost")]
    deadline = min([limit, *(game.ms + 1000 * grace for game in people if grace and game.status == "won")])
    # An action that was answered counts, even one that slipped in before a win had shortened the race.
    last = max((game.actions[-1].ms for game in people if game.actions), default=0)
    rule = "time_limit" if deadline == limit else "grace"
    done = [game.done_ms for game in replay.players if isinstance(game.done_ms, int)]
    claim = f"The race is said to have ended by {replay.ended} at {length} ms"
    if not 0 <= length <= max(deadline, last):
        _refuse(f"The race is said to have lasted {length} ms, but the rule {rule} ends it at {deadline}.")
    if replay.ended in ("time_limit", "grace") and (replay.ended, length) != (rule, max(deadline, last)):
        _refuse(f"{claim}, but by the rules the clock ends it by {rule} at {deadline}.")
    if any(game.done_ms is UNSET for game in replay.players):
        return
    if replay.ended == "done" and (len(done) < len(replay.players) or length != max(last, *done)):
        _refuse(f"{claim}, but by done_ms that is not when the last racer won or stopped.")
    if replay.ended in ("absence", "early") and not 0 < len(done) < len(replay.players):
        _refuse(f"{claim}, which needs one racer who is done and one who is not.")


def _check_solution(replay: Replay, layout: Layout) -> None:
    if replay.solution is None:
        if replay.named is None:
            _refuse("The solution is missing, though the server chose the deal.")
        return
    board = replay.rules.board(layout)
    for action in replay.solution:
        _play(board, action, "the solution")
    if not board.won:
        _refuse(f"The solution does not win: it ends with {board.runs} of {RUNS_TO_WIN} runs.")
