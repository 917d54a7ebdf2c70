import asyncio
import re

import pytest

from spider_race.features.signin.api import WRONG_CODES_PER_HOUR
from spider_race_client import Client, Refused
from spider_race_client import recover as token_for
from tests.signin.support import bearer


async def code_of(server, peer):
    return (await server.request("POST", "/api/me/recovery", headers=bearer(peer.token))).json()["code"]


async def recover(server, code):
    return await server.request("POST", "/api/recover", json={"code": code})


async def test_a_code_works_as_people_type_it_until_it_is_replaced(server):
    ada = await server.client("Ada")
    code = await code_of(server, ada)
    assert re.fullmatch(r"(\w{4}-){4}\w{4}", code)
    for typed in (code, code.lower().replace("-", ""), f" “{code.replace('-', ' – ')}”.\n"):
        found = (await recover(server, typed)).json()
        assert (found["name"], (await server.client(token=found["token"])).player) == ("Ada", ada.player)

    assert code.replace("-", "") not in (await server.contents()).replace("-", "")
    export = (await server.get("/api/me/export", headers=bearer(ada.token))).json()
    assert export["signin"] == {"account": False, "recovery_code": True, "lasts": True}

    newer = await code_of(server, ada)
    answers = [await recover(server, it) for it in (code, newer[:-1], "", newer)]
    assert [it.status_code for it in answers] == [404, 404, 404, 200]
    assert "this has 19" in answers[1].json()["message"] and len(await server.keys("*:recovery:*")) == 1


async def test_signing_out_the_others_ends_the_code_and_a_ban_suspends_it(server):
    ada = await server.client("Ada")
    code = await code_of(server, ada)
    await server.ban(ada.player)
    refused = await recover(server, code)
    assert (refused.status_code, refused.json()["code"]) == (404, "bad_link")
    assert refused.json()["details"] == {"cause": "banned"}
    await server.ban(ada.player, False)
    assert (await recover(server, code)).status_code == 200
    await server.request("DELETE", "/api/me/devices", headers=bearer(ada.token))
    assert (await recover(server, code)).json()["code"] == "bad_link"


async def test_nothing_of_a_code_outlives_its_player(server):
    ada, bo = await server.client("Ada"), await server.client("Bo")
    code, kept = await code_of(server, ada), await code_of(server, bo)
    await server.request("DELETE", "/api/me", headers=bearer(ada.token))
    assert (await recover(server, code)).status_code == 404
    assert await server.keys(f"*{ada.player}:signin*") == []
    assert len(await server.keys("*:recovery:*")) == 1 and (await recover(server, kept)).status_code == 200


async def test_wrong_tries_are_limited_even_all_at_once_and_right_ones_are_free(server):
    code = await code_of(server, await server.client("Ada"))
    assert (await recover(server, code)).status_code == 200
    tries = await asyncio.gather(*(recover(server, "A" * 20) for _ in range(WRONG_CODES_PER_HOUR + 3)))
    assert sorted(it.status_code for it in tries) == [404] * WRONG_CODES_PER_HOUR + [429] * 3
    assert (await recover(server, code)).status_code == 429


async def test_a_code_is_offered_once_and_not_to_one_who_has_it(server):
    ada, bo = await server.client("Ada"), await server.client("Bo")
    await code_of(server, bo)
    offers = [await server.request("POST", "/api/me/recovery/offer", headers=bearer(it.token)) for it in (ada, ada, bo)]
    assert [it.json()["offer"] for it in offers] == [True, False, False]


async def test_the_python_client_gets_its_player_back(server):
    async with Client(server.url, "Ada") as ada:
        code = await ada.recovery_code()
    async with Client(server.url, token=await token_for(server.url, code.lower())) as again:
        assert (again.player, again.name) == (ada.player, "Ada")
    with pytest.raises(Refused, match="No player has that"):
        await token_for(server.url, "A" * 20)
