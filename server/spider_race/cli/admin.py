"""`spider-race admin`: the operator's commands for players, and those that features add."""

import asyncio
import contextlib
import dataclasses
import functools
import getpass
import inspect
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime
from typing import Annotated, Any

import typer

from ..admin_arguments import Player, Reason
from ..app import ADMIN_COMMANDS, FEATURES
from ..game.refusal import Refusal
from ..live.hub import Hub
from ..live.operator import Operator, clean_id
from ..settings import Settings, StoreSettings
from ..store import admin_log, migrations
from ..store.archive.files import ArchiveDown
from ..store.private import default_data_dir, private_redis, running_url
from ..store.redis.client import Unavailable
from ..store.store import Store
from .options import with_settings


async def rename(
    operator: Operator,
    player: Player,
    name: Annotated[str, typer.Argument(help="The new name.")],
    lock: Annotated[bool, typer.Option(help="Keep the player from changing it.")] = True,
    reason: Reason = "",
) -> None:
    """Give a player another name, on every leaderboard and in their races."""
    print(f"{await operator.rename(player, name, reason, lock)} is now called {name.strip()}.")


async def ban(operator: Operator, player: Player, reason: Reason = "") -> None:
    """Shut a player out, and take them off every leaderboard."""
    print(f"{await operator.ban(player, True, reason)} is banned.")


async def unban(operator: Operator, player: Player, reason: Reason = "") -> None:
    """Let a banned player back in, with their entries."""
    print(f"{await operator.ban(player, False, reason)} is not banned.")


async def log(
    operator: Operator, player: Annotated[str | None, typer.Option(help="Only what was done to this player.")] = None
) -> None:
    """Show what operators have done, oldest first."""
    only = player and clean_id(player)
    deeds = [deed for deed in reversed(await admin_log.read(operator.hub.store)) if only in (None, deed.player)]
    for deed in deeds:
        when = f"{datetime.fromtimestamp(deed.at // 1000, UTC):%Y-%m-%dT%H:%M:%SZ}"
        why = deed.reason and f"because: {deed.reason}"
        print(*filter(None, (when, deed.by, f"{deed.action:7}", deed.player, deed.detail, why)), sep="  ")
    if not deeds:
        print("Nothing is recorded.")


def _with_operator(work: Callable[..., Awaitable[None]]) -> Callable[..., None]:
    """The command's first parameter, an `Operator`, is replaced by the settings that lead to the store."""

    async def run(url: str, settings: StoreSettings, values: dict[str, Any]) -> None:
        hub = Hub(await Store.open(url, settings), Settings(**dataclasses.asdict(settings)))
        try:
            await migrations.require_upgraded(hub.store)
            hub.rooms.keeps_time = False
            for declare in FEATURES:
                hub.install(declare(hub))
            await hub.clock.look()
            await work(Operator(hub, _system_user()), **values)
        except ArchiveDown as failure:
            raise Refusal("unavailable", f"The archive cannot be read from here: {failure.cause}") from None
        except Unavailable as failure:
            raise Refusal("no_redis", f"Redis failed ({failure.cause}). It is safe to run this again.") from None
        finally:
            await hub.tasks.close()
            await hub.store.close()

    @functools.wraps(work)
    def command(settings: StoreSettings, **values: Any) -> None:
        with _redis(settings) as url:
            asyncio.run(run(url, settings, values))

    first, *others = inspect.signature(work).parameters.values()
    command.__signature__ = inspect.Signature([first.replace(annotation=StoreSettings), *others])  # type: ignore[attr-defined]
    return command


def _redis(settings: StoreSettings) -> contextlib.AbstractContextManager[str]:
    """The named Redis, or that of the server on the data folder, or one started on the folder for the moment."""
    folder = (settings.data_dir or default_data_dir()).expanduser()
    if url := settings.redis_url or running_url(folder):
        return contextlib.nullcontext(url)
    if not (folder / "redis").is_dir():
        raise Refusal("no_redis", f"No server has kept its data in {folder}. Give its --data-dir or --redis-url.")
    return private_redis(folder)


def _system_user() -> str:
    try:
        return getpass.getuser()
    except (OSError, KeyError):  # a container's user may have no name
        return "operator"


admin = typer.Typer(no_args_is_help=True, help="Look after the leaderboards and the players.")
for _command in (*ADMIN_COMMANDS, rename, ban, unban, log):
    admin.command()(with_settings(_with_operator(_command)))
