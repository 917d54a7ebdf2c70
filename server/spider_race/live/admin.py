"""What an operator can do to entries and players. It needs only the store, so no server has to be running."""

from collections.abc import AsyncIterator, Sequence
from typing import get_args

from msgspec.structs import replace

from ..game.refusal import Refusal
from ..race import days
from ..race.daily import Entry, Standing, Verdict
from ..race.history import renamed
from ..race.names import clean_name
from ..race.room import SUIT_COUNTS
from ..store import admin_log, daily_days, daily_players, history, players, processes
from ..store.leaderboard import Leaderboard, Row
from ..store.rooms import RoomStore
from ..store.store import Store

STANDINGS: tuple[Standing, ...] = get_args(Standing)

_AT_ONCE = 1000
_LONGEST_REASON = 500


class Operator:
    """Each deed is checked, then recorded, then done: none can go unrecorded, and each is safe to repeat."""

    def __init__(self, store: Store, by: str) -> None:
        self.store, self._by = store, by

    async def date(self, text: str | None) -> str:
        """Today is the newest day that a server has opened, so the command needs no time zone."""
        word = (text or "today").strip().lower()
        last = await daily_days.last_day(self.store)
        if word not in ("today", "yesterday"):
            return days.clean_date(word)
        if last is None:
            raise Refusal("not_found", "No daily has been played in this store. Is it the right one?")
        return days.shifted(days.date_at(last, await processes.read_clock(self.store)), -(word == "yesterday"))

    async def boards(self, date: str, suits: int | None) -> list[Leaderboard]:
        if suits not in (None, *SUIT_COUNTS):
            raise Refusal("bad_message", f"--suits takes 1, 2 or 4, not {suits}.")
        counts = [suits] if suits else SUIT_COUNTS
        found = [Leaderboard(self.store, date, n) for n in counts if await daily_days.read(self.store, date, n)]
        if not found:
            raise Refusal("not_found", f"There is no {f'{suits}-suit ' if suits else ''}daily of {date}.")
        return found

    async def rows(self, board: Leaderboard, standing: Standing) -> AsyncIterator[list[tuple[Row, str]]]:
        """Best first, with names, a part at a time. An entry that arrives meanwhile may be left out."""
        last: Row | None = None
        while page := await board.after(last, _AT_ONCE, standing):
            names = await players.names(self.store, (row.player for row in page))
            yield [(row, names[row.player].name if row.player in names else "") for row in page]
            last = page[-1]

    async def judge(
        self, player: str, boards: Sequence[Leaderboard], verdict: Verdict, reason: str
    ) -> tuple[Leaderboard, Entry]:
        player = clean_id(player)
        entered = [board for board in boards if await board.entry(player)]
        if len(entered) > 1:
            counts = " and ".join(str(board.suits) for board in entered)
            raise Refusal("bad_message", f"{player} has entries for {counts} suits that day. Name one with --suits.")
        for board in entered:
            action = "remove" if verdict == "removed" else "restore"
            await self._record(action, player, f"{board.date}, {board.suits}-suit", reason)
            if entry := await board.amend(player, lambda entry: replace(entry, verdict=verdict)):
                return board, entry
        raise Refusal("not_found", f"{player} has no such entry on {boards[0].date}.")

    async def rename(self, player: str, name: str, reason: str, lock: bool = True) -> str:
        """Returns the old name."""
        player, name = clean_id(player), clean_name(name)
        old = await self._name(player)
        await self._record("rename", player, f"{old} -> {name}", reason)
        await players.rename(self.store, player, name, lock=lock)
        races = (await history.page(self.store, player, 0, history.MOST_RACES))[1]
        attempts = await daily_players.claims(self.store, player)
        for code in {race.code for race in races} | {attempt.code for attempt in attempts}:
            await self._rename_in(code, player, name)
        return old

    async def _rename_in(self, code: str, player: str, name: str) -> None:
        """Replays are a click away from a leaderboard, so the old name must go there too."""
        rooms = RoomStore(self.store, replay_days=0)  # no change within a phase touches a started room's expiry
        snapshot = await rooms.read(code)
        while snapshot and snapshot.room.started:
            room, now = snapshot.room, await processes.read_clock(self.store)
            after = renamed(room, player, name)
            if after == room:
                return
            change = rooms.change(snapshot, replace(after, version=room.version + 1, changed_at=now), now)
            snapshot = (await rooms.run(code, change, "", "same"))[1]

    async def ban(self, player: str, banned: bool, reason: str) -> str:
        """Returns the player's name."""
        player = clean_id(player)
        name = await self._name(player)
        await self._record("ban" if banned else "unban", player, "", reason)
        await players.ban(self.store, player, banned)
        await daily_players.follow_ban(self.store, player)
        return name

    async def _name(self, player: str) -> str:
        if named := await players.named(self.store, player):
            return named.name
        raise Refusal("no_such_player", f"No player has the id {player}.")

    async def _record(self, action: str, player: str, detail: str, reason: str) -> None:
        if len(reason) > _LONGEST_REASON:
            raise Refusal("bad_message", f"--reason takes at most {_LONGEST_REASON} characters.")
        now = await processes.read_clock(self.store)
        await admin_log.add(self.store, admin_log.Deed(now, _plain(self._by), action, player, detail, _plain(reason)))


def clean_id(text: str) -> str:
    """An id, or the address of a player's page."""
    player = text.strip().partition("?")[0].rstrip("/").rpartition("/")[2].lower()
    if not players.ID.fullmatch(player):
        raise Refusal(
            "no_such_player",
            f"{text[:80]!r} is not a player's id, which is 16 hex digits. `spider-race admin entries` lists them.",
        )
    return player


def _plain(text: str) -> str:
    return " ".join("".join(letter if letter.isprintable() else " " for letter in text).split())
