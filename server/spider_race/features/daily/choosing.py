"""The operator's choice of the daily's terms, in the console and as a command."""

import re
from typing import Annotated

import typer
from msgspec import Struct

from ...admin_arguments import Reason
from ...game.board import UndoRule
from ...live.hub import Hub
from ...live.operator import Operator
from ...net.operators import AtConsole, Reasoned
from .rules import days
from .rules.terms import DailyTerms, checked
from .service import Daily
from .store import deals, terms


class DailyPlan(Struct, frozen=True):
    today: DailyTerms
    next_date: str
    next: DailyTerms


class DailyChoice(Reasoned):
    suit_counts: list[int]
    undo: UndoRule
    time_limit: int | None


async def plan(hub: Hub) -> DailyPlan:
    date = terms.next_date(await deals.last_day(hub.store), hub.clock.now())
    return DailyPlan(await terms.on(hub.store, days.shifted(date, -1)), date, await terms.on(hub.store, date))


async def choose(operator: Operator, chosen: DailyTerms, reason: str) -> DailyPlan:
    hub = operator.hub
    await operator.record("daily", "", f"from the next day: {chosen}", reason)
    await terms.choose(hub.store, chosen, hub.clock.now())
    return await plan(hub)


async def get_plan(daily: Daily, operator: AtConsole) -> DailyPlan:
    """The daily's suit counts, undo rule and time limit: today's, and those from the next day on."""
    await daily.today()  # opens the day, in the site's time zone
    return await plan(operator.hub)


async def post_choice(daily: Daily, operator: AtConsole, body: DailyChoice) -> DailyPlan:
    """Chooses the daily's terms from the next day on. A null `time_limit` gives each suit count its usual one."""
    await daily.today()
    return await choose(operator, checked(body.suit_counts, body.undo, body.time_limit), body.reason)


async def daily(
    operator: Operator,
    suits: Annotated[str | None, typer.Option(help="The suit counts to offer, such as 1,2.")] = None,
    undo: Annotated[UndoRule | None, typer.Option(help="The undo rule.", case_sensitive=False)] = None,
    time_limit: Annotated[int | None, typer.Option(help="Seconds; 0 gives each suit count its usual limit.")] = None,
    reason: Reason = "",
) -> None:
    """Show the daily's suit counts, undo rule and time limit, or change them from the next day on."""
    found = await plan(operator.hub)
    if (suits, undo, time_limit) != (None, None, None):
        counts = found.next.suit_counts if suits is None else _counts(suits)
        limit = found.next.time_limit if time_limit is None else time_limit or None
        found = await choose(operator, checked(counts, undo or found.next.undo, limit), reason)
    print(f"Today: {found.today}.\nFrom {found.next_date}: {found.next}.")


def _counts(text: str) -> list[int]:
    """What is not a number counts as 0, which is refused."""
    return [int(word) if word.isdecimal() else 0 for word in re.findall(r"[^\s,;]+", text)]
