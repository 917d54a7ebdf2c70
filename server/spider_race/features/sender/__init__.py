"""The one way in which the server posts to others: the operator's webhook, clubs' chats and pushes.

Its callers run it as due work. It declares nothing of its own, so `app.py` does not name it.
"""

from .bulletin import TOP, Bulletin, Form, chat_body
from .guard import Target, allowed, listed_hosts
from .service import Sender
from .tries import STALE_MS, Failure, Outcome, Post
from .wording import Wording

__all__ = [
    "STALE_MS",
    "TOP",
    "Bulletin",
    "Failure",
    "Form",
    "Outcome",
    "Post",
    "Sender",
    "Target",
    "Wording",
    "allowed",
    "chat_body",
    "listed_hosts",
]
