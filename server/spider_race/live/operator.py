"""What an operator can do to players. The `admin` commands need only the store, so no server has to be running."""

import contextlib
from collections.abc import Callable

from ..game.refusal import Refusal
from ..race.names import PUNCTUATION, clean_name
from ..store import admin_log, players
from .hub import Hub
from .wording import require_allowed

MOST_FOUND = 50

_LONGEST_REASON = 500
_MOST_STEPS = 3000  # each looks at about a thousand keys


class Operator:
    """Each deed is checked, then recorded, then done: none can go unrecorded, and each is safe to repeat."""

    def __init__(self, hub: Hub, by: str) -> None:
        self.hub, self.by = hub, by

    async def rename(self, player: str, name: str, reason: str, lock: bool = True) -> str:
        """Returns the old name."""
        player, name = clean_id(player), await require_allowed(self.hub, clean_name(name), "name")
        old = (await self.read(player))["name"]
        await self.record("rename", player, "", reason)
        await self.hub.players.rename(player, name, lock)
        return old

    async def ban(self, player: str, banned: bool, reason: str) -> str:
        """Returns the player's name."""
        player = clean_id(player)
        name = (await self.read(player))["name"]
        await self.record("ban" if banned else "unban", player, "", reason)
        await self.hub.players.ban(player, banned)
        return name

    async def search(self, fits: Callable[[players.Named], object]) -> tuple[dict[str, players.Named], bool]:
        """Goes through the players until it has more than `MOST_FOUND`. Also says whether it stopped early."""
        found, steps = {}, 0
        async with contextlib.aclosing(players.everyone(self.hub.store)) as everyone:
            async for some in everyone:
                for count, (player, named) in enumerate((await players.names(self.hub.store, some)).items()):
                    if not count % 10:
                        await self.hub.tasks.give_way()
                    if fits(named):
                        found[player] = named
                    if len(found) > MOST_FOUND:
                        return found, True
                if (steps := steps + 1) >= _MOST_STEPS:
                    return found, True
        return found, False

    async def read(self, player: str) -> dict[str, str]:
        """The player's whole hash, also if they are banned."""
        if fields := await players.read(self.hub.store, player):
            return fields
        raise Refusal("no_such_player", f"No player has the id {player}.")

    async def record(self, action: str, player: str, detail: str, reason: str, once: str | None = None) -> None:
        """`once` names a deed that cannot be undone, and so happens once, however many ask for it together."""
        if len(reason) > _LONGEST_REASON:
            raise Refusal("bad_message", f"--reason takes at most {_LONGEST_REASON} characters.")
        deed = admin_log.Deed(self.hub.clock.now(), _plain(self.by), action, player, detail, _plain(reason))
        await admin_log.add(self.hub.store, deed, once)


def clean_id(text: str) -> str:
    """An id, or the address of a player's page."""
    player = text.strip().partition("?")[0].rstrip("/" + PUNCTUATION).rpartition("/")[2].lower()
    if not players.ID.fullmatch(player):
        raise Refusal(
            "no_such_player",
            f"{text[:80]!r} is not a player's id, which is 16 hex digits. `spider-race admin entries` lists them.",
        )
    return player


def _plain(text: str) -> str:
    return " ".join("".join(letter if letter.isprintable() else " " for letter in text).split())
