"""A winner loses no points (S7.5), from the stored report to the released list."""

from datetime import date

import pytest

from federation.acts import SYSTEM
from tests.cast import MARCH, approved, draft, publish, ratings, register
from tournaments.reports.acts import name_winners, submit_report
from tournaments.review.acts.reports import approve_report

pytestmark = pytest.mark.usefixtures("office")

DRAW = "1/2-1/2"
DRAWS = [(1, 1, 4, DRAW), (1, 2, 3, DRAW), (2, 4, 2, DRAW), (3, 1, 2, DRAW), (3, 3, 4, DRAW)]
# Both have K 15. Player 1 (2000) is expected to score 0.92 + 0.85 + 0.64, player 2 (1900) 0.76 + 0.85 + 0.36.
# So 2 points would cost player 1 6.15, and 1.5 points would cost player 2 7.05.
FIRST_WINS = [*DRAWS, (2, 3, 1, "0-1")]


def top_two(clock):
    clock(date(2025, 3, 5))
    rated = ratings(publish(MARCH)[-1])
    return rated[1], rated[2]


def test_the_player_with_the_most_points_keeps_their_rating(clock):
    approved(register(), games=FIRST_WINS)
    assert top_two(clock) == (2000, 1893)


def test_joint_winners_all_keep_their_ratings(clock):
    approved(register(), games=[*DRAWS, (2, 3, 1, DRAW)])
    assert top_two(clock) == (2000, 1900)


def test_a_named_winner_is_protected_in_place_of_the_player_with_the_most_points(clock):
    report = draft(register(), games=FIRST_WINS)
    name_winners(SYSTEM, report, [2])
    submit_report(SYSTEM, report)
    approve_report(SYSTEM, report)
    assert top_two(clock) == (1994, 1900)
