"""An office with a standard and a rapid list. Dahl has a standard rating only."""

from datetime import date

import pytest
from django.urls import reverse

from federation.acts import SYSTEM, ActError
from federation.models import RatingList
from federation.office.acts import found_office
from players.importing.questions import Answers
from players.officials.acts import appoint_official
from players.recognised.adoptions import adopts_from
from ratings.complaints.kinds import open_requests
from ratings.corrections.acts import corrections, merging
from ratings.importing.acts.opening import import_register
from ratings.lists.editions import find_edition
from ratings.release import replay
from ratings.release.acts import publish_through
from ratings.release.verify import verify
from tests import cast
from tests.cast import APRIL, JANUARY, MARCH, player, standard
from tests.pages import OpenForm, shown_text
from tournaments.by_hand.acts import correct_result, reopen_report
from tournaments.matching.acts import Choice, identify_players

RAPID_OPEN = {"name": "Rapid Open", "first_day": date(2025, 3, 14), "last_day": date(2025, 3, 14)}


@pytest.fixture
def rapid(db, clock):
    lists = [("standard", "fide-2024"), ("rapid", "fide-rapid")]
    found_office("Valley Chess Federation", lists, "Europe/Rome")
    import_register(SYSTEM, standard(), JANUARY, cast.REGISTER.encode())
    register = cast.REGISTER.replace("South Bank,1600", "South Bank,")
    import_register(SYSTEM, RatingList.objects.get(code="rapid"), JANUARY, register.encode())
    return lambda: RatingList.objects.get(code="rapid")


def dahl(rating_list, month):
    edition = find_edition(rating_list, month, None)
    return edition.number, cast.ratings(edition).get(4)


def test_a_newcomer_adopts_the_standard_rating_and_keeps_it_when_that_is_corrected(rapid, clock, client):
    winter = cast.approved(cast.register())
    clock(date(2025, 3, 20))
    cast.publish(MARCH)
    cast.approved(cast.register(rating_list=rapid(), clock="900+10", **RAPID_OPEN), clock="900+10")
    clock(date(2025, 4, 2))
    list(publish_through(SYSTEM, rapid(), APRIL))
    # Standard: 1600 + 20 x (1 - 0.59). Rapid: 1608 + 40 x (1 - 0.60).
    assert dahl(standard(), MARCH) == (1, 1608)
    assert (dahl(rapid(), MARCH), dahl(rapid(), APRIL)) == ((1, None), (1, 1624))
    assert "The standard rating 1608 was adopted." in client.get("/players/4/rapid/2025-04/").text

    draft = reopen_report(SYSTEM, winter)
    correct_result(SYSTEM, draft, draft.games.get(round=1, white=1).pk, "0-1")
    corrections.correct_report(SYSTEM, draft, "Reversed")
    replay.apply_corrections(SYSTEM)
    assert (dahl(standard(), MARCH), dahl(rapid(), APRIL)) == ((2, 1628), (1, 1624))
    assert (verify(standard()), verify(rapid())) == ([], [])


def test_nobody_is_offered_a_request_to_adopt_a_rating(rapid):
    assert [kind for _, kind in open_requests(player(4))] == ["withhold", "erase"]


def test_the_rapid_list_waits_for_an_overdue_standard_list_that_a_newcomer_starts_from(rapid, clock, client):
    cast.approved(cast.register())
    clock(date(2025, 3, 20))
    cast.approved(cast.register(rating_list=rapid(), clock="900+10", **RAPID_OPEN), clock="900+10")
    clock(date(2025, 4, 2))
    cause = "The list “Standard” of February 2025 must be released first"
    with pytest.raises(ActError, match=cause):
        list(publish_through(SYSTEM, rapid(), APRIL))
    client.force_login(appoint_official(SYSTEM, "olga@example.org", "Olga Orme", ["officer"]).user)
    assert [client.get(page).text.count(cause) for page in ("/admin/", f"/admin/lists/{rapid().pk}/")] == [
        1,
        1,
    ]
    cast.publish(MARCH)
    list(publish_through(SYSTEM, rapid(), APRIL))
    assert dahl(rapid(), APRIL) == (1, 1624)


@pytest.mark.parametrize("duplicates_rating", ["", "1900"])
def test_after_a_merge_the_kept_players_own_standard_rating_is_adopted(rapid, clock, duplicates_rating):
    row = f"id,last_name,first_name,rating\n40,Dahl,Dario,{duplicates_rating}"
    import_register(SYSTEM, standard(), JANUARY, row.encode(), answers=Answers(for_all="new"))
    clock(date(2025, 3, 20))
    cast.publish(MARCH)
    event = cast.register(rating_list=rapid(), clock="900+10", **RAPID_OPEN)
    report = cast.draft(event, clock="900+10")
    identify_players(SYSTEM, report, {4: Choice(player(40))})
    cast.submit_report(SYSTEM, report)
    cast.approve_report(SYSTEM, report)
    clock(date(2025, 4, 2))
    list(publish_through(SYSTEM, rapid(), APRIL))
    before = cast.ratings(find_edition(rapid()))
    merging.merge_players(SYSTEM, player(4), player(40), "One person")
    replay.apply_corrections(SYSTEM)
    assert dahl(rapid(), APRIL) == (2, 1616)  # 1600 + 40 x (1 - 0.08 - 0.15 - 0.36)
    merging.undo_merge(SYSTEM, player(40), "Two people")
    replay.apply_corrections(SYSTEM)
    assert cast.ratings(find_edition(rapid())) == before
    assert (verify(standard()), verify(rapid())) == ([], [])


@pytest.mark.parametrize(("second", "source"), [("fide-2024", "second"), ("fsaa", "first")])
def test_of_two_standard_lists_fides_is_adopted_from(db, clock, second, source):
    lists = [("first", "fsaa"), ("second", second), ("rapid", "fide-rapid")]
    found_office("Valley Chess Federation", lists, "Europe/Rome")
    for each in RatingList.objects.all():
        import_register(SYSTEM, each, JANUARY, cast.REGISTER.encode())
    assert adopts_from(RatingList.objects.get(code="rapid"), MARCH).code == source


@pytest.mark.parametrize("is_carried_over", [True, False])
def test_a_correction_names_who_adopted_the_old_rating_and_can_be_carried_over(
    rapid, clock, client, is_carried_over
):
    winter = cast.approved(cast.register())
    clock(date(2025, 3, 20))
    cast.publish(MARCH)
    report = cast.approved(cast.register(rating_list=rapid(), clock="900+10", **RAPID_OPEN), clock="900+10")
    clock(date(2025, 4, 2))
    list(publish_through(SYSTEM, rapid(), APRIL))
    client.force_login(appoint_official(SYSTEM, "olga@example.org", "Olga Orme", ["officer"]).user)

    def correction(of, result=None):
        draft = reopen_report(SYSTEM, of.event.reports.approved().get())
        if result:
            correct_result(SYSTEM, draft, draft.games.get(round=1, white=1).pk, result)
        return OpenForm(client, reverse("correct_report", args=[draft.pk]))

    form = correction(winter, "0-1")
    # Aster's standard rating moves too, but she has a rapid rating of her own.
    named = "Rapid, “Rapid Open”: Dahl, Dario started from 1608, and would now start from 1628."
    assert (named in shown_text(form.page), form.page.text.count("would now start")) == (True, 1)
    form.send(reason="Reversed")
    assert "would now start" not in correction(winter, "1-0").page.text
    assert "Corrections to carry over" in shown_text(client.get(reverse("desk")))
    if not is_carried_over:
        OpenForm(client, reverse("desk"), reverse("keep_start_ratings", args=[report.pk])).send()
        assert "Corrections to carry over" not in shown_text(client.get(reverse("desk")))
        return
    correction(report).send(reason="His standard rating was corrected")
    assert "Corrections to carry over" not in shown_text(client.get(reverse("desk")))
    assert dahl(rapid(), APRIL) == (2, 1641)  # 1628 + 40 x (1 - 0.10 - 0.17 - 0.40)
    assert (verify(standard()), verify(rapid())) == ([], [])
