"""Posts results to the operator's `--webhook-url`.

A feature writes a due entry in the step that ends something, and gives `Webhook.handler` for that kind of entry.
It declares nothing of its own, so `app.py` does not name it.
"""

from .message import Result
from .service import Webhook

__all__ = ["Result", "Webhook"]
