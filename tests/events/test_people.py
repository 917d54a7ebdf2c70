"""A rename, a ban, an export and a deletion reach events, their hosts too."""

from tests.events.support import bearer, make, people, table
from tests.ops.support import SECRET, signed
from tests.support.waiting import until


async def league(server):
    """Its host Ada has come last in the first round, and first in the second, which is open."""
    ada, bo = await people(server, "Ada Bo")
    event = await make(server, ada, rounds=3, public=True)
    code = await event.play(ada, 0)
    await event.play(bo, 1)
    await server.advance(86_400)
    await event.over(1)
    await event.when(lambda found: found["open"] == 2)
    await event.play(ada, 1)
    await event.play(bo, 0)
    await event.table_becomes((1, "Ada", 3), (1, "Bo", 3))
    return event, ada, code


async def name_in_replay(server, code):
    return (await server.get(f"/api/rooms/{code}/replay")).json()["players"][0]["name"]


async def test_a_rename_and_a_ban_show_everywhere_and_an_unban_restores(server):
    event, ada, code = await league(server)
    await server.rename(ada.player, "Ann")
    seen = await event.get()
    assert (seen["host_name"], seen["table"][0]["name"], await name_in_replay(server, code)) == ("Ann",) * 3

    await server.ban(ada.player)
    assert table(await event.get()) == [(1, "Bo", 3)]
    for path in ("", "/history", "/table.csv", "/rounds/1", "/rounds/2", "/rounds/2/rivals"):
        assert "Ann" not in (await server.get(f"/api/events/{event.code}{path}")).text
    assert await name_in_replay(server, code) == "Banned player"
    assert (await server.get("/api/events")).json() == {"events": []}

    await server.ban(ada.player, False)
    await event.table_becomes((1, "Ann", 3), (1, "Bo", 3))
    await server.advance(2)
    assert [each["code"] for each in (await server.get("/api/events")).json()["events"]] == [event.code]


async def test_an_export_has_the_entries_and_a_deletion_leaves_no_id_in_the_event(server):
    event, ada, code = await league(server)
    (exported,) = (await server.get("/api/me/export", headers=bearer(ada))).json()["events"]
    assert (exported["title"], exported["host"], exported["points"]) == ("Friday", True, 3)
    assert [(each["round"], each["runs"]) for each in exported["entries"]] == [(1, 0), (2, 1)]

    await server.request("DELETE", "/api/me", headers=bearer(ada))
    seen = await event.get()
    assert (seen["host"], seen["host_name"], table(seen)) == (None, None, [(1, "Bo", 3)])
    assert await server.keys(f"*:player:{ada.player}:event*") == []
    assert ada.player not in await server.contents(f"*:event:{event.code}*")

    async def is_unnamed():
        return await name_in_replay(server, code) == "Deleted player"

    await until(is_unnamed)
    await server.advance(86_400)
    await event.when(lambda found: found["open"] == 3)  # it runs on without its host


async def test_deleting_ones_data_and_signing_in_days_later_gives_no_second_attempt_and_undoes_no_removal(serve):
    server = await serve(jwt_key=SECRET)
    host, member = await server.client("Host"), await server.client(jwt=signed())
    weekly, strict = [await make(server, host, period=7 * 86_400) for _ in range(2)]
    code = await weekly.play(member, 0)
    await weekly.when(lambda page: page["total"] == 1, "/rounds/1")
    await strict.enter(member)
    await strict.do("remove", player=member.player)
    await server.request("DELETE", "/api/me", headers=bearer(member))
    (left,) = await server.lifetimes(f"*:player:{member.player}:event:{weekly.code}")
    assert left > 7 * 86_400

    await server.advance(3 * 86_400)
    again = await server.client(jwt=signed(exp=server.now() // 1000 + 60))
    assert (again.player, (await again.ask("attempt", event=weekly.code))["code"]) == (member.player, code)
    assert await again.refused("enter", event=strict.code) == "removed"
