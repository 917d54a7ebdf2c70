"""A Redis of the server's own, for when the operator names none."""

from ...programs.places import default_data_dir
from .binary import find_redis
from .keeper import private_redis, running_url

__all__ = ["default_data_dir", "find_redis", "private_redis", "running_url"]
