"""What anyone may know of a room. The seed leaves by this way only, and only once it is public."""

from msgspec import UNSET, Struct, UnsetType

from ..game.layout import DEALS
from . import course, log
from .kinds import RoomKind
from .room import Ending, Logs, Names, Naming, Phase, Room, Rules, Seat, SeatKind, Spectate, Status
from .standings import Best, best

UNNAMED = "Recorded player"


class Progress(Struct, gc=False, tag="progress"):
    player: str
    seq: int
    runs: int
    headway: int
    stock: int
    best: Best  # what the racer is ranked on, which an undo does not take back


class PlayerView(Struct, gc=False, omit_defaults=True):
    """For programs:

    - `kind` is `program` for one who said `bot: true`, and `bot` for the server's own.
    - `status` is also `stopped` for one whose own time has run out before the others'.
    - `runs` and `headway` are the best reached, once the room has finished.
    - `best` is `[runs, headway, ms]` of the best position so far. Order a running race by it.
    - `place` and `ms` are null until decided. A win has no `place` while another can still beat it.
    - `credit` is the ms that their own clock has given back so far.
    - `end_at` is the instant from which they may send `end`.
    - `played_on_from` counts the actions that `play_on` took over. Such a game is in no history, and leaves no ghost.
    - `whole_ms` is the winning time of a ghost that the end of the race cut off.
    - `person` and `rating` say whose game the ghost of a recorded match plays, once it has begun.
    """

    player: str
    name: str
    kind: SeatKind
    ready: bool
    online: bool
    status: Status
    seq: int
    runs: int
    headway: int
    stock: int
    place: int | None
    ms: int | None
    end_at: int | None
    best: Best
    credit: int
    person: str | None = None
    rating: int | None = None
    played_on_from: int = 0
    whole_ms: int | None = None


class Points(Struct, gc=False):
    player: str
    name: str
    points: int


class PolicyView(Struct, gc=False):
    """As much of the kind's policy as a client needs.

    For programs:

    - `hosted`: the room has an invite, a host and settings.
    - `shared_deal`: others play the deal at other times, once each.
    - `rematch`, `hints`: the room answers `rematch`, or `get_hint`.
    """

    hosted: bool
    rematch: bool
    shared_deal: bool
    hints: bool


class OwnerView(Struct, gc=False):
    event: str
    season: int
    round: int


class RoomView(Struct, gc=False, kw_only=True, tag="room"):
    """For programs:

    - `version` grows with each change, but not with a new name.
    - `ranked` is true for the kinds `daily`, `event`, `match` and `recorded`.
    - `named` says how the host named the deal. `deal_name` is its seed or number, only in practice.
    - `commitment` is the SHA-256 of `seed`, which is null until it is public. A KPatience number or a layout has
      neither.
    - `caster` says whether a caster link exists.
    - `starts_at`, `ends_at` and `public_at` are null until known. A first win can bring `ends_at` forward, and each
      racer reaches it later by their `credit`. In a finished room it is when the race ended.
    - `called_off` marks a finished match in which someone never got the cards. Its places mean nothing.
    - `series` is the first room's code, `round` counts its races from 1, and `next` is the rematch's code.
    - `tally` gives a point for each racer placed below, over the series, best first.
    - `day` is a daily's date, and `owner` is the round of an event that this is an attempt in.
    - `players` are in seat order.
    """

    code: str
    version: int
    phase: Phase
    kind: RoomKind
    ranked: bool
    policy: PolicyView
    host: str | None
    host_online: bool
    rules: Rules
    seats: int
    spectate: Spectate
    delay: int
    public: bool
    named: Naming | None
    deal_name: str | UnsetType = UNSET
    commitment: str | None
    seed: str | None
    caster: bool
    starts_at: int | None
    ends_at: int | None
    public_at: int | None
    ended: Ending | None
    called_off: bool
    series: str
    round: int
    next: str | None
    tally: tuple[Points, ...]
    day: str | None
    owner: OwnerView | None
    players: list[PlayerView]


def room_view(room: Room, logs: Logs, names: Names, now: int) -> RoomView:
    played, policy = course.played(room, logs, now), room.policy
    best_first = sorted(room.tally, key=lambda line: -line.points)
    return RoomView(
        code=room.code,
        version=room.version,
        phase=room.phase,
        kind=room.kind,
        ranked=policy.ranked,
        policy=PolicyView(policy.hosted, policy.rematch, policy.shared_deal, policy.hints),
        host=room.host,
        host_online=any(member.via for member in room.members if member.player == room.host),
        rules=room.rules,
        seats=room.seats,
        spectate=room.spectate,
        delay=room.delay,
        public=room.public,
        named=room.deal.named,
        deal_name=_deal_name(room),
        commitment=room.deal.commitment,
        seed=room.deal.seed if room.deal_is_public(now) else None,
        caster=room.organiser is not None,
        starts_at=room.starts_at,
        ends_at=room.ends_at,
        public_at=room.public_at,
        ended=room.ended,
        called_off=course.called_off(room),
        series=room.series,
        round=room.round,
        next=room.next,
        tally=tuple(Points(line.player, names[line.player], line.points) for line in best_first),
        day=room.day,
        owner=OwnerView(room.owner.event, room.owner.season, room.owner.round) if room.owner else None,
        players=[_player_view(room, seat, names[seat.player], played[seat.player], logs) for seat in room.players],
    )


def _deal_name(room: Room) -> str | UnsetType:
    """Only in practice, and only what the player named. In a race, the host's seed would give the cards away."""
    deal = room.deal
    return str(deal.seed or deal.kpatience) if room.kind == "practice" and deal.named and not deal.cards else UNSET


def _player_view(room: Room, seat: Seat, name: str, played: log.Log, logs: Logs) -> PlayerView:
    reached = best(played, room.opening_headway if room.started else 0)
    now = log.at(played, log.length(played)) if played else None
    runs, headway, stock = (now.runs, now.headway, now.stock) if now else (0, reached[1], DEALS)
    seq, place, ms = seat.result.seq if seat.result else log.length(played), None, None
    if seat.result:
        runs, headway, place, ms = seat.result.runs, seat.result.headway, seat.result.place, seat.result.ms
    elif seat.status == "won":
        ms = log.last_ms(played)
        if ms <= room.placed_ms:  # by the logs, which can hold a win that the room has yet to note
            place = 1 + sum(log.is_won(game) and log.last_ms(game) < ms for game in logs.values())
    online = seat.scripted or seat.via is not None
    state = (seat.status, seq, runs, headway, stock, place, ms, course.end_at(room, seat))
    view = PlayerView(seat.player, name, seat.kind, seat.ready, online, *state, reached, log.credit(played))
    view.played_on_from = room.played_on_from(played)
    if room.kind == "ghost" and seat.result and seat.status != "won" and log.is_won(logs.get(seat.player, b"")):
        view.whole_ms = log.last_ms(logs[seat.player])
    if seat.source and room.policy.whole_games:
        if room.started:
            view.person, view.rating = seat.person, seat.rating
        else:
            view.name = UNNAMED  # or a racer could leave in the countdown to dodge this opponent
    return view
