"""The messages of the core protocol. Those that show a room or a board are the views of the pure layers."""

from typing import Annotated

from msgspec import UNSET, Meta, Struct, UnsetType

from ..game.shuffle import LAST_KPATIENCE
from ..live.peer import RequestId
from ..race.lobby import Choices

Text = Annotated[str, Meta(max_length=256)]


class Hello(Struct, tag="hello"):
    name: Text | None = None
    token: Text | None = None
    bot: bool | None = None
    jwt: str | None = None
    language: Text | None = None
    browser: Text | None = None  # a random text that stays the same when the browser changes player
    instance: Annotated[str, Meta(max_length=32)] = ""  # a random text that one tab keeps through lost links
    onlooker: bool = False  # with no token, makes no guest: the connection can only watch


class Rename(Struct, tag="rename"):
    name: Text


class Ping(Struct, tag="ping"):
    echo: Annotated[float, Meta(ge=-(2**53), le=2**53)] | Annotated[int, Meta(ge=-(2**53), le=2**53)] | None = None


class NamedDeal(Struct, frozen=True):
    """A seed, a KPatience number, a layout's columns and stock, or a deal written out as text."""

    seed: Annotated[str, Meta(min_length=1, max_length=256)] | None = None
    kpatience: Annotated[int, Meta(ge=1, le=LAST_KPATIENCE)] | None = None
    columns: list[list[str]] | None = None
    stock: list[list[str] | str] | None = None
    text: str | None = None


class Create(Choices, frozen=True, tag="create"):
    deal: NamedDeal | None = None


class Configure(Choices, frozen=True, tag="configure"):
    deal: NamedDeal | UnsetType | None = UNSET


class Join(Struct, tag="join"):
    code: Text
    or_watch: bool = False
    newest: bool = False
    resume: bool = False


class Ready(Struct, tag="ready"):
    ready: bool = True


class Start(Struct, tag="start"):
    pass


class Remove(Struct, tag="remove"):
    player: Text


class Stop(Struct, tag="stop"):
    pass


class End(Struct, tag="end"):
    pass


class Leave(Struct, tag="leave"):
    pass


class Rematch(Struct, tag="rematch"):
    pass


class Welcome(Struct, tag="welcome"):
    """For programs:

    - `protocol` is 2, which means that requests may have ids.
    - `signed_in` says whether an account vouches for this connection now. `has_account` outlasts that.
    """

    player: str
    name: str
    token: str
    now: int
    protocol: int = 2
    signed_in: bool = False
    has_account: bool = False


class Pong(Struct, tag="pong"):
    now: int
    echo: float | int | None


class Preparing(Struct, tag="preparing"):
    suits: int


class Left(Struct, tag="left"):
    code: str


class Done(Struct, tag="done"):
    id: RequestId


class Error(Struct, omit_defaults=True, tag="error"):
    code: str
    message: str
    seq: int | None = None
    id: RequestId | None = None
    details: dict[str, str | int] | None = None  # for a client that words the error itself


class NewToken(Struct):
    """What a link or a recovery code is exchanged for."""

    player: str
    name: str
    token: str
