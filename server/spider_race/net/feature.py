"""All that a feature declares."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from msgspec import Struct

from ..live.hooks import Hooks
from ..race.room import Player
from .call import Call
from .heads import Head
from .messages import Hello
from .session import MessageHandler, Session

# Takes the rest of a page's path, and returns the text that a link to it is previewed with, if it has its own.
Titler = Callable[[Call, str], Awaitable[str | None]]
# Sees each `hello` first. If it returns a player, it has set the session's token, and that is who the client is.
Greeter = Callable[[Session, Hello], Awaitable[Player | None]]


@dataclass(frozen=True, kw_only=True)
class Feature(Hooks):
    """A `Refusal` that a handler raises becomes an `error` message, and an endpoint's becomes an HTTP error."""

    messages: Mapping[type[Struct], MessageHandler] = field(default_factory=dict)  # a session runs one at a time
    for_onlookers: Sequence[type[Struct]] = ()  # those of them that need no stored player
    replies: Sequence[type[Struct]] = ()  # what it may send, for the schema
    routes: Mapping[str, Callable[..., Awaitable[Any]]] = field(default_factory=dict)  # "METHOD /path": an endpoint
    refusals: Mapping[str, int] = field(default_factory=dict)  # the codes that the core lacks, with their HTTP statuses
    kept_offline: Sequence[str] = ()  # paths whose answers, the same for everyone, a browser keeps with its files
    pages: Sequence[str] = ()  # the first part of each path at which the browser has a page
    heads: Mapping[str, Head] = field(default_factory=dict)  # by such a first part; a page with none is `noindex`
    titles: Mapping[str, Titler] = field(default_factory=dict)  # likewise
    preloads: Mapping[str, str] = field(default_factory=dict)  # likewise: the module of a page that people arrive at
    about_site: Callable[[], Awaitable[Mapping[str, str]]] | None = None  # fills fields of `GET /api/site`
    on_hello: Greeter | None = None
    on_close: Callable[[Session], object] | None = None
