"""Proves deals winnable, knowing every card. Pure and deterministic.

An attempt is six beam searches in a row: one before each deal from the stock, and one after the last. A search goes
move by move, and keeps only the cheapest new positions. How many it keeps is the beam's *width*.

- Each card has a price, which depends on what it lies on (`Prices` in columns.py). Each move adds a little.
- A search ends after some moves without a new best. Its positions are then scored with their gaps filled and the next
  ten cards on them. The best go on, and unlike ones are taken first, to keep the beam varied.
- If an attempt fails, the next has a wider beam or other prices (`ATTEMPTS` in proof.py). The last five are for cramped
  deals. Stopping at the first would leave only the easier deals for players.
- Shortening searches afresh with a much dearer move, and falls back to cheaper moves and wider beams.
"""

from .proof import Proof, prove, solve, solve_from, wins
from .shortening import shorten

__all__ = ["Proof", "prove", "shorten", "solve", "solve_from", "wins"]
