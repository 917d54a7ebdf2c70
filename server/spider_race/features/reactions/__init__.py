"""A racer's few fixed words to the others in the room."""

from ...live.hub import Hub
from ...net.feature import Feature
from .service import TOPIC, React, Reaction, Reactions


def feature(hub: Hub) -> Feature:
    reactions = Reactions(hub)
    return Feature(messages={React: reactions.react}, replies=[Reaction], topics={TOPIC: reactions.hear})
