"""The honest player, who sees only what a person sees. Pure and deterministic; see docs/programmers/honest.md."""

from .lines import Line, describe, improves
from .player import STRENGTHS, next_line, play_out
from .seen import Seen

__all__ = ["STRENGTHS", "Line", "Seen", "describe", "improves", "next_line", "play_out"]
