"""The one list of features."""

from .features import (
    archive,
    calendars,
    chat,
    clubs,
    console,
    daily,
    embed,
    events,
    latecomers,
    match,
    moderation,
    notices,
    players,
    practice,
    push,
    reactions,
    replay,
    review,
    rivals,
    signin,
    watch,
)

# The archive is last, so that a race waits for it only once the others have seen its end.
_PACKAGES = (
    clubs,
    calendars,
    chat,
    console,
    daily,
    embed,
    events,
    latecomers,
    match,
    moderation,
    notices,
    players,
    practice,
    push,
    reactions,
    replay,
    review,
    rivals,
    signin,
    watch,
    archive,
)

FEATURES = [package.feature for package in _PACKAGES]
ADMIN_COMMANDS = [command for package in _PACKAGES for command in getattr(package, "COMMANDS", ())]
SETTINGS_CHECKS = [package.check_settings for package in _PACKAGES if hasattr(package, "check_settings")]
