"""A site with accounts, and an article with the game in it. It believes any name, where yours would check a login.

export SPIDER_RACE_JWT_KEY=$(openssl rand -hex 32)
./run --allowed-origins http://127.0.0.1:8000 --ranked-needs-jwt &
./run python deploy/embed-example/club.py
"""

import argparse
import html
import os
import time
from http.cookies import SimpleCookie
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import unquote

import jwt

HERE = Path(__file__).parent


class Club(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        if self.path == "/token":
            self.answer("text/plain", self.token())
        else:
            game = html.escape(flags.game.rstrip("/") + "/")
            self.answer("text/html", (HERE / "index.html").read_text("utf-8").replace("__GAME__", game))

    def token(self) -> str:
        """Empty for a visitor who is not logged in. The key never leaves the site's server."""
        login = SimpleCookie(self.headers.get("cookie", "")).get("member")
        if not login or not (name := unquote(login.value)):
            return ""
        claims = {"sub": name.casefold(), "name": name, "exp": int(time.time()) + flags.seconds}
        return jwt.encode(claims, key, "HS256")

    def answer(self, kind: str, text: str) -> None:
        self.send_response(200)
        self.send_header("content-type", f"{kind}; charset=utf-8")
        self.send_header("cache-control", "no-store")
        self.end_headers()
        self.wfile.write(text.encode())


parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
parser.add_argument("--game", default="http://127.0.0.1:8080/", help="the Spider Race server")
parser.add_argument("--port", type=int, default=8000)
parser.add_argument("--seconds", type=int, default=600, help="how long a token lasts")
flags = parser.parse_args()
if not (key := os.environ.get("SPIDER_RACE_JWT_KEY", "").strip()):
    parser.error("set SPIDER_RACE_JWT_KEY to the secret that the Spider Race server has")

with ThreadingHTTPServer(("127.0.0.1", flags.port), Club) as server:
    print(f"The club is at http://127.0.0.1:{server.server_port}/", flush=True)
    server.serve_forever()
