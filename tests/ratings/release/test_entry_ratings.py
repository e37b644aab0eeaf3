"""A scholastic list in a running office. Gorse is U10, Hazel has no birth, and Fern has 1400 as standard."""

from datetime import date

import pytest
from django.urls import reverse

from federation.acts import SYSTEM, ActError
from federation.models import RatingList
from federation.office.acts import add_list, found_office
from players.officials.acts import appoint_official
from players.recognised.adoptions import adopts_from
from players.register.acts.players import add_player, change_player
from ratings.corrections.acts.corrections import correct_report
from ratings.corrections.acts.merging import merge_players, undo_merge
from ratings.importing.acts.empty_list import open_empty_list
from ratings.lists.editions import find_edition
from ratings.models import WhatIf
from ratings.privacy.acts.erasure import erase_player
from ratings.public.event_results import performances
from ratings.release.acts import publish_through, take_back_releases
from ratings.release.replay import apply_corrections
from ratings.release.verify import verify
from ratings.resolutions.what_if import compare
from tests import cast
from tests.cast import FEBRUARY, JANUARY, MARCH, player
from tests.pages import OpenForm, notices, shown_text, table_row, texts_of
from tournaments.admission.verdicts import judge_report
from tournaments.by_hand.acts import correct_result, reopen_report
from tournaments.matching.acts import Choice, identify_players
from tournaments.models import Event, Report
from tournaments.reports.acts import submit_report
from tournaments.reports.preview import Preview
from tournaments.review.acts.reports import approve_report

GAMES = [(1, 1, 2, "1-0"), (1, 3, 4, "1-0"), (2, 1, 4, "1/2-1/2"), (2, 2, 3, "0-1")]
# Gorse: 60 × (1.5 − 0.5 − 0.64). Hazel: 60 × −(0.5 + 0.08). Fern: 60 × (2 − 2 × 0.92).
RATED = {7: 522, 8: 465, 6: 1410}


def schools():
    return RatingList.objects.get(code="schools")


def listed(month=MARCH):
    return cast.ratings(find_edition(schools(), month))


@pytest.fixture
def school_list(office):
    open_empty_list(SYSTEM, add_list(SYSTEM, "schools", "Schools", "scholastic"), JANUARY)


@pytest.fixture
def report(school_list):
    event = cast.register(rating_list=schools(), rounds=2, clock="900")
    guest = ("Quince, Quirin", None, None, 2018)
    report = cast.draft(event, ids=(7, 8, 6, guest), games=GAMES, clock="15 min")
    identify_players(SYSTEM, report, {4: Choice(None)})
    submit_report(SYSTEM, report)
    approve_report(SYSTEM, report)
    return Report.objects.get(pk=report.pk)


@pytest.fixture
def released(report, clock):
    clock(date(2025, 3, 6))
    cast.publish(MARCH)
    list(publish_through(SYSTEM, schools(), MARCH))
    return Report.objects.get(pk=report.pk)


def correct(report):
    """Fern's game against Hazel becomes a draw."""
    draft = reopen_report(SYSTEM, report)
    correct_result(SYSTEM, draft, draft.games.get(white=2, black=3).pk, "1/2-1/2")
    shown = Preview(draft).start_ratings
    correct_report(SYSTEM, draft, "A slip")
    apply_corrections(SYSTEM)
    return shown


def test_members_begin_from_their_standard_rating_or_age_and_a_guest_from_the_reports_year(released):
    assert (listed(), list(verify(schools()))) == (RATED, [])


def test_a_birth_corrected_before_the_release_counts(report, clock):
    change_player(SYSTEM, player(7), birth_date=date(2017, 4, 27))
    clock(date(2025, 3, 6))
    list(publish_through(SYSTEM, schools(), MARCH))
    assert listed()[7] == 400 + 38  # 60 × (1.5 − 0.36 − 0.5)


def test_a_birth_corrected_later_moves_nothing_even_when_the_report_is_corrected(released, client):
    change_player(SYSTEM, player(7), birth_date=date(1985, 4, 27))
    assert list(verify(schools())) == []
    assert " 500 " in table_row(client.get(reverse("event", args=[released.event_id])), "Gorse")
    assert correct(released)[player(7).pk] == 500
    assert (listed(), list(verify(schools()))) == ({7: 522, 8: 495, 6: 1380}, [])


def test_an_erased_birth_moves_nothing(report, clock):
    change_player(SYSTEM, player(8), birth_year=2012)
    clock(date(2025, 3, 6))
    list(publish_through(SYSTEM, schools(), MARCH))
    assert listed()[7] == 537  # 60 × (1.5 − 0.24 − 0.64)
    erase_player(SYSTEM, player(8))
    report.participants.filter(number=4).update(name="…", birth_year=None)  # as a guest's line is erased
    correct(Report.objects.get(pk=report.pk))
    assert (listed()[7], list(verify(schools()))) == (537, [])


def test_a_merge_takes_the_kept_players_age_and_its_undoing_gives_the_old_number_back(released):
    kept = add_player(SYSTEM, None, JANUARY, last_name="Hazel", first_name="Hugo", birth_year=2012)
    merge_players(SYSTEM, kept, player(8), "One boy")
    apply_corrections(SYSTEM)
    assert listed()[7] == 537
    undo_merge(SYSTEM, player(8), "Two boys")
    apply_corrections(SYSTEM)
    assert (listed(), list(verify(schools()))) == (RATED, [])


def test_a_release_that_is_taken_back_fixes_no_entry_rating(released, clock):
    clock(date(2025, 2, 20))
    take_back_releases(SYSTEM, schools())
    change_player(SYSTEM, player(7), birth_date=date(2017, 4, 27))
    assert Preview(Report.objects.get(pk=released.pk)).start_ratings[player(7).pk] == 400


def test_the_childs_page_names_the_age_class_and_never_the_year(released, client):
    words = "Everybody needs a number to begin with. You were in the age class U10, so you began with 500."
    for path in (reverse("player", args=["7"]), reverse("calculation", args=["7", "schools", MARCH])):
        page = shown_text(client.get(path))
        assert (words in page, "2015" in page) == (True, False)
    assert "We did not know your age class" in shown_text(client.get(reverse("player", args=["8"])))
    assert "the same number: 1400." in shown_text(client.get(reverse("player", args=["6"])))


def test_the_page_before_the_release_expects_what_the_release_gives(report, client):
    assert "≈ 522" in shown_text(client.get(reverse("player", args=["7"])))


def test_the_arbiter_is_warned_of_a_missing_year(report):
    [found] = [each.finding for each in judge_report(Preview(report)) if each.finding.check == "unknown_age"]
    assert str(found.message) == "These players have no year of birth, so they begin with 500: Hazel, Hugo."


def test_the_calculator_and_the_seeding_list_give_the_entry_rating(report, client, officer):
    asked = {"rating": "", "birth_year": "2017", "opponent1": "600", "result1": "1-0"}
    assert client.get(reverse("calculator", args=["schools"]), asked).context["answer"].rating == 446
    client.force_login(officer)
    page = OpenForm(client, reverse("seeding_list", args=[report.event_id])).send(text="7\n6")
    assert [row.split()[-1] for row in texts_of(page, "tr")[1:]] == ["1400", "500"]


def test_a_what_if_under_these_rules_rates_the_newcomers_by_their_age(event, clock):
    cast.approved(event, ids=(1, 2, 3, 7))
    clock(date(2025, 3, 6))
    cast.publish(MARCH)
    found = compare(WhatIf(rating_list=cast.standard(), rulebook="scholastic", figures={}, months=1))
    assert found["one_side"] == [(player(7).pk, None, 546)]  # 60 × (1 − 3 × 0.08)


def test_no_list_takes_its_standard_ratings_from_a_scholastic_one(db, clock):
    found_office(
        "Schools", [("schools", "scholastic"), ("club", "scholastic"), ("rapid", "fide-rapid")], "UTC"
    )
    open_empty_list(SYSTEM, schools(), JANUARY)
    assert [adopts_from(each, FEBRUARY) for each in RatingList.objects.all()] == [None] * 3


def test_only_an_unopened_list_with_entry_ratings_opens_empty(school_list):
    for rating_list in (schools(), add_list(SYSTEM, "rapid", "Rapid", "fide-rapid")):
        with pytest.raises(ActError, match="open already, or its rules need ratings"):
            open_empty_list(SYSTEM, rating_list, JANUARY)
    with pytest.raises(ActError, match="Choose this month"):
        open_empty_list(SYSTEM, add_list(SYSTEM, "club", "Club", "scholastic"), MARCH)


def test_a_teacher_with_no_register_enters_a_class_and_every_child_gets_a_rating(db, clock, client):
    found_office("Linden School", [("schools", "scholastic")], "Europe/Rome")
    client.force_login(appoint_official(SYSTEM, "t@example.org", "Tea Cher", ["officer"]).user)
    opening = client.get(reverse("desk")).context["next_step"].path
    assert notices(OpenForm(client, opening).send(follow=True))[0].startswith("The list is open.")
    days = {"first_day": "2025-02-03", "last_day": "2025-02-03"}  # before the opening list's date
    OpenForm(client, reverse("events:register")).send(
        name="3b", kind="round_robin", rounds=3, clock="15 min", **days
    )
    OpenForm(client, reverse("events:by_hand", args=[Event.objects.get().pk])).send(covers="whole")
    report = Report.objects.get()
    pupils = "1. Ivy, Ida, 2017\nJuniper\tJon\t12.3.2016\nKale, Kim 2014"
    OpenForm(client, reverse("events:seats", args=[report.pk])).send(new_members=pupils)
    OpenForm(client, reverse("events:grid", args=[report.pk])).send(**{"1_2": "1", "1_3": "=", "2_3": "0"})
    assert [
        each.finding.check for each in judge_report(Preview(Report.objects.get())) if each.outcome != "passed"
    ] == [
        "report_sent",
    ]
    submit_report(SYSTEM, report)
    approve_report(SYSTEM, report)
    clock(date(2025, 3, 5))
    [edition] = publish_through(SYSTEM, schools(), MARCH)
    # 60 × (1.5 − 0.36 − 0.24), 60 × −(0.64 + 0.36), and 60 × (1.5 − 0.76 − 0.64)
    rated = {each.player.first_name: each.rating for each in edition.entries.all()}
    assert rated == {"Ida": 454, "Jon": 440, "Kim": 606}


def ages_in_doubt(report):
    return [each.finding.check for each in judge_report(Preview(report)) if "age" in each.finding.check]


def test_a_year_that_only_the_report_has_is_told_apart_and_a_correction_is_not_warned_again(report, clock):
    report.participants.filter(number=2).update(birth_year=2013)
    assert ages_in_doubt(report) == ["age_differs"]
    clock(date(2025, 3, 6))
    list(publish_through(SYSTEM, schools(), MARCH))
    assert ages_in_doubt(reopen_report(SYSTEM, report)) == []


def test_the_childs_page_has_no_second_age_class_from_which_to_tell_the_year(released, client, clock):
    clock(date(2026, 1, 2))
    assert "U12" not in shown_text(client.get(reverse("player", args=["7"])))
    assert "U14" in shown_text(client.get(reverse("player", args=["3"])))


def test_a_crosstable_shows_no_performance_below_100(released, client):
    [table] = client.get(reverse("event", args=[released.event_id])).context["tables"]
    # Hazel lost to 500 and 1400, and the guest has half a point against them.
    assert {row.number: row.performance for row in table.rows}[2] == 950 - 800
    assert performances(Preview(released).played, {player(7).pk: 500, player(6).pk: 500}).keys() == {-4}
