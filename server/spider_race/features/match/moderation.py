"""The operator voids a rated match."""

from typing import Annotated

import typer

from ...admin_arguments import Reason
from ...game.refusal import Refusal
from ...live.operator import Operator
from ...net.call import Call
from ...net.operators import AtConsole, Nothing, Reasoned
from ...race.links import code_in
from ...store import players
from ..players import void_race
from ..rivals import Rivals
from .recording_list import tell_of_void
from .rules import matching
from .rules.rating import Change
from .store.ratings import Ratings


async def void_match(operator: Operator, text: str, reason: str) -> tuple[Change, ...]:
    """What the match had moved. A second time it gives back nothing, but finishes what a failure left undone."""
    hub = operator.hub
    room, logs = await hub.rooms.read(code_in(text))
    if not room.policy.rated:
        raise Refusal("not_allowed", f"{room.code} is not a quick match, so it moved no rating.")
    ratings = Ratings(hub.store, room.rules.suits)
    if (settlement := await ratings.settlement(room.code)) is None:
        raise Refusal("not_allowed", f"{room.code} is not settled yet. Void it when both games have ended.")
    if settlement.void not in (None, "operator"):
        raise Refusal("not_allowed", f"{room.code} moved no rating: it is void already ({settlement.void}).")
    codes = [room.code, *(seat.source.code for seat in room.players if seat.source)]
    for change in settlement.changes:
        moved = f"{room.code}, {change.before - change.after:+}"
        await operator.record("void", change.player, moved, reason, once=f"void:{min(codes)}:{change.player}")
    given_back = await ratings.void(codes, matching.contenders(room, logs, banned=()))
    for player in filter(None, (seat.person for seat in room.players)):
        for code in codes:
            await void_race(hub.store, player, code, "operator")
            await tell_of_void(hub, player, code, room.rules.suits)
    await Rivals(hub).void_race(room)
    return given_back


async def post_void(call: Call, operator: AtConsole, body: Reasoned) -> Nothing:
    """Voids a rated match, and gives back what it moved."""
    await void_match(operator, call.path["code"], body.reason)
    return Nothing()


async def void(
    operator: Operator,
    match: Annotated[str, typer.Argument(help="The code of its room, or a link to it.")],
    reason: Reason = "",
) -> None:
    """Void a rated match, and give back the rating points that it moved."""
    changes = await void_match(operator, match, reason)
    named = await players.names(operator.hub.store, (change.player for change in changes))
    print("The match is void." if changes else "The match was void already.")
    for change in (change for change in changes if change.player in named):
        print(f"{change.before - change.after:+4}  {change.player}  {named[change.player].name}")


COMMANDS = (void,)
