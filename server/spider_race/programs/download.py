"""Installs one conda-forge package: `python download.py SPEC FOLDER`.

This is a program of its own because rattler takes 150 MB and often crashes as the interpreter exits.
"""

import asyncio
import os
import sys
from pathlib import Path

NOT_BUILT = 3  # the exit status when conda-forge has no such package for this machine


async def download(spec: str, folder: Path) -> int:
    from rattler import Gateway, VirtualPackage, install, solve
    from rattler.exceptions import SolverError

    gateway = Gateway(cache_dir=folder / "repodata")
    try:
        records = await solve(["conda-forge"], [spec], gateway=gateway, virtual_packages=VirtualPackage.detect())
    except SolverError:
        print(f"conda-forge has no {spec} for this machine", file=sys.stderr)
        return NOT_BUILT
    await install(records, folder / "env", cache_dir=folder / "pkgs", show_progress=False, execute_link_scripts=False)
    return 0


if __name__ == "__main__":
    try:
        status = asyncio.run(download(sys.argv[1], Path(sys.argv[2])))
    except Exception as error:
        print(str(error).strip() or type(error).__name__, file=sys.stderr)
        status = 1
    sys.stderr.flush()
    os._exit(status)
