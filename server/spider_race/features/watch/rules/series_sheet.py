"""A series as rows for a spreadsheet: one for each racer in each finished race."""

from datetime import UTC, datetime

from ....race.room import Names, Room
from ....race.spreadsheet import Cell, Plain, identifier

HEADER = (
    *("round", "code", "started", "suits", "place", "player", "name", "kind", "status"),
    *("seconds", "actions", "runs", "headway", "points", "total_points"),
)


def rows(room: Room, names: Names) -> list[list[Cell]]:
    """Best first. `total_points` is the tally after this race."""
    results = [(seat, seat.result) for seat in room.players if seat.result]
    if not results:
        return []
    started = datetime.fromtimestamp((room.starts_at or 0) // 1000, UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
    totals = {line.player: line.points for line in room.tally}
    return [
        [
            *(room.round, identifier(room.code), Plain(started), room.rules.suits, result.place),
            *(identifier(seat.player), names[seat.player], seat.kind, seat.status),
            *(result.ms / 1000, result.seq, result.runs, result.headway),
            sum(other.place > result.place for _, other in results),
            totals.get(seat.player),
        ]
        for seat, result in sorted(results, key=lambda pair: pair[1].place)
    ]
