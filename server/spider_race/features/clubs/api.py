"""The routes of clubs."""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from ...game.refusal import Refusal
from ...live.wording import clean_note, clean_words
from ...net.call import Call
from ...net.endpoint import Asker, Bearer, Created, Svg
from ...net.messages import Text
from ...net.operators import Nothing
from ...race.room import Player
from .messages import ClubView, Invitation
from .rules.club import LONGEST_NAME, LONGEST_NOTE, Club
from .service import Clubs, Edit, new_secret, require_member
from .views import Views

# About what each stores for good in its first year. A new club also counts as a new room.
_CLUB_KB, _MEMBER_KB = 10, 2


class ClubWords(Struct, forbid_unknown_fields=True):
    name: str
    note: str = ""


class _Invite(Struct, forbid_unknown_fields=True):
    invite: Annotated[str, Meta(max_length=500)]


class _Member(Struct, forbid_unknown_fields=True):
    player: Text


class _Role(_Member, forbid_unknown_fields=True):
    host: bool = True


class _Lobby(Struct, forbid_unknown_fields=True):
    room: Text


async def clean(call: Call, name: str, note: str) -> tuple[str, str]:
    return await clean_words(call.hub, name, "name", LONGEST_NAME), await clean_note(call.hub, note, LONGEST_NOTE)


class ClubApi:
    def __init__(self, clubs: Clubs, views: Views) -> None:
        self._clubs, self._views = clubs, views

    async def create(self, call: Call, host: Bearer, body: ClubWords) -> Created[ClubView]:
        """Starts a club. The sender is its host."""
        name, note = await clean(call, body.name, body.note)
        call.allow_room()
        call.limits.stored.owe(call.address, _CLUB_KB)
        return await self._views.club(await self._clubs.found(host.id, name, note), host.id)

    async def look(self, call: Call, asker: Asker, body: _Invite) -> Invitation:
        """The club that an invite, or a link with one, leads to."""
        with call.guessing():
            club = await self._clubs.invited_to(body.invite, asker)
        return Invitation(club.code, club.name, len(club.members), asker in club.members)

    async def title(self, call: Call, path: str) -> str | None:
        """For the link preview of an invite."""
        try:
            with call.guessing():
                return (await self._clubs.invited_to(path)).name
        except Refusal:
            return None

    async def join(self, call: Call, player: Bearer, body: _Invite) -> ClubView:
        """Joins a club by its invite, or a link with one."""
        with call.guessing():
            club = await self._clubs.join(
                body.invite, player.id, lambda: call.limits.stored.spend(call.address, _MEMBER_KB)
            )
        call.limits.work.owe(call.address, len(club.members))
        return await self._views.club(club, player.id)

    async def get(self, call: Call, player: Bearer) -> ClubView:
        """A club, for its members."""
        return await self._views.club(await self._clubs.asked_for(call, player.id), player.id)

    async def get_invite(self, call: Call, player: Bearer) -> Svg:
        """The link with a club's invite, as a QR code."""
        club = await self._clubs.asked_for(call, player.id)
        return await call.qr_code(f"join/{club.invite}")

    async def leave(self, call: Call, player: Bearer) -> Nothing:
        """Leaves a club. With its last member, it is deleted."""
        await self._clubs.leave((await self._clubs.asked_for(call, player.id)).code, player.id)
        return Nothing()

    async def open_lobby(self, call: Call, player: Bearer, body: _Lobby) -> Nothing:
        """Opens the sender's lobby to a club, and tells the members who are online."""
        club = await self._clubs.asked_for(call, player.id)
        await self._views.lobbies.open(club, player.id, (await call.read_room(body.room)).room)
        return Nothing()

    async def _edit(self, call: Call, host: Player, edit: Edit) -> ClubView:
        club = await self._clubs.asked_for(call, host.id, host=True)
        return await self._views.club(await self._clubs.edit(club.code, edit, host.id), host.id)

    async def reword(self, call: Call, host: Bearer, body: ClubWords) -> ClubView:
        """Replaces a club's name and pinned note. For a host."""
        name, note = await clean(call, body.name, body.note)
        return await self._edit(call, host, lambda club: replace(club, name=name, note=note))

    async def replace_invite(self, call: Call, host: Bearer) -> ClubView:
        """Makes a new invite, and the old one stops working. For a host."""
        return await self._edit(call, host, lambda club: replace(club, secret=new_secret()))

    async def set_host(self, call: Call, host: Bearer, body: _Role) -> ClubView:
        """Makes a member a host, or with `host` false a plain member again. For a host."""
        player = body.player.strip().lower()

        def edit(club: Club) -> Club:
            require_member(club, player)
            if club.hosts == {player} and not body.host:
                raise Refusal("not_allowed", "A club needs a host. Make another member one first.")
            return replace(club, hosts=club.hosts | {player} if body.host else club.hosts - {player})

        return await self._edit(call, host, edit)

    async def remove(self, call: Call, host: Bearer, body: _Member) -> ClubView:
        """Removes a member for good, also one who has left. For a host."""
        club, player = await self._clubs.asked_for(call, host.id, host=True), body.player.strip().lower()
        if player == host.id:
            raise Refusal("not_allowed", "You cannot remove yourself. Leave the club instead.", field="player")
        await self._clubs.leave(club.code, player, removed_by=host.id)
        return await self._views.club(await self._clubs.read(club.code), host.id)
