"""An event's entrants, in the order of its table."""

from collections.abc import Collection, Iterable, Sequence
from typing import Literal, NamedTuple

from ...rounds.rules import places
from .points import Line

MOST_ENTRANTS = 2500

Mark = Literal["removed", "banned", "left"]

_NOTHING_YET = Line()


class Row(NamedTuple):
    place: int
    player: str
    line: Line


class Table:
    """An entrant's number is their position in the roster, for good: points are stored in lists by that number.

    A deleted player leaves an empty id behind. Nothing else of an event's past then needs to be rewritten.
    """

    def __init__(
        self,
        roster: Sequence[str],
        marks: Collection[tuple[str, str]],
        lines: Sequence[Line],
        dropped: Collection[int] | None = None,
    ) -> None:
        """A finished season gives whom it `dropped`, as no later removal or withdrawal may change its table."""
        self.roster, self._marks, self._lines, self._dropped = list(roster), marks, lines, dropped
        self.numbers = {player: number for number, player in enumerate(roster) if player}
        listed = [(player, line) for player in self.numbers if self._is_listed(player, line := self.line(player))]
        place = places(line.order for _, line in listed)
        rows = (Row(place[line.order], player, line) for player, line in listed)
        self.rows = sorted(rows, key=lambda row: row.place)
        self._rows = {row.player: row for row in self.rows}
        self.placed = sum(line.played > 0 for _, line in listed)

    def with_lines(self, lines: Sequence[Line]) -> "Table":
        return Table(self.roster, self._marks, lines, self._dropped)

    def counts(self, player: str) -> bool:
        """Whether a result of this player's earns points."""
        return player in self.numbers and self._is_listed(player, Line(played=1))

    def _is_listed(self, player: str, line: Line) -> bool:
        return not self.has(player, "banned") and not self._is_dropped(player, line)

    def _is_dropped(self, player: str, line: Line) -> bool:
        if self._dropped is not None:
            return self.numbers[player] in self._dropped
        return self.has(player, "removed") or (self.has(player, "left") and not line.played)

    def dropped(self) -> tuple[int, ...]:
        """The numbers of those who were removed, or withdrew without playing."""
        return tuple(number for player, number in self.numbers.items() if self._is_dropped(player, self.line(player)))

    def places(self) -> list[int]:
        """By entrant's number, with 0 for one who is not in the table."""
        return [row.place if (row := self.row(player)) else 0 for player in self.roster]

    def extend(self, newcomers: Iterable[str]) -> None:
        """They have no points and nobody has been cut, so they go last."""
        for player in newcomers:
            if player:
                tied = self.rows and self.rows[-1].line.order == _NOTHING_YET.order
                self._rows[player] = Row(self.rows[-1].place if tied else len(self.rows) + 1, player, _NOTHING_YET)
                self.rows.append(self._rows[player])
                self.numbers[player] = len(self.roster)
            self.roster.append(player)

    def has(self, player: str, mark: Mark) -> bool:
        return (mark, player) in self._marks

    def line(self, player: str) -> Line:
        number = self.numbers[player]
        return self._lines[number] if number < len(self._lines) else _NOTHING_YET

    def row(self, player: str) -> Row | None:
        return self._rows.get(player)

    def entered(self, player: str) -> bool:
        return player in self._rows and not self.has(player, "left") and not self.has(player, "removed")

    def is_in(self, player: str) -> bool:
        return self.entered(player) and self._rows[player].line.out is None

    @property
    def still_in(self) -> int:
        return sum(row.line.out is None for row in self.rows)
