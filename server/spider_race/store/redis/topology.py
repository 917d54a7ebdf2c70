"""Which Redis node holds a key: the only one, the one that the sentinels name, or the owner of its slot."""

import asyncio
from collections.abc import Callable
from typing import Any, Literal, NamedTuple

from redis.crc import REDIS_CLUSTER_HASH_SLOTS, key_slot
from redis.exceptions import ConnectionError, RedisError

from .pipe import Pipe
from .url import Node, RedisUrl

_SLOW_SECONDS = 1  # a node that takes longer to say what it knows is passed over


class Single:
    look_seconds: float = 1  # how often to `look`
    failover: Literal["none", "under_way", "unknown"] = "none"  # by the last look

    def __init__(self, node: Node) -> None:
        self._primary = node

    def owner(self, key: str) -> Node:
        return self._primary

    def primaries(self) -> list[Node]:
        return [self._primary]

    async def look(self) -> None:
        """Asks where the keys are now. When it raises, what was known stays."""

    async def close(self) -> None:
        pass


class _Opinion(NamedTuple):
    """One sentinel's."""

    epoch: int
    primary: Node
    replacing: bool  # it is promoting a replica, and does not name it yet


class Sentinels(Single):
    """Asks again and again, because after a manual failover the old primary goes on taking writes for a while."""

    look_seconds = 0.25

    def __init__(self, url: RedisUrl) -> None:
        super().__init__(Node(""))
        self._service = url.service or ""
        self._pipes = [Pipe(url.connection(node, sentinel=True)) for node in url.nodes]
        self._epoch = -1

    async def look(self) -> None:
        asking = [asyncio.create_task(self._ask(pipe)) for pipe in self._pipes]
        try:
            done, slow = await asyncio.wait(asking, timeout=_SLOW_SECONDS)
            if slow and all(isinstance(task.result(), Exception) for task in done):
                await asyncio.wait(slow, return_when=asyncio.FIRST_COMPLETED)
            answers = [task.result() for task in asking if task.done()]
        finally:
            for task in asking:
                task.cancel()
        named = [answer for answer in answers if not isinstance(answer, Exception)]
        if any(each.replacing for each in named):
            self.failover = "under_way"
        else:  # those that do not answer may be the majority, on the far side of a cut
            self.failover = "none" if 2 * len(named) >= len(self._pipes) else "unknown"
        if not named:
            raise next(answer for answer in answers if isinstance(answer, Exception))
        epoch, primary, _ = max(named)
        # One that has not heard of the last failover must not lead back. All agreeing means that they were set up anew.
        if epoch >= self._epoch or len(named) == len(self._pipes):
            self._epoch, self._primary = epoch, primary

    async def _ask(self, pipe: Pipe) -> _Opinion | Exception:
        facts, address = await asyncio.gather(
            pipe.ask(("SENTINEL", "MASTER", self._service)),
            pipe.ask(("SENTINEL", "GET-MASTER-ADDR-BY-NAME", self._service)),
            return_exceptions=True,
        )
        if address is None:
            return ConnectionError(f"the sentinels know no primary named {self._service}")
        if isinstance(facts, BaseException) or isinstance(address, BaseException):
            error = facts if isinstance(facts, BaseException) else address
            return ConnectionError(f"a sentinel cannot be asked: {error}")
        known = dict(zip(facts[::2], facts[1::2], strict=True))
        replacing = b"failover_in_progress" in known[b"flags"] and address == [known[b"ip"], known[b"port"]]
        return _Opinion(int(known[b"config-epoch"]), Node(address[0].decode(), int(address[1])), replacing)

    async def close(self) -> None:
        await asyncio.gather(*(pipe.close() for pipe in self._pipes))


class Cluster(Single):
    def __init__(self, seeds: tuple[Node, ...], pipe_to: Callable[[Node], Pipe]) -> None:
        self._seeds, self._pipe_to = seeds, pipe_to
        self._known = list(seeds)
        self._owners: list[Node | None] = [None] * REDIS_CLUSTER_HASH_SLOTS
        self._primaries: list[Node] = []
        self._turn = 0

    def owner(self, key: str) -> Node:
        node = self._owners[key_slot(key.encode())]
        if node is None:
            raise ConnectionError("the cluster has slots that no node serves")
        return node

    def primaries(self) -> list[Node]:
        return self._primaries

    def moved(self, slot: int, node: Node) -> None:
        self._owners[slot] = node
        self._primaries = sorted({*self._primaries, node})

    async def look(self) -> None:
        """Asks the nodes in turn, as one that is cut off from the others still believes in its own slots."""
        trouble: Exception = ConnectionError("the cluster has no slots assigned")
        for _ in self._known:
            self._turn += 1
            node = self._known[self._turn % len(self._known)]
            try:
                async with asyncio.timeout(_SLOW_SECONDS if self._primaries else None):
                    ranges = await self._pipe_to(node).ask(("CLUSTER", "SLOTS"))
            except (RedisError, OSError) as error:
                trouble = error
            else:
                if ranges:
                    self._learn(ranges, node)
                    return
        raise trouble

    def _learn(self, ranges: list[list[Any]], teller: Node) -> None:
        owners: list[Node | None] = [None] * REDIS_CLUSTER_HASH_SLOTS
        primaries, known = set(), set(self._seeds)
        for first, last, *servers in ranges:
            nodes = [Node(host.decode() if host else teller.host, port) for host, port, *_ in servers]
            owners[first : last + 1] = [nodes[0]] * (last + 1 - first)
            primaries.add(nodes[0])
            known.update(nodes)
        self._owners, self._primaries, self._known = owners, sorted(primaries), sorted(known)
