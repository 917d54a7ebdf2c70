"""An archived race reads as it did in Redis, and changes and expires as it would have there."""

from spider_race.race import replay
from spider_race.store.store import DAY_MS
from tests.archive.support import DAY, HOUR, archived, finished, gone, got, in_redis, names
from tests.daily import support as daily
from tests.daily.test_admin import spider_race_admin
from tests.events import support as events
from tests.match.support import nothing_due, recorded, signed, started_now, verdict
from tests.review.test_route import ready
from tests.support.layouts import EASY_LINE
from tests.support.peer import rematch
from tests.support.waiting import until

TIMES = ("now", "exported_at")


async def test_every_reader_gives_what_it_gave_before_also_on_a_server_without_the_flag(serve, archive):
    server, plain = await serve(archive=archive.url), await serve()
    ada, bo = await plain.client("Ada"), await plain.client("Bo")
    first = await finished(ada, bo)
    await plain.stock("second")
    second = await rematch(ada, bo)
    for message, answer in (("ready", "board"), ("stop", "room")):
        for peer in (ada, bo):
            await peer.send(message)
        await ada.expect(answer, **({"phase": "finished"} if message == "stop" else {}))
    await gone(plain, ada, bo)
    await nothing_due(server, "settle")
    routes = ("", "/replay", "/series.csv", "/rounds")
    paths = [f"/api/rooms/{code}{route}" for code in (first, second) for route in routes]
    paths += [
        f"/api/rooms/{first}/ghosts/{ada.player}",
        "/api/me/export",
        f"/api/players/{ada.player}/races",
    ]

    async def seen(through):
        answers = [await got(through, path, **signed(ada.token)) for path in paths]
        return [
            each.text if "csv" in path else {name: it for name, it in each.json().items() if name not in TIMES}
            for path, each in zip(paths, answers, strict=True)
        ]

    redis, key = server.hub.store.redis, server.hub.store.keys.room(first)
    before, life = await seen(server), await redis.call("PEXPIRETIME", key)
    await server.advance(HOUR - 600)
    assert await in_redis(server, first) and archive.codes() == []
    await archived(server, first, second, after=601)
    assert archive.codes() == sorted([first, second])
    assert await seen(server) == before and await seen(plain) == before

    cy = await plain.client("Cy")
    assert (await cy.ask("watch", code=first, newest=True))["code"] == second
    assert [seat["seq"] for seat in (await cy.ask("watch", code=first))["players"]] == [len(EASY_LINE), 5]
    assert not await in_redis(server, first), "reading brings nothing back"

    ada = await server.client(token=ada.token)
    assert (await ada.ask("join", "board", code=first))["seq"] == len(EASY_LINE)
    await cy.expect("room", lambda room: room["players"][0]["online"])
    assert (await ada.ask("play_on", code=first, seq=3))["kind"] == "practice"
    await cy.expect("room", lambda room: not room["players"][0]["online"])
    await archived(server, first, after=61)
    assert archive.codes() == sorted([first, second])
    assert await redis.call("PEXPIRETIME", key) == life
    assert (await seen(server))[1:9] == before[1:9]


async def test_a_rematch_follows_a_race_that_was_archived_under_its_racers(serve, folder):
    one, two = await serve(archive=folder.url), await serve(archive=folder.url)
    ada, bo = await one.client("Ada"), await two.client("Bo")
    code = await finished(ada, bo)
    await archived(one, code)
    await one.stock("next")
    following = await rematch(ada)
    await bo.expect("room", code=code, next=following)
    assert [(line["name"], line["points"]) for line in ada.room["tally"]] == [("Ada", 1), ("Bo", 0)]


async def test_renames_bans_and_deletions_show_and_no_file_holds_a_name(serve, archive, redis_url, key_prefix):
    server = await serve(archive=archive.url)
    peers = ada, bo, cy = [await server.client(name) for name in ("Adalbert", "Boadicea", "Cyprian")]
    code = await finished(*peers)
    await gone(server, *peers)
    await archived(server, code)

    store = ("--redis-url", redis_url, "--key-prefix", key_prefix)
    status, said = await spider_race_admin("rename", ada.player, "Augusta", *store)
    assert (status, said) == (0, "Adalbert is now called Augusta.\n")
    await server.ban(bo.player)
    assert (await server.request("DELETE", "/api/me", **signed(cy.token))).status_code == 200
    assert await names(server, code) == ["Augusta", "Banned player", "Deleted player"]
    assert archive.codes() == [code] and not any(map(archive.holds, ("Adalbert", "Boadicea", "Cyprian")))
    replay.check(replay.read((await got(server, f"/api/rooms/{code}/replay")).text))


async def test_a_file_goes_after_its_last_day_and_a_ghost_outlasts_its_source(serve, archive):
    server = await serve(archive=archive.url, replay_days=3)
    ada, bo = await server.client("Ada"), await server.client("Bo")
    source = await finished(ada)
    await archived(server, source)
    await server.age(2 * DAY_MS)
    await server.catch_up()
    ghost = (await bo.ask("race_ghost", code=source, player=ada.player))["code"]
    await bo.ask("ready")
    await server.advance(60)
    await bo.expect("board", player=bo.player)
    await bo.send("stop")
    await bo.expect("room", phase="finished")
    await gone(server, ada, bo)
    before = (await got(server, f"/api/rooms/{ghost}/replay")).json()
    assert len(before["players"][1]["actions"]) == len(EASY_LINE)
    await archived(server, ghost)
    assert archive.codes() == sorted([source, ghost])
    await server.age(5 * DAY_MS // 2)
    await until(lambda: archive.codes() == [ghost])
    assert (await server.get(f"/api/rooms/{source}/replay")).json()["code"] == "no_such_room"
    assert (await got(server, f"/api/rooms/{ghost}/replay")).json() == before
    await server.age(2 * DAY_MS)
    await until(lambda: archive.codes() == [])


async def test_a_secret_deal_stays_in_redis_until_it_is_public(serve, folder):
    server = await serve(archive=folder.url)
    await daily.at(server, 6)
    await server.stock(*daily.SEEDS)
    ada, bo = await server.client("Ada"), await server.client("Bo")
    attempt = (await daily.begin(server, ada))["code"]
    await daily.finish(server, ada, [])
    first, public = await recorded(server, ada, win_after=300), await finished(bo)
    await archived(server, public, after=2 * HOUR)
    assert folder.codes() == [public]

    second = await started_now(server, bo)
    await bo.send("stop")
    await bo.expect("room", phase="finished")
    ratings = await verdict(server, second)
    await archived(server, first, second, after=2 * HOUR)
    assert await in_redis(server, attempt) and await verdict(server, first) == ratings
    await archived(server, attempt, after=DAY)
    for code, seats in ((attempt, 1), (first, 2), (second, 2)):
        document = replay.read((await got(server, f"/api/rooms/{code}/replay")).text)
        replay.check(document)
        assert len(document.players) == seats


async def test_an_event_keeps_its_replays_to_its_end_and_no_longer_if_that_comes_early(serve, folder):
    server = await serve(archive=folder.url)
    host, ada = await events.people(server, "Host Ada")
    event = await events.make(server, host, rounds=100)
    code = await event.play(ada, 1)
    await server.advance(DAY)
    await event.over(1)
    await archived(server, code, after=3 * HOUR)
    day = (await server.hub.rooms.records.stubs.filed(code)).day
    assert day >= server.now() // DAY_MS + 125
    assert (await event.get("/rounds/1"))["entries"][0]["code"] == code and await names(server, code) == ["Ada"]

    await event.do("cancel")

    async def shortened():
        return max(await server.lifetimes(f"*:room:{code}")) < 31 * DAY

    await until(shortened)
    assert await names(server, code) == ["Ada"]
    await server.advance(135 * DAY)
    await until(lambda: folder.codes() == [])


async def test_an_archived_race_is_reviewed_and_its_review_is_kept_for_a_day(serve, folder):
    server = await serve(archive=folder.url)
    code = await finished(ada := await server.client())
    await archived(server, code)
    review, keys = await ready(server, f"/api/rooms/{code}/review/{ada.player}"), server.hub.store.keys
    left = await server.hub.store.redis.call("PTTL", keys.key(keys.shard_of(code), "review", code, ada.player))
    assert review["player"] == ada.player and 0 < left <= DAY_MS
