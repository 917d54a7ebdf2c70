"""The score between two players."""

import random

from spider_race.features.rivals.rules import Meeting, Score, recounted
from tests.events import support as events
from tests.match.support import beat, nothing_due, recorded, started_now
from tests.rivals.support import block, call, raced, rivals, scores
from tests.support.console import sign_in
from tests.support.layouts import EASY_LINE
from tests.support.waiting import until


async def settle_again(server, *codes, kind="settle"):
    store = server.hub.store
    for code in codes:
        await store.transaction(store.keys.shard_of(code)).due(kind, code, 0).run()


def test_a_score_is_the_same_in_whatever_order_races_are_counted_and_voided():
    for seed in range(200):
        chance, score = random.Random(seed), Score()
        outcomes = [chance.choice(["won", "lost", "drawn"]) for _ in range(chance.randint(1, 25))]
        meetings = [Meeting(("a", "b"), f"race {at}", at, outcome) for at, outcome in enumerate(outcomes)]
        for met in chance.sample(meetings, len(meetings)):
            score = recounted(score, met, None)
        assert [each.outcome for each in score.last] == outcomes[::-1][:10]
        void = chance.choice(meetings)
        score = recounted(score, void._replace(outcome=None), outcomes.pop(void.at)).turned()
        assert (score.lost, score.won, score.drawn) == tuple(map(outcomes.count, ("won", "lost", "drawn")))
        assert void.race not in [each.race for each in score.last]


async def test_each_race_of_two_moves_the_score_once_and_only_the_two_see_it(server):
    ada, bo, cy = await events.people(server, "Ada Bo Cy")
    await raced(server, ada, bo, cy)
    assert await scores(server, ada) == []
    codes = [await raced(server, ada, bo), await raced(server, bo, ada), await raced(server, ada, bo)]
    codes += [await raced(server, ada, bo, drawn=True), await raced(server, cy, ada)]
    await settle_again(server, *codes)
    assert await scores(server, ada) == [("Cy", 0, 1, 0), ("Bo", 2, 1, 1)]
    assert await scores(server, bo) == [("Ada", 1, 2, 1)]
    assert (await rivals(server, ada, offset=1))[0]["last"] == ["drawn", "won", "lost", "won"]

    stranger = (await call(server, cy, f"GET me/rivals/{bo.player}")).json()
    assert [stranger[key] for key in ("won", "lost", "last", "online", "invitable")] == [0, 0, [], False, False]
    assert not {"rivals", "online"} & (await server.get(f"/api/players/{bo.player}")).json().keys()
    assert (await server.get("/api/me/rivals")).status_code == 401


async def test_practice_against_a_ghost_makes_no_rivals(server):
    ada, bo = await events.people(server, "Ada Bo")
    code = await raced(server, ada)
    await bo.ask("race_ghost", code=code, player=ada.player)
    await bo.send("ready")
    await bo.expect("room", phase="countdown")
    await server.advance(600)
    await bo.expect("board", player=bo.player, seq=0)
    await bo.play(*EASY_LINE)
    await bo.expect("room", phase="finished")
    assert await scores(server, bo) == []


async def test_live_and_recorded_matches_count_once_until_they_are_voided(server):
    ada, bo = await events.people(server, "Ada Bo")
    live = await beat(server, bo, ada)
    first = await recorded(server, ada, win_after=200)
    assert await scores(server, ada) == [("Bo", 0, 1, 0)]
    second = await started_now(server, bo)
    await bo.send("stop")
    await bo.expect("room", phase="finished")
    await nothing_due(server, "settle")
    await settle_again(server, live, first, second)
    assert await scores(server, ada) == [("Bo", 1, 1, 0)]

    headers = {"cookie": (await sign_in(server)).cookie, "origin": server.url}
    for code, left in ((first, (0, 1, 0)), (second, (0, 1, 0)), (live, (0, 0, 0))):
        assert (await server.request("POST", f"/api/admin/matches/{code}/void", headers=headers)).status_code == 200
        await settle_again(server, live, first, second)
        assert await scores(server, ada) == [("Bo", *left)]
    assert (await rivals(server, bo))[0]["last"] == []


async def test_a_challenge_for_two_ends_when_both_have_played_and_counts(server):
    ada, bo, cy = await events.people(server, "Ada Bo Cy")
    assert (await events.post_event(server, ada, for_two=True, rounds=2)).json()["details"] == {"field": "for_two"}
    event = await events.make(server, ada, for_two=True)
    await event.play(bo, runs=1)
    assert await cy.refused("enter", event=event.code) == "event_full"
    await event.enter(ada)
    for escape in (await event.post("cancel"), await event.post("remove", player=bo.player)):
        assert escape.json()["code"] == "not_allowed"
    await event.play(ada, runs=0)
    await event.over(1)
    await nothing_due(server, "challenge.ended")
    await settle_again(server, f"{event.code}:1", kind="challenge.ended")
    assert await scores(server, bo) == [("Ada", 1, 0, 0)]

    headers = {"cookie": (await sign_in(server)).cookie, "origin": server.url}
    for ruling, won in (("remove", 0), ("restore", 1)):
        path = f"/api/admin/rounds/event:{event.code}:1:1/{bo.player}/{ruling}"
        assert (await server.request("POST", path, headers=headers)).status_code == 200
        assert await scores(server, bo) == [("Ada", won, 0, 0)]

    unanswered = await events.make(server, ada, for_two=True)
    await unanswered.enter(cy)
    await unanswered.play(ada, runs=0)
    await unanswered.do("end")
    await unanswered.over(1)
    assert await scores(server, cy) == []


async def test_a_rival_is_online_while_any_server_has_a_connection_of_theirs(serve):
    one, other = await serve(), await serve()
    ada, bo = await events.people(one, "Ada Bo")
    await raced(one, ada, bo)

    async def becomes(online):
        async def look():
            return (await rivals(one, ada))[0]["online"] == online

        await until(look, within=20)

    await becomes(True)
    await bo.close()
    await becomes(False)
    phone, laptop = [await other.client(token=bo.token) for _ in range(2)]
    await becomes(True)
    await phone.close()
    await other.client("Cy")
    assert (await rivals(one, ada))[0]["online"]
    await laptop.close()
    await becomes(False)


async def test_rename_ban_export_and_deletion_reach_scores_and_blocks(server):
    ada, bo, cy = await events.people(server, "Ada Bo Cy")
    code = await raced(server, ada, bo)
    await raced(server, ada, cy)
    await block(server, ada, bo)
    await block(server, bo, cy)
    await bo.ask("rename", "welcome", name="Bob")
    assert await scores(server, ada) == [("Cy", 1, 0, 0), ("Bob", 1, 0, 0)]
    await server.ban(bo.player)
    assert await scores(server, ada) == [("Cy", 1, 0, 0)]
    await server.ban(bo.player, banned=False)
    export = (await call(server, bo, "GET me/export")).json()
    assert ([(each["name"], each["lost"]) for each in export["rivals"]], export["blocked"]) == (
        [("Ada", 1)],
        [cy.player],
    )

    assert (await call(server, bo, "DELETE me")).status_code == 200
    await settle_again(server, code)
    assert await scores(server, ada) == [("Cy", 1, 0, 0)]
    keys = (await server.contents()).split("(b'")
    kept = [key for key in keys if any(word in key[:90] for word in (":score:", ":rivals", ":block"))]
    assert kept and not [key for key in kept if bo.player in key]
