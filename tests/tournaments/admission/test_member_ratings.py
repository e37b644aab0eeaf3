"""What a file's own ratings, and the office's other reports, say against a line."""

from datetime import date

import pytest

from federation.acts import SYSTEM
from players.models import Spelling
from ratings.importing.acts.opening import import_register
from tests import cast
from tests.cast import JANUARY, player, standard
from tests.tournaments.admission.findings import findings, said
from tournaments.by_hand.acts import reopen_report
from tournaments.matching.acts import Choice, identify_players
from tournaments.reports.acts import submit_report
from tournaments.review.acts.reports import approve_report

LATER = {"name": "Second Open", "first_day": date(2025, 2, 18), "last_day": date(2025, 2, 19)}


def with_line(event, line, choice=None):
    report = cast.draft(event, ids=(1, 2, 3, line))
    if choice:
        identify_players(SYSTEM, report, {4: choice})
    return report


def approve(report):
    submit_report(SYSTEM, report)
    approve_report(SYSTEM, report)
    return report


@pytest.mark.parametrize(
    ("line", "named"),
    [
        (("Dahl, Dario", 9004, 1850), "Dahl, Dario (1850 / 1600)"),
        (("Gorse, Greta", 9007, 1850, 2015), "Gorse, Greta (1850 / –)"),
        (("Dahl, Dario", 9004, 1640), None),
        (("Gorse, Greta", 9007, 1000, 2015), None),
    ],
)
def test_one_rating_that_differs_in_a_file_with_our_ratings_warns(event, line, named):
    found = findings(with_line(event, line)).get("member_rating")
    assert (found and str(found.message.values["names"])) == named


def test_a_file_with_another_bodys_ratings_does_not_warn(event):
    lines = [(name, key, rating + 150) for name, key, rating in map(cast.PLAYERS.get, (1, 2, 3, 4))]
    assert "member_rating" not in findings(cast.draft(event, ids=lines))


@pytest.mark.parametrize(
    ("rating", "born", "warns"), [(1420, "", True), (None, "", True), (1600, "", False), (None, 1990, False)]
)
def test_an_id_next_to_a_namesakes_warns_unless_something_bears_it_out(event, rating, born, warns):
    son = "id,fide_id,last_name,first_name,birth_year,rating\n40,9014,Dahl,Dario,2012,1420\n"
    import_register(SYSTEM, standard(), JANUARY, son.encode())
    found = findings(with_line(event, ("Dahl, Dario", 9004, rating, born))).get("namesake_id")
    assert (found and str(found.message.values["names"])) == ("Dahl, Dario (4 / 40)" if warns else None)


def test_a_remembered_name_that_is_quite_another_warns_until_a_correction_forgets_it(event):
    stranger = ("Stranger, Sven", 9004, 1900)
    wrong = approve(with_line(event, stranger, Choice(player(4))))
    later = cast.register(**LATER)
    assert "Stranger, Sven" in said(with_line(later, stranger), "other_name")[1]
    corrected = reopen_report(SYSTEM, wrong)
    identify_players(SYSTEM, corrected, {4: Choice(None, 1900)})
    approve(corrected)
    assert (Spelling.objects.count(), with_line(later, stranger).participants.get(number=4).player) == (
        0,
        None,
    )


def test_a_correction_of_something_else_keeps_the_spelling(event):
    approve(reopen_report(SYSTEM, approve(with_line(event, ("Dall, Darius", 9004, 1600), Choice(player(4))))))
    assert [each.player for each in Spelling.objects.all()] == [player(4)]


@pytest.mark.parametrize(
    ("fide_id", "rating", "warns"), [(777, 1590, True), (777, 1950, False), (778, 1590, False)]
)
def test_a_guest_with_another_rating_in_another_event_warns(event, fide_id, rating, warns):
    approve(with_line(event, ("Visitor, Vera", 777, 1950), Choice(None, 1950)))
    report = with_line(cast.register(**LATER), ("Visitor, Vera", fide_id, rating), Choice(None, rating))
    found = findings(report).get("other_event_rating")
    assert (found and str(found.message.values["names"])) == (
        "Visitor, Vera (1590 / 1950)" if warns else None
    )


@pytest.mark.parametrize(
    ("rulebook", "born", "warns"),
    [("fide-2024", 2012, True), ("fide-2024", 1980, False), ("fsaa", 2012, False)],
)
def test_a_birth_that_only_the_file_has_warns_if_it_would_change_k(event, born, warns):
    report = with_line(event, ("Hazel, Hugo", 8, None, born))
    assert report.participants.get(number=4).player == player(8)
    assert ("junior_in_file" in findings(report)) == warns
