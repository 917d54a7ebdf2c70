import asyncio
import csv
import io
import sys

import pytest

from spider_race.features.daily import moderation
from spider_race.game.refusal import Refusal
from spider_race.live.operator import Operator
from tests.daily.support import SEEDS, begin, entered, finish, listed
from tests.support.server import ServerProcess


async def spider_race_admin(*words):
    pipe = asyncio.subprocess.PIPE
    command = (sys.executable, "-m", "spider_race", "admin", *map(str, words))
    process = await asyncio.create_subprocess_exec(*command, stdout=pipe, stderr=pipe)
    out, errors = await process.communicate()
    return process.returncode, out.decode() + errors.decode()


@pytest.fixture
async def field(server, noon):
    """A flagged win, an honest one and a stop."""
    peers = [await server.client(name) for name in ("Flash", "=Åse()", "Bo")]
    await begin(server, *peers)
    await finish(server, peers[0], seconds=0)
    await finish(server, peers[1])
    await finish(server, peers[2], [])
    return peers


async def test_a_verdict_outlasts_a_second_settling_and_a_ban(server, noon, field):
    (flash, ase, _), operator = field, Operator(server.hub, "tester")
    boards = await moderation.boards(server.hub, "Today", None)
    await moderation.judge(operator, flash.player, boards, "restored", "")
    await moderation.judge(operator, f" {server.url}/player/{ase.player.upper()}/).", boards, "removed", "")
    for peer in (flash, ase):
        await server.run_due("daily", peer.room["code"])
    assert await listed(server) == [(1, "Flash"), (2, "Bo")]
    assert (await entered(server, ase, noon))["standing"] == "removed"
    assert (await ase.ask("daily", suits=1))["phase"] == "finished"

    for peer in (flash, ase):
        await operator.ban(peer.player, True, "")
    assert await listed(server) == [(1, "Bo")]
    for peer in (flash, ase):
        await operator.ban(peer.player, False, "")
    assert await listed(server) == [(1, "Flash"), (2, "Bo")]


async def test_an_attempt_that_ends_after_a_ban_stays_off_the_board(server, noon):
    ada = await server.client()
    code = (await begin(server, ada))["code"]
    await server.ban(ada.player)
    await server.advance(901)
    await server.run_due("room", code)
    await server.run_due("daily", code)
    assert await listed(server) == []
    await server.ban(ada.player, False)
    assert await listed(server) == [(1, "Ada")]


async def test_an_operator_s_rename_reaches_the_replay_and_holds(server, noon):
    ada = await server.client("Rude")
    code = (await begin(server, ada))["code"]
    await finish(server, ada)
    await server.rename(ada.player, "Ida")
    assert await ada.refused("rename", name="Rude") == "name_locked"
    assert max(await server.lifetimes(f"*:room:{code}")) > 30 * 86400
    await server.advance(13 * 3600)
    assert await listed(server, date=noon) == [(1, "Ida")]
    replay = await server.get(f"/api/rooms/{code}/replay")
    assert (replay.json()["players"][0]["name"], "Rude" in replay.text) == ("Ida", False)


async def test_a_command_names_what_is_wrong(server, noon):
    ada, operator = await server.client(), Operator(server.hub, "tester")
    await server.stock(SEEDS[0], suits=2)
    for suits in (1, 2):
        await begin(server, ada, suits=suits)
        await finish(server, ada, [])
    boards = await moderation.boards(server.hub, noon, None)
    for wrong, cause in [
        (moderation.judge(operator, ada.player, boards, "removed", ""), "1 and 2 suits"),
        (moderation.judge(operator, "0" * 16, boards, "removed", ""), "no such entry"),
        (operator.ban("Ada", True, ""), "not a player's id"),
        (operator.rename("0" * 16, "Ida", ""), "No player"),
        (operator.rename(ada.player, " ", ""), "visible character"),
        (operator.ban(ada.player, True, "x" * 501), "500 characters"),
        (moderation.boards(server.hub, noon, 3), "1, 2 or 4"),
        (moderation.boards(server.hub, noon, 4), "no 4-suit daily"),
        (moderation.boards(server.hub, "25.12.2026", None), "YYYY-MM-DD"),
    ]:
        with pytest.raises(Refusal, match=cause):
            await wrong
    assert await listed(server) == [(1, "Ada")]


@pytest.mark.slow
async def test_the_commands(server, noon, field, redis_url, key_prefix, tmp_path):
    flash, ase, bo = field

    async def admin(*words):
        status, output = await spider_race_admin(*words, "--redis-url", redis_url, "--key-prefix", key_prefix)
        assert status == 0, output
        return output

    flagged = await admin("flagged")
    assert (flash.player in flagged, ase.player in flagged) == (True, False)
    await admin("export", "--date", noon, "-o", tmp_path / "day.csv")
    rows = list(csv.DictReader(io.StringIO((tmp_path / "day.csv").read_text("utf-8-sig"))))
    assert [(row["date"], row["place"], row["standing"], row["name"]) for row in rows] == [
        (noon, "1", "ranked", "'=Åse()"),
        (noon, "2", "ranked", "Bo"),
        (noon, "", "flagged", "Flash"),
    ]
    entry = await entered(server, ase, noon)
    assert (float(rows[0]["seconds"]), int(rows[0]["actions"])) == (entry["ms"] / 1000, entry["seq"])
    assert rows[0]["code"].lstrip("'") == entry["code"]
    await admin("export", "--date", noon, "-o", tmp_path / "day.csv", "--separator", "Semicolon")
    nordic = csv.DictReader(io.StringIO((tmp_path / "day.csv").read_text("utf-8-sig")), delimiter=";")
    assert list(nordic) == [row | {"seconds": row["seconds"].replace(".", ",")} for row in rows]
    assert "is on the board" in await admin("restore", flash.player, "--reason", "saw it\nmyself")
    await admin("rename", ase.player, "Åse")
    await admin("remove", bo.player)
    assert await listed(server) == [(1, "Flash"), (2, "Åse")]
    await admin("ban", flash.player)
    assert await listed(server) == [(1, "Åse")]
    record = (await admin("log")).splitlines()
    assert [line.split()[2:4] for line in record] == [
        ["restore", flash.player],
        ["rename", ase.player],
        ["remove", bo.player],
        ["ban", flash.player],
    ]
    assert record[0].startswith(noon) and record[0].endswith("because: saw it myself")


@pytest.mark.slow
async def test_a_data_folder_is_reached_with_and_without_its_server(tmp_path):
    status, output = await spider_race_admin("log", "--data-dir", tmp_path / "typo")
    assert (status, "No server has kept its data" in output, (tmp_path / "typo").exists()) == (1, True, False)
    async with ServerProcess("--data-dir", tmp_path) as server:
        ada = await server.client()
        renamed = await spider_race_admin("rename", ada.player, "Ida", "--data-dir", tmp_path)
        assert renamed == (0, "Ada is now called Ida.\n")
    assert await spider_race_admin("ban", ada.player, "--data-dir", tmp_path) == (0, "Ida is banned.\n")
