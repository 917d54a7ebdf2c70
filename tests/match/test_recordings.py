"""A rated match at any hour: who gets which recording, what stays secret, and how it ends."""

import asyncio
import json
import re

import pytest

from bench.crowd import pass_time
from spider_race.features.match.rules.rating import Contender
from spider_race.features.match.store import meetings
from spider_race.features.match.store.ratings import Ratings
from spider_race.live.rooms import Rooms
from spider_race.race import pace, replay
from spider_race.store import restarts
from spider_race.store.redis.client import Unavailable
from spider_race.store.store import Store
from tests.match.support import (
    DEAL,
    asked_now,
    beat,
    board,
    nothing_due,
    races,
    record,
    recorded,
    recordings,
    signed,
    started_now,
    until,
    verdict,
)

DAY = 86400
SEED = "the-secret-seed"


@pytest.fixture
async def two(server):
    return await server.client("Ada"), await server.client("Bo")


def ghost(peer):
    return next((seat for seat in peer.room["players"] if seat["kind"] == "ghost"), None)


async def results(peer):
    async def told():
        return (await recordings(peer))["results"]

    return await until(told)


async def checked_replay(server, code):
    document = replay.read((await server.get(f"/api/rooms/{code}/replay")).text)
    replay.check(document)
    return [(game.name, game.kind, game.status, game.place, game.seq) for game in document.players]


async def test_a_recording_is_raced_and_both_whole_games_are_compared(server, two):
    ada, bo = two
    first = await recorded(server, ada, win_after=300)
    assert (ada.room["ranked"], ada.room["spectate"], ada.room["seed"]) == (True, "blind", None)
    assert [line["code"] for line in (await recordings(ada))["waiting"]] == [first]

    second = await started_now(server, bo)
    assert bo.room["commitment"] == ada.room["commitment"]
    assert {"name": "Ada", "person": ada.player, "rating": 1500, "seq": 0}.items() <= ghost(bo).items()
    for code in (first, second):
        assert not (await server.get(f"/api/rooms/{code}/ratings")).json()["settled"]

    # Bo is ahead when he stops, as Ada has yet to move.
    line = await server.winning_line(second)
    await bo.play(*line[:20])
    await bo.send("stop")
    await bo.expect("room", phase="finished")
    await ada.expect("room", lambda room: room["seed"])
    assert ada.room["public_at"] == bo.room["public_at"]
    moves = [
        {"player": bo.player, "before": 1500, "after": 1421},
        {"player": ada.player, "before": 1500, "after": 1579},
    ]
    assert [(await verdict(server, code))["changes"] for code in (first, second)] == [moves, moves]

    hers, his = ("won", 1, len(line)), ("stopped", 2, 20)
    assert await checked_replay(server, first) == [("Ada", "human", *hers), ("Bo", "ghost", *his)]
    assert await checked_replay(server, second) == [("Bo", "human", *his), ("Ada", "ghost", *hers)]
    for peer, other, after in ((ada, bo, 1579), (bo, ada, 1421)):
        ((race,), now) = await races(server, peer, own=False), server.now()
        assert (race["opponent"]["player"], race["after"], race["replay"]) == (other.player, after, "ready")
        history = (await server.get(f"/api/players/{peer.player}")).json()["rating_history"]
        assert [(step["before"], step["after"], step["at"] <= now) for step in history] == [(1500, after, True)]

    (result,) = await results(ada)
    assert {"code": first, "result": "won", "name": "Bo", "after": 1579, "replay": True}.items() <= result.items()
    assert await recordings(ada, seen=[first]) == {"type": "recordings", "waiting": [], "results": []}
    assert not ghost(await asked_now(server, await server.client("Cy")))


@pytest.mark.parametrize("timed_out", ["first", "second", "both"])
async def test_both_replays_verify_when_a_clock_runs_out(server, two, timed_out):
    codes = []
    for peer, turn, seconds in zip(two, ("first", "second"), (30, 60), strict=True):
        codes.append(await started_now(server, peer))
        await server.advance(seconds)
        await peer.play(*(await server.winning_line(codes[-1]))[:seconds])
        await (server.advance(900) if timed_out in (turn, "both") else peer.send("stop"))
        await peer.expect("room", phase="finished")
    await verdict(server, codes[1])
    places = [{name: (place, seq) for name, _, _, place, seq in await checked_replay(server, code)} for code in codes]
    assert places == [{"Ada": (2, 30), "Bo": (1, 60)}] * 2


async def assert_secret(server, codes, *peers):
    """Tries every way to the deal, as a stranger and as its players."""
    eve, texts = await server.client("Eve"), []
    for code in codes:
        seats = [seat["player"] for seat in (await server.get(f"/api/rooms/{code}")).json()["players"]]
        for path in ("replay", *(f"ghosts/{seat}" for seat in seats)):
            assert (await server.get(f"/api/rooms/{code}/{path}")).json()["code"] == "not_public"
        for seat in seats:
            assert (await server.get(f"/api/rooms/{code}/review/{seat}")).json()["code"] == "not_public"
            assert await eve.refused("play_on", code=code, player=seat, seq=0) == "not_public"
            assert await eve.refused("race_ghost", code=code, player=seat) == "not_public"
        assert await eve.refused("join", code=code) == "room_full"
        assert (await eve.ask("watch", "watching", code=code))["sight"] == "progress"
        texts += [(await server.get(f"/api/rooms/{code}{path}")).text for path in ("", "/ratings", "/series.csv")]
    for peer in peers:
        assert await peer.refused("play_on") in ("not_public", "not_allowed")
        assert await peer.refused("get_hint") in ("not_allowed", "not_racing")
        assert await peer.refused("rematch") == "not_allowed"
        texts += [(await server.get("/api/me/export", **signed(peer.token))).text, json.dumps(peer.heard)]
        assert await races(server, peer, own=False) == []
        assert (await record(server, peer))["races"] == 0
    await eve.sync()
    assert not [message for message in eve.heard if message["type"] in ("board", "outline")]
    assert SEED not in "".join([*texts, json.dumps(eve.heard)])
    listed = (await server.get("/api/races")).json()
    assert listed["running"] == listed["finished"] == []


async def test_the_deal_is_secret_on_every_route_until_the_second_game_ends(server, two):
    ada, bo = two
    first = await recorded(server, ada, seed=SEED)
    await assert_secret(server, [first], ada)
    second = await started_now(server, bo)
    await server.advance(600)
    await assert_secret(server, [first, second], ada, bo)
    assert await ada.refused("join", code=second) == "room_full"
    await bo.send("stop")
    for peer in two:
        await peer.expect("room", seed=SEED)
    assert (await ada.ask("play_on"))["kind"] == "practice"


async def test_nobody_learns_the_rest_of_a_recording_while_it_is_raced(server, two):
    ada, bo = two
    await recorded(server, ada, win_after=300)
    second, eve = await started_now(server, bo), await server.client("Eve")
    await server.advance(200)
    await eve.ask("watch", "watching", code=second)
    await bo.ask("join", code=second)
    rooms = [bo.room, eve.room, (await server.get(f"/api/rooms/{second}")).json()]
    for room in rooms:
        seat = room["players"][1]
        assert (seat["status"], seat["seq"], seat["place"], seat["ms"]) == ("racing", 0, None, None)
        assert seat["best"] == room["players"][0]["best"]
        assert room["ends_at"] - room["starts_at"] == 900_000
    assert not [message for message in bo.heard + eve.heard if message["type"] == "progress"]


@pytest.mark.parametrize("how", ["close", "leave"])
async def test_whoever_dodges_in_the_countdown_learns_nothing_and_the_recording_goes_back(server, two, how):
    ada, bo = two
    first = await recorded(server, ada, win_after=100)
    second = (await asked_now(server, bo)).room["code"]
    assert ghost(bo)
    seen = [(await server.get(f"/api/rooms/{second}")).text, json.dumps(bo.heard)]
    await (bo.close() if how == "close" else bo.ask("leave", "left"))

    async def away():
        return not (await server.get(f"/api/rooms/{second}")).json()["players"][0]["online"]

    await until(away)
    await server.advance(5)
    seen.append((await server.get(f"/api/rooms/{second}")).text)
    words = set(re.findall(r"[\w-]+", " ".join(seen)))  # whole, as a random token may hold any three letters
    assert not words & {"Ada", "won"}
    assert not [word for word in (ada.player, first, "rating") if word in "".join(seen)]
    assert await (await server.client(token=bo.token)).refused("join", code=second) == "no_such_room"

    await server.advance(3)
    await until(lambda: is_listed(server, first))
    cy = await server.client("Cy")
    await started_now(server, cy)
    assert ghost(cy)["name"] == "Ada"


async def is_listed(server, code):
    store = server.hub.store
    return code in repr(await store.redis.call("ZRANGE", store.keys.site("waiting", 1, "people"), 0, -1))


async def test_a_recording_whose_room_was_never_made_goes_back_and_a_late_room_cannot_start(server, two, monkeypatch):
    ada, bo = two
    first, unmade = await recorded(server, ada), []

    async def dying(rooms, room):
        unmade.append(room)
        raise Unavailable("cut off")

    with monkeypatch.context() as patch:
        patch.setattr(Rooms, "create", dying)
        assert await bo.refused("match", now=True) == "unavailable"
    assert not await is_listed(server, first)
    await server.advance(8)
    await until(lambda: is_listed(server, first))
    await server.hub.rooms.create(unmade[0])
    assert await bo.refused("join", code=unmade[0].code) == "no_such_room"


async def test_a_first_game_counts_once_its_cards_show_and_not_before(server, two):
    ada, bo = two
    await asked_now(server, ada)
    await ada.ask("leave", "left")
    await server.advance(8)

    async def dropped():
        return not (await recordings(ada))["waiting"]

    await until(dropped)
    code = await started_now(server, ada)
    assert (await asked_now(server, ada)).room["code"] == code
    await ada.ask("leave", "left")
    assert ghost(await asked_now(server, bo))


async def test_a_crowd_on_two_processes_gets_each_recording_once(serve, server):
    other, ada = await serve(), await server.client("Ada")
    firsts = [await recorded(server, ada, seed=f"waiting{number}") for number in range(3)]
    crowd = [await (server, other)[number % 2].client(f"P{number}") for number in range(8)]
    await server.stock(*(f"fresh{number}" for number in range(8)))
    rooms = await asyncio.gather(*(peer.ask("match", now=True) for peer in crowd))
    assert len({room["commitment"] for room in rooms}) == 8
    stored = [(await server.secrets_of(room["code"])).room for room in rooms]
    assert sorted(seat.source.code for room in stored for seat in room.players if seat.source) == sorted(firsts)


async def test_nobody_meets_their_own_and_a_sixth_must_wait(server, two):
    ada, bo = two
    for number in range(5):
        await recorded(server, ada, seed=f"own{number}")
    refusal = await ada.ask("match", "error", now=True)
    assert (refusal["code"], refusal["details"]) == ("not_allowed", {"cause": "too_many_waiting"})
    await server.stock("two", suits=2)
    assert (await ada.ask("match", suits=2, now=True))["rules"]["suits"] == 2
    assert ghost(await asked_now(server, bo))


async def test_the_fit_widens_with_age(server, two):
    ada, bo = two
    for number in range(12):
        won = [Contender(bo.player, 1), Contender(f"p{number}", 2)]
        await Ratings(server.hub.store, 1).settle([f"M{number}"], won, None, 1)
    await recorded(server, ada)
    await recorded(server, bo, seed="too far")
    await server.advance(DAY)
    assert ghost(await asked_now(server, bo))


async def test_programs_meet_only_programs(server):
    one, other = await server.client("One", bot=True), await server.client("Other", bot=True)
    await recorded(server, one, win_after=0)
    await recorded(server, await server.client("Ada"), seed="hers")
    code = await started_now(server, other)
    assert ghost(other)["name"] == "One"
    await other.ask("stop")
    assert (await verdict(server, code))["void"] == "program"
    assert not ghost(await asked_now(server, other))


async def test_after_seven_days_it_is_unrated_and_public_and_no_game_runs_into_that(server, two):
    ada, bo = two
    first = await recorded(server, ada)
    await server.advance(7 * DAY - 600)
    assert not ghost(await asked_now(server, bo))
    assert (await server.get(f"/api/rooms/{first}/replay")).status_code == 403
    await server.advance(600)
    assert [line["void"] for line in await results(ada)] == ["unmet"]
    assert await verdict(server, first) == {"settled": True, "void": "unmet", "changes": []}
    assert await checked_replay(server, first) == [("Ada", "human", "stopped", 1, 1)]
    assert [line["void"] for line in await races(server, ada)] == ["unmet"]


@pytest.mark.parametrize("why", ["banned", "withdrawn", "program", "too_fast"])
async def test_a_recording_is_withdrawn(server, two, why):
    ada, bo = two
    first = await recorded(server, ada, win_after=0 if why == "too_fast" else 100)
    if why == "banned":
        await server.ban(ada.player)
    elif why == "withdrawn":
        await server.request("DELETE", "/api/me", **signed(ada.token))
    elif why == "program":
        await server.client(token=ada.token, bot=True)
    assert not ghost(await asked_now(server, bo))

    async def void():
        return (await server.get(f"/api/rooms/{first}/ratings")).json()["void"]

    assert await until(void) == why

    async def forgotten():
        return why != "withdrawn" or f"recordings:{ada.player}" not in await server.contents()

    await until(forgotten)


async def test_a_slow_win_cannot_be_withdrawn_by_padding_it_with_moves(serve):
    server = await serve(messages_per_second=1000)
    ada, bo = await server.client("Ada"), await server.client("Bo")
    first = await started_now(server, ada)
    line = await server.winning_line(first)
    await server.advance(100)
    await ada.play(*[line[0], {"type": "undo"}] * 500, *line)
    await ada.expect("room", phase="finished")
    assert pace.too_fast((await server.secrets_of(first)).logs[ada.player])

    await started_now(server, bo, seed="unused")
    assert ghost(bo)
    await server.advance(50)
    await bo.play(*line)
    await bo.expect("room", phase="finished")
    assert (await verdict(server, first))["void"] is None
    assert await board(server) == [(1, "Bo", 1579, 1), (2, "Ada", 1421, 1)]


@pytest.mark.parametrize("mark", [1, restarts.UNUSED])
async def test_a_restore_withdraws_what_waits_and_a_night_off_does_not(serve, server, two, mark):
    ada, bo = two
    await recorded(server, ada)
    await server.hub.store.redis.call("SET", server.hub.store.keys.site("restored"), mark)
    await serve()
    assert bool(ghost(await asked_now(server, bo))) == (mark == restarts.UNUSED)
    if mark == 1:
        assert [line["void"] for line in await results(ada)] == ["restored"]


@pytest.mark.parametrize(("mark", "void"), [(1, "restored"), (restarts.UNUSED, "unmet")])
async def test_a_store_that_has_lain_for_two_months_starts_and_closes_what_waited(serve, server, mark, void):
    ada = await server.client()
    await recorded(server, ada)
    await nothing_due(server, "settle")
    await server.stop()
    store = await Store.open(server.redis_url, server.settings)
    await pass_time(store, 60 * DAY * 1000)
    await store.redis.call("SET", store.keys.site("restored"), mark)
    await store.close()

    back = await serve()
    (result,) = await results(await back.client(token=ada.token))
    assert (result["void"], result["replay"]) == (void, False)
    assert not ghost(await asked_now(back, await back.client("Cy")))


async def test_recordings_whose_rooms_a_wrong_clock_removed_get_out_of_the_way(server, two):
    ada, bo = two
    first = await recorded(server, ada)
    await nothing_due(server, "settle")
    await server.expire(f"*:room:{first}")
    assert not ghost(await asked_now(server, bo))
    assert [line["void"] for line in await results(ada)] == ["unmet"]


async def test_a_rename_and_a_deletion_reach_the_ghosts_in_both_rooms(server, two):
    ada, bo = two
    codes = [await recorded(server, ada), await started_now(server, bo)]
    await bo.play(DEAL)
    await bo.ask("stop")
    await verdict(server, codes[1])
    await server.rename(ada.player, "Eda")
    await server.request("DELETE", "/api/me", **signed(bo.token))

    async def followed():
        names = [{game[0] for game in await checked_replay(server, code)} for code in codes]
        return names == [{"Eda", "Deleted player"}] * 2

    await until(followed)
    assert (await results(ada))[0]["name"] is None
    store = server.hub.store
    lives = [
        await store.redis.call("PTTL", key) for key in (store.keys.room(codes[0]), store.keys.log(codes[1], bo.player))
    ]
    assert lives == sorted(lives)


async def test_settling_again_from_two_processes_moves_each_rating_once(serve, server, two):
    (ada, bo), other = two, await serve()
    first, second = await recorded(server, ada, win_after=100), await started_now(server, bo)
    await bo.play(DEAL)
    await bo.ask("stop")
    again = [each.run_due("settle", code) for each in (server, other) for code in (first, second) * 2]
    await asyncio.gather(*again, other.run_due("recording", f"{ada.player}:{first}"))
    assert await board(server) == [(1, "Ada", 1579, 1), (2, "Bo", 1421, 1)]
    assert [len(await races(server, peer)) for peer in two] == [1, 1]
    await server.run_due("settle", first)  # which by now has a ghost of its own
    (met,) = (key for key in await server.keys() if ":met:" in str(key))
    assert await server.hub.store.redis.call("ZRANGE", met, 0, -1) == [second.encode()]


async def test_only_three_matches_of_a_pair_in_a_day_are_rated_of_either_sort(server, two):
    ada, bo = two

    async def by_recording(one, other):
        await recorded(server, one, win_after=100)
        code = await started_now(server, other)
        await other.ask("stop")
        return code

    codes = [await by_recording(bo, ada), await beat(server, ada, bo), await by_recording(bo, ada)]
    codes.append(await beat(server, ada, bo))
    assert [(await verdict(server, code))["void"] for code in codes] == [None, None, None, "repeat"]

    waiting = await recorded(server, bo)
    await recorded(server, ada, seed="her own")  # and not a race against his
    await server.advance(DAY)
    await started_now(server, ada)
    await ada.ask("stop")
    assert (await verdict(server, ada.room["code"]))["void"] is None
    assert (await verdict(server, waiting))["void"] is None
    assert [line[3] for line in await board(server)] == [4, 4]


async def test_a_match_counts_for_the_pair_while_it_is_played_but_not_if_it_never_starts(server, two):
    ada, bo = two
    for _ in range(2):
        await beat(server, ada, bo)
    first, _ = await recorded(server, ada), await recorded(server, ada, seed="another")
    assert ghost(await asked_now(server, bo))
    await bo.ask("leave", "left")
    await server.advance(8)
    await until(lambda: is_listed(server, first))
    second = await started_now(server, bo)
    assert ghost(bo)
    store = server.hub.store
    assert await meetings.met_too_often(store, ada.player, [bo.player], server.now()) == {bo.player}
    await bo.ask("stop")
    assert (await verdict(server, second))["void"] is None


async def test_the_queue_says_whether_anyone_else_is_there(server):
    ada = await server.client("Ada")
    assert (await ada.ask("match", "queued"))["alone"]
    await server.client("Bo")
    assert not (await ada.ask("match", "queued"))["alone"]


async def test_another_process_is_company_only_once_someone_is_in_a_room_there(serve, server):
    other, ada = await serve(), await server.client("Ada")
    assert (await ada.ask("match", "queued"))["alone"]
    await asked_now(other, await other.client("Bo"))
    assert not (await ada.ask("match", "queued"))["alone"]
