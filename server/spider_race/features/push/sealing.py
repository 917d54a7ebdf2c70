"""The cryptography of a push: RFC 8291 hides it from the push service, and RFC 8292 proves who sent it."""

import functools

import jwt
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from jwt.utils import base64url_decode, base64url_encode

_CURVE = ec.SECP256R1()
_RECORD_SIZE = 4096
_LAST_RECORD = b"\x02"
_HOUR_MS = 3_600_000


def new_key() -> ec.EllipticCurvePrivateKey:
    return ec.generate_private_key(_CURVE)


def new_number() -> int:
    """A key, as it is stored."""
    return new_key().private_numbers().private_value


@functools.lru_cache(maxsize=4)
def key_of(number: int) -> ec.EllipticCurvePrivateKey:
    return ec.derive_private_key(number, _CURVE)


def _point(key: ec.EllipticCurvePublicKey) -> bytes:
    return key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)


def public_text(number: int) -> str:
    return base64url_encode(_point(key_of(number).public_key())).decode()


def device_keys(p256dh: str, auth: str) -> tuple[ec.EllipticCurvePublicKey, bytes]:
    """Raises `ValueError` if they are not what a browser gives."""
    if len(secret := base64url_decode(auth)) != 16:
        raise ValueError
    return ec.EllipticCurvePublicKey.from_encoded_point(_CURVE, base64url_decode(p256dh)), secret


def seal(text: bytes, p256dh: str, auth: str, own: ec.EllipticCurvePrivateKey, salt: bytes) -> bytes:
    """`own` and the 16 bytes of `salt` must be new for each push. The text has room for 3,993 bytes."""
    device, secret = device_keys(p256dh, auth)
    point = _point(own.public_key())
    shared = HKDF(SHA256(), 32, secret, b"WebPush: info\0" + _point(device) + point).derive(
        own.exchange(ec.ECDH(), device)
    )
    key = HKDF(SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(shared)
    nonce = HKDF(SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(shared)
    header = salt + _RECORD_SIZE.to_bytes(4) + len(point).to_bytes(1) + point
    return header + AESGCM(key).encrypt(nonce, text + _LAST_RECORD, None)


def authorization(number: int, service: str, site: str, now: int) -> str:
    """The same all through an hour, as the services ask. `service` and `site` are origins."""
    return _signed(number, service, site, (now // _HOUR_MS + 12) * 3600)


@functools.lru_cache(maxsize=64)
def _signed(number: int, service: str, site: str, expires: int) -> str:
    token = jwt.encode({"aud": service, "exp": expires, "sub": site}, key_of(number), "ES256")
    return f"vapid t={token}, k={public_text(number)}"
