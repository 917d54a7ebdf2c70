"""Two deals that differ only in cards that a player has not seen give that player the same messages."""

import contextlib
import random
import re

import msgspec
import pytest

from spider_race.game.actions import Deal, Move, Undo
from spider_race.game.board import Board
from spider_race.game.layout import lay_out
from spider_race.game.refusal import Refusal
from spider_race.game.shuffle import shuffled
from tests.support.peer import race


def attempts(layout, chance):
    """Some actions, legal or not, and the places in `lay_out`'s order of the cards that they showed."""
    board, tried, seen = Board(layout), [], set()
    while len(tried) < 150:
        move = Move(chance.randrange(10), chance.randrange(10), chance.choice([1, 1, 1, 2, 3]))
        action = chance.choices([move, Undo(), Deal()], [60, 2, 1])[0]
        tried.append({**msgspec.to_builtins(action), "seq": board.seq + 1})
        seen |= {10 * row + c for c in range(10) for row in range(board.down[c], len(layout.columns[c]))}
        with contextlib.suppress(Refusal):
            board.play(action)
        seen |= {10 * board.down[c] + c for c in range(10)} | set(range(54, 104 - 10 * board.stock))
    return tried, seen


async def conversation(server, layout, tried):
    ada = await server.client()
    code = await race(ada, deal=layout.written())
    for message in tried:
        await ada.send(**message)
    await ada.sync()
    ada.heard.append((await server.get(f"/api/rooms/{code}")).json())
    varying = {"code", "series", "starts_at", "ends_at", "now", "token", "credit"}
    kept = [{k: v for k, v in m.items() if k not in varying or m["type"] == "error"} for m in ada.heard]
    untimed = re.sub(r"('best': \[\d+, \d+), \d+\], 'credit': \d+", r"\1", str(kept))
    return untimed.replace(ada.player, "me")


@pytest.mark.parametrize("seed", range(4))
async def test_unseen_cards_change_nothing(server, seed):
    chance, layout = random.Random(seed), shuffled(str(seed), (2, 4)[seed % 2])
    tried, seen = attempts(layout, chance)
    cards = bytearray(bytes(layout.columns[place % 10][place // 10] for place in range(54)) + layout.stock)
    unseen = sorted(set(range(104)) - seen)
    for place, card in zip(unseen, chance.sample([cards[place] for place in unseen], len(unseen)), strict=True):
        cards[place] = card
    other = lay_out(bytes(cards))
    assert other != layout
    assert await conversation(server, layout, tried) == await conversation(server, other, tried)
