"""The connections on this process that have said hello, for a feature that must reach or count them."""

from collections.abc import Callable, Iterator
from functools import partial

from .messages import Hello
from .session import Session


class Attendance:
    """A feature declares `greet` as its `on_hello`, and `leave` as its `on_close`."""

    def __init__(
        self,
        on_arrival: Callable[[Session], object] = lambda session: None,
        on_last_leaving: Callable[[Session], object] = lambda session: None,
    ) -> None:
        self.by_player: dict[str, set[Session]] = {}
        self._on_arrival, self._on_last_leaving = on_arrival, on_last_leaving

    def __iter__(self) -> Iterator[Session]:
        return (session for own in self.by_player.values() for session in own)

    async def greet(self, session: Session, hello: Hello) -> None:
        session.later(partial(self._arrive, session))  # Who it is, is known only once the hello has been answered.

    async def _arrive(self, session: Session) -> None:
        if session.known and not session.closed:
            self.by_player.setdefault(session.known.id, set()).add(session)
            self._on_arrival(session)

    def leave(self, session: Session) -> None:
        if session.known and (own := self.by_player.get(session.known.id)):
            own.discard(session)
            if not own:
                del self.by_player[session.known.id]
                self._on_last_leaving(session)
