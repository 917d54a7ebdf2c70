"""The long fault test. docs/durability.md says what it does and what it checks."""

import argparse
import asyncio
import statistics
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from typing import Any

from bench.storm.redises import ARRANGEMENTS
from bench.storm.storm import Outcome, Plan, storm


def report(name: str, outcome: Outcome, seconds: float) -> None:
    history, rooms = outcome.history, [room for room, _ in outcome.stored.rooms.values()]
    races = Counter(room.kind for room in rooms if room.phase == "finished")
    rated = sum(bool(verdict and verdict.changes) for verdict in outcome.stored.verdicts.values())
    print(f"\n{name}: {outcome.faults.total()} faults in {seconds:.0f} s")
    print(f"  faults: {_listed(outcome.faults)}")
    print(f"  races: {_listed(races)}; {rated} matches rated")
    print(f"  actions answered: {history.answered}; boards checked: {sum(len(g.boards) for g in history.games)}")
    print(f"  games resumed: {history.resumed}; refusals: {_listed(history.errors)}")
    if waits := outcome.recoveries:
        print(f"  answering again after: median {statistics.median(waits):.1f} s, longest {max(waits):.1f} s")
    print(f"  problems: {len(outcome.problems)}", *outcome.problems[:20], sep="\n    ", flush=True)


def _listed(counts: Counter[Any]) -> str:
    return ", ".join(f"{count} {name}" for name, count in counts.most_common()) or "none"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--redis", choices=ARRANGEMENTS, action="append", help="may be repeated; by default, all")
    parser.add_argument("--faults", type=int, default=70, help="for each arrangement")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", action="append", default=[], metavar="FAULT", help="by its name in the report")
    parser.add_argument("--no-wait", action="store_true", help="without --wait-replicas, to see what failovers lose")
    chosen, failed = parser.parse_args(), False
    for name in chosen.redis or ARRANGEMENTS:
        replicas, began = int(name != "single"), time.monotonic()
        plan = Plan(chosen.seed, chosen.faults, wait_replicas=replicas * (not chosen.no_wait), only=tuple(chosen.only))
        with tempfile.TemporaryDirectory() as folder, ARRANGEMENTS[name](Path(folder), replicas=replicas) as redises:
            outcome = asyncio.run(storm(redises, plan, lambda line: print(line, file=sys.stderr, flush=True)))
        report(name, outcome, time.monotonic() - began)
        failed |= bool(outcome.problems)
    sys.exit(failed)


if __name__ == "__main__":
    main()
