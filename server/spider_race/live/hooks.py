"""Where a feature joins the running of rooms and players."""

from collections.abc import Awaitable, Callable, Collection, Coroutine, Mapping
from dataclasses import dataclass, field
from typing import Any, Protocol

from ..race.notice import Facts, Notice
from ..store.rooms import Snapshot
from ..store.transaction import Transaction
from .due import Handler
from .mirror import Audience, Mirror, Visitor
from .rooms import CommitHook

PlayerHook = Callable[[str], Awaitable[object]]  # takes a player's id
# Takes a player's id and a map, and adds what the feature knows of them.
Describer = Callable[[str, dict[str, Any]], Awaitable[None]]
# Takes a player's id and a notice for them. Returns facts that are not stored with it, such as a title or another
# `path` or `text`, or None if it does not hold. It is asked before the notice is made, and each time that it is shown.
NoticeLookUp = Callable[[str, Notice], Awaitable[Facts | None]]


class Membership(Protocol):
    """What an event needs to know of the club that owns it."""

    @property
    def members(self) -> Collection[str]: ...
    @property
    def hosts(self) -> Collection[str]: ...


@dataclass(frozen=True, kw_only=True)
class Hooks:
    """`due`, `on_finish`, `on_standing` and `on_delete` run at least once, so a second run must change nothing."""

    due: Mapping[str, Handler] = field(default_factory=dict)  # by kind
    topics: Mapping[str, Callable[[Any], object]] = field(default_factory=dict)  # hints from `processes.announce`
    background: Callable[[], Coroutine[Any, Any, None]] | None = None  # runs for as long as the process serves
    on_restore: Callable[[], Awaitable[object]] | None = None  # the store has gone back to a backup

    on_commit: CommitHook | None = None  # adds writes to every change of every room
    on_finish: Callable[[Snapshot], Awaitable[object]] | None = None
    on_enter: Callable[[Visitor], object] | None = None  # a connection has entered a room
    on_depart: Callable[[Visitor], object] | None = None  # it has closed, gone elsewhere, or stopped watching
    audience: Callable[[Mirror], Audience] | None = None

    notices: Mapping[str, NoticeLookUp] = field(default_factory=dict)  # by the first part of a notice's topic
    # Takes the change that gives a player a new notice, and may add writes in the player's shard.
    on_notice: Callable[[Transaction, str, Notice], Awaitable[object]] | None = None

    club: Callable[[str], Awaitable[Membership | None]] | None = None  # by its code
    on_club_deleted: Callable[[str], Awaitable[object]] | None = None

    on_standing: PlayerHook | None = None  # the player is banned or let back in, or has turned out to be a program
    on_delete: PlayerHook | None = None  # the player is gone from `store.players`
    on_ruling: Callable[[str], Awaitable[object]] | None = None  # an entry in the named round is removed or restored
    refuses: Callable[[str], Awaitable[object]] | None = None  # true for a name or title that may not be used
    fellows: Callable[[str, str], Awaitable[bool]] | None = None  # true for two players who may invite each other
    # Takes a reaction's sender and up to 100 players, and gives those of them whom it must not reach.
    deaf_to: Callable[[str, set[str]], Awaitable[set[str]]] | None = None
    profile: Describer | None = None  # anyone may read this
    export: Describer | None = None
