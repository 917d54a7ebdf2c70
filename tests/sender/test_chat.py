import json
from types import SimpleNamespace

import pytest

from spider_race.features.chat.services import recognise
from spider_race_client import Client
from tests.clubs.support import answered, found, play_day, refusal
from tests.daily.support import SEEDS, at
from tests.events.support import bearer, go_to, make, people
from tests.sender.devices import Phone, due, settle
from tests.support.waiting import until

HOUR = 3600
PATHS = {
    "discord": "/api/webhooks/1/only-we-know",
    "slack": "/services/T1/B1/only-we-know",
    "teams": "/powerautomate/automations/direct/workflows/a1/triggers/manual/paths/invoke?sp=%2Frun&sig=only-we-know",
    "google": "/v1/spaces/A-1/messages?key=k&token=only-we-know%3D",
    "other": "/hooks/only-we-know",
}


@pytest.fixture
async def site(serve, receiver):
    server = await serve(outbound_hosts=receiver.host, public_url="https://club.example/spider")
    date = await at(server, 12)
    ada, bo = await people(server, "Ada @everyone")
    return SimpleNamespace(server=server, date=date, ada=ada, bo=bo, club=await found(server, ada, bo), to=receiver)


async def connect(site, form="slack", **fields):
    before = len(site.to.posts)
    await site.club.do("chat", url=f" http://{site.to.host}{PATHS[form]}\n", **fields)
    await until(lambda: len(site.to.posts) > before)
    await quiet(site)


async def quiet(site, seconds=0):
    await settle(site.server, "chat*", seconds)


async def heard(site, count):
    """The lines of the newest post, once there are so many."""
    await until(lambda: len(site.to.posts) >= count)
    await quiet(site)
    assert len(site.to.posts) == count
    return site.to.posts[-1].body["text"].splitlines()


@pytest.mark.parametrize(
    ("host", "form"),
    [
        *(("discord.com", "discord"), ("ptb.discord.com", "discord"), ("hooks.slack.com", "slack")),
        *(("a1.b2.environment.api.powerplatform.com:443", "teams"), ("chat.googleapis.com", "google")),
    ],
)
def test_at_a_service_only_a_webhooks_address_is_taken(host, form):
    assert recognise(f"https://{host}{PATHS[form]}", [])[0] == form
    others = [path for each, path in PATHS.items() if each != form]
    for path in ("/channels/1/2", f"/x/..{PATHS[form]}", PATHS[form].partition("?")[0] + "/%2e%2e/x", *others):
        assert recognise(f"https://{host}{path}", []) is None
    assert recognise(f"http://{host}{PATHS[form]}", []) is None


async def test_each_service_is_greeted_in_its_own_form_and_the_address_stays_secret(site, receive):
    club = site.club
    for form in PATHS:
        await connect(site, form, language="nb")
    assert [post.path for post in site.to.posts] == list(PATHS.values())
    assert [sorted(post.body) for post in site.to.posts] == [
        ["allowed_mentions", "content", "flags"],
        ["mrkdwn", "text", "unfurl_links"],
        ["attachments", "type"],
        ["text"],
        ["text"],
    ]
    assert all("The Office · Hei!" in post.content.decode() for post in site.to.posts)
    exported = (await site.server.get("/api/me/export", headers=bearer(site.ada))).json()
    seen = [await club.get("/chat"), exported, await club.get(), await club.get(by=site.bo)]
    assert seen[0]["worked_at"] and exported["chats"][0]["club"] == club.code and "only-we-know" not in json.dumps(seen)

    unlisted, stranger = await receive(), await site.server.client("Cy")
    assert refusal(await club.post("chat", url=unlisted.url)) == (400, "bad_message")
    assert refusal(await club.post("chat", site.bo, url=site.to.url)) == (403, "not_host")
    assert refusal(await club.ask("/chat", site.bo)) == (403, "not_host")
    assert refusal(await club.ask("/chat", stranger)) == (404, "no_such_club")
    assert unlisted.posts == [] and await site.server.unlisted_keys() == []


async def test_a_day_is_posted_once_when_its_results_are_in(site):
    await connect(site)
    await site.server.stock(SEEDS[0])
    await play_day(site.server, site.ada, site.bo)
    (closes_at,) = (await until(lambda: due(site.server, "club.day:*"))).values()
    await go_to(site.server, closes_at)
    heading, suits, first, second, link = await heard(site, 2)
    assert (heading, suits) == (f"The Office · Daily deal · {site.date}", "1 suit · 2 players")
    assert first.startswith("1. Ada · 1:4") and second.startswith("2. @\u200beveryone · 3:2")
    assert link == f"https://club.example/spider/c/{site.club.code}"
    await site.server.run_due("club.day", f"{site.club.code}:{site.date}")
    await heard(site, 2)


async def test_the_clubs_rounds_tournaments_and_endings_are_posted(site):
    server, code = site.server, site.club.code
    await connect(site)
    await make(server, site.ada, title="Not the club's")
    league = await make(server, site.ada, club=code, rounds=2)
    assert (await heard(site, 2))[0] == "The Office · Friday · round 1 of 2 is open"
    await league.play(site.ada, 0)
    await league.do("title", title="Monday")
    await league.do("close", round=1)
    assert (await heard(site, 3))[0] == "The Office · Monday · round 2 of 2 is open"
    await league.do("extend", round=2, closes_at=server.now() + 72_000 * HOUR)
    assert (await heard(site, 4))[0] == "The Office · Monday · round 2 stays open longer"
    await league.do("end")
    assert await heard(site, 5) == [
        "The Office · Monday · final results",
        "1. Ada · 1 point",
        f"https://club.example/spider/e/{league.code}",
    ]
    opens_at = server.now() + 3000 * HOUR
    cup = await make(server, site.ada, club=code, title="Cup", start="together", opens_at=opens_at)
    await heard(site, 5)
    await go_to(server, opens_at - 1000 * HOUR)
    assert (await heard(site, 6))[0] == "The Office · Cup · starts in 60 minutes"
    await cup.do("cancel")
    assert (await heard(site, 7))[0] == "The Office · Cup · is called off"


@pytest.mark.slow
async def test_the_host_sees_why_it_failed_and_a_gone_address_is_never_used_again(site):
    site.to.answers = ["429 Slow down\r\nretry-after: 60", "204 Done", "404 Unknown"]
    await connect(site)
    view = await site.club.get("/chat")
    assert (view["failure"], view["status"], view["worked_at"]) == ("refused", 429, None)
    await quiet(site, 60)
    view = await site.club.get("/chat")
    assert view["worked_at"] and (view["failure"], view["failed_at"]) == (None, None)
    await make(site.server, site.ada, club=site.club.code)
    await heard(site, 3)
    await quiet(site, HOUR)
    gone = await site.club.get("/chat")
    assert (gone["state"], gone["worked_at"], len(site.to.posts)) == ("gone", view["worked_at"], 3)


@pytest.mark.parametrize("end", ["disconnect", "leave", "ban", "delete", "close"])
async def test_the_posts_end_with_the_host_who_connected_them(site, end):
    server, club = site.server, site.club
    await connect(site)
    await club.do("host", player=site.bo.player)
    if end == "ban":
        await server.ban(site.ada.player)
    elif end in ("leave", "close"):
        for peer in (site.ada, site.bo)[: 1 + (end == "close")]:
            await club.do("leave", peer)
    else:
        path = "/api/me" if end == "delete" else f"/api/clubs/{club.code}/chat"
        answered(await server.request("DELETE", path, headers=bearer(site.ada)))

    async def forgotten():
        return await server.keys("*:chat") == []

    if end in ("leave", "ban"):
        assert (await club.get("/chat", site.bo))["state"] == "orphaned"
    else:
        await until(forgotten)
    if end != "close":
        await make(server, site.bo, club=club.code)
    await heard(site, 1)


async def test_a_program_connects_a_chat_a_calendar_and_pushes(site):
    code = site.club.code
    async with Client(site.server.url, token=site.ada.token) as ada:
        assert (await ada.clubs.connect_chat(code, site.to.url)).service == "other"
        await ada.clubs.disconnect_chat(code)
        assert (await ada.clubs.chat(code)).state == "none"
        assert await ada.calendar(code) == await ada.calendar(code) != await ada.calendar(code, replace=True)
        for subscription, count in ((Phone(site.to).subscription, 1), (None, 0)):
            await ada.push_to(subscription)
            assert len((await site.server.get("/api/me/export", headers=bearer(site.ada))).json()["pushes"]) == count
