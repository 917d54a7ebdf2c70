"""A club, its invite, and who hosts it."""

import re
from collections.abc import Container, Sequence

from msgspec import Struct

from ....race.names import CODE_LENGTH, CODE_LETTERS

MOST_MEMBERS, MOST_CLUBS = 500, 20  # the second is for one player
LONGEST_NAME, LONGEST_NOTE = 60, 300
SECRET_LENGTH = 12

_INVITE = re.compile(rf"\b[{CODE_LETTERS}]{{{CODE_LENGTH + SECRET_LENGTH}}}\b")


class Club(Struct, frozen=True):
    code: str
    name: str
    note: str
    secret: str
    members: tuple[str, ...]  # the oldest first
    hosts: frozenset[str]
    stamp: str = ""  # changes with anything but a newcomer, so that a class can join all at once

    @property
    def invite(self) -> str:
        """It begins with the code, so it leads to its club without an index."""
        return self.code + self.secret

    @property
    def first_host(self) -> str | None:
        return next((player for player in self.members if player in self.hosts), None)


def invite_in(text: str) -> str:
    """The invite in whatever someone pastes, or else an empty text."""
    found = _INVITE.search(text.upper())
    return found[0] if found else ""


def succession(members: Sequence[str], hosts: frozenset[str], welcome: Container[str]) -> frozenset[str]:
    """Who hosts these members. If no host is `welcome`, as a banned one is not, the oldest who is takes over."""
    staying, able = hosts.intersection(members), [player for player in members if player in welcome]
    return staying.union(able[:1]) if staying.isdisjoint(able) else staying
