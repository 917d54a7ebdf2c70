"""The route by which a player reports a name or a result."""

import zlib
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from ...game.refusal import Refusal
from ...net.call import Call
from ...net.endpoint import Bearer
from ...net.limits import hourly
from ...net.messages import Text
from ...race.names import clean_code, clean_line
from ...store import players
from ..clubs import reported_club
from ..events import Seasons, hosts_words, may_see
from ..rounds import Leaderboard, RoundName, round_of
from .queue import words_digest
from .rules.cases import LONGEST_NOTE, Case, Report, is_past_share, name_digest
from .service import Moderation

PER_PLAYER, PER_ADDRESS = 10, 60  # an hour


class Complaint(Struct, forbid_unknown_fields=True):
    """About the player's name, or with `round` or `room` about their result there. Or about an `event` or a `club`."""

    player: Text = ""
    event: Text | None = None
    club: Text | None = None  # its code, or for an outsider its invite
    round: RoundName | None = None
    room: Text | None = None
    note: Annotated[str, Meta(max_length=2000)] = ""


class Reported(Struct):
    reported: str


class Reports:
    def __init__(self, moderation: Moderation) -> None:
        self._moderation, self._limited = moderation, moderation.hub.settings.rate_limits == "on"
        self._of_player, self._of_address = (
            hourly(moderation.hub.settings, most, f"{who} may send {most} reports an hour. Wait a little.")
            for who, most in (("A player", PER_PLAYER), ("An address", PER_ADDRESS))
        )

    async def post(self, call: Call, reporter: Bearer, body: Complaint) -> Reported:
        """Reports a player's name, or a result of theirs, or an event's or a club's words, to the operator."""
        by, complaint, now = reporter.id, body, call.hub.clock.now()
        player, note = complaint.player.strip().lower(), " ".join(complaint.note.split())
        if player == by:
            raise Refusal("not_allowed", "You cannot report yourself.")
        if complaint.round and complaint.room:
            raise Refusal("bad_message", "Give `round` or `room`, not both.")
        if sum(map(bool, (player, complaint.event, complaint.club))) != 1:
            raise Refusal("bad_message", "Give one of `player`, `event` and `club`.")
        network = zlib.crc32(call.address.encode()) >> 16
        reports = (Report(by, now, note and clean_line(note, "note", LONGEST_NOTE), network),)
        self._of_player.check(by)
        self._of_address.spend(call.address)
        self._of_player.spend(by)
        about = _about(call, player, complaint, now) if player else _about_words(call, by, complaint, now)
        case = replace(await about, reports=reports)
        if self._limited and is_past_share(case, await self._moderation.waiting()):
            raise Refusal("queue_full", "The operator has yet to see your earlier reports. Try again another day.")
        if not await self._moderation.open(case):
            raise Refusal("queue_full", "The operator has too many reports waiting. Try again another day.")
        return Reported(case.event or case.club or player)


async def _about(call: Call, player: str, complaint: Complaint, now: int) -> Case:
    if not (players.ID.fullmatch(player) and (named := await players.named(call.hub.store, player))):
        raise Refusal("no_such_player", "No player has that id.")
    round_name, room = await _result(call, player, complaint)
    return Case(player, now, None if round_name or room else name_digest(player, named.name), round_name, room)


async def _about_words(call: Call, by: str, complaint: Complaint, now: int) -> Case:
    if complaint.club:
        club = await reported_club(call.hub, complaint.club, by)
        return Case("", now, words_digest(club), club=club.code)
    code = clean_code(complaint.event or "")
    season, event = await Seasons(call.hub.store).find(code), await hosts_words(call.hub.store, code)
    if not (season and event and await may_see(call.hub, season.event, by)):
        raise Refusal("no_such_event", "There is no such event.")
    return Case("", now, words_digest(event), event=event.code)


async def _result(call: Call, player: str, complaint: Complaint) -> tuple[str | None, str | None]:
    """The round, or else the room, in which the player has a result. An attempt's room stands for its round."""
    if complaint.room:
        room = (await call.read_room(complaint.room)).room
        if room.phase != "finished" or not room.seat(player):
            raise Refusal("not_found", "That player has no result in that room.")
        return (name, None) if (name := round_of(room)) else (None, room.code)
    if complaint.round:
        entry = await Leaderboard(call.hub.store, complaint.round).entry(player)
        # One that is kept off the leaderboard is known only to its player.
        if entry is None or entry.standing not in ("ranked", "bot"):
            raise Refusal("not_found", "That player has no result in that round.")
    return complaint.round, None
