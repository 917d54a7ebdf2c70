"""How many replicas must hold a write before it is answered."""

import logging
from collections.abc import Awaitable, Callable, Mapping
from typing import Any

from .url import Node

logger = logging.getLogger(__name__)

Replication = Mapping[str, Any]  # what INFO says under that heading


class Replicas:
    """A number that the operator has set."""

    def __init__(self, wanted: int) -> None:
        self.wanted = wanted

    def count(self, info: Replication) -> None:
        """Takes the primary's newest account of its replicas."""

    async def do_without(self, confirmed: int) -> bool:
        """Whether a write that too few have confirmed may be answered all the same."""
        return False


class ReplicasInStep(Replicas):
    """`--wait-replicas auto`, for one primary.

    A replica that is being promoted looks to its old primary just like one that has died, and what is written from
    then on will be lost. So the number falls only once it is known that the primary is not being replaced.
    """

    def __init__(self, node: Node, if_staying: Callable[[Node], Awaitable[Replication | None]]) -> None:
        super().__init__(0)
        self._node, self._if_staying = node, if_staying
        # Where the primary's stream stood when a replica last fell behind. One that has reached it counts again.
        self._stream, self._offset = "", 0

    def count(self, info: Replication) -> None:
        least = self._offset if info.get("master_replid") == self._stream else 0
        listed = [value for name, value in info.items() if name.removeprefix("slave").isdigit()]
        # `redis-cli --rdb` is listed as a replica with no port.
        in_step = sum(each["state"] == "online" and each["port"] != 0 and each["offset"] >= least for each in listed)
        if in_step > self.wanted:
            logger.info("Answers wait for the replicas of Redis at %s. In step: %d", self._node, in_step)
            self.wanted = in_step

    async def do_without(self, confirmed: int) -> bool:
        if (info := await self._if_staying(self._node)) is None:
            return False
        if confirmed < self.wanted:
            logger.warning(
                "A replica of Redis at %s is lost or behind, and play goes on without it. Still in step: %d",
                *(self._node, confirmed),
            )
            self.wanted = confirmed
            self._stream, self._offset = info["master_replid"], info["master_repl_offset"]
        return True
