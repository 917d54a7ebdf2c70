from datetime import UTC, datetime, time
from types import SimpleNamespace
from zoneinfo import ZoneInfo

import jwt
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spider_race.features.notices import Notices
from spider_race.features.push import rules, sealing
from spider_race.race.notice import Notice
from spider_race.store import devices
from tests.daily.support import at
from tests.events.support import bearer, make
from tests.sender.devices import Phone, data, due, point, settle, text
from tests.support.waiting import until

HOUR = 3600


@pytest.fixture
async def site(serve, receiver):
    """At noon, with Ada and her phone."""
    server = await serve(outbound_hosts=receiver.host, public_url="https://club.example/spider")
    await at(server, 12)
    ada = await server.client("Ada")
    return SimpleNamespace(server=server, ada=ada, phone=await Phone(receiver).subscribe(server, ada))


async def tell(site, topic, kind="round", to=None, wait=True):
    now = site.server.now()
    notice = Notice(kind, topic, f"e/{topic}", "events.roundOpen", now, now + 48_000 * HOUR, {"title": "Cup", "n": 2})
    await Notices(site.server.hub).tell(to or [site.ada.player], notice)
    if wait:
        await settle(site.server, "push:*")


async def exported(site, peer=None):
    return await site.server.get("/api/me/export", headers=bearer(peer or site.ada))


def test_the_example_of_rfc_8291_is_sealed_byte_for_byte():
    device = "BCVxsr7N_eNgVRqvHtD0zTZsEc6-VV-JvLexhqUzORcxaOzi6-AYWXvTBHm4bjyPjs7Vd8pZGH6SRpkNtoIAiw4"
    own = sealing.key_of(int.from_bytes(data("yfWPiYE-n46HLnH0KqZOF1fJJU3MYrct3AELtAQ-oRw")))
    words = b"When I grow up, I want to be a watermelon"
    assert text(sealing.seal(words, device, "BTBZMqHH6r4Tts7J_aSIgg", own, data("DGv6ra1nlYgDCS1FRnbzlw"))) == (
        "DGv6ra1nlYgDCS1FRnbzlwAAEABBBP4z9KsN6nGRTbVYI_c7VJSPQTBtkgcy27mlmlMoZIIgDll6e3vCYLocInmYWAmS6TlzAC8wEqKK6PBru3"
        "jl7A_yl95bQpu6cVPTpK4Mqgkf1CXztLVBSt2Ks3oZwbuwXPXLWyouBWLVWGNWQexSgSxsj_Qulcy4a-fN"
    )


@given(
    st.sampled_from(["UTC", "Europe/Oslo", "America/Santiago", "Asia/Kathmandu", "Australia/Lord_Howe"]),
    st.integers(1_798_761_600_000, 1_830_297_600_000),
    st.sampled_from(rules.KINDS),
)
def test_only_a_start_arrives_in_the_night_where_the_device_is(zone, now, kind):
    def by_day(instant):
        return time(8) <= datetime.fromtimestamp(instant // 1000, UTC).astimezone(ZoneInfo(zone)).time() < time(22)

    device = rules.Device("https://push.test/1", "", "", "", zone, None)
    sent_at = rules.earliest(device, kind, now)
    assert (sent_at == now) == (kind == "starting" or by_day(now))
    if kind != "starting":
        kept = 1000 * rules.seconds_to_live(device, kind, 2 * now, sent_at)
        assert by_day(sent_at) and sent_at - now < 11_500 * HOUR and by_day(sent_at + max(0, kept - 1000))


async def test_a_notice_is_pushed_signed_and_in_each_devices_language(site, serve, receiver):
    server, ada = site.server, site.ada
    second = SimpleNamespace(token=await devices.add(server.hub.store, ada.player, 0))
    tablet = await Phone(receiver).subscribe(server, second, language="nb-NO", timezone="Europe/Oslo")
    await tell(site, "one")
    (english,), (norwegian,), (post,) = site.phone.shown, tablet.shown, site.phone.posts
    assert english["navigate"] == "https://club.example/spider/e/one"
    assert (english["title"], english["body"], norwegian["body"]) == ("Cup", "Round 2 is open", "Runde 2 er åpen")
    assert 9 * HOUR < int(post.headers["ttl"]) <= 10 * HOUR and post.headers["content-encoding"] == "aes128gcm"

    key = (await (await serve()).get("/api/site")).json()["push_key"]
    token, named = post.headers["authorization"].removeprefix("vapid t=").split(", k=")
    claims = jwt.decode(token, point(data(key)), ["ES256"], audience=f"http://{receiver.host}")
    assert named == key and claims["sub"] == "https://club.example"
    assert 0 < claims["exp"] - server.now() / 1000 < 24 * HOUR
    file = await exported(site)
    assert len(file.json()["pushes"]) == 2 and "only-we-know" not in file.text
    assert await server.unlisted_keys() == []


async def test_nothing_is_pushed_that_was_in_view_read_withdrawn_or_turned_off(site):
    notices = Notices(site.server.hub)
    await tell(site, "seen", wait=False)
    await site.ada.ask("in_view", "done", id=1)
    for topic in ("read", "withdrawn"):
        await tell(site, topic, wait=False)
    await notices.mark(site.ada.player, "read", lambda kept: kept.notice.topic == "read")
    await notices.withdraw(site.ada.player, "withdrawn")
    await site.phone.subscribe(site.server, site.ada, off=["result"])
    await site.phone.subscribe(site.server, site.ada)
    await tell(site, "off", "result")
    await tell(site, "wanted")
    assert site.phone.tags == ["wanted"] and await site.server.keys("*:push") == []


async def test_six_a_day_and_the_nights_notices_share_one_push_in_the_morning(site):
    for number in range(7):
        await site.phone.subscribe(site.server, site.ada)
        await tell(site, str(number), "invitation")
    assert site.phone.tags == list("012345")
    await settle(site.server, "push:*", 35 * HOUR)  # 23:00 on the next day, when the seventh is old news
    for topic, kind in (("scored", "result"), ("opened", "round"), ("cup", "starting")):
        await tell(site, topic, kind)
    await settle(site.server, "push:*", 8.8 * HOUR)
    assert site.phone.tags[6:] == ["cup"]
    await settle(site.server, "push:*", 0.5 * HOUR)
    assert site.phone.tags[6:] == ["cup", "opened"] and len(site.phone.shown[-1]["body"].splitlines()) == 2


async def test_a_rounds_close_is_not_pushed_to_one_who_let_the_last_round_go_by(site, receiver):
    server, bo = site.server, await site.server.client("Bo")
    event = await make(server, bo, rounds=2)
    await event.enter(site.ada)
    await event.play(bo, runs=0)
    other = await Phone(receiver).subscribe(server, bo, off=["result", "round"])
    for seconds, kind in ((21 * HOUR, "closing"), (3 * HOUR, "round"), (21 * HOUR, "closing")):
        await settle(server, "push:*")
        await site.ada.sync()
        await server.advance(seconds)
        await site.ada.expect("notice", kind=kind)
    await bo.expect("notice", kind="closing")
    await settle(server, "push:*")
    assert [it["body"] for it in site.phone.shown] == ["Round 1 is open", "Round 1 closes soon", "Round 2 is open"]
    assert [it["body"] for it in other.shown] == ["Round 2 closes soon"]


async def test_a_failed_push_is_tried_again_and_a_gone_device_is_dropped(site, receiver, caplog):
    receiver.answers = ["429 Slow down\r\nretry-after: 600", f"307 Moved\r\nlocation: {receiver.url}", "410 Gone"]
    await tell(site, "one")
    await settle(site.server, "push:*", 500)
    assert len(receiver.posts) == 1
    for _ in range(3):
        await settle(site.server, "push:*", 120)
    await tell(site, "two")
    assert site.phone.tags == ["one"] * 3 and len(receiver.posts) == 3
    assert (await exported(site)).json()["pushes"] == [] and await due(site.server, "push:*") == {}
    assert "it answered 429" in caplog.text


@pytest.mark.parametrize("end", ["/api/me/push", "/api/me/signin", "/api/me/devices", "/api/me", "ban", "crowded"])
async def test_pushes_end_with_their_token_and_their_player(site, end):
    hub, player = site.server.hub, site.ada.player
    second = SimpleNamespace(token=await devices.add(hub.store, player, hub.clock.now() + 1))
    await tell(site, "one", wait=False)
    if end == "ban":
        await site.server.ban(player)
    elif end == "crowded":
        for _ in range(devices.MOST_TOKENS):
            await devices.add(hub.store, player, hub.clock.now() + 1)
    else:
        await site.server.request("DELETE", end, headers=bearer(second if "devices" in end else site.ada))
    await settle(site.server, "push:*")
    stored = await hub.store.redis.call("HVALS", hub.store.keys.player(player))
    assert site.phone.posts == [] and (end == "ban" or b"only-we-know" not in b"".join(stored))


async def test_a_bad_subscription_is_refused_with_its_cause(site, receive):
    unlisted, keys = await receive(), site.phone.keys
    wrong = [{"endpoint": unlisted.url}, {"timezone": "Nowhere"}, {"keys": keys | {"auth": "AA"}}]
    for fields in (*wrong, {"keys": keys | {"p256dh": text(b"\4" * 65)}}, {"keys": keys | {"auth": "å"}}):
        refused = await site.phone.subscribe(site.server, site.ada, 400, **fields)
        assert (refused["code"], refused["details"]["field"]) == ("bad_message", *fields)
        assert "only-we-know" not in refused["message"]


async def test_a_service_that_hangs_holds_up_no_other_push(serve, receive):
    hanging, sound = await receive(), await receive()
    hanging.answers = [None] * 1000
    site = SimpleNamespace(server=await serve(outbound_hosts=f"{hanging.host},{sound.host}"))
    await at(site.server, 12)
    peers = [await site.server.client(f"P{number}") for number in range(71)]
    for peer in peers:
        await Phone(sound if peer is peers[-1] else hanging).subscribe(site.server, peer)
    await tell(site, "one", to=[peer.player for peer in peers[:-1]], wait=False)
    await site.server.advance(4)
    await until(lambda: len(hanging.posts) == 20)
    await tell(site, "one", to=[peers[-1].player], wait=False)
    await site.server.advance(4)
    await until(lambda: sound.posts)
    assert len(hanging.posts) == 20, "none of them has timed out yet"
