"""An endpoint's signature, read once. It says how to call and answer, and /api/openapi.json is made from it.

A parameter is `call`, `query`, `body`, or has a `Credential` in its type. They are filled in their order, which is
therefore the order of the refusals. What is returned is sent as JSON with 200, unless an `Answer` in its type differs.
"""

import inspect
import json
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Annotated, Any, TypeVar, Union, get_args, get_origin

import msgspec
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse

from ..game.refusal import Refusal
from ..race import spreadsheet
from ..race.room import Player
from .call import Call

JSON = "application/json"
T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Credential:
    """What a caller must show. `check` gives the parameter's value, or refuses."""

    check: Callable[[Call], Awaitable[Any]]
    name: str
    scheme: Mapping[str, str]  # a Security Scheme Object of OpenAPI
    optional: bool = False


@dataclass(frozen=True)
class Answer:
    """Bytes, text and streams of bytes are sent as they are, and so is a `Response`."""

    status: int = 200
    media: str | None = JSON  # None for no body
    shape: Any = None  # of JSON that is encoded already


_TOKEN = {"type": "http", "scheme": "bearer", "description": "A player's token, as the socket's `welcome` gives it."}

Bearer = Annotated[Player, Credential(Call.player, "token", _TOKEN)]
Asker = Annotated[str | None, Credential(Call.asker, "token", _TOKEN, optional=True)]  # an id, or None for a stranger

Created = Annotated[T, Answer(201)]
Accepted = Annotated[T, Answer(202)]
Html = Annotated[str, Answer(media="text/html")]
Svg = Annotated[bytes, Answer(media="image/svg+xml")]
Sheet = Annotated[T, Answer(media=spreadsheet.MEDIA_TYPE)]


class Endpoint:
    def __init__(self, route: str, function: Callable[..., Awaitable[Any]]) -> None:
        self.method, self.path = route.split()
        self._function = function
        signature = inspect.signature(function, eval_str=True)
        self.takes = {name: each.annotation for name, each in signature.parameters.items()}
        self.credentials = {name: found for name, hint in self.takes.items() if (found := _mark(hint, Credential))}
        if unknown := self.takes.keys() - {"call", "query", "body", *self.credentials}:
            raise TypeError(f"Nothing fills the parameter `{unknown.pop()}` of {route}.")
        returned = signature.return_annotation
        self._gives = dict(map(_answer, get_args(returned) if get_origin(returned) is Union else [returned]))

    @property
    def answers(self) -> list[Answer]:
        return list(self._gives.values())

    @property
    def shapes(self) -> list[Any]:
        """The types of all that it reads and writes as a query or as JSON."""
        taken = (self.takes.get("query"), self.takes.get("body"))
        return [shape for shape in (*taken, *(answer.shape for answer in self.answers)) if shape]

    @property
    def doc(self) -> str:
        return inspect.getdoc(self._function.func if isinstance(self._function, partial) else self._function) or ""

    async def respond(self, call: Call) -> Response:
        value = await self._function(**{name: await self._fill(name, call) for name in self.takes})
        response = (
            value if isinstance(value, Response) else _response(value, self._gives.get(type(value), self.answers[0]))
        )
        response.raw_headers += call.reply.raw_headers
        if response.media_type == JSON:
            response.headers.setdefault("cache-control", "no-store")
        return response

    async def _fill(self, name: str, call: Call) -> Any:
        if name == "query":
            return _query(call.request, self.takes[name])
        if name == "body":
            return await _body(call.request, self.takes[name])
        return call if name == "call" else await self.credentials[name].check(call)


def _query(request: Request, shape: type[T]) -> T:
    """An empty value counts as left out."""
    given = {name: value.strip() for name, value in request.query_params.items() if value.strip()}
    try:
        return msgspec.convert(given, shape, strict=False)
    except msgspec.ValidationError as error:
        raise Refusal("bad_message", f"The query is not right: {error}.".replace("$.", "")) from None


async def _body(request: Request, shape: type[T]) -> T:
    """JSON, whatever the content type says, since curl calls it a form. No body counts as `{}`."""
    data = await request.body()  # `HttpConnection` bounds its size and its time
    try:
        return msgspec.json.decode(data.decode(json.detect_encoding(data)) or "{}", type=shape)
    except msgspec.DecodeError as error:
        raise Refusal("bad_message", f"The body is not right: {error}.".replace("$.", "")) from None
    except UnicodeDecodeError as error:
        raise Refusal("bad_message", f"The body is not UTF-8, at byte {error.start + 1}.") from None
    except RecursionError:
        raise Refusal("bad_message", "The body is nested too deeply.") from None


def _mark(hint: Any, kind: type[T]) -> T | None:
    return next((mark for mark in getattr(hint, "__metadata__", ()) if isinstance(mark, kind)), None)


def _answer(hint: Any) -> tuple[Any, Answer]:
    """By the class of the value, which tells the members of a union apart."""
    kind, answer = get_args(hint)[0] if get_origin(hint) is Annotated else hint, _mark(hint, Answer) or Answer()
    return kind, replace(answer, shape=kind) if answer.media == JSON and answer.shape is None else answer


def _response(value: Any, answer: Answer) -> Response:
    if isinstance(value, AsyncIterator):
        return StreamingResponse(value, answer.status, media_type=answer.media)
    body = value if isinstance(value, bytes | str) else msgspec.json.encode(value)
    return Response(body, answer.status, media_type=answer.media)
