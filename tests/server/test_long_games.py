"""Long games are gone through in slices, and charged to whoever asks."""

from hypothesis import given
from hypothesis import strategies as st

from spider_race.game.actions import BY_NUMBER, Move
from spider_race.race import log
from spider_race.race.standings import best
from tests.support.peer import race
from tests.watch.support import DEAL, UNDO, finish, heard, spectator

ENTRIES = st.tuples(
    st.integers(0, log.MS_MASK),
    st.sampled_from([1, 0x919, 0x1000, 0x2000, 0x3000]),
    st.integers(0, 0x35),
    st.integers(0, 5),
)


@given(st.lists(ENTRIES, max_size=30), st.integers(0, 5))
def test_the_shortcuts_through_a_log_agree_with_reading_each_entry(entries, opening):
    played = b"".join(log.ENTRY.pack(*entry) for entry in entries)
    reached = [(0, opening, 0), *((state >> 4, headway, ms) for ms, _, state, headway in entries)]
    assert best(played, opening) == max(reached, key=lambda each: each[:2])
    assert log.moves(played) == sum(isinstance(BY_NUMBER[entry[1]], Move) for entry in entries)
    assert list(log.entries(log.untimed(played))) == [entry._replace(ms=0) for entry in log.entries(played)]


async def test_a_long_race_is_shown_whole_and_charged_but_a_racer_always_resumes(serve):
    server = await serve(messages_per_second=10_000, work_per_minute=10)
    ada, bo, cy = [await server.client() for _ in range(3)]
    code = await race(ada, bo)
    for racer in (ada, bo):
        await racer.play(*[DEAL, UNDO] * 350, DEAL)
    viewer = await spectator(server, code)
    assert [board["seq"] for board in heard(viewer, "board")] == [701, 701]
    assert viewer.columns == {**ada.columns, **bo.columns}
    assert await cy.refused("watch", code=code) == "rate_limited"

    again = await server.client(token=ada.token)
    assert (await again.ask("join", "board", code=code))["seq"] == 701
    assert again.columns == ada.columns


async def test_games_and_their_copies_count_against_what_an_address_may_store(serve):
    server = await serve(messages_per_second=10_000, stored_kb_per_hour=8)
    ada = await server.client()
    code = await race(ada)
    await ada.play(*[DEAL, UNDO] * 250)  # 4 KB
    await finish(ada)
    for _ in range(3):
        await ada.ask("race_ghost", code=code, player=ada.player)  # refers to the game
    await ada.ask("join", code=code)
    assert (await ada.ask("play_on", "board"))["seq"] == 500  # copies it
    await server.stock("once-0")
    assert await ada.refused("create") == "rate_limited"
    assert (await server.hub.pool.try_take(1)).seed == "once-0"
