"""Events that were running when version 2 stopped."""

from tests.notices.support import notices_of
from tests.support.waiting import until


async def test_the_entrants_of_a_running_league_are_told_of_its_open_round(serve, load, tmp_path):
    names = await load("2-lived-in")
    server = await serve(archive=tmp_path.as_uri())
    ada = await server.client(token=names["ada.token"])

    async def told():
        return [each["path"] for each in await notices_of(server, ada) if each["kind"] == "round"]

    assert await until(told) == [f"e/{names['league']}"]
