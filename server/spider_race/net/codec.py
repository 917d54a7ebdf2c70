"""Messages to and from WebSocket frames, in JSON or MessagePack."""

import functools
import operator
from collections.abc import Callable, Iterable
from typing import Any

import msgspec
from msgspec import Struct

from ..game.refusal import Refusal
from .messages import ACTIONS

JSON, MSGPACK = "spider.v1.json", "spider.v1.msgpack"

_SMALL = 128


class Unreadable(Refusal):
    def __init__(self, message: str, seq: int | None = None) -> None:
        super().__init__("bad_message", message)
        self.seq = seq


class _Numbered(Struct):
    type: str
    seq: int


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
            if (len(data) > _SMALL or not isinstance(message, ACTIONS)) and self._too_deep(self._format.decode(data)):
                raise RecursionError
        except RecursionError:
            raise Unreadable(f"A message may nest {self._max_depth} levels deep at most.") from None
        except msgspec.ValidationError as error:
            raise Unreadable(f"The message is not valid: {str(error)[:200]}.", self._seq_in(data)) from None
        except (msgspec.DecodeError, ValueError, TypeError, OverflowError) as error:
            raise Unreadable(f"The message is not {'JSON' if self.text else 'MessagePack'}: {error}.") from None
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

    def _seq_in(self, data: bytes) -> int | None:
        """So that a client can tell which of its actions was malformed."""
        try:
            found: _Numbered = self._format.decode(data, type=_Numbered)
        except (msgspec.DecodeError, ValueError, RecursionError):
            return None
        return found.seq if abs(found.seq) <= 2**53 else None
