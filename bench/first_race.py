"""How long a brand-new server takes, from being ready, to show the cards of its first one-suit race."""

import argparse
import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time

from websockets.sync.client import connect

TARGET_SECONDS = 3


def first_race() -> float:
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "spider_race", "serve", "--port", "0", "--data-dir", folder]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as server:
            try:
                assert server.stdout
                found = (re.search(r"is at http://([\d.:]+)", line) for line in server.stdout)
                return _race(next(filter(None, found))[1])
            finally:
                server.terminate()


def _race(address: str) -> float:
    ready = time.perf_counter()
    with connect(f"ws://{address}/ws", proxy=None) as socket:
        for message in (
            {"type": "hello"},
            {"type": "create", "seats": 1, "rules": {"countdown": 0}},
            {"type": "ready"},
        ):
            socket.send(json.dumps(message))
        while json.loads(socket.recv(60))["type"] != "board":
            pass
        return time.perf_counter() - ready


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=10)
    seconds = [first_race() for _ in range(parser.parse_args().runs)]
    print(f"median {statistics.median(seconds):.2f} s, slowest {max(seconds):.2f} s, target {TARGET_SECONDS} s")
    print(f"{len(seconds)} runs on {os.cpu_count()} cores, load average {os.getloadavg()[0]:.1f}")
    sys.exit(max(seconds) > TARGET_SECONDS)


if __name__ == "__main__":
    main()
