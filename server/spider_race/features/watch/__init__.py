"""Spectators: what they see of a race, the list of races, the bots' race, and a series' results."""

from functools import partial

from ...live.hub import Hub
from ...net.feature import Feature
from ...net.heads import Head
from . import api
from .audience import Audience
from .bot_race import BotRace
from .messages import Caster, Spectators, Watching
from .race_list import RaceList
from .rival_outlines import GetOutline, RivalOutlines
from .rules.lead import Lead
from .rules.reel import Outline, Reel
from .spectator_count import SpectatorCount

__all__ = ["Reel", "feature"]


def feature(hub: Hub) -> Feature:
    listed = RaceList(hub.rooms)
    return Feature(
        messages={
            api.Watch: api.watch,
            api.WatchBots: partial(api.watch_bots, BotRace(hub)),
            api.GetLead: api.get_lead,
            GetOutline: RivalOutlines().answer,
        },
        for_onlookers=[api.Watch, api.WatchBots, api.GetLead],
        replies=[Caster, Watching, Outline, Spectators, Lead],
        routes={"GET /api/races": listed.races, "GET /api/rooms/{code}/series.csv": api.get_series},
        pages=["watch", "tv", "overlay", "embed"],
        heads={"watch": Head("watch.watch"), "tv": Head("watch.tv")},
        background=SpectatorCount(hub.rooms).run,
        on_commit=listed.note_phase,
        on_enter=api.charge_arrival,
        audience=Audience,
    )
