"""After the migration a name is only in its player's hash: not in a room, a report, the log or the archive."""

import gzip

import pytest
from msgspec import msgpack

from tests.archive.support import InFolder, names
from tests.migration import export
from tests.support.console import sign_in

NAMES = ("Adalbert", "Banquo", "Delphine", "Hastings", "Rosalind", "Rowena")


@pytest.mark.parametrize("store", ["1-lived-in", "2-says-1", "2-lived-in"])
async def test_no_name_stays_behind(load, serve, client, key_prefix, tmp_path, store):
    ids, archive, site = await load(store), InFolder(tmp_path), f"{key_prefix}:{{site}}"
    deed = {"at": 1, "by": "root", "action": "rename", "player": ids["renamed"], "detail": "Rosalind -> Rowena"}
    await client.rpush(f"{site}:admin:log", msgpack.encode(deed))
    for player, name in ((ids["ada"], "Adalbert"), (ids["renamed"], "Rosalind")):
        case = {"player": player, "opened_at": 2**42, "name": name, "reports": [{"by": ids["bo"], "at": 1, "note": ""}]}
        await client.hset(f"{site}:moderation:cases", f"{player}:name", msgpack.encode(case))
    await client.set(f"{site}:runs", (await client.info("server"))["run_id"])  # The older servers used this Redis.
    server = await serve(archive=archive.url if archive.codes() else None)

    for key, held in (await export.contents(client, key_prefix)).items():
        if key.split(":")[1:-1] != ["player"]:
            assert not [name for name in NAMES if name in "".join(held)], key
    assert not any(map(archive.holds, NAMES))
    waiting = {case["id"] for case in (await (await sign_in(server)).get("queue"))["cases"]}
    assert f"{ids['ada']}:name" in waiting and f"{ids['renamed']}:name" not in waiting


@pytest.mark.parametrize("how", ["restored", "in another Redis", "in a copied data folder"])
async def test_an_upgraded_copy_leaves_the_live_sites_files(load, serve, client, key_prefix, redis_url, tmp_path, how):
    ids, archive = await load("2-archive"), InFolder(tmp_path)
    before = archive.files()
    if how == "restored":
        await client.set(f"{key_prefix}:{{site}}:runs", (await client.info("server"))["run_id"])
        await client.set(f"{key_prefix}:{{site}}:restored", 1)
    server = await serve(archive=archive.url, **({"redis_url": redis_url} if how == "in another Redis" else {}))
    assert await names(server, ids["finished"]) == ["Bo", "Ada"]
    assert before.items() < archive.files().items()


async def test_an_archived_race_whose_file_is_lost_does_not_stop_the_upgrade(load, serve, tmp_path):
    ids = await load("2-archive")
    next(tmp_path.rglob(f"{ids['recording']}.*")).write_bytes(b"")
    newer = next(tmp_path.rglob(f"{ids['finished']}.*"))
    newer.rename(newer.with_suffix(".99"))  # as when Redis has gone back to a backup
    server = await serve(archive=tmp_path.as_uri())
    assert "missing or damaged" in (await server.get(f"/api/rooms/{ids['recording']}")).json()["message"]
    assert await names(server, ids["finished"]) == ["Bo", "Ada"]


async def test_a_ghost_that_version_1_copied_finds_its_player_in_the_archive(load, serve, client, key_prefix, tmp_path):
    ids = await load("1-lived-in")
    await client.hset(f"{key_prefix}:{{site}}:archive", mapping={"id": "site", "url": tmp_path.as_uri()})
    for code in (ids["finished"], ids["ghost"]):  # They are filed as version 2 did it.
        (key,) = await client.keys(f"{key_prefix}:*:room:{code}")
        record, players = await client.hmget(key, "record", "players")
        logs = {player.decode(): await client.getdel(key + b":" + player) or b"" for player in players.split()}
        (folder := tmp_path / "site/2026-04-01" / code[:3]).mkdir(parents=True, exist_ok=True)
        (folder / f"{code}.1").write_bytes(gzip.compress(msgpack.encode({"record": record, "logs": logs})))
        await client.hset(key, mapping={"stamp": "@1", "day": 20544})
        await client.hdel(key, "record", "players")
    (tmp_path / "site/README").touch()
    assert "Rowena" in await names(await serve(), ids["ghost"])
