"""Games that need nobody else: against a bot, against a ghost, and alone."""

from functools import partial

from ...live.hub import Hub
from ...live.turns import Turns
from ...net.feature import Feature
from ...net.heads import Head
from ...race.room import SUIT_COUNTS
from . import api, carrying, honest_bots
from .rules.hints import Hint
from .rules.opponents import COUNTDOWN, bot

__all__ = ["COUNTDOWN", "bot", "feature"]


def feature(hub: Hub) -> Feature:
    hints = Turns("hints", at_once=2, places=64)
    return Feature(
        messages={
            api.RaceBot: api.race_bot,
            api.RaceGhost: api.race_ghost,
            api.Practise: api.practise,
            api.PlayOn: api.play_on,
            api.AskHint: partial(api.get_hint, hints),
        },
        replies=[Hint],
        due={honest_bots.DUE: honest_bots.ScriptWriter(hub).write_on},
        on_commit=honest_bots.set_going,
        routes={
            "GET /api/rooms/{code}/ghosts/{player}": api.get_ghost,
            "GET /api/practice": api.get_deals,
            "GET /api/practice/games/{code}": carrying.get_held,
            "POST /api/practice/games": carrying.post_game,
            "POST /api/practice/hint": partial(carrying.post_hint, hints),
        },
        kept_offline=[f"api/practice?suits={suits}" for suits in SUIT_COUNTS],
        pages=["practice", "bot", "ghost"],
        heads={
            "practice": Head("practice.title", "practice.practiceText", listed=True),
            "bot": Head("practice.bot", "practice.botText", listed=True),
            "ghost": Head(None, "heads.invite"),
        },
    )
