"""Hints, followed as a player follows them: with the page's own input, by a tap on the card that lights."""

from random import Random

import pytest

from bench.hints import followed, numbered


@pytest.mark.parametrize("quick", [True, False])
def test_easy_6_is_won_and_the_dead_end_of_hard_46_is_not_entered_again(quick):
    assert followed(1, ["practice-6", "practice-46"], quick=quick) == {"practice-6": "won", "practice-46": "dead end"}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("suits", "quick", "deals"),
    [(1, True, 100), (2, True, 100), (4, True, 100), (1, False, 30), (2, False, 8), (4, False, 3)],
)
def test_on_the_numbered_deals_hints_never_go_in_a_circle_and_no_review_blames_them(suits, quick, deals):
    outcomes = followed(suits, Random(26).sample(numbered(suits), deals), quick=quick)
    assert {seed: outcome for seed, outcome in outcomes.items() if outcome not in ("won", "dead end")} == {}
