"""Records all that each kind of viewer gets, on every route, while one racer is far ahead, and searches it."""

import json
import re

import httpx
import pytest
from starlette.routing import Route

from spider_race.game.actions import unpack_line
from spider_race.game.view import view
from spider_race.race import log
from tests.support.peer import race
from tests.watch.support import finish, heard, hosted, sight, spectator, start

SEED = "a seed that must stay secret"
AHEAD = 60
CARD = re.compile(r"(?<![\w-])[A2-9TJQK][SHDC](?![\w-])")
MOVE = re.compile(r'"(?:source|target)": ?\d|"(?:actions|solution)": ?\[')
ASKS = ("get_lead", "ready", "end", "start", "rematch", "play_on")


async def over_http(server, code, players, token, key):
    """Every GET route that the server has, with everything that a viewer knows put in, as one text."""
    paths = [route.path for route in server.site.routes if isinstance(route, Route) and "GET" in route.methods]
    pages = ("r", "watch", "overlay", "embed/race", "replay", "ghost")
    urls = {re.sub(r"{.*?}", player, path.replace("{code}", code)) for path in paths for player in players}
    urls |= {f"/{page}/{code}" for page in pages}
    query = {"key": key, "code": code, "player": players[0], "suits": 1}
    asking = {"base_url": server.url, "params": query, "headers": {"authorization": f"Bearer {token}"}}
    async with httpx.AsyncClient(trust_env=False, verify=False, timeout=30, **asking) as http:
        answers = {url: await http.get(url) for url in sorted(urls) if not url.endswith(".svg")}
    assert all(answer.status_code < 500 for answer in answers.values())
    assert f"/api/rooms/{code}/series.csv" in answers and "/api/races" in answers
    assert SEED not in answers.pop("/api/practice").text  # The numbered deals, which are public.
    return "\n".join(f"{answer.headers}\n{answer.text}" for answer in answers.values())


def secrets_in(text):
    return {*CARD.findall(text), *MOVE.findall(text), *([SEED] if SEED in text else [])}


async def shown_rightly(server, code, viewer, limits):
    """Each board must be its player's own view at a `seq` within the limit; nothing else may hold a secret."""
    room, logs = await server.secrets_of(code)
    await viewer.sync()
    assert not secrets_in(json.dumps([message for message in viewer.heard if message["type"] != "board"]))
    for message in heard(viewer, "board"):
        player, seq = message["player"], message["seq"]
        assert seq <= limits.get(player, -1)
        board = log.catch_up(room.rules.board(room.layout()), logs[player][: seq * log.SIZE])
        true = [{"index": it.index, "down": it.down, "up": it.up} for it in view(board, player).columns]
        assert all(column in true for column in message["columns"])
        assert SEED not in json.dumps(message)
    assert {
        player: max(b["seq"] for b in heard(viewer, "board") if b["player"] == player) for player in limits
    } == limits


@pytest.mark.parametrize(
    ("spectate", "delay"),
    [
        ("open", 300),
        ("blind", 0),
        *(pytest.param(*rule, marks=pytest.mark.slow) for rule in [("open", 0), ("blind", 300)]),
    ],
)
async def test_nobody_gets_more_than_the_rule_allows(serve, spectate, delay):
    here, there = await serve(), await serve()
    await here.stock(SEED)
    host, ada, bo, cy = [await here.client(name) for name in ("Host", "Ada", "Bo", "Cy")]
    code, key = await hosted(host, ada, bo, cy, deal=None, spectate=spectate, delay=delay, public=True)
    early = await spectator(there, code, "msgpack")
    await start(host, ada, bo, cy)
    line = await here.winning_line(code)
    await ada.play(*line[:3])
    await here.advance(200)
    await ada.play(*line[3:AHEAD])
    await cy.ask("stop")
    await cy.ask("watch", code=code)
    await here.advance(150)
    await there.catch_up()

    invited = await there.client("Late")
    await invited.ask("join", code=code, or_watch=True)
    public = [early, invited, await spectator(here, code), await spectator(there, code, key="a wrong key")]
    casters = [host, await spectator(there, code, key=key)]
    tabs = [await spectator(there, code, token=bo.token), await spectator(here, code, token=bo.token, key=key)]
    for viewer in (*public, *tabs):
        for ask in ASKS:
            await viewer.send(ask)
        await viewer.send("deal", seq=1)

    boards = {ada.player: 3 if delay else AHEAD, bo.player: 0, cy.player: 0}
    for viewer in (*casters, *(public if spectate == "open" else ())):
        if not any(board["seq"] >= boards[ada.player] for board in heard(viewer, "board")):
            await viewer.expect("board", lambda board: board["seq"] >= boards[ada.player])
    for viewer in casters:
        await shown_rightly(here, code, viewer, boards)
    for viewer in public:
        await shown_rightly(here, code, viewer, boards if spectate == "open" else {})
    for viewer in tabs:
        await shown_rightly(here, code, viewer, {})
    await shown_rightly(here, code, cy, boards if spectate == "open" else {cy.player: 0})
    await shown_rightly(here, code, bo, {bo.player: 0})
    assert {sight(viewer) for viewer in tabs} == {"outlines"}
    assert not any(key in json.dumps(viewer.heard) for viewer in (*public, *tabs, casters[1], ada, bo, cy))
    routes = await over_http(there, code, [ada.player], bo.token, key)
    assert not secrets_in(routes) and key not in routes

    # The search does find them once they are there.
    await finish(ada, bo)
    await early.expect("room", phase="finished")
    await early.sync()
    assert {SEED, "KS"} <= secrets_in(json.dumps(early.heard))


@pytest.mark.slow
async def test_a_finished_daily_stays_dark_until_its_deal_is_public(server):
    await server.stock(SEED)
    ada = await server.client()
    code = (await ada.ask("daily", suits=1))["code"]
    early = await spectator(server, code)
    await ada.ask("ready")
    await server.advance(10)
    await ada.expect("board")
    await ada.play(*(await server.winning_line(code)))
    room = await early.expect("room", phase="finished")
    await server.advance(10)
    late = await spectator(server, code)
    for viewer in (early, late):
        await shown_rightly(server, code, viewer, {})
        assert not heard(viewer, "outline")
    assert not secrets_in(await over_http(server, code, [ada.player], late.token, ""))
    assert code not in (await server.get("/api/races")).text

    await server.advance((room["public_at"] - server.now()) / 1000)
    await late.expect("board", runs=8)
    assert late.room["seed"] == SEED
    assert {SEED, "KS"} <= secrets_in(await over_http(server, code, [ada.player], late.token, ""))


async def test_a_bots_future_never_shows(server):
    await server.stock(SEED)
    viewer = await server.client()
    await viewer.send("watch_bots")
    code = (await viewer.expect("room"))["code"]
    await server.advance(45)
    await viewer.expect("board", lambda board: board["seq"] > 0)
    late = await spectator(server, code)
    await late.ask("get_lead", "lead")
    listed = (await server.get("/api/races")).json()["running"][0]["room"]

    room, logs = await server.secrets_of(code)
    ms = server.now() - room.starts_at
    for player, script in logs.items():
        due = log.played_by(script, ms)
        assert 0 < due < len(unpack_line(room.deal.line)) / 2
        told = [*viewer.heard, *late.heard, *listed["players"]]
        assert max(message["seq"] for message in told if message.get("player") == player) <= due
    assert all(line["points"][-1][0] <= ms for line in heard(late, "lead")[0]["players"])
    assert SEED not in json.dumps([viewer.heard, late.heard, listed])


async def test_a_racer_who_sends_watch_sees_no_board_at_all(server):
    ada, bo = await server.client("Ada"), await server.client("Bo")
    code = await race(ada, bo)
    bo.heard.clear()
    await bo.ask("watch", code=code)
    await ada.play({"type": "deal"})
    await bo.expect("progress")
    await shown_rightly(server, code, bo, {})
