"""Recovery codes, and a player's own view of how they can get back in."""

from typing import Any

from msgspec import Struct

from ...live.hub import Hub
from ...net.call import Call
from ...net.endpoint import Bearer
from ...net.limits import hourly
from ...net.messages import NewToken, Text
from ...store import devices, players
from . import rules, store

WRONG_CODES_PER_HOUR = 30


class RecoveryCode(Struct):
    code: Text


class CodeOwner(Struct):
    player: str
    name: str


class Offer(Struct):
    offer: bool


class WaysIn(Struct):
    account: bool
    recovery_code: bool
    lasts: bool  # False for a guest who has nothing to lose yet.


class SignedOut(Struct):
    signed_out: str


class Recovery:
    def __init__(self, hub: Hub) -> None:
        complaint = f"An address may try {WRONG_CODES_PER_HOUR} wrong recovery codes an hour. Wait a little."
        self._wrong = hourly(hub.settings, WRONG_CODES_PER_HOUR, complaint)

    async def post_code(self, call: Call, player: Bearer) -> RecoveryCode:
        """Makes a recovery code, which replaces any earlier one."""
        hub, code = call.hub, rules.new_code()
        await store.replace_code(hub.store, player.id, call.bearer or "", rules.code_digest(code))
        return RecoveryCode(code)

    async def claim_offer(self, call: Call, player: Bearer) -> Offer:
        """Whether a page should offer a recovery code now. True once, for a player with no code or account."""
        return Offer(await store.claim_offer(call.hub.store, player.id))

    async def look(self, call: Call, body: RecoveryCode) -> CodeOwner:
        """Says whose a recovery code is, and gives no token."""
        with call.guessing():
            # Paid first, so that tries sent all at once cannot pass the limit. A right code gets it back.
            self._wrong.spend(call.address)
            player, _ = await store.owner_of_code(call.hub.store, rules.code_digest(body.code))
        self._wrong.owe(call.address, -1)
        return CodeOwner(player.id, player.name)

    async def recover(self, call: Call, body: RecoveryCode) -> NewToken:
        """Gives a token for a recovery code, in any letter case, with or without its hyphens."""
        owner = await self.look(call, body)
        token = await store.use_code(call.hub.store, rules.code_digest(body.code), call.hub.clock.now())
        return NewToken(owner.player, owner.name, token)


async def get_signin(call: Call, player: Bearer) -> WaysIn:
    """How the player could get back in from another device, and whether they have anything to come back to."""
    return await _ways_in(call.hub, player.id)


async def sign_out(call: Call, player: Bearer) -> SignedOut:
    """Ends this token."""
    await devices.end(call.hub.store, player.id, call.bearer or "")
    return SignedOut(player.id)


async def export(hub: Hub, player: str, data: dict[str, Any]) -> None:
    data["signin"] = await _ways_in(hub, player)


async def _ways_in(hub: Hub, player: str) -> WaysIn:
    fields = await players.read(hub.store, player)
    return WaysIn("account" in fields, "recovery" in fields, "raced" in fields)
