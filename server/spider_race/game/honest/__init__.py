"""The honest player, who sees only what a person sees. Pure and deterministic: it counts positions, never seconds.

Its only input is a `Seen`, which is made from the view that a player is sent and has no place for a hidden card.

- It runs a beam search among the face-up cards. A card that a move would turn counts as a blank, on which nothing goes.
  It plays the best line as far as its first turned card, and then searches again.
- The beam takes the best position for each set of top ranks before it takes a second. That lets long lines through,
  in which a gap is filled and opened again.
- The prices count the cards in sight: which ranks are short of places, which suits could be completed, and the chance
  that a turned card can move or take a run.
- When nothing improves, it finds the best position with no gap, and deals. With the stock empty, it searches once more
  at four times the width for any card to turn, and then gives up.
- A whole line turns a card, deals, or makes the table cheaper. Its first move alone promises nothing, so play a line
  to its end before asking for the next.
"""

from .lines import Line, describe, improves
from .player import STRENGTHS, next_line, play_out
from .seen import Seen

__all__ = ["STRENGTHS", "Line", "Seen", "describe", "improves", "next_line", "play_out"]
