"""Plays on a Spider Race server from Python, and rides out lost connections."""

from .advice import Hint, Line, Review
from .board import Board, Column, Move, rank
from .client import Client
from .club import Club, Clubs, DayEntry, Member, MonthRow, OwnClub
from .errors import ConnectionLost, Refused
from .event import Entrant, Event, Part, Round
from .link import Message
from .notice import Notice
from .rival import Rival
from .room import Owner, Points, Policy, Progress, Racer, Room, Rules
from .routes import recover

__all__ = [
    "Board",
    "Client",
    "Club",
    "Clubs",
    "Column",
    "ConnectionLost",
    "DayEntry",
    "Entrant",
    "Event",
    "Hint",
    "Line",
    "Member",
    "Message",
    "MonthRow",
    "Move",
    "Notice",
    "OwnClub",
    "Owner",
    "Part",
    "Points",
    "Policy",
    "Progress",
    "Racer",
    "Refused",
    "Review",
    "Rival",
    "Room",
    "Round",
    "Rules",
    "rank",
    "recover",
]
