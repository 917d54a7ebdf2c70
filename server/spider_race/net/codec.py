"""Messages to and from WebSocket frames, in JSON or MessagePack."""

import functools
import operator
from collections.abc import Callable, Iterable
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from ..game.refusal import Refusal
from ..live.peer import ACTIONS, RequestId

JSON, MSGPACK = "spider.v1.json", "spider.v1.msgpack"

_SMALL = 128


class RefusedFrame(Refusal):
    """A message that reaches no handler. It keeps what a client needs to tell which one it was."""

    def __init__(
        self, code: str, message: str, seq: int | None = None, request: RequestId | None = None, **details: str
    ) -> None:
        super().__init__(code, message, **details)
        self.seq, self.id = seq, request


class _Numbered(Struct):
    type: str
    seq: Annotated[int, Meta(ge=-(2**53), le=2**53)]


class _Named(Struct):
    id: RequestId


@functools.cache
def with_id(kind: type[Struct]) -> type[Struct]:
    """The message as clients may send it, so that no feature has to think of request ids."""
    fields = [("id", RequestId | None, None)]
    return msgspec.defstruct(kind.__name__, fields, bases=(kind,), tag=kind.__struct_config__.tag, kw_only=True)


def _framer(first: int, encode: Callable[[Struct], bytes]) -> Callable[[Struct], bytes]:
    """A server's frames are not masked, so one can be made once and written to many sockets."""
    heads = [bytes((first, size)) for size in range(126)]
    medium, long = bytes((first, 126)), bytes((first, 127))

    def frame(message: Struct) -> bytes:
        body = encode(message)
        size = len(body)
        if size < 126:
            return heads[size] + body
        return medium + size.to_bytes(2) + body if size < 65536 else long + size.to_bytes(8) + body

    return frame


class Codec:
    def __init__(self, subprotocol: str, types: Iterable[type[Struct]], max_depth: int) -> None:
        self.text = subprotocol == JSON
        self._format: Any = msgspec.json if self.text else msgspec.msgpack
        self._decode = self._format.Decoder(functools.reduce(operator.or_, types)).decode
        self._max_depth = max_depth
        self.encode = _framer(0x81 if self.text else 0x82, self._format.Encoder().encode)

    def decode(self, data: bytes) -> Struct:
        try:
            message: Struct = self._decode(data)
            if (len(data) > _SMALL or type(message) not in ACTIONS) and self._too_deep(self._format.decode(data)):
                raise RecursionError
        except RecursionError:
            raise self._unreadable(data, f"A message may nest {self._max_depth} levels deep at most.") from None
        except msgspec.ValidationError as error:
            raise self._unreadable(data, f"The message is not valid: {str(error)[:200]}.") from None
        except (msgspec.DecodeError, ValueError, TypeError, OverflowError) as error:
            raise self._unreadable(
                data, f"The message is not {'JSON' if self.text else 'MessagePack'}: {error}."
            ) from None
        return message

    def _too_deep(self, value: object) -> bool:
        level = [value]
        for _ in range(self._max_depth + 1):
            nests = [
                each.values() if isinstance(each, dict) else each for each in level if isinstance(each, dict | list)
            ]
            if not nests:
                return False
            level = [inner for nest in nests for inner in nest]
        return True

    def _unreadable(self, data: bytes, why: str) -> RefusedFrame:
        seq, request = self._field(data, _Numbered, "seq"), self._field(data, _Named, "id")
        return RefusedFrame("bad_message", why, seq, request)

    def _field(self, data: bytes, shape: type[Struct], name: str) -> Any:
        try:
            return getattr(self._format.decode(data, type=shape), name)
        except (msgspec.DecodeError, ValueError, TypeError, OverflowError, RecursionError):
            return None
