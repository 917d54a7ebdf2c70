"""A browser's side of Web Push, written from the RFCs."""

import base64
import hmac
import json
import os

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from tests.events.support import bearer
from tests.support.waiting import until


def text(data):
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


def data(text):
    return base64.urlsafe_b64decode(text + "==")


def point(raw):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), raw)


def derive(salt, secret, info, length):
    return hmac.digest(hmac.digest(salt, secret, "sha256"), info + b"\1", "sha256")[:length]


class Phone:
    def __init__(self, receiver):
        self.receiver, self.key, self.auth = receiver, ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        self.public = self.key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        self.path = f"/only-we-know/{os.urandom(4).hex()}"
        self.keys = {"p256dh": text(self.public), "auth": text(self.auth)}
        self.subscription = {"endpoint": f"http://{receiver.host}{self.path}", "keys": self.keys}

    async def subscribe(self, server, peer, status=201, **fields):
        answer = await server.request("POST", "/api/me/push", headers=bearer(peer), json=self.subscription | fields)
        assert answer.status_code == status, answer.text
        return self if status == 201 else answer.json()

    @property
    def posts(self):
        return [post for post in self.receiver.posts if post.path == self.path]

    @property
    def shown(self):
        return [self.read(post.content) for post in self.posts]

    @property
    def tags(self):
        return [each["tag"] for each in self.shown]

    def read(self, sealed):
        salt, theirs = sealed[:16], sealed[21:86]
        shared = self.key.exchange(ec.ECDH(), point(theirs))
        secret = derive(self.auth, shared, b"WebPush: info\0" + self.public + theirs, 32)
        key = AESGCM(derive(salt, secret, b"Content-Encoding: aes128gcm\0", 16))
        body = json.loads(key.decrypt(derive(salt, secret, b"Content-Encoding: nonce\0", 12), sealed[86:], None)[:-1])
        assert body["web_push"] == 8030 and len(sealed) <= 4096
        return body["notification"]


async def due(server, match="*"):
    """When each such piece of work is due."""
    store, found = server.hub.store, {}
    for shard in store.keys.shards:
        _, some = await store.redis.call("ZSCAN", store.keys.due(shard), 0, "MATCH", match, "COUNT", 10_000)
        found |= {entry.decode(): int(at) for entry, at in some}
    return found


async def settle(server, match, seconds=10):
    """Moves the clock on, and waits until no such work is due or running."""
    await server.advance(seconds)

    async def idle():
        return all(at > server.now() + 5000 for at in (await due(server, match)).values())

    await until(idle)
