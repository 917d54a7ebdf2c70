"""Events: challenges, leagues and tournaments. Each is a list of rounds with a table, behind one link."""

from functools import partial

from ...live.hub import Hub
from ...net.feature import Feature
from ...net.heads import Head
from ...net.session import Session
from ..webhook import Webhook
from .api.attempts import Attempts
from .api.hosting import Hosting
from .api.operating import COMMANDS, get_events, post_end, post_title
from .api.reading import Calendar, Reading
from .api.socket import SocketApi
from .feeds import Feeds
from .messages import Attempt, BoardsView, Enter, EventView, FollowEvent, ListedEvent, LiveView, UnfollowEvent, Withdraw
from .news import EventNews
from .of_club import ClubEvents
from .service.clearing import shorten_replays
from .service.events import TOPIC, Events
from .service.owner import may_see
from .service.people import People
from .service.scoring import rescore
from .service.steward import Steward
from .store.seasons import (
    DUE,
    DUE_AFTER_CHALLENGE,
    DUE_AFTER_EARLY_END,
    DUE_AT_END,
    DUE_FOR_CHAT,
    DUE_IN_CLUB,
    DUE_TO_TELL,
    Seasons,
    no_such_event,
)
from .views import results
from .views.names import HostsWords, hosts_words

__all__ = [
    "COMMANDS",
    "DUE_AFTER_CHALLENGE",
    "DUE_FOR_CHAT",
    "DUE_IN_CLUB",
    "Calendar",
    "ClubEvents",
    "EventNews",
    "Feeds",
    "HostsWords",
    "ListedEvent",
    "Seasons",
    "feature",
    "hosts_words",
    "may_see",
    "no_such_event",
]


def feature(hub: Hub) -> Feature:
    events = Events(hub)
    steward = Steward(events)
    people, attempts = People(events, steward), Attempts(events)
    socket, reading, hosting = SocketApi(events), Reading(events), Hosting(events, people)

    def on_close(session: Session) -> None:
        socket.followers.remove(session)
        attempts.remove(session)

    return Feature(
        messages={
            FollowEvent: socket.follow,
            UnfollowEvent: socket.unfollow,
            Enter: socket.enter,
            Withdraw: socket.withdraw,
            Attempt: socket.attempt,
        },
        replies=[EventView, LiveView, BoardsView],
        routes={
            "GET /api/events": reading.get_public,
            "GET /api/me/events": reading.get_own,
            "GET /api/events/{code}": reading.get_event,
            "GET /api/events/{code}/history": reading.get_history,
            "GET /api/events/{code}/rounds/{round}": reading.get_round,
            "GET /api/events/{code}/rounds/{round}/rivals": reading.get_rivals,
            "GET /api/events/{code}/table.csv": reading.get_sheet,
            "GET /api/events/{code}/calendar.ics": reading.get_calendar,
            "GET /api/events/{code}/invite.svg": reading.get_invite,
            "POST /api/events": hosting.create,
            "POST /api/events/{code}/title": hosting.retitle,
            "POST /api/events/{code}/note": hosting.set_note,
            "POST /api/events/{code}/start": hosting.start,
            "POST /api/events/{code}/close": hosting.close,
            "POST /api/events/{code}/extend": hosting.extend,
            "POST /api/events/{code}/remove": hosting.remove,
            "POST /api/events/{code}/host": hosting.hand_over,
            "POST /api/events/{code}/end": hosting.end,
            "POST /api/events/{code}/cancel": hosting.cancel,
            "POST /api/events/{code}/season": hosting.next_season,
            "POST /api/events/{code}/caster": hosting.caster,
            "GET /api/admin/events": partial(get_events, events),
            "POST /api/admin/events/{code}/end": post_end,
            "POST /api/admin/events/{code}/title": partial(post_title, events),
        },
        refusals={"event_full": 400, "no_such_event": 404, "not_open": 400},
        pages=["e", "events", "embed", "overlay"],
        heads={"e": Head(None, "heads.invite"), "events": Head("events.hostTile", "events.hostTileText", listed=True)},
        preloads={"e": "features/events/page.js"},
        titles={"e": reading.title},
        due={
            DUE: steward.run,
            DUE_TO_TELL: events.herald.run,
            DUE_AFTER_EARLY_END: partial(shorten_replays, events),
            "attempt": hub.after_race(steward.enter),
            DUE_AT_END: Webhook.handler(hub, DUE_AT_END, partial(results.result, events)),
        },
        topics={TOPIC: socket.followers.round_opened},
        notices={"event": events.herald.look_up},
        on_restore=steward.close_known_deals,
        on_enter=attempts.note,
        on_close=on_close,
        on_standing=people.follow_standing,
        on_ruling=partial(rescore, events),
        on_delete=people.forget,
        export=people.export,
    )
