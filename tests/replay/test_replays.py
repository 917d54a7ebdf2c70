"""The replay route, and the `verify` command on its files and its address."""

import asyncio
import json

import pytest
import redis
import typer
from msgspec.structs import replace
from typer.testing import CliRunner

from spider_race.cli import app
from spider_race.cli.verify import verify
from spider_race.features.replay import api as replays
from spider_race.game.shuffle import commitment, shuffled
from spider_race.race.replay import check, read
from tests.match.support import nothing_due, signed
from tests.replay.saved import saved_race
from tests.support.layouts import EASY_FACE_UP_LINE, EASY_LINE
from tests.support.peer import lobby, race

DEAL, UNDO = {"type": "deal"}, {"type": "undo"}
RACE = saved_race()
TEXT = json.dumps(RACE, indent="\t", ensure_ascii=False, sort_keys=True)


async def test_a_replay_opens_at_the_end_and_holds_the_whole_race(server):
    await server.stock("replayed")
    ada, bo = await server.client("Ada"), await server.client("Bo")
    waiting = await lobby(await server.client("Cy"))
    code = await race(ada, bo, deal=None)
    line = await server.winning_line(code)
    await ada.play(*line)
    await bo.play(DEAL, UNDO)
    for closed in (waiting, code):
        answer = await server.get(f"/api/rooms/{closed}/replay")
        assert (answer.status_code, answer.json()["code"], "replayed" in answer.text) == (403, "not_public", False)
    assert (await server.get("/api/rooms/AAAAAAAA/replay")).status_code == 404

    room = await bo.ask("stop")
    saved = (await server.get(f"/api/rooms/{code.lower()}/replay")).json()
    assert (saved["seed"], saved["commitment"]) == ("replayed", commitment("replayed"))
    assert (saved["layout"], saved["solution"]) == (shuffled("replayed", 1).written(), line)
    for game, seat, sent in zip(saved["players"], room["players"], [line, [DEAL, UNDO]], strict=True):
        assert all(game[field] == seat[field] for field in ("player", "name", "status", "place", "ms"))
        assert [{key: value for key, value in it.items() if key != "ms"} for it in game["actions"]] == sent


async def test_a_finished_race_stays_closed_until_its_deal_is_public(server):
    ada = await server.client()
    code = await race(ada)
    await server.hub.rooms.change(code, lambda room, _, now: replace(room, public_at=now + 3_600_000))
    await ada.play(DEAL)
    await ada.ask("stop")
    paths = [f"/api/rooms/{code}/replay", f"/api/rooms/{code}/ghosts/{ada.player}"]
    assert [(await server.get(path)).status_code for path in paths] == [403, 403]
    assert await ada.refused("race_ghost", code=code, player=ada.player) == "not_public"
    await server.advance(3600)
    assert [(await server.get(path)).status_code for path in paths] == [200, 200]


@pytest.mark.parametrize("ended", ["done", "grace", "time_limit", "absence"])
async def test_every_kind_of_end_verifies(server, ended):
    ada, bo = await server.client("Ada"), await server.client("Bo")
    code = await race(ada, bo, rules={"face_up": ended == "grace"})
    await bo.play(DEAL)
    await ada.play(*{"time_limit": EASY_LINE[:2], "grace": EASY_FACE_UP_LINE}.get(ended, EASY_LINE))
    if ended == "done":
        await bo.ask("stop")
    elif ended == "absence":
        await bo.close()
        await ada.expect("room", lambda room: room["players"][0]["end_at"])
        await server.advance(61)
        await ada.ask("end")
    else:
        await server.advance(900)
    replay = read((await server.get(f"/api/rooms/{code}/replay")).text)
    check(replay)
    assert replay.ended == ended


@pytest.mark.slow
async def test_a_crowd_shares_one_replay_until_a_name_in_it_is_erased(server, monkeypatch):
    made, replay_file = [], replays.replay_file
    monkeypatch.setattr(replays, "replay_file", lambda *arguments: made.append(1) or replay_file(*arguments))
    ada = await server.client("Ada")
    path = f"/api/rooms/{await race(ada)}/replay"
    await ada.ask("stop")
    await nothing_due(server, "settle")
    answers = await asyncio.gather(*map(server.get, [path] * 5))
    assert ({answer.json()["players"][0]["name"] for answer in answers}, len(made)) == ({"Ada"}, 1)
    await server.request("DELETE", "/api/me", **signed(ada.token))
    assert (await server.get(path)).json()["players"][0]["name"] == "Deleted player"


async def test_long_replays_wait_their_turn_and_a_full_queue_is_refused(serve, monkeypatch):
    monkeypatch.setattr(replays, "_MOST_KEPT_MB", 1)
    server = await serve(rate_limits="off")
    ada, paths = await server.client(), []
    for pairs in (501, 502):
        paths.append(f"/api/rooms/{await race(ada)}/replay")
        await ada.play(*[DEAL, UNDO] * pairs)
        assert (await server.get(paths[-1])).status_code == 403
        await ada.ask("stop")
    answers = await asyncio.gather(*map(server.get, paths * 2))
    assert [len(answer.json()["players"][0]["actions"]) for answer in answers] == [1002, 1004] * 2
    check(read(answers[0].text))
    await server.get(paths[0])  # it is kept, and pushes the other out
    monkeypatch.setattr(server.hub.compute.quick, "_most_jobs", 0)
    assert (await server.get(paths[0])).status_code == 200
    assert (await server.get(paths[1])).json()["code"] == "server_full"


async def test_the_operator_sets_how_long_a_replay_is_kept(serve, redis_url, key_prefix):
    ada = await (await serve(replay_days=3)).client()
    code = await race(ada)
    await ada.play(DEAL)
    await ada.ask("stop")
    with redis.Redis.from_url(redis_url) as client:
        days = [client.ttl(key) / 86400 for key in client.scan_iter(f"{key_prefix}*:{code}*")]
    assert days == pytest.approx([3, 3], abs=0.01)


def run(tmp_path, data):
    (tmp_path / "race.json").write_bytes(data)
    return CliRunner().invoke(app, ["verify", str(tmp_path / "race.json")], catch_exceptions=False)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_a_file_verifies_however_it_was_saved(tmp_path, encoding):
    result = run(tmp_path, f"\n{TEXT}\n\n".replace("\n", "\r\n").encode(encoding))
    assert result.exit_code == 0, result.output
    assert f"1. Ada: won in 1:{len(RACE['solution']) - 60:02}.000" in result.stdout


def test_a_changed_file_exits_with_1_and_cannot_steer_the_terminal(tmp_path):
    result = run(tmp_path, TEXT.replace('"Ada"', r'"\u001b[2JAda"').encode())
    assert (result.exit_code, result.stdout) == (1, "")
    assert r"the name of \x1b[2JAda" in result.stderr


def test_a_file_that_is_missing_or_is_no_text_is_named(tmp_path):
    assert "is not text" in run(tmp_path, b"PK\x03\x04\0\0").stderr
    result = CliRunner().invoke(app, ["verify", str(tmp_path / "none.json")], catch_exceptions=False)
    assert (result.exit_code, "none.json cannot be read" in result.stderr) == (1, True)


async def test_verify_takes_the_address_of_a_replay_or_of_its_page(server, capsys, monkeypatch):
    async def refusal(url):
        with pytest.raises(typer.Exit):
            await asyncio.to_thread(verify, url)
        return capsys.readouterr().err

    monkeypatch.setenv("no_proxy", "*")
    ada = await server.client()
    code = await race(ada)
    for tail in ("", ".", ")."):
        assert "403: This race has not ended" in await refusal(f"{server.url}/r/{code}{tail}")
    await ada.play(*EASY_LINE)
    await ada.expect("room", phase="finished")
    pages = ["watch", "overlay", "embed/race", "admin/replay", "admin/rooms", "api/rooms"]
    paths = [f"{page}/{code}" for page in pages] + [
        f"{page}/{code}/{ada.player}?at=win" for page in ("review", "ghost")
    ]
    for path in (f"api/rooms/{code}/replay", f"replay/{code}?lang=da", f"r/{code}/", *paths):
        await asyncio.to_thread(verify, f"{server.url}/{path}")
        assert f"Verified: race {code}" in capsys.readouterr().out
    assert "web page" in await refusal(server.url)
    assert "cannot be fetched" in await refusal("http://[")
    await server.stop()
    assert "cannot be fetched" in await refusal(f"{server.url}/r/{code}")
