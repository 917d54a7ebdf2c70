"""A player's rivals, blocks and invitations. Each route answers only about the one who asks."""

from msgspec import Struct

from ...game.refusal import Refusal
from ...net.call import Call, Limit, Offset
from ...net.endpoint import Bearer, Created
from ...net.messages import Text
from ...net.operators import Nothing
from ...race.names import clean_code
from ...store import names, players
from .invitations import Invitations, Place
from .service import PAGE, Rivals, RivalView
from .store import blocks

_BLOCK_KB = 0.2


class _Page(Struct):
    offset: Offset = 0
    limit: Limit = PAGE


class RivalList(Struct):
    total: int
    rivals: list[RivalView]


class BlockedPlayer(Struct):
    player: str
    name: str


class BlockList(Struct):
    blocked: list[BlockedPlayer]


class _Invitation(Struct, forbid_unknown_fields=True):
    player: Text
    room: Text | None = None
    event: Text | None = None

    def parts(self) -> tuple[str, Place, str]:
        if (self.room is None) == (self.event is None):
            raise Refusal("bad_message", "Give either `room` or `event`.")
        place: Place = "event" if self.room is None else "room"
        try:
            code = clean_code(self.room or self.event or "")
        except Refusal:
            raise Refusal(f"no_such_{place}", f"`{place}` is no code that this site gives out.") from None
        return _id(self.player), place, code


class SentInvitation(Struct):
    until: int


def _id(text: str) -> str:
    if not players.ID.fullmatch(player := text.strip().lower()):
        raise Refusal("no_such_player", "A player's id is 16 hex digits.")
    return player


async def _named(call: Call) -> tuple[str, str]:
    """The id and the name of the player in the path."""
    player = _id(call.path["player"])
    if (found := await players.named(call.hub.store, player)) is None or found.banned:
        raise Refusal("no_such_player", "There is no such player.")
    return player, found.name


class RivalsApi:
    def __init__(self, rivals: Rivals, invitations: Invitations) -> None:
        self._rivals, self._invitations = rivals, invitations

    async def get_rivals(self, player: Bearer, query: _Page) -> RivalList:
        """The player's rivals and the score against each, the last met first."""
        return RivalList(*await self._rivals.page(player.id, query.offset, query.limit))

    async def get_rival(self, call: Call, player: Bearer) -> RivalView:
        """The sender's score against any one player, and whether that player may be invited."""
        return await self._rivals.one(player.id, *await _named(call))

    async def get_blocked(self, call: Call, player: Bearer) -> BlockList:
        """Those whom the player has blocked."""
        shown = await names.shown(call.hub.store, sorted(await blocks.blocked_by(call.hub.store, player.id)))
        return BlockList([BlockedPlayer(*each) for each in shown.items()])

    async def block(self, call: Call, player: Bearer) -> BlockList:
        """Blocks a player, who is not told. No invitation or reaction gets through, and the two are not matched."""
        if (other := (await _named(call))[0]) == player.id:
            raise Refusal("not_allowed", "You cannot block yourself.")
        call.limits.stored.spend(call.address, _BLOCK_KB)
        await blocks.block(call.hub.store, player.id, other)
        await self._invitations.withdraw_all(player.id, other)
        return await self.get_blocked(call, player)

    async def unblock(self, call: Call, player: Bearer) -> BlockList:
        """Lets a player through again."""
        await blocks.unblock(call.hub.store, player.id, _id(call.path["player"]))
        return await self.get_blocked(call, player)

    async def invite(self, call: Call, player: Bearer, body: _Invitation) -> Created[SentInvitation]:
        """Invites a rival or a fellow club member to the sender's lobby or event. They get a notice."""
        return SentInvitation(await self._invitations.send(call, player.id, *body.parts()))

    async def decline(self, player: Bearer, body: _Invitation) -> Nothing:
        """Declines the invitation from that player, who gets a notice of it. One that has gone is passed over."""
        await self._invitations.decline(player.id, *body.parts())
        return Nothing()
