"""Where an archive can be: a folder or an S3 bucket. Every call blocks, and whatever goes wrong is an `OSError`."""

import contextlib
import logging
import os
import secrets
import sys
from collections.abc import Iterator
from datetime import timedelta
from pathlib import Path
from typing import Protocol
from urllib.parse import unquote, urlsplit
from urllib.request import url2pathname

from ...game.refusal import Refusal
from ...rare_warning import RareWarning
from ..private.folder import sync

PATIENCE_SECONDS = 5


class Place(Protocol):
    def get(self, path: str) -> bytes | None: ...

    def put(self, path: str, content: bytes) -> None:
        """Nobody sees a part of it, and once this returns it survives a power cut."""

    def names(self, folder: str) -> list[str]:
        """Of the files and folders directly in it."""

    def remove(self, path: str) -> None: ...


def open_place(url: str) -> Place:
    """Touches nothing yet. No refusal quotes the URL, in which someone may have put a secret."""
    forms = "--archive takes file:///DIR, with three slashes and a whole path, or s3://BUCKET/PREFIX."
    try:
        scheme, host, path, query, fragment = urlsplit(url.strip())
    except ValueError:
        raise Refusal("bad_setting", forms) from None
    if scheme == "s3" and (query or "@" in host or ":" in host):
        raise Refusal(
            "bad_setting",
            "--archive names only the bucket and a prefix. Give the rest in AWS_ENDPOINT_URL, AWS_REGION, "
            "AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY.",
        )
    if query or fragment:
        raise Refusal("bad_setting", "--archive is a URL: write ? as %3F and # as %23.")
    if scheme == "s3" and host:
        return Bucket(host, unquote(path).strip("/"))
    if scheme == "file" and host in ("", "localhost") and path.startswith("/"):
        return Folder(Path(url2pathname(path)))
    raise Refusal("bad_setting", forms)


class Folder:
    """Not obstore's, which syncs nothing."""

    def __init__(self, root: Path) -> None:
        self._root = root

    def get(self, path: str) -> bytes | None:
        with contextlib.suppress(FileNotFoundError):
            return (self._root / path).read_bytes()
        return None

    def put(self, path: str, content: bytes) -> None:
        target, folders = self._root / path, [self._root / folder for folder in Path(path).parents]
        for folder in reversed(folders):
            folder.mkdir(0o700, parents=True, exist_ok=True)
        draft = target.with_name(f"{target.name}.{secrets.token_hex(4)}.draft")
        try:
            with draft.open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
        if sys.platform != "win32":  # which cannot open a folder
            for folder in folders:  # all, as another thread may have made one and not yet synced it
                sync(folder)

    def names(self, folder: str) -> list[str]:
        with contextlib.suppress(FileNotFoundError):
            return [each.name for each in (self._root / folder).iterdir()]
        return []

    def remove(self, path: str) -> None:
        (self._root / path).unlink(missing_ok=True)
        with contextlib.suppress(OSError):  # as in a bucket, a folder goes with its last file
            for folder in Path(path).parents[:-1]:
                (self._root / folder).rmdir()


class Bucket:
    def __init__(self, bucket: str, prefix: str) -> None:
        try:
            from obstore.exceptions import BaseError
            from obstore.store import S3Store
        except ImportError:
            raise Refusal(
                "bad_setting",
                "An archive in S3 needs the package obstore. Install Spider Race with its extra, as in "
                "pip install '.[archive]', or use a folder: --archive file:///DIR.",
            ) from None
        self._warn = RareWarning(logging.getLogger(__name__), seconds=86_400)
        self._failures = (BaseError, ValueError)
        patience = timedelta(seconds=PATIENCE_SECONDS)
        try:
            self._store = S3Store(
                bucket,
                prefix=prefix or None,
                disable_bulk_delete=True,  # Some services lack that call.
                client_options={"timeout": patience, "allow_http": True},  # only if the endpoint says http://
                retry_config={"max_retries": 2, "retry_timeout": patience},
            )
        except self._failures as error:
            raise Refusal("bad_setting", f"--archive cannot be used: {_first_line(error)}") from None

    @contextlib.contextmanager
    def _failing_plainly(self) -> Iterator[None]:
        try:
            yield
        except (*self._failures, OSError) as error:
            raise OSError(_first_line(error)) from None

    def get(self, path: str) -> bytes | None:
        with self._failing_plainly(), contextlib.suppress(FileNotFoundError):
            return bytes(self._store.get(path).bytes())
        return None

    def put(self, path: str, content: bytes) -> None:
        with self._failing_plainly():
            version = self._store.put(path, content, use_multipart=False)["version"]
        if version not in (None, "null"):
            self._warn(
                "The archive's bucket keeps versions, and so keeps what the server deletes, unless it has a lifecycle "
                "rule that expires noncurrent versions. docs/operators/archive.md has that rule."
            )

    def names(self, folder: str) -> list[str]:
        with self._failing_plainly():
            found = self._store.list_with_delimiter(folder or None)
        paths = [*found["common_prefixes"], *(each["path"] for each in found["objects"])]
        return [path.rpartition("/")[2] for path in paths]

    def remove(self, path: str) -> None:
        with self._failing_plainly(), contextlib.suppress(FileNotFoundError):
            self._store.delete(path)


def _first_line(error: Exception) -> str:
    return " ".join(str(error).partition("\n\n")[0].split())
