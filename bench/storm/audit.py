"""Compares what the racers were told with what Redis holds, once the faults are over."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import msgspec

from bench.storm import scores
from bench.storm.kinds import KINDS, dailies, entrants, members
from bench.storm.racers import Game
from spider_race.features.match.store.ratings import Ratings
from spider_race.features.players import store as history
from spider_race.features.players.rules import Raced
from spider_race.game.refusal import Refusal
from spider_race.game.view import view
from spider_race.race import log, replay
from spider_race.race.room import Room
from spider_race.store import players
from spider_race.store.rooms import RoomStore, Snapshot
from spider_race.store.store import Store

_CLOCK_SLACK_MS = 15_000  # a server that was frozen as it read the clock is behind by that long; a step is longer


@dataclass
class Stored:
    rooms: dict[str, Snapshot] = field(default_factory=dict)
    races: dict[str, list[Raced]] = field(default_factory=dict)  # these two by player
    totals: dict[str, history.Totals] = field(default_factory=dict)
    scores: dict[tuple[str, str], Counter[str]] = field(default_factory=dict)
    of_kind: dict[str, Any] = field(default_factory=dict)  # what each kind of player read


async def read(store: Store) -> Stored:
    stored, records = Stored(), RoomStore(store, 1)
    found = await store.redis.call_each("KEYS", f"{store.keys.prefix}:*:room:????????")
    for code in (key[-8:].decode() for keys in found.values() for key in keys):
        if snapshot := await records.read(code):
            stored.rooms[code] = snapshot
    for player in {seat.player for room, _ in stored.rooms.values() for seat in room.players}:
        stored.races[player] = (await history.page(store, player, 0, history.MOST_RACES))[1]
        stored.totals[player] = history.totals(await players.read(store, player), 1)
    for name, kind in KINDS.items():
        stored.of_kind[name] = await kind.read(store, [room for room, _ in stored.rooms.values()])
    stored.scores = await scores.read(store, [room for room, _ in stored.rooms.values()])
    return stored


async def lasting(store: Store, rooms: list[Room]) -> dict[str, object]:
    """What these rooms have left that has no end, by what a problem would call it."""
    found: dict[str, object] = {"the daily's leaderboards": await dailies.read(store, rooms)}
    found["the rivals' scores"] = await scores.read(store, rooms)
    for player in {seat.player for room in rooms for seat in room.players if seat.result and not seat.scripted}:
        if raced := (await history.page(store, player, 0, history.MOST_RACES))[1]:
            found[f"the history of {player}"] = raced
            found[f"the totals of {player}"] = history.totals(await players.read(store, player), 1)
            found[f"the rating of {player}"] = await Ratings(store, 1).of(player)
    for code, club in (await members.read(store, rooms)).items():
        found[f"the month of {code}"] = club.table
    for code, event in (await entrants.read(store, rooms)).items():
        found[f"the table of {code}"] = {player: points for player, points in event.points.items() if points}
    return found


def problems(games: list[Game], stored: Stored) -> list[str]:
    found = [f"{game.code} {game.player}: {problem}" for game in games for problem in _game(game, stored)]
    found += [f"{code}: {problem}" for code, snapshot in stored.rooms.items() for problem in _room(snapshot)]
    for name, kind in KINDS.items():
        found += kind.problems([room for room, _ in stored.rooms.values()], stored.of_kind[name])
    found += scores.problems([room for room, _ in stored.rooms.values()], stored.scores)
    return found + list(_histories(stored))


def _game(game: Game, stored: Stored) -> Iterator[str]:
    if game.code not in stored.rooms:
        yield "the room is lost"
        return
    room, logs = stored.rooms[game.code]
    played = logs.get(game.player, b"")
    actions = [entry.action for entry in log.entries(played)]
    if actions != game.actions:
        yield f"the log is not the actions that were answered ({len(actions)} stored, {len(game.actions)} answered)"
        return
    for seq, (sent, answered) in game.times.items():
        if not sent - _CLOCK_SLACK_MS < (room.starts_at or 0) + log.came_at(played, seq) < answered + _CLOCK_SLACK_MS:
            yield f"the time of action {seq} is not when it was made"
            break
    board = room.rules.board(room.layout())
    for seen in sorted(game.boards, key=lambda seen: seen["seq"]):
        for action in actions[board.seq : seen["seq"]]:
            board.play(action)
        due = msgspec.to_builtins(view(board, game.player, [column["index"] for column in seen["columns"]]))
        if any(seen[name] != value for name, value in due.items()):
            yield f"board {seen['seq']} is not what the log gives"
        if "credit" in seen and seen["credit"] != log.credit(played[: seen["seq"] * log.SIZE]):
            yield f"the credit in board {seen['seq']} is not what the log gives"
    if game.finished:
        told = {seat["player"]: (seat["place"], seat["seq"]) for seat in game.finished["players"]}
        kept = {seat.player: (seat.result.place, seat.result.seq) for seat in room.players if seat.result}
        if room.policy.whole_games and len(told) == 1:  # it was announced before anyone had raced it
            kept = {game.player: (1, kept[game.player][1])}
        if told != kept:
            yield f"the places and actions were announced as {told}, and are stored as {kept}"


def _room(snapshot: Snapshot) -> Iterator[str]:
    room, logs = snapshot
    if any(member.via for member in room.members):
        yield "someone who has gone is shown as online"
    if room.phase == "finished":
        try:
            replay.check(replay.replay_of(room, logs, dict.fromkeys(logs, "Racer"), room.public_at or 0))
        except Refusal as refusal:
            yield f"the replay fails its check: {refusal.message}"
    elif room.phase != "lobby":
        yield "the race has not ended"


def _histories(stored: Stored) -> Iterator[str]:
    finished = [room for room, _ in stored.rooms.values() if room.phase == "finished"]
    raced, wins = defaultdict[str, list[str]](list), Counter[str]()
    for room in finished:
        if room.policy.whole_games and len(room.players) == 1:
            continue  # a recording joins the history once it has been raced
        for seat in (seat for seat in room.players if not seat.scripted):
            raced[seat.player].append(room.code)
            wins[seat.player] += seat.status == "won"
    for player, races in stored.races.items():
        held, played = Counter(race.code for race in races), Counter(raced[player])
        if held != played:
            lacks = [f"{code} ({stored.rooms[code].room.kind})" for code in played - held]
            extra = [race for race in races if race.code in held - played]
            yield f"{player}: their history does not hold each of their races once: it lacks {lacks}, and has {extra}"
        if stored.totals[player][:2] != (len(raced[player]), wins[player]):
            yield f"{player}: their totals do not count each race once"
