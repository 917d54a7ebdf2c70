import asyncio
import base64
import re
from pathlib import Path

import pytest

from spider_race.features.sender import store
from spider_race.game.refusal import Refusal
from tests.daily.support import SEEDS, at, begin, board, finish, go_to
from tests.events.support import make
from tests.support.server import ServerProcess
from tests.support.waiting import until

SECRET = "whsec_" + base64.b64encode(b"a key of twenty-four b..").decode()


def as_the_manual_checks(secret, post, now):
    (program,) = re.findall(
        r"```python\n(.*?)```", (Path(__file__).parents[2] / "docs/operators/site.md").read_text(), re.DOTALL
    )
    names = {}
    exec(program, names)
    return names["is_ours"](secret, post.headers, post.content, now / 1000)


async def tried(server, message_id, tries):
    """Waits until that many tries have ended, and gives the instant of the next."""

    async def ended():
        found, due = await store.read(server.hub.store, message_id), await waiting(server)
        return found and found.tries == tries and due == ([found.next_at] if found.next_at else []) and found

    return (await until(ended)).next_at


async def waiting(server):
    kept = server.hub.store
    shards = await asyncio.gather(
        *(kept.redis.call("ZSCAN", kept.keys.due(it), 0, "MATCH", "*.ended:*") for it in kept.keys.shards)
    )
    return [int(when) for _, found in shards for _, when in found]


async def all_done(server):
    async def nothing_waits():
        return not await waiting(server)

    await until(nothing_waits)


async def ended_event(server, name="Ada", action="end", **fields):
    ada = await server.client(name)
    event = await make(server, ada, **{"public": True, **fields})
    await event.play(ada, 0)
    await event.do(action)
    await event.when(lambda found: found["phase"] == "finished")
    return event


async def test_a_daily_is_posted_once_when_its_deal_is_public(serve, receiver):
    settings = {"webhook_url": receiver.url, "webhook_secret": SECRET, "public_url": "https://club.example/spider"}
    server, other = await serve(**settings), await serve(**settings)
    await server.stock(SEEDS[0])
    await server.stock(SEEDS[0], suits=2)
    date = await at(server, 12)
    ada, bo = await server.client("Ada"), await server.client("@everyone")
    await begin(server, ada, bo)
    won = await finish(server, ada)
    await finish(server, bo, [])
    today, unplayed = await board(server), await board(server, suits=2)
    assert sorted(await waiting(server)) == [today["public_at"], unplayed["public_at"]]

    await go_to(server, unplayed["public_at"])
    await all_done(server)
    await other.catch_up()
    assert await other.run_due("daily.ended", f"{date}:1") is None
    (post,) = receiver.posts
    assert post.body["text"].splitlines() == [
        f"Spider Race · Daily deal · {date} · 1 suit · 2 players",
        f"1. Ada · {won['ms'] // 60000}:{won['ms'] // 1000 % 60:02}",
        f"2. @\u200beveryone · 0 runs, headway {today['entries'][1]['headway']}",
        f"https://club.example/spider/daily/{date}?suits=1",
    ]
    assert post.body["type"] == "daily.ended" and post.body["data"]["top"][0]["player"] == ada.player
    assert SEEDS[0].encode() not in post.content
    now = int(post.headers["webhook-timestamp"]) * 1000
    assert 0 <= server.now() - now < 120_000
    assert as_the_manual_checks(SECRET, post, now)
    assert not as_the_manual_checks("another", post, now)
    assert not as_the_manual_checks(SECRET, post._replace(content=post.content + b" "), now)
    assert not as_the_manual_checks(SECRET, post, now + 600_000)


async def test_only_a_public_event_that_was_played_out_is_posted_in_the_sites_language(serve, receiver):
    server = await serve(webhook_url=receiver.url, language="nb")
    await ended_event(server, public=False)
    await ended_event(server, action="cancel")
    event = await ended_event(server)
    await all_done(server)
    await event.post("title", title="Renamed afterwards")
    await all_done(server)
    (post,) = receiver.posts
    assert post.body["content"] == "Spider Race · Friday · 1 spiller\n1\\. Ada · 1 poeng"
    assert (post.body["type"], post.body["data"]["code"]) == ("event.ended", event.code)
    assert as_the_manual_checks(receiver.url, post, int(post.headers["webhook-timestamp"]) * 1000)


async def test_it_is_tried_nine_times_with_the_newest_names(serve, receiver, caplog):
    receiver.answers = ["429 Slow down\r\nretry-after: 900", f"307 Moved\r\nlocation: {receiver.url}", *["500 No"] * 20]
    server = await serve(webhook_url=receiver.url)
    event = await ended_event(server, "Rude")
    message_id = f"event_ended_{event.code}_1"
    next_at = await tried(server, message_id, 1)
    assert 900_000 <= next_at - int(receiver.posts[0].headers["webhook-timestamp"]) * 1000 < 1_000_000
    await server.rename(event.host.player, "Polite")
    for tries in range(2, 10):
        await go_to(server, next_at)
        next_at = await tried(server, message_id, tries)
    assert next_at is None
    assert [post.body["data"]["top"][0]["name"] for post in receiver.posts] == ["Rude", *["Polite"] * 8]
    assert {post.headers["webhook-id"] for post in receiver.posts} == {message_id}
    assert "it answered 500. It is given up." in caplog.text


@pytest.mark.slow
async def test_a_silent_receiver_holds_up_no_play_and_old_news_is_dropped(serve, receiver):
    receiver.answers = [None]
    server = await serve(webhook_url=receiver.url)
    event = await ended_event(server)

    async def posted():
        return receiver.posts

    await until(posted)
    await ended_event(server, public=False)
    await server.advance(86_401)
    receiver.writers[0].close()
    await all_done(server)
    assert {post.body["data"]["code"] for post in receiver.posts} == {event.code}
    stale_at = (await event.get())["ends_at"] + 86_400_000
    assert int(receiver.posts[-1].headers["webhook-timestamp"]) * 1000 < stale_at


@pytest.mark.slow
async def test_the_address_stays_out_of_the_log(serve, receiver, redis_url, key_prefix):
    receiver.answers = ["500 No"]
    server = await serve()
    server.pause_due("event.ended")
    event = await ended_event(server)
    await server.stop()
    flags = ("--redis-url", redis_url, "--key-prefix", key_prefix, "--webhook-url", receiver.url)
    async with ServerProcess(*flags) as process:

        async def warned():
            return f"did not take event_ended_{event.code}_1: it answered 500" in process.log

        await until(warned, within=60)
    assert "only-we-know" not in process.log and "HTTP Request" not in process.log


@pytest.mark.parametrize(
    "settings",
    [
        {"webhook_url": "chat.example/only-we-know"},
        {"webhook_url": "https://chat.example:port/only-we-know"},
        {"webhook_url": "http://127.0.0.1/", "webhook_secret": "whsec_only-we-know"},
    ],
)
async def test_a_bad_setting_is_named_but_not_quoted(serve, settings):
    with pytest.raises(Refusal, match="--webhook") as refused:
        await serve(**settings)
    assert "only-we-know" not in refused.value.message
