"""The conversation with an OpenID Connect provider: the code flow, with PKCE.

Its state, nonce and verifier are hashes of a secret that the page keeps. So any process can finish a sign-in, and no
other browser can.
"""

import asyncio
import base64
import contextlib
import hashlib
import logging
from collections.abc import AsyncIterator
from typing import Annotated, Any, TypeVar
from urllib.parse import quote_plus

import httpx2
import jwt
import msgspec
from msgspec import Meta, Struct

from ...game.refusal import Refusal
from ...settings import Settings
from . import jwks
from .rules import Attempt, shown_name

logger = logging.getLogger(__name__)

PATIENCE_SECONDS = 8.0
_MOST_AT_ONCE = 64
_SKEW_SECONDS = 120
_DISCOVERY = "/.well-known/openid-configuration"

_Shape = TypeVar("_Shape")
_Address = Annotated[str, Meta(pattern="^https?://")]  # The page would run a `javascript:` address as a script.


class _Description(Struct):
    issuer: str
    authorization_endpoint: _Address
    token_endpoint: _Address
    jwks_uri: _Address | None = None
    userinfo_endpoint: _Address | None = None


class _Answer(Struct):
    """Of the token endpoint."""

    error: str = ""
    id_token: str = ""
    access_token: str = ""


class Provider:
    def __init__(self, settings: Settings) -> None:
        self._issuer = _bare(settings.oidc_issuer)
        self._client_id = (settings.oidc_client_id or "").strip()
        self._secret = (settings.oidc_client_secret or "").strip()
        # A subject is only unique within its issuer. JWTs of the same issuer are the same people.
        self._subject_prefix = "" if self._issuer == _bare(settings.jwt_issuer) else f"{self._issuer} "
        self._trust = httpx2.create_ssl_context()  # once, as reading the authorities would hold the event loop
        self._secret_in_header = bool(self._secret)
        self._under_way = 0

    async def login_url(self, back_to: str, attempt: Attempt, ask_again: bool) -> str:
        challenge = base64.urlsafe_b64encode(hashlib.sha256(attempt.verifier.encode()).digest()).rstrip(b"=")
        query = {
            "response_type": "code",
            "scope": "openid profile",
            "client_id": self._client_id,
            "redirect_uri": back_to,
            "state": attempt.state,
            "nonce": attempt.nonce,
            "code_challenge": challenge.decode(),
            "code_challenge_method": "S256",
            **({"prompt": "login"} if ask_again else {}),
        }
        async with self._talking() as (_, described):
            return str(httpx2.URL(described.authorization_endpoint).copy_merge_params(query))

    async def identity(self, back_to: str, attempt: Attempt, code: str) -> tuple[str, str | None]:
        """The account's subject, and its name."""
        form = {
            "grant_type": "authorization_code",
            "code": code,
            "redirect_uri": back_to,
            "code_verifier": attempt.verifier,
        }
        async with self._talking() as (http, described):
            answer = await self._exchange(http, described.token_endpoint, form)
            claims = await self._claims(http, described, answer.id_token, attempt.nonce)
            name = _name(claims)
            if not name and described.userinfo_endpoint:
                with contextlib.suppress(
                    httpx2.HTTPError, msgspec.DecodeError
                ):  # The player can choose a name instead.
                    bearer = {"authorization": f"Bearer {answer.access_token}"}
                    more = _parsed(await http.get(described.userinfo_endpoint, headers=bearer), dict[str, Any])
                    name = _name(more) if more.get("sub") == claims["sub"] else None
            return f"{self._subject_prefix}{claims['sub']}", name

    @contextlib.asynccontextmanager
    async def _talking(self) -> AsyncIterator[tuple[httpx2.AsyncClient, _Description]]:
        """Nothing is kept between steps. So no key is stale, and nobody is sent to a provider that is down."""
        if self._under_way >= _MOST_AT_ONCE:
            raise _down()
        self._under_way += 1
        try:
            async with asyncio.timeout(PATIENCE_SECONDS), jwks.client(self._trust) as http:
                yield http, await self._discover(http)
        except (TimeoutError, httpx2.HTTPError, httpx2.InvalidURL) as error:
            logger.warning("The provider of --oidc-issuer does not answer: %r", error)
            raise _down() from None
        except msgspec.DecodeError as error:
            raise _failed("bad_answer", f"The provider's answer cannot be read: {error}.") from None
        finally:
            self._under_way -= 1

    async def _discover(self, http: httpx2.AsyncClient) -> _Description:
        response = await http.get(self._issuer + _DISCOVERY, follow_redirects=True)
        try:
            described = _parsed(response, _Description)
        except msgspec.DecodeError as error:
            found = f"{response.url} answers {response.status_code}, and describes no provider ({error})."
            raise _failed("no_such_issuer", f"Check --oidc-issuer: {found}") from None
        if _bare(described.issuer) != self._issuer:
            raise _failed("issuer_mismatch", f"Check --oidc-issuer: the provider calls itself {described.issuer!r}.")
        return described

    async def _exchange(self, http: httpx2.AsyncClient, address: str, form: dict[str, str]) -> _Answer:
        """A client is registered for one of two ways to send its secret, and no provider tells which.

        So the way that worked last is tried first, and then the other, as Go's oauth2 package does.
        """
        for in_header in (self._secret_in_header, not self._secret_in_header) if self._secret else (False,):
            if in_header:  # RFC 6749, 2.3.1: both parts are form-encoded before they are joined.
                client = (quote_plus(self._client_id), quote_plus(self._secret))
                response = await http.post(address, data=form, auth=client)
            else:
                secret = {"client_secret": self._secret} if self._secret else {}
                response = await http.post(address, data={**form, "client_id": self._client_id, **secret})
            answer = _Answer("invalid_client") if response.status_code == 401 else _parsed(response, _Answer)
            if answer.id_token:
                self._secret_in_header = in_header
                return answer
            if answer.error == "invalid_grant":
                break  # It was the code that was refused.
        # Only the error's code is told, as its description can quote what was sent.
        raise _failed(answer.error[:60] or "no_id_token", "The provider gave no ID token for the code.")

    async def _claims(
        self, http: httpx2.AsyncClient, described: _Description, token: str, nonce: str
    ) -> dict[str, Any]:
        try:
            header = jwt.get_unverified_header(token)
            algorithm = str(header.get("alg"))
            claims = jwt.decode(
                token,
                await self._key(http, described, algorithm, header.get("kid")),
                algorithms=[algorithm],
                issuer=described.issuer,
                audience=self._client_id,
                leeway=_SKEW_SECONDS,
                options={"require": ["exp", "sub"], "verify_sub": False, "verify_jti": False},
            )
        except (jwt.PyJWTError, TypeError) as error:
            raise _failed("bad_id_token", f"The ID token is refused: {error}.") from None
        if claims.get("nonce") != nonce or claims.get("azp", self._client_id) != self._client_id or not claims["sub"]:
            raise _failed("bad_id_token", "The ID token has the wrong `nonce` or `azp`, or an empty `sub`.")
        return claims

    async def _key(self, http: httpx2.AsyncClient, described: _Description, algorithm: str, key_id: str | None) -> Any:
        """A provider with no key pair signs with the client's secret (OpenID Connect Core, 10.1)."""
        if algorithm.startswith("HS") and self._secret:
            return self._secret
        address = algorithm.startswith(("RS", "PS", "ES", "Ed")) and described.jwks_uri
        if address and (key := jwks.named(await jwks.fetch(http, address), key_id)):
            return key.key
        raise jwt.InvalidKeyError(f"There is no key for its algorithm {algorithm!r} and its `kid` {key_id!r}")


def _parsed(response: httpx2.Response, shape: type[_Shape]) -> _Shape:
    if response.is_server_error or response.status_code == 429:
        response.raise_for_status()
    return msgspec.json.decode(response.content, type=shape)


def _bare(issuer: str | None) -> str:
    return (issuer or "").strip().removesuffix(_DISCOVERY).rstrip("/")


def _name(claims: dict[str, Any]) -> str | None:
    """Names are public, so one that is an e-mail address is passed over."""
    names = (claims.get(claim) for claim in ("name", "preferred_username"))
    return next(filter(None, (shown_name(name) for name in names if "@" not in str(name))), None)


def _failed(cause: str, for_operator: str) -> Refusal:
    logger.warning("A sign-in failed. %s", for_operator, extra={"cause": cause})
    return Refusal("sign_in_failed", f"The login service did not confirm the sign-in ({cause}).")


def _down() -> Refusal:
    return Refusal("provider_down", "The login service does not answer. Try again later; you can play on meanwhile.")
