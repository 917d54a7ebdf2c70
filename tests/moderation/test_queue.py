"""Reports and flagged wins, and what the operator does with them."""

from spider_race.features.moderation.reports import PER_PLAYER
from spider_race.features.moderation.rules.cases import KEPT_MS, MOST_CASES, NETWORKS_SHARE, PLAYERS_SHARE, Case, Report
from spider_race.features.moderation.store.cases import Cases
from spider_race_client import Client
from tests.daily.support import bearer, begin
from tests.events.support import make, people, table
from tests.match.support import beat
from tests.moderation.support import guest, queued, report, win
from tests.support.layouts import EASY_LINE
from tests.support.peer import race
from tests.support.waiting import until


async def test_a_name_is_reported_dismissed_and_reported_again(server, console):
    rude, ada, bo = await people(server, "Rude Ada Bo")
    await report(server, ada, rude, note=" <b>so</b>\nrude ")
    await report(server, ada, rude, note="again")
    (case,) = (await console.get("queue"))["cases"]
    assert [(each["name"], each["note"]) for each in case["reports"]] == [("Ada", "<b>so</b> rude")]

    await console.post(f"queue/{case['id']}/dismiss", reason="it is a surname")
    await console.post(f"queue/{case['id']}/dismiss", 404, reason="from a second tab")
    await report(server, ada, rude)
    assert await queued(console) == []
    assert (await console.get("log"))["deeds"][0]["reason"] == "it is a surname"
    async with Client(server.url, token=bo.token) as client:
        await client.report(rude.player.upper(), "it is not")
    assert await queued(console) == ["Rude"]

    await rude.ask("rename", "welcome", name="Polite")
    assert await queued(console) == []
    await rude.ask("rename", "welcome", name="Rude")
    assert await queued(console) == ["Rude"]
    await server.ban(rude.player)
    assert await queued(console) == []


async def test_results_are_reported_by_round_or_room_and_bad_reports_are_refused(server, noon, console):
    ada, bo, flash = await people(server, "Ada Bo Flash")
    await begin(server, ada, flash)
    await win(server, flash, noon, 0)
    await win(server, ada, noon, 200)
    daily, attempt = f"daily:{noon}:1", ada.room["code"]
    friendly = await race(ada, bo)
    assert (await report(server, flash, ada, 404, room=friendly))["code"] == "not_found"
    await ada.play(*EASY_LINE)
    await bo.send("stop")
    await bo.expect("room", phase="finished")

    await report(server, bo, ada, round=daily)
    await report(server, flash, ada, room=attempt)
    await report(server, bo, ada, room=friendly.lower())
    cases = (await console.get("queue"))["cases"]
    found = [(case["name"], case["round"] or case["room"], len(case["reports"])) for case in cases]
    assert found == [("Ada", daily, 2), ("Flash", daily, 0), ("Ada", friendly, 1)]
    assert cases[0]["result"]["evidence"]["play"]["pauses"] >= 1

    for about, status, fields in (
        (bo, 403, {}),
        ("0" * 16, 404, {}),
        ("{site}", 404, {}),
        (flash, 404, {"round": daily}),  # that it is flagged is not for others to learn
        (ada, 404, {"round": "event:AAAAAAAA:1:1"}),
        (ada, 400, {"round": "daily:today"}),
        (ada, 400, {"round": daily, "room": friendly}),
        (ada, 400, {"note": "x" * 201}),
    ):
        await report(server, bo, about, status, **fields)
    assert (await server.request("POST", "/api/reports", json={"player": ada.player})).status_code == 401
    await console.get("rounds/daily", 404)
    await console.post(f"rounds/{daily}/{bo.player}/remove", 404)
    await console.post("queue/nothing/dismiss", 404)

    for _ in range(PER_PLAYER):
        await report(server, ada, bo)
    assert "10 reports an hour" in (await report(server, ada, flash, 429))["message"]


async def test_export_deletion_and_expiry_reach_the_queue(server, console):
    rude, ada, bo, cy = await people(server, "Rude Ada Bo Cy")
    for by, about in ((ada, rude), (bo, rude), (ada, bo), (bo, ada), (bo, cy)):
        await report(server, by, about, note=f"from {by.player}")
    own = (await server.get("/api/me/export", headers=bearer(ada))).json()["moderation"]
    assert [(each["name"], each["note"]) for each in own["reports"]] == [
        (name, f"from {ada.player}") for name in ("Rude", "Bo")
    ]
    assert [each["reports"] for each in own["cases"]] == [1] and bo.player not in str(own["cases"])
    for name, closed in ("Adela", True), ("Ada", False):
        await ada.ask("rename", "welcome", name=name)
        (case,) = (await server.get("/api/me/export", headers=bearer(ada))).json()["moderation"]["cases"]
        assert case["closed"] is closed

    await server.request("DELETE", "/api/me", headers=bearer(ada))
    assert sorted(await queued(console)) == ["Cy", "Rude"]
    assert ada.player not in await server.contents("*:moderation:cases")

    async def swept():
        return not await server.keys("*:moderation:cases")

    await server.advance(KEPT_MS / 1000)
    await until(swept)


async def test_a_full_queue_keeps_the_most_urgent(server, noon):
    cases, now = Cases(server.hub.store, server.now), server.now()
    for number in range(MOST_CASES):
        assert await cases.add(Case(f"{number:016}", now, reports=(Report("someone", now, ""),)), cases.all)
    ada, bo = await people(server, "Ada Bo")
    assert not await cases.add(Case(bo.player, now, reports=(Report(ada.player, now, ""),)), cases.all)
    scouted = Case(bo.player, now, round="daily:2030-01-01:1", signs=("network", "quick"))
    assert await cases.add(scouted, cases.all)
    kept = await cases.all()
    assert (len(kept), kept[0]) == (MOST_CASES, scouted)
    await report(server, ada, bo)  # The others are about nobody, and so do not wait.


async def test_one_address_has_a_share_of_the_queue_which_a_ban_frees(server, console):
    crowd = [await server.client(f"Guest {number}") for number in range(6)]
    targets = [await guest(server, f"Target {number}", "192.0.2.1") for number in range(NETWORKS_SHARE + 2)]
    for number in range(NETWORKS_SHARE):
        await report(server, crowd[number // PLAYERS_SHARE], targets[number])
    assert (await report(server, crowd[5], targets[-1], 503))["code"] == "queue_full"
    await report(server, crowd[5], targets[0])
    elsewhere = bearer(targets[0]) | {"x-forwarded-for": "192.0.2.1"}
    assert (
        await server.request("POST", "/api/reports", json={"player": targets[-2].player}, headers=elsewhere)
    ).is_success

    await console.post(f"players/{crowd[1].player}/ban")
    assert (await console.get("queue"))["total"] == NETWORKS_SHARE + 1 - PLAYERS_SHARE
    await report(server, crowd[5], targets[-1])


async def test_a_reported_match_can_be_voided_and_then_leaves_the_queue(server, console):
    ada, bo = await people(server, "Ada Bo")
    code = await beat(server, ada, bo)
    await report(server, bo, ada, room=code)
    assert [case["rated"] for case in (await console.get("queue"))["cases"]] == [True]
    await console.post(f"matches/{code}/void")
    assert await queued(console) == []


async def test_a_flagged_event_win_is_restored_after_its_round_is_over(server, console):
    host, flash, bo = await people(server, "Host Flash Bo")
    event = await make(server, host, rounds=2)
    await event.begin(flash)
    await flash.play(*await server.winning_line(flash.room["code"]))
    await flash.expect("room", phase="finished")
    await event.play(bo, 1)
    await event.do("close", round=1)
    await event.over(1)
    await event.when(lambda found: len(found["rounds"]) == 2)
    before = table(await event.get())
    assert [name for _, name, _ in before] == ["Bo", "Flash"]
    assert await until(lambda: queued(console)) == ["Flash"]

    path = f"rounds/event:{event.code}:1:1/{flash.player}"
    await console.post(f"{path}/restore")
    entries = (await event.get("/rounds/1"))["entries"]
    assert [(each["name"], each["points"]) for each in entries] == [("Flash", 2), ("Bo", 1)]
    assert table(await event.get()) == [(1, "Flash", 2), (2, "Bo", 1)]
    assert await queued(console) == []
    await console.post(f"{path}/remove")
    assert table(await event.get()) == before

    await event.play(bo, 1)
    await event.table_becomes((1, "Bo", 2), (2, "Flash", 0))
    await console.post(f"rounds/event:{event.code}:1:2/{bo.player}/remove")
    assert table(await event.get()) == before
