"""The review of a game whose deal is public."""

import contextlib
from typing import Annotated

import msgspec
from msgspec import Struct

from ...game.refusal import Refusal
from ...net.call import Call
from ...net.endpoint import Accepted, Answer
from ...race.replay import public_seat
from .rules.review import Review
from .store import Slot


class Working(Struct):
    player: str
    progress: float = 0  # from 0 to 1
    so_far: Review | None = None  # It has all the misses, but a later win may still be found.


async def get_review(call: Call) -> Annotated[msgspec.Raw, Answer(shape=Review)] | Accepted[Working]:
    """The review of a game whose deal is public. While it is worked out the answer is 202: ask again."""
    hub, player = call.hub, call.path["player"]
    room, _ = await call.read_room(call.path["code"])
    public_seat(room, player, hub.clock.now())
    slot = Slot(hub.store, room.code, player)
    request = await slot.request(renew=True)
    if review := await slot.review():
        return review
    if not request:
        call.limits.reviews.check(call.address)
        if await slot.ask(call.as_asker(await _asking_player(call)), hub.clock.now()):
            call.limits.reviews.owe(call.address, 1)
    call.reply.headers["retry-after"] = "1"
    return Working(player, request.progress, request.so_far) if request else Working(player)


async def _asking_player(call: Call) -> str | None:
    """A token only gives a share of one's own in the line, so a bad one is taken as none."""
    with contextlib.suppress(Refusal):
        return await call.asker()
    return None
