"""An operator acts on a player's request to see or delete their data, by command or in the console."""

from typing import Annotated, Any

from msgspec import json

from ...admin_arguments import Player, Reason
from ...live.operator import Operator, clean_id
from ...net.call import Call
from ...net.endpoint import Answer
from ...net.operators import AtConsole, Nothing, Reasoned
from . import service
from .export import export
from .views import Export


async def _recorded(operator: Operator, deed: str, typed: str, reason: str) -> tuple[str, dict[str, str]]:
    """The player's id and hash. The log gets no name, as it outlives the player."""
    player = clean_id(typed)
    fields = await operator.read(player)
    await operator.record(deed, player, "", reason)
    return player, fields


async def delete(operator: Operator, player: Player, reason: Reason = "") -> None:
    """Delete a player for good, as they could themselves. This also ends a ban."""
    player, fields = await _recorded(operator, "delete", player, reason)
    await service.delete(operator.hub, player)
    print(f"{fields['name']} is deleted.")


async def export_player(operator: Operator, player: Player, reason: Reason = "") -> None:
    """Print all that the site keeps of a player, as the JSON that they could download."""
    data, _ = await export(operator.hub, *await _recorded(operator, "export", player, reason))
    print(json.encode(data).decode())


async def post_delete(call: Call, operator: AtConsole, body: Reasoned) -> Nothing:
    """Deletes a player for good, as they could themselves."""
    player, _ = await _recorded(operator, "delete", call.path["player"], body.reason)
    await service.delete(call.hub, player)
    return Nothing()


async def post_export(
    call: Call, operator: AtConsole, body: Reasoned
) -> Annotated[dict[str, Any], Answer(shape=Export)]:
    """All that the site keeps of a player, as they could download it."""
    data, _ = await export(call.hub, *await _recorded(operator, "export", call.path["player"], body.reason))
    return data


COMMANDS = (delete, export_player)
