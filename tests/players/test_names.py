"""A name is stored once, so every room shows a rename, a ban or a deletion at once."""

import asyncio

import pytest

from spider_race.race.replay import check, read
from spider_race.store import names, players
from tests.archive.support import finished as won
from tests.daily import support as daily
from tests.match.support import matched, nothing_due, signed
from tests.ops.support import SECRET
from tests.ops.support import signed as jwt
from tests.support.layouts import EASY_LINE
from tests.support.peer import lobby, race, rematch


@pytest.fixture
async def everywhere(server):
    """A player who is in a finished race, its rematch's tally, a stranger's ghost race, a lobby and a running match."""
    rude, bo, cy = [await server.client(name) for name in ("Zebedee", "Bo", "Cy")]
    finished = await race(bo, rude)
    await rude.play(*EASY_LINE)
    await bo.ask("stop")
    await rude.ask("leave", "left")
    codes = [finished, await rematch(bo), (await cy.ask("race_ghost", code=finished, player=rude.player))["code"]]
    codes += [await lobby(cy, rude), await matched(server, rude, bo)]
    await nothing_due(server, "settle")
    return rude, codes


async def names_in(server, codes):
    rooms = [(await server.get(f"/api/rooms/{code}")).json() for code in codes]
    return [{line["name"] for line in room["players"] + room["tally"]} - {"Bo", "Cy"} for room in rooms]


async def test_an_operator_s_rename(server, everywhere):
    rude, codes = everywhere
    reporter = await server.client("Di")
    await server.request("POST", "/api/reports", json={"player": rude.player}, **signed(reporter.token))
    await server.rename(rude.player, "Polite")
    assert await names_in(server, codes) == [{"Polite"}] * 5
    assert "moderation:cases" in await server.contents()
    assert "Zebedee" not in await server.contents()


async def test_a_ban_hides_the_name_until_it_is_lifted(server, everywhere):
    rude, codes = everywhere
    await server.ban(rude.player)
    assert await names_in(server, codes) == [{"Banned player"}] * 5
    replay = (await server.get(f"/api/rooms/{codes[0]}/replay")).text
    check(read(replay))
    assert "Zebedee" not in replay
    await server.ban(rude.player, False)
    assert await names_in(server, codes) == [{"Zebedee"}] * 5


async def test_a_deletion(server, everywhere):
    rude, codes = everywhere
    await server.request("DELETE", "/api/me", **signed(rude.token))
    assert await names_in(server, codes) == [{"Deleted player"}] * 5
    assert "Zebedee" not in await server.contents()


def shown(room):
    return [seat["name"] for seat in room["players"]]


async def test_a_running_race_on_another_server_hears_of_each_change(serve):
    here, there = await serve(), await serve()
    ada, bo, viewer = await here.client("Ada"), await there.client("Bo"), await there.client("Cy")
    await viewer.ask("watch", code=await race(ada, bo))

    async def all_see(name):
        for peer in (bo, viewer):
            await peer.expect("room", lambda room: shown(room) == [name, "Bo"])

    await ada.send("rename", name="Augusta")
    await all_see("Augusta")
    await players.ban(here.hub.store, ada.player, True)  # as a command that is cut off, which due work finishes
    await all_see("Banned player")
    await here.ban(ada.player, False)
    await all_see("Augusta")
    await here.request("DELETE", "/api/me", **signed(ada.token))
    await all_see("Deleted player")


async def test_a_rename_during_a_look_up_is_not_missed_and_moves_look_up_nothing(server, monkeypatch):
    ada, bo = await server.client("Ada"), await server.client("Bo")
    look_up, asked, go_on = names.shown, asyncio.Queue(), asyncio.Event()

    async def stalled(*arguments):
        found = await look_up(*arguments)
        asked.put_nowait(found)
        await go_on.wait()
        return found

    monkeypatch.setattr(names, "shown", stalled)
    phone = await server.client(token=ada.token)
    racing = asyncio.create_task(race(ada, bo))
    await asked.get()
    await server.rename(ada.player, "Augusta")
    await phone.expect("welcome", name="Augusta")
    go_on.set()
    await racing
    await bo.sync()
    assert shown(bo.room) == ["Augusta", "Bo"]

    look_ups = asked.qsize()
    await ada.play(*EASY_LINE[:10])
    await (await server.client(token=bo.token)).ask("join", code=bo.room["code"])
    assert asked.qsize() == look_ups


async def test_namesakes_keep_their_numbers_through_a_series(server):
    first, second = await server.client("Ada"), await server.client("ada")
    await race(first, second)
    await second.play(*EASY_LINE)
    await first.ask("stop")
    await first.ask("leave", "left")
    await server.stock("next")
    await rematch(second, first)
    assert shown(first.room) == [line["name"] for line in first.room["tally"]] == ["ada (2)", "Ada"]


async def test_a_deleted_member_who_comes_back_stays_deleted_in_what_they_played_before(serve):
    server = await serve(jwt_key=SECRET)
    await daily.at(server, 6)
    await server.stock(*daily.SEEDS)
    member, cy = await server.client(jwt=jwt(name="Zebedee", exp=2**32)), await server.client("Cy")
    codes = [await won(member), (await daily.begin(server, member))["code"]]
    await daily.finish(server, member, [])
    await server.request("DELETE", "/api/me", **signed(member.token))
    await nothing_due(server, "erase")
    await server.advance(60)
    back = await server.client(jwt=jwt(name="Zebedee", exp=2**32))
    ghost = await cy.ask("race_ghost", code=codes[0], player=member.player)
    codes.append(await won(back))
    await server.advance(2 * 86_400)
    assert back.player == member.player and shown(ghost) == ["Cy", "Deleted player"]
    assert await names_in(server, codes) == [{"Deleted player"}, {"Deleted player"}, {"Zebedee"}]
