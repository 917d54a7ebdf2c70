"""An OpenID Connect provider on loopback, as strict as the standards let one be."""

import base64
import contextlib
import hashlib
import json
import secrets
import socketserver
import threading
import time
from urllib.parse import parse_qsl, unquote_plus, urlencode
from wsgiref.simple_server import WSGIRequestHandler, WSGIServer, make_server

import jwt
from cryptography.hazmat.primitives.asymmetric import rsa

CLIENT_ID = "race"
CLIENT_SECRET = "the+client/secret=of%41-the-spider-race"
KEY = rsa.generate_private_key(65537, 2048)
DISCOVERY = "/.well-known/openid-configuration"
LOGIN_PAGE = """<!doctype html><title>Log in</title><link rel="icon" href="data:,"><form method="post">
<input name="sub" placeholder="sub"><button>Authorize</button><button name="deny" value="1">Deny</button></form>"""


class _Server(socketserver.ThreadingMixIn, WSGIServer):
    daemon_threads = True


class _Quiet(WSGIRequestHandler):
    def log_message(self, *_):
        pass


@contextlib.contextmanager
def serving(app):
    """A WSGI application in a thread. Yields its address."""
    with make_server("127.0.0.1", 0, app, _Server, _Quiet) as server:
        thread = threading.Thread(target=server.serve_forever, args=(0.02,))
        thread.start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
            thread.join()


class Provider:
    """Anyone may log in under any `sub`. A test may change what follows while it runs.

    `auth` is the one way in which the client is registered to send its secret. `lies` has, by path, fields to put
    into the answers, and `claims` has more for the ID token. `exchanges` keeps each request for a token.
    """

    def __init__(self):
        self.auth, self.key, self.algorithm = "basic", KEY, "RS256"
        self.lies, self.claims, self.exchanges = {}, {}, []
        self.down, self.awake = False, threading.Event()
        self.awake.set()
        self._codes = {}

    @contextlib.contextmanager
    def running(self):
        with serving(self._app) as self.url:
            self.flags = {"oidc_issuer": self.url, "oidc_client_id": CLIENT_ID, "oidc_client_secret": CLIENT_SECRET}
            try:
                yield self
            finally:
                self.awake.set()

    def _app(self, environ, start_response):
        self.awake.wait()
        path = environ["PATH_INFO"]
        form = dict(parse_qsl(environ["wsgi.input"].read(int(environ.get("CONTENT_LENGTH") or 0)).decode()))
        if self.down:
            status, fields = 502, {}
        elif path == "/authorize":
            return self._authorize(dict(parse_qsl(environ["QUERY_STRING"])), form, start_response)
        elif path == "/token":
            status, fields = self._token(form, environ.get("HTTP_AUTHORIZATION"))
        else:
            status, fields = self._read(path, environ.get("HTTP_AUTHORIZATION", ""))
        start_response(f"{status} Status", [("content-type", "application/json")])
        return [json.dumps(fields | self.lies.get(path, {})).encode()]

    def _read(self, path, authorization):
        if path == DISCOVERY:
            paths = {"authorization_endpoint": "authorize", "token_endpoint": "token", "jwks_uri": "keys"}
            described = {name: f"{self.url}/{it}" for name, it in (paths | {"userinfo_endpoint": "userinfo"}).items()}
            methods = ["client_secret_basic", "client_secret_post", "none"]
            return 200, described | {"issuer": self.url, "token_endpoint_auth_methods_supported": methods}
        if path == "/keys":
            key = jwt.algorithms.RSAAlgorithm.to_jwk(KEY.public_key(), True) | {"kid": "one"}
            return 200, {} if self.key == CLIENT_SECRET else {"keys": [key]}  # Authentik's answer, with no key set up
        if path == "/userinfo":
            return 200, {"sub": authorization.removeprefix("Bearer for-")}
        return 404, {"error": "not found"}

    def _authorize(self, query, form, start_response):
        wanted = {"response_type": "code", "client_id": CLIENT_ID, "code_challenge_method": "S256"}
        assert wanted.items() <= query.items() and "openid" in query["scope"].split()
        if not form:
            start_response("200 OK", [("content-type", "text/html")])
            return [LOGIN_PAGE.encode()]
        self._codes[code := secrets.token_urlsafe()] = query | form
        answer = {"state": query["state"]} | ({"error": "access_denied"} if "deny" in form else {"code": code})
        start_response("303 See Other", [("location", f"{query['redirect_uri']}?{urlencode(answer)}")])
        return []

    def _token(self, form, authorization):
        self.exchanges.append(form)
        if authorization:
            way, client = "basic", map(unquote_plus, base64.b64decode(authorization.split()[1]).decode().split(":"))
        else:
            way, client = "post" if "client_secret" in form else "none", (form["client_id"], form.get("client_secret"))
        if (way, *client) != (self.auth, CLIENT_ID, None if self.auth == "none" else CLIENT_SECRET):
            return 401, {"error": "invalid_client"}
        asked = self._codes.get(form["code"], {})
        challenge = base64.urlsafe_b64encode(hashlib.sha256(form["code_verifier"].encode()).digest()).rstrip(b"=")
        if (asked.get("code_challenge"), asked.get("redirect_uri")) != (challenge.decode(), form["redirect_uri"]):
            return 400, {"error": "invalid_grant"}
        del self._codes[form["code"]]
        now, sub = int(time.time()), asked["sub"]
        claims = {"iss": self.url, "aud": CLIENT_ID, "sub": sub, "nonce": asked["nonce"], "iat": now, "exp": now + 300}
        claims |= ({"name": "Ada Lovelace"} if sub == "ada" else {}) | self.claims
        signed = jwt.encode(claims, self.key, self.algorithm, {"kid": "one"})
        return 200, {"id_token": signed, "access_token": f"for-{sub}", "token_type": "Bearer"}
