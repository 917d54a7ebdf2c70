"""Where each system wants a user's data and downloads."""

from pathlib import Path

import platformdirs


def default_data_dir() -> Path:
    return platformdirs.user_data_path("spider-race")


def cache_dir() -> Path:
    return platformdirs.user_cache_path("spider-race")
