"""What the server answers is what the OpenAPI document says."""

import asyncio
from functools import partial

import hypothesis
import jsonschema
import pytest
import requests
import schemathesis
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.specs.openapi import checks

from spider_race.features.review import service
from tests.events.support import bearer
from tests.openapi.support import lived_in, operations, real_parts
from tests.sender.devices import Phone
from tests.support.console import login_path, sign_in
from tests.support.receiver import receiving
from tests.support.waiting import until

EXAMPLES = 4
CHECKS = [
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]


class Checker:
    """Calls routes with just the credentials that the document names, and holds each answer to it, field for field."""

    def __init__(self, server, site, document, cookie, receiver):
        self.receiver = receiver
        self.server, self.site, self.document, self.cookie = server, site, document, cookie
        for name, schema in document["components"]["schemas"].items():
            if schema["type"] == "object" and name != "Export":
                schema["additionalProperties"] = False
        self.unseen = {
            (f"{method} {path}", int(status))
            for method, path, operation in operations(document)
            for status in operation["responses"]
            if status < "4"
        }

    async def __call__(self, route, body=None, *, query=None, token=None, **parts):
        method, path = route.split()
        operation = self.document["paths"][path][method.lower()]
        address = path.format_map(real_parts(self.site, path) | parts)
        request = partial(self.server.request, method, address, json=body, params=query)
        ways, headers = operation.get("security", [{}]), {"origin": self.server.url}
        if {} not in ways:
            assert (await request(headers=headers)).json()["code"] in ("bad_token", "bad_link"), route
        if "console" in ways[0]:
            headers["cookie"] = self.cookie
        elif ways[0]:
            headers |= {"authorization": f"Bearer {token or self.site.ada.token}"}
        answer = await request(headers=headers)
        assert answer.status_code < 400, (route, answer.text)
        self.unseen.discard((route, answer.status_code))
        content = operation["responses"][str(answer.status_code)]["content"]
        if content and (schema := content[answer.headers["content-type"].partition(";")[0]].get("schema")):
            whole = {**schema, "components": self.document["components"]}
            jsonschema.Draft202012Validator(whole).validate(answer.json())
            return answer.json()
        return None


async def carry_practice(check):
    game = {"id": "one", "deal": {"seed": "practice-1"}, "actions": [[900, 0x1000]]}
    await check("POST /api/practice/hint", game)
    await check("GET /api/practice/games/{code}", code=(await check("POST /api/practice/games", game))["code"])


async def read_everything(check):
    await carry_practice(check)
    review = "GET /api/rooms/{code}/review/{player}"

    async def reviewed():
        return "misses" in await check(review)

    await until(reviewed, within=100)
    await check("POST /admin/login/{link}", link=(await login_path(check.server)).rpartition("/")[2])
    assert (await check("GET /api/daily", query={"date": check.site.day}))["me"]
    await check("GET /api/daily/deal", query={"date": check.site.day})
    calendar = (await check("POST /api/me/calendar"))["url"]
    await check("GET /api/calendars/{secret}.ics", secret=calendar.rpartition("/")[2].removesuffix(".ics"))
    for route, _ in sorted(check.unseen):
        if route.startswith("GET"):
            await check(route)


async def host_events(check):
    ada, bo = check.site.ada, check.site.bo
    later = check.server.now() + 3_600_000
    await check("POST /api/events/{code}/title", {"title": "Saturday"})
    await check("POST /api/events/{code}/note", {"note": "Cake"})
    await check("POST /api/events/{code}/extend", {"round": 2, "closes_at": later + 2 * 86_400_000})
    await check("POST /api/events/{code}/close", {"round": 2})
    await check("POST /api/events/{code}/host", {"player": bo.player})
    await check("POST /api/events/{code}/remove", {"player": ada.player}, token=bo.token)
    await check("POST /api/events/{code}/end", token=bo.token)

    async def finished():
        return (await check("GET /api/events/{code}"))["phase"] == "finished"

    await until(finished)
    await check("POST /api/events/{code}/season", {"opens_at": later}, token=bo.token)
    await check("POST /api/events/{code}/start", token=bo.token)
    cup = await check("POST /api/events", {"title": "Cup", "start": "together", "opens_at": later})
    await check("POST /api/events/{code}/caster", code=cup["code"])
    await check("POST /api/events/{code}/cancel", code=cup["code"])


async def meet_rivals(check):
    ada, bo = check.site.ada, check.site.bo
    await check("POST /api/invitations", {"player": bo.player, "room": ada.room["code"]})
    await check("POST /api/invitations/decline", {"player": ada.player, "room": ada.room["code"]}, token=bo.token)
    assert (await check("PUT /api/me/blocked/{player}", player=bo.player))["blocked"]
    await check("DELETE /api/me/blocked/{player}", player=bo.player)


async def host_club(check):
    ada, bo, here = check.site.ada, check.site.bo, "POST /api/clubs/{code}"
    invite = {"invite": (await check(f"{here}/invite"))["invite"]}
    await check("POST /api/clubs/look", invite)
    await check("POST /api/clubs/join", invite, token=bo.token)
    await check(f"{here}/name", {"name": "Home", "note": "Cake"})
    await check(f"{here}/chat", {"url": check.receiver.url})
    await check("DELETE /api/clubs/{code}/chat")
    await check(f"{here}/lobby", {"room": ada.room["code"]})
    await check(f"{here}/host", {"player": bo.player})
    await check(f"{here}/leave", token=bo.token)
    await check(f"{here}/remove", {"player": bo.player})
    doomed = await check("POST /api/clubs", {"name": "Doomed"})
    await check("POST /api/admin/clubs/{code}/name", {"name": "Plain"}, code=doomed["code"])
    await check("POST /api/admin/clubs/{code}/close", code=doomed["code"])


async def moderate(check):
    ada, bo = check.site.ada, check.site.bo
    await check("POST /api/reports", {"player": ada.player, "round": f"daily:{check.site.day}:1"}, token=bo.token)
    case = next(case for case in (await check("GET /api/admin/queue"))["cases"] if case["result"] and case["reports"])
    await check("POST /api/admin/queue/{case}/dismiss", case=case["id"])
    await check("POST /api/admin/rounds/{round}/{player}/remove")
    await check("POST /api/admin/rounds/{round}/{player}/restore")
    await check("POST /api/admin/replays/{code}")
    await check("POST /api/admin/words", {"add": "spam"})


async def operate(check):
    for deed, body in (("rename", {"name": "Bob"}), ("ban", {}), ("unban", {})):
        await check(f"POST /api/admin/players/{{player}}/{deed}", body, player=check.site.bo.player)
    await check("POST /api/admin/matches/{code}/void")
    doomed = await check("POST /api/events", {"title": "Doomed"})
    await check("POST /api/admin/events/{code}/title", {"title": "Plain"}, code=doomed["code"])
    await check("POST /api/admin/events/{code}/end", code=doomed["code"])
    await check("POST /api/admin/restart", {"minutes": 5})
    await check("GET /api/admin/summary")
    await check("POST /api/admin/daily", (await check("GET /api/admin/daily"))["next"])
    await check("POST /api/admin/restart/cancel")
    assert (await check("GET /api/admin/log"))["deeds"]
    assert (await check("GET /api/admin/find", query={"text": "bob"}))["players"]
    await check("POST /api/admin/players/{player}/export", player=check.site.bo.player)
    await check("POST /api/admin/players/{player}/delete", player=(await check.server.client("Cy")).player)
    await check("DELETE /api/admin/session")


async def come_and_go(check):
    await check("POST /api/me/daily/reminder", {"hour": 18})
    await check("POST /api/me/notices/read", {"ids": []})
    await check("POST /api/me/push", Phone(check.receiver).subscription)
    await check("DELETE /api/me/push")
    await check("POST /api/browser")
    await check("POST /api/browser/restore", {"held": [check.site.ada.token]})
    await check("POST /api/me/recovery/offer")
    await check("POST /api/recover/look", code := await check("POST /api/me/recovery"))
    recovered = await check("POST /api/recover", code)
    await check("DELETE /api/me/signin", token=recovered["token"])
    await check("POST /api/link", token=(await check("POST /api/me/link"))["secret"])
    await check("DELETE /api/me/devices")
    await check("DELETE /api/me")


@pytest.fixture
async def receiver():
    async with receiving() as found:
        yield found


@pytest.fixture
async def server(serve, monkeypatch, receiver):
    monkeypatch.setattr(service, "MOST_SECONDS", 600)
    return await serve(rate_limits="off", outbound_hosts=receiver.host)


async def test_every_route_gives_an_answer_that_fits_its_schema(server, receiver):
    site, document = await lived_in(server), (await server.get("/api/openapi.json")).json()
    check = Checker(server, site, document, (await sign_in(server)).cookie, receiver)
    for visit in (read_everything, host_club, host_events, meet_rivals, moderate, operate, come_and_go):
        await visit(check)
        assert await server.unlisted_keys() == [], "add a row to docs/reference/keys.md"
    # These need a provider, and return what mypy has checked.
    assert check.unseen == {(f"POST /api/signin{step}", 200) for step in ("", "/look", "/finish")}, (
        "call each route above"
    )


def try_out(operation, parts, headers):
    """With requests that fit the document and ones that do not, at real paths and at made-up ones."""
    cases = st.one_of(operation.as_strategy(generation_mode=mode) for mode in GenerationMode)

    @hypothesis.settings(max_examples=EXAMPLES, phases=[hypothesis.Phase.generate])
    @hypothesis.given(cases, st.sampled_from([parts, parts, {}]))
    def call(case, real):
        case.path_parameters = {name: real.get(name, made) for name, made in case.path_parameters.items()}
        answer = case.call_and_validate(
            session=session, headers=headers, checks=CHECKS, allow_redirects=False, timeout=99
        )
        assert answer.status_code != 500, case.as_curl_command()

    with requests.Session() as session:
        session.trust_env = False
        call()


@pytest.mark.slow
@pytest.mark.timeout(400)
@pytest.mark.filterwarnings(  # it is about the strategies of schemathesis, which are not ours to change
    "ignore:Do not use the `random` module inside strategies:hypothesis.errors.HypothesisDeprecationWarning"
)
async def test_no_generated_request_gets_a_failure_or_an_answer_that_the_document_lacks(server):
    site, document = await lived_in(server), (await server.get("/api/openapi.json")).json()
    schema = schemathesis.openapi.from_dict(document)
    schema.config.update(base_url=server.url)
    # What may ban or delete a player comes last.
    for method, path, _ in sorted(operations(document), key=lambda each: (each[0] != "GET", "/admin/" in each[1])):
        asker = await server.client("Cy") if method == "DELETE" else site.ada
        headers = {**bearer(asker), "cookie": (await sign_in(server)).cookie, "origin": server.url}
        await asyncio.to_thread(try_out, schema[path][method], real_parts(site, path), headers)
