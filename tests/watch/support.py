"""What the tests of watching share."""

from tests.support.peer import lobby

DEAL, UNDO = {"type": "deal"}, {"type": "undo"}


def heard(peer, kind):
    return [message for message in peer.heard if message["type"] == kind]


def sight(peer):
    return heard(peer, "watching")[-1]["sight"]


async def spectator(server, code, codec="json", token=None, **fields):
    """One who has read all that they get on arriving."""
    peer = await server.client("Viewer", codec=codec, token=token)
    await peer.ask("watch", code=code, **fields)
    await peer.sync()
    return peer


async def hosted(host, *racers, **settings):
    """The code and the caster key of a lobby whose host takes no seat."""
    code = await lobby(host, *racers, seats=len(racers), seated=False, **settings)
    await host.sync()
    return code, heard(host, "caster")[-1]["key"]


async def start(host, *racers):
    for racer in racers:
        await racer.ask("ready")
    await host.send("start")
    for racer in racers:
        await racer.expect("board", player=racer.player, seq=0)


async def finish(*racers):
    for racer in racers:
        await racer.send("stop")
    for racer in racers:
        await racer.expect("room", phase="finished")
