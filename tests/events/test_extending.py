"""A host gives the open round more time."""

import pytest

from tests.events.support import bearer, go_to, make, people
from tests.support.waiting import until

HOUR, DAY = 3_600_000, 86_400_000


async def test_the_deal_stays_secret_until_the_later_close_also_for_one_who_waits_at_their_result(server):
    host, ada, bo = await people(server, "Host Ada Bo")
    event = await make(server, host)
    room = await event.play(ada, 1)
    planned = event.made["rounds"][0]
    later = planned["closes_at"] + DAY
    assert (await event.post("extend", ada, round=1, closes_at=later)).json()["code"] == "not_host"
    extended = (await event.do("extend", round=1, closes_at=later))["rounds"][0]
    await ada.expect("room", public_at=extended["public_at"])

    await go_to(server, planned["public_at"] + HOUR)
    await ada.sync()
    assert not any(message.get("seed") for message in ada.heard)
    assert (await server.get(f"/api/rooms/{room}/replay")).json()["code"] == "not_public"
    history = await server.get(f"/api/players/{ada.player}/races", headers=bearer(ada))
    assert history.json()["races"][0]["replay"] == "later"
    await event.play(bo, 2)

    await go_to(server, later)
    await event.over(1)
    await event.table_becomes((1, "Bo", 2), (2, "Ada", 1))

    async def opened():
        return (await server.get(f"/api/rooms/{room}/replay")).is_success

    await until(opened)


@pytest.mark.parametrize(("hours", "days_moved"), [(3, 0), (12, 0), (13, 1), (24, 1), (72, 3)])
async def test_later_rounds_move_on_only_if_the_next_would_be_short(server, hours, days_moved):
    (host,) = await people(server, "Host")
    event = await make(server, host, rounds=3)
    await event.enter(host)
    planned = event.made["rounds"][0]["closes_at"]
    for _ in range(2):
        moved = await event.do("extend", round=1, closes_at=planned + hours * HOUR)
    assert moved["ends_at"] == event.made["ends_at"] + days_moved * DAY
    for refused in (planned, planned + 34 * DAY):
        assert (await event.post("extend", round=1, closes_at=refused)).json()["details"] == {"field": "closes_at"}
    await go_to(server, planned + hours * HOUR)
    second = (await event.when(lambda found: len(found["rounds"]) == 2))["rounds"][1]
    assert (second["opens_at"], second["closes_at"]) == (planned + hours * HOUR, planned + (1 + days_moved) * DAY)
    assert (await event.post("extend", round=1, closes_at=planned + 9 * DAY)).json()["code"] == "not_allowed"
