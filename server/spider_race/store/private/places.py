"""Where each system wants a user's data and downloads."""

import os
import sys
from pathlib import Path


def default_data_dir() -> Path:
    return _folder("XDG_DATA_HOME", linux=".local/share", mac="Library/Application Support")


def cache_dir() -> Path:
    return _folder("XDG_CACHE_HOME", linux=".cache", mac="Library/Caches")


def _folder(variable: str, linux: str, mac: str) -> Path:
    named = Path(os.environ.get(variable, ""))
    if named.is_absolute():
        return named / "spider-race"
    return Path.home() / (mac if sys.platform == "darwin" else linux) / "spider-race"
