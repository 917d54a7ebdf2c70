"""Tells a club's members of its new event."""

from ...race.notice import Facts, Notice
from ..notices import Notices
from .service import Clubs


async def tell_of_event(clubs: Clubs, name: str) -> None:
    """Due work for CLUB:EVENT:INSTANT."""
    code, event, at = name.split(":")
    await clubs.events.follow(code)  # its host may have left, or the club have gone, while it was being made
    club = await clubs.find(code)
    if club and (found := await clubs.events.one(event, club.members[0])):
        notice = Notice("round", f"club:{code}:{event}", f"e/{event}", "clubs.newEvent", int(at), found.ends_at)
        await Notices(clubs.hub).tell([player for player in club.members if player != found.host], notice)


async def look_up_event(clubs: Clubs, player: str, notice: Notice) -> Facts | None:
    """It holds until they have entered, and then the event tells them of its rounds."""
    _, code, event = notice.topic.split(":")
    club, found = await clubs.find(code), await clubs.events.one(event, player)
    if club is None or found is None or found.phase == "finished" or (found.me and found.me.entered):
        return None
    return {"club": club.name, "title": found.title}
