"""Which addresses are a chat's, and whose."""

import re
from collections.abc import Sequence

from ..sender import Form, Target, allowed

# Each service's hosts, and how the path of a channel's webhook goes there.
_SERVICES: dict[Form, tuple[Sequence[str], str]] = {
    "discord": (("discord.com", "*.discord.com", "discordapp.com"), r"/api(/v\d+)?/webhooks/[\w-]+/[\w-]+/?"),
    "slack": (("hooks.slack.com", "hooks.slack-gov.com"), r"/services(/[\w-]+)+/?"),
    "teams": (("*.api.powerplatform.com", "*.logic.azure.com"), r"(/[\w-]+)*/workflows(/[\w-]+)+"),
    "google": (("chat.googleapis.com",), r"/v1/spaces/[\w-]+/messages"),
}


def recognise(address: str, listed: Sequence[str]) -> tuple[Form, Target] | None:
    """At a host that the operator has listed, the path alone tells the service, which may be another."""
    for form, (hosts, path) in _SERVICES.items():
        target = allowed(address, hosts, listed)
        if target and re.fullmatch(path, target.url.removeprefix(target.origin).partition("?")[0]):
            return form, target
    target = allowed(address, (), listed)
    return ("other", target) if target else None
