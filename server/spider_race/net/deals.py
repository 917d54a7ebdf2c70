"""The deal for a room that a client asks for."""

from ..game.refusal import Refusal
from ..game.written import read_deal, read_layout
from ..race.room import RoomDeal
from .messages import NamedDeal, Preparing
from .session import Session


async def deal_for(session: Session, named: NamedDeal | None, suits: int) -> RoomDeal:
    """The one that is named, or a proven one from the pool. It counts against the address's quota of rooms."""
    deal = named and named_deal(named)
    session.allow_room()
    return deal or await session.hub.pool.take(suits, lambda: session.send(Preparing(suits)), lambda: session.closed)


def named_deal(deal: NamedDeal) -> RoomDeal:
    match deal:
        case NamedDeal(str(seed), None, None, None, None):
            return RoomDeal(seed=seed, named="seed")
        case NamedDeal(None, int(number), None, None, None):
            return RoomDeal(kpatience=number, named="kpatience")
        case NamedDeal(None, None, list(columns), list(stock), None):
            return RoomDeal(cards=read_layout(columns, stock), named="layout")
        case NamedDeal(None, None, None, None, str(text)):
            return RoomDeal(cards=read_deal(text), named="layout")
    raise Refusal("bad_message", "A deal is one of: a seed, a KPatience number, a layout's columns and stock, or text.")
