"""The long fault test. docs/operators/durability.md says what it does and what it checks."""

import argparse
import asyncio
import contextlib
import multiprocessing
import statistics
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from bench.storm import archives
from bench.storm.redises import ARRANGEMENTS
from bench.storm.storm import Outcome, Plan, storm

_GAP_DAYS = 430


def report(name: str, outcome: Outcome, seconds: float) -> None:
    history, rooms = outcome.history, [room for room, _ in outcome.stored.rooms.values()]
    races = Counter(room.kind for room in rooms if room.phase == "finished")
    print(f"\n{name}: {outcome.faults.total()} faults in {seconds:.0f} s")
    print(f"  faults: {_listed(outcome.faults)}")
    print(f"  races: {_listed(races)}")
    print(f"  actions answered: {history.answered}; boards checked: {sum(len(g.boards) for g in history.games)}")
    print(f"  games resumed: {history.resumed}; refusals: {_listed(history.errors)}")
    if waits := outcome.recoveries:
        print(f"  answering again after: median {statistics.median(waits):.1f} s, longest {max(waits):.1f} s")
    print(f"  records compared after the gap: {outcome.outlasted}")
    print(f"  problems: {len(outcome.problems)}", *outcome.problems[:20], sep="\n    ", flush=True)


def _listed(counts: Counter[Any]) -> str:
    return ", ".join(f"{count} {name}" for name, count in counts.most_common()) or "none"


def run(archive: str, name: str, plan: Plan) -> tuple[int, int]:
    """One storm on servers of its own. Returns its numbers of faults and of problems."""
    title, began = f"{name}, seed {plan.seed}", time.monotonic()
    with (
        tempfile.TemporaryDirectory() as folder,
        ARRANGEMENTS[name](Path(folder), replicas=int(name != "single")) as on,
        contextlib.nullcontext() if archive == "none" else archives.started(archive) as started,
    ):
        plan = replace(plan, archive=started)
        outcome = asyncio.run(storm(on, plan, lambda line: print(f"{title}: {line}", file=sys.stderr, flush=True)))
    report(title, outcome, time.monotonic() - began)
    return outcome.faults.total(), len(outcome.problems)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--redis", choices=ARRANGEMENTS, action="append", help="may be repeated; by default, all")
    parser.add_argument("--archive", choices=[*archives.KINDS, "none"], default="folder", help="s3 needs minio on PATH")
    parser.add_argument("--faults", type=int, default=210, help="in all; a storm that is quicker has more of them")
    parser.add_argument("--storms", type=int, default=1, help="for each arrangement; all run side by side")
    parser.add_argument("--tables", type=int, default=2, help="how many of each kind of player a storm has")
    parser.add_argument("--seed", type=int, default=1, help="of the first storm; the others count on from it")
    parser.add_argument("--only", action="append", default=[], metavar="FAULT", help="by its name in the report")
    parser.add_argument("--wait-replicas", help="for the servers; 0 shows what failovers would lose")
    chosen = parser.parse_args()
    names = [*(chosen.redis or ARRANGEMENTS)] * chosen.storms
    spawning = multiprocessing.get_context("spawn")
    with spawning.Manager() as shared, ProcessPoolExecutor(len(names), spawning) as storms:
        another = partial(shared.Semaphore(chosen.faults).acquire, False)
        common = Plan(0, chosen.faults, tables=chosen.tables, only=tuple(chosen.only), patience=180, another=another)
        flags = ("--wait-replicas", chosen.wait_replicas) if chosen.wait_replicas else ()
        plans = [
            replace(common, seed=chosen.seed + number, flags=flags, gap_days=_GAP_DAYS) for number in range(len(names))
        ]
        faults, problems = map(sum, zip(*storms.map(partial(run, chosen.archive), names, plans), strict=True))
    print(f"\nIn all: {faults} faults, {problems} problems")
    sys.exit(bool(problems))


if __name__ == "__main__":
    main()
