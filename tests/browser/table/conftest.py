import pytest

from tests.browser.chromium import DESKTOP
from tests.browser.table.seat import ADDRESS, Seat, serve


@pytest.fixture
def sit(visit):
    """`await sit(board)` opens the table on that board."""

    async def open_seat(board, size=DESKTOP, motion="reduce"):
        visit.allow_origin(ADDRESS)
        page = await visit("about:blank", size, reduced_motion=motion)
        await page.route("**/*", serve)
        seat = Seat(page, board)
        await seat.open()
        return seat

    return open_seat
