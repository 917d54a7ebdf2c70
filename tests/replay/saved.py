"""A race that is played through the pure rules, and saved as the server would save it."""

import json

import msgspec
from msgspec.structs import replace

from spider_race.game.actions import Deal, Restart, Undo, unpack_line
from spider_race.race import course, lobby, log
from spider_race.race.replay import replay_of
from spider_race.race.room import Player, Rules
from tests.support.layouts import proven

START = 1_800_000_000_000


def saved_race(deal=None, line=None, **rules):
    """Ada wins, Bø gets some way and takes a move back, Cy starts over, and the grace ends the race."""
    deal = deal or proven("replayed")
    line = line or unpack_line(deal.line)
    rules = replace(Rules(countdown=0, grace=30), **rules)
    games = {"Ada": line, "Bø": [*line[:30], Undo()], "Cy": [Deal(), Restart()]}
    room = lobby.empty_room("ACDEFGHJ", "friendly", rules, deal, len(games), START)
    for name in games:
        room = lobby.add_seat(room, Player(name.lower()[0], name), START)
    logs = {
        name.lower()[0]: log.record(rules.board(room.layout()), ((1000 * seq, it) for seq, it in enumerate(game, 1)))
        for name, game in games.items()
    }
    later = START + 86_400_000
    room = course.advance(lobby.count_down(room, START), logs, later)
    return json.loads(msgspec.json.encode(replay_of(room, logs, {name.lower()[0]: name for name in games}, later)))
