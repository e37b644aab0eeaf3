"""A game elsewhere between two members who each have a report of their own."""

from datetime import date

import pytest

from federation.acts import SYSTEM
from tests import cast
from tests.tournaments.admission.findings import findings, said
from tournaments.by_hand.acts import correct_result, reopen_report
from tournaments.elsewhere.acts import announce_event, hand_in_games
from tournaments.elsewhere.own_games import OwnGame
from tournaments.review.acts.reports import rule_on_games


@pytest.fixture
def hand_in(office, clock):
    def hand_in(own, other, name, number, result):
        member, opponent = cast.player(own), cast.player(other)
        clock(date(2025, 2, 10))
        event = announce_event(cast.standard(), [member], "member@example.org", **cast.EVENT | {"name": name})
        clock(date(2025, 2, 20))
        return hand_in_games(event, [OwnGame(member, number, "", result, opponent.name, None, opponent)])

    return hand_in


@pytest.mark.parametrize(("result", "warns"), [("1-0", True), ("0-1", False)])
def test_both_cannot_win_unnoticed_under_two_names_and_rounds(hand_in, result, warns):
    hand_in(1, 2, "Garda Open", 2, "1-0")
    assert ("both_sides" in findings(hand_in(2, 1, "Open del Garda", 3, result))) == warns


def test_a_correction_of_one_side_names_the_other(hand_in):
    first = hand_in(1, 2, "Garda Open", 2, "1-0")
    hand_in(2, 1, "Garda Open", 2, "0-1")
    draft = reopen_report(SYSTEM, first)
    assert "both_sides" not in findings(draft)
    correct_result(SYSTEM, draft, draft.games.get().pk, "0-1")
    assert said(draft, "both_sides")[1].endswith("Aster – Birch, Bruno (Garda Open).")


def test_a_game_that_is_left_out_on_one_side_is_named_on_both(hand_in):
    reports = hand_in(1, 2, "Garda Open", 2, "1-0"), hand_in(2, 1, "Garda Open", 2, "0-1")
    for report, warns in zip(reports, (True, False), strict=True):
        rule_on_games(SYSTEM, report, [report.games.get().pk], "Fair play")
        assert ["both_sides" in findings(each) for each in reports] == [warns, warns]
