import pytest

from tests.support.layouts import EASY, EASY_LINE
from tests.support.peer import race


def brief(messages):
    return [(message["type"], message.get("id")) for message in messages]


@pytest.mark.parametrize("codec", ["json", "msgpack"])
async def test_done_follows_all_the_answers_and_only_with_an_id(server, codec):
    ada = await server.client(codec=codec)
    await ada.send("create", seats=1, rules={"countdown": 0}, deal=EASY, id=0)
    await ada.send("ready", id="x" * 64)
    await ada.send("rename", name="Bo")
    assert brief(await ada.sync()) == [
        *(("room", None), ("done", 0)),
        *(("room", None), ("board", None), ("done", "x" * 64)),
        ("welcome", None),
    ]


async def test_actions_sent_without_waiting_are_each_confirmed_after_their_board(server):
    ada = await server.client()
    await race(ada)
    for seq, action in enumerate(EASY_LINE[:3], 1):
        await ada.send(**action, seq=seq, id=seq)
    await ada.send(**EASY_LINE[0], seq=1, id="resent")
    assert brief(await ada.sync()) == [each for id in (1, 2, 3, "resent") for each in (("board", None), ("done", id))]


async def test_a_refusal_has_the_id_and_no_done_follows(server):
    stranger, ada = await server.connect(), await server.client()
    await stranger.send("leave", id=1)
    await race(ada)
    await ada.send("undo", seq=1, id=2)
    await ada.send("join", code=7, id=3)
    await ada.send("no such type", id=4)
    heard = await stranger.sync() + await ada.sync()
    assert [(message["code"], message["id"]) for message in heard] == [
        *(("hello_first", 1), ("undo_refused", 2), ("bad_message", 3), ("bad_message", 4))
    ]


@pytest.mark.parametrize("id", ["x" * 65, 1.5, True, [1], 2**60])
async def test_a_bad_id_is_named_and_not_sent_back(server, id):
    error = await (await server.client()).ask("ping", "error", id=id)
    assert (error["code"], "$.id" in error["message"], "id" in error) == ("bad_message", True, False)


async def test_an_action_that_loses_its_seat_on_the_way_is_still_answered(serve):
    here, there = await serve(), await serve()
    ada = await here.client()
    code = await race(ada)
    here.hub.rooms.mirrors.hear = lambda news: None  # so that only Redis can refuse it
    await (await there.client(token=ada.token)).ask("join", code=code)
    await ada.send(**EASY_LINE[0], seq=1, id="late")
    assert [(message["code"], message.get("id")) for message in await ada.sync()] == [
        *(("replaced", None), ("unavailable", "late"))
    ]


async def test_a_message_past_the_rate_is_refused_with_its_id(serve):
    ada = await (await serve(messages_per_second=1)).client()
    for id in range(15):
        await ada.send("ping", id=id)
    assert (await ada.expect("error"))["id"] in range(9, 15)
