"""Finds the files that a wheel carries inside the package and a checkout keeps at its top."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent


def _find(in_wheel: str, in_checkout: str) -> Path:
    carried = _PACKAGE / "files" / in_wheel
    return carried if carried.is_dir() else _PACKAGE.parents[1] / in_checkout


WEB = _find("web", "client_demo/web")
SEEDS = _find("seeds", "seeds")
