"""What each kind of room allows. Whatever depends on a room's kind asks its row here.

The table is the core's, not the features': a stored room must keep its secrets on a server that lacks its feature.
"""

from typing import Literal, NamedTuple

RoomKind = Literal["friendly", "practice", "bot", "ghost", "daily", "event", "match", "recorded"]


class Policy(NamedTuple):
    hosted: bool = False  # its code is an invite: anyone may take a seat or give it up, and a host sets the rules
    rematch: bool = False
    shared_deal: bool = False  # others play the deal at other times, so no spectator sees more than progress
    ranked: bool = False  # blind, and without a host
    rated: bool = False
    private: bool = False  # a player's page does not tell strangers its code, or who else was there
    timed: bool = True  # a win can be a best time
    lapses: bool = False  # it is gone, its cards unseen, unless a racer is connected when the countdown ends
    no_shows: bool = False  # it is called off if a racer has not come soon after the start
    whole_games: bool = False  # its ghost is unnamed until the start, and is never waited for, but counted in full
    hints: bool = False  # the honest player gives them
    plays_on: bool = False  # its log may begin with another game's actions, all at time 0
    early_public: bool = False  # its deal may become public at another instant than the one that was known at its end
    hands_out: bool = False  # its player may hold the whole deal, and carry the game on with no server
    follow_up: tuple[str, ...] = ("settle",)  # the due work that its end leaves, whichever process ends it


KINDS: dict[RoomKind, Policy] = {
    "friendly": Policy(hosted=True, rematch=True, private=True),
    "practice": Policy(hints=True, plays_on=True, hands_out=True),
    "bot": Policy(),
    "ghost": Policy(private=True, timed=False),
    "daily": Policy(ranked=True, shared_deal=True, follow_up=("settle", "daily")),
    # Private, as its room names the event, whose code is an invite.
    "event": Policy(ranked=True, shared_deal=True, private=True, early_public=True, follow_up=("settle", "attempt")),
    "match": Policy(ranked=True, rated=True, rematch=True, no_shows=True),
    "recorded": Policy(ranked=True, rated=True, shared_deal=True, lapses=True, whole_games=True),
}
