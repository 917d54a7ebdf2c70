import pytest

from spider_race_client import Client, Refused
from tests.clubs.support import play_day
from tests.daily.support import SEEDS, at


async def test_a_program_runs_a_club_and_reads_its_tables(server):
    date, cy = await at(server, 12), await server.client("Cy")
    await server.stock(*SEEDS)
    async with Client(server.url, "Ada") as ada, Client(server.url, token=cy.token) as also_cy:
        club = await ada.clubs.start("Home")
        club = await ada.clubs.replace_invite(f"{server.url}/c/{club.code}")
        await also_cy.clubs.join(f"{server.url}/join/{club.invite}")
        await play_day(server, cy)
        assert [(it.name, it.status, it.points) for it in await ada.clubs.daily(club.code, 1, date)] == [
            ("Cy", "won", 1)
        ]
        assert [(row.name, row.played) for row in await ada.clubs.month(club.code)] == [("Cy", 1)]
        assert [(own.name, own.place) for own in await also_cy.clubs.mine()] == [("Home", 1)]

        room = await ada.create(seats=2)
        await ada.clubs.open_lobby(club.code, room.code)
        assert [lobby["code"] for lobby in (await also_cy.clubs.get(club.code)).lobbies] == [room.code]
        await ada.clubs.set_host(club.code, cy.player)
        assert (await also_cy.clubs.rename(club.code, "Away", "Cake")).note == "Cake"
        await also_cy.clubs.remove(club.code, ada.player)
        await also_cy.clubs.leave(club.code)
        with pytest.raises(Refused) as refused:
            await ada.clubs.get(club.code)
        assert refused.value.code == "no_such_club"
