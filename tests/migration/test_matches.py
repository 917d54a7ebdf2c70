"""Recordings and ratings that version 2 stored."""

from spider_race.store.migrations import matches
from spider_race.store.migrations.migration import Migration
from tests.migration import export
from tests.notices.support import notices_of


async def test_a_backup_whose_waiting_recording_had_expired_starts(serve, load, client, key_prefix, tmp_path):
    names = await load("2-archive")
    await client.delete(f"{key_prefix}:{{site}}:recordings:{names['cy']}")  # as Redis does, 37 days on
    await client.set(f"{key_prefix}:{{site}}:restored", 1)
    server = await serve(archive=tmp_path.as_uri())
    await server.stock("fresh")
    room = await (await server.client(token=names["bo.token"])).ask("match", now=True)
    assert len(room["players"]) == 1


async def test_recordings_last_and_a_second_run_changes_nothing(serve, load, client, key_prefix, tmp_path):
    names = await load("2-archive")
    server = await serve(archive=tmp_path.as_uri())

    async def stored():
        found = await export.contents(client, key_prefix)
        return {key: found[key] for key in found if key.split(":")[1] in ("recordings", "waiting", "ratings")}

    once = await stored()
    for step in (matches.rewrite_recordings, matches.keep_idle_ratings):
        await step(Migration(server.hub.store, server.settings))
    assert await stored() == once
    assert [key for key in once if await client.ttl(f"{key_prefix}:{key}") != -1] == []
    assert not [key for key in once if key.endswith(":played")]

    ada, cy = [await server.client(token=names[f"{name}.token"]) for name in ("ada", "cy")]
    (result,) = (await ada.ask("get_recordings", "recordings"))["results"]
    assert (result["result"], result["name"], result["after"]) == ("won", "Bo", 1579)
    (told,) = await notices_of(server, ada)
    assert (told["text"], told["path"], told["read"]) == ("match.raced.won", f"r/{result['code']}", False)
    assert (await ada.ask("get_recordings", "recordings", seen=[result["code"]]))["results"] == []
    assert [each["code"] for each in (await cy.ask("get_recordings", "recordings"))["waiting"]] == [names["waiting"]]
