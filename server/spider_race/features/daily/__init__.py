"""The daily deal: one deal a day for each suit count, one attempt each, and a leaderboard."""

from functools import partial
from typing import Any

from ...live.hub import Hub
from ...net.feature import Feature
from ...net.heads import Head
from ..webhook import Webhook
from . import choosing, reminder, results
from .api import DailyApi
from .commands import COMMANDS
from .messages import AskBoard, AskStatus, LeaderboardView, PlayDaily, StatusView, Unfollow, Which
from .rules import days
from .service import Daily
from .store import attempts, deals

__all__ = ["COMMANDS", "Daily", "Which", "days", "feature"]


def feature(hub: Hub) -> Feature:
    daily = Daily(hub)
    api, reminders = DailyApi(daily), reminder.Reminders(daily)

    async def export(player: str, data: dict[str, Any]) -> None:
        await daily.add_entries(player, data)
        await reminders.export(player, data)

    return Feature(
        messages={PlayDaily: api.play, AskStatus: api.status, AskBoard: api.board, Unfollow: api.unfollow},
        replies=[StatusView, LeaderboardView],
        routes={
            "GET /api/daily": api.get_board,
            "GET /api/daily/status": api.get_status,
            "GET /api/daily/archive": api.get_archive,
            "GET /api/daily/deal": api.get_deal,
            "GET /api/me/daily": api.get_month,
            "GET /api/me/daily/reminder": reminders.get,
            "POST /api/me/daily/reminder": reminders.post,
            "GET /api/admin/daily": partial(choosing.get_plan, daily),
            "POST /api/admin/daily": partial(choosing.post_choice, daily),
        },
        pages=["daily", "embed"],
        heads={"daily": Head("daily.title", "daily.text", listed=True)},
        preloads={"daily": "features/daily/page.js"},
        due={
            "daily": hub.after_race(daily.enter),
            reminder.DUE: reminders.remind,
            deals.DUE_AT_END: Webhook.handler(hub, deals.DUE_AT_END, partial(results.result, daily)),
        },
        notices={reminder.TOPIC: reminders.look_up},
        on_commit=daily.note_start,
        on_close=api.followers.remove,
        on_standing=partial(attempts.follow_ban, hub.store),
        on_delete=partial(attempts.forget, hub.store),
        profile=daily.add_streak,
        export=export,
    )
