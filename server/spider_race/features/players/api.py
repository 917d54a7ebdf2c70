"""Profiles, and a player's say over their own data. Secrets travel in the Authorization header, and in no URL."""

from typing import Annotated, Any

from msgspec import Meta, Struct

from ...net import qr
from ...net.call import Call
from ...net.endpoint import Answer, Asker, Bearer, Credential
from ...net.limits import QR_WORK
from ...net.messages import NewToken
from ...store import devices, tokens
from . import profile, service
from . import store as history
from .export import export
from .views import Export, OwnProfile, Profile, RacePage


class _RacesQuery(Struct):
    offset: Annotated[int, Meta(ge=0, le=history.MOST_RACES)] = 0
    limit: Annotated[int, Meta(ge=1, le=50)] = 20


class Deleted(Struct):
    deleted: str


class Devices(Struct):
    devices: int


class DeviceLink(Struct):
    secret: str
    url: str
    qr: str
    expires_at: int


async def _secret(call: Call) -> str:
    return call.bearer or ""


_LINK = {"type": "http", "scheme": "bearer", "description": "The `secret` of a link to another device."}
_LinkSecret = Annotated[str, Credential(_secret, "link", _LINK)]


async def get_profile(call: Call) -> Profile:
    """What anyone may know of a player."""
    player = call.path["player"].lower()
    return await profile.profile(call.hub, player, await profile.fields_of(call.hub, player))


async def get_races(call: Call, query: _RacesQuery, asker: Asker) -> RacePage:
    """A page of a player's races, newest first. Their own token shows the private ones in full."""
    player = call.path["player"].lower()
    await profile.fields_of(call.hub, player)
    return await profile.races(call.hub, player, query.offset, query.limit, own=asker == player)


async def get_me(call: Call, player: Bearer) -> OwnProfile:
    """The player's own profile, and how many devices are signed in."""
    fields = await profile.fields_of(call.hub, player.id)
    return {**await profile.profile(call.hub, player.id, fields), "devices": len(tokens.among(fields))}


async def delete_me(call: Call, player: Bearer) -> Deleted:
    """Deletes the player for good."""
    await service.delete(call.hub, player.id)
    return Deleted(player.id)


async def delete_other_devices(call: Call, player: Bearer) -> Devices:
    """Ends every token of the player's but this one."""
    await devices.keep_only(call.hub.store, player.id, call.bearer or "")
    return Devices(1)


async def post_link(call: Call, player: Bearer) -> DeviceLink:
    """Makes a link that signs one more device in as this player."""
    hub = call.hub
    call.limits.work.spend(call.address, QR_WORK)
    secret, expires_at = await devices.new_link(hub.store, player.id, call.bearer or "", hub.clock.now())
    url = f"{call.link_base}link#{secret}"  # a browser sends no fragment to any server
    return DeviceLink(secret, url, await hub.compute.quick.run(qr.data_uri, url), expires_at)


async def use_link(call: Call, secret: _LinkSecret) -> NewToken:
    """Gives a token for a link's secret, once."""
    with call.guessing():
        player, token = await devices.use_link(call.hub.store, secret, call.hub.clock.now())
    return NewToken(player.id, player.name, token)


async def get_export(call: Call, player: Bearer) -> Annotated[dict[str, Any], Answer(shape=Export)]:
    """All that the site keeps of the player. Each feature adds keys of its own to those described here."""
    hub = call.hub
    call.limits.work.check(call.address)
    call.limits.rooms.spend(call.address)  # it reads up to 200 rooms
    data, actions = await export(hub, player.id, await profile.fields_of(hub, player.id))
    call.limits.work.owe(call.address, actions)
    call.name_file("spider-race.json")
    return data
