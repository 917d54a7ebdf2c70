"""`spider-race verify`: checks a saved race, with no server."""

import contextlib
import io
import re
import sys
import time
from typing import Annotated
from urllib.parse import urlsplit

import httpx2
import msgspec
import typer

from ..game.refusal import Refusal
from ..race.names import PUNCTUATION
from ..race.replay import Replay, check, read
from ..user_files import MOST_BYTES, decode_text, read_text

_SECONDS = 60
# The pages that show a race, and the route of the room itself. What comes before them is the site's base path.
_RACE_PAGE = re.compile(
    r"/(?:(?:r|replay|watch|overlay|embed/race|admin/replay|admin/rooms|api/rooms)/([^/.]+)"
    r"|(?:review|ghost)/([^/.]+)/[^/]+)/?$"
)


def verify(
    file: Annotated[
        str, typer.Argument(metavar="FILE", help="A saved replay, or the URL of a race; - reads standard input.")
    ],
) -> None:
    """Play a saved race again, and check its seed, its cards, every action and the standings.

    Exits with 0 if all of it agrees; otherwise with 1, naming the first thing that does not.
    """
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a name may hold letters that the console lacks
    try:
        is_url = re.match(r"\s*https?://", file, re.IGNORECASE)
        replay = read(
            decode_text(_fetch(file.strip().rstrip(PUNCTUATION)), "The answer") if is_url else read_text(file)
        )
        check(replay)
    except Refusal as refusal:
        print(_printable(f"Not verified. {refusal.message}"), file=sys.stderr)
        raise typer.Exit(1) from None
    for line in _report(replay):
        print(_printable(line))


def _printable(text: str) -> str:
    """A file's text must not steer the terminal."""
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)


def _report(replay: Replay) -> list[str]:
    actions = sum(len(game.actions) for game in replay.players)
    lines = [f"Verified: race {replay.code}. The cards, the actions ({actions}) and the standings agree."]
    if replay.seed is not None:
        lines.append(f"The seed fits the commitment {replay.commitment}.")
    if replay.named or replay.seed is None:
        lines.append("The deal was named, so a racer may have known it.")
    if replay.checksums is None:
        lines.append("The file has no checksums, so an edit that breaks no rule would not show.")
    for game in sorted(replay.players, key=lambda game: game.place):
        clock = f"{game.ms // 60000}:{game.ms % 60000 / 1000:06.3f}"
        reached = f"headway {game.headway}" if isinstance(game.headway, int) else "their best"
        label = "" if game.kind == "human" else f" ({game.kind})"
        outcome = f"won in {clock}" if game.status == "won" else f"reached {reached} at {clock}"
        credit = f", with {game.credit / 1000:g} s given back" if game.credit else ""
        lines.append(f"{game.place:3}. {game.name}{label}: {outcome}{credit}")
    return lines


def _fetch(url: str) -> bytes:
    """Takes the address of a race's page as well as that of its replay."""
    try:
        parts = urlsplit(url)
        path = _RACE_PAGE.sub(r"/api/rooms/\1\2/replay", parts.path)
        address = parts._replace(path=path).geturl()
        with httpx2.stream("GET", address, timeout=_SECONDS / 2, follow_redirects=True) as answer:
            body = _body(answer)
    except (httpx2.HTTPError, httpx2.InvalidURL, ValueError) as error:
        raise Refusal("bad_file", f"{url} cannot be fetched: {error}.") from None
    if answer.is_success:
        return body
    reason = answer.reason_phrase
    with contextlib.suppress(ValueError, LookupError, TypeError):
        reason = str(msgspec.json.decode(body[:500])["message"])
    raise Refusal("bad_file", f"The server answered {answer.status_code}: {reason}")


def _body(answer: httpx2.Response) -> bytes:
    body, deadline = bytearray(), time.monotonic() + _SECONDS
    for chunk in answer.iter_bytes():
        body += chunk
        if len(body) > MOST_BYTES:
            raise Refusal("bad_file", f"The answer is larger than the limit of {MOST_BYTES // 2**20} MiB.")
        if time.monotonic() > deadline:
            raise Refusal("bad_file", f"The answer took more than {_SECONDS} seconds.")
    return bytes(body)
