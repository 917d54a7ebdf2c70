"""An event may belong to a club. For everyone outside that club, it does not exist."""

from ....live.hooks import Membership
from ....live.hub import Hub
from ..rules.event import Event


async def club_of(hub: Hub, code: str) -> Membership | None:
    find = next((feature.club for feature in hub.features if feature.club), None)
    return await find(code) if find else None


async def may_see(hub: Hub, event: Event, player: str | None) -> bool:
    if event.plan.club is None:
        return True
    club = await club_of(hub, event.plan.club)
    return club is not None and player in club.members
