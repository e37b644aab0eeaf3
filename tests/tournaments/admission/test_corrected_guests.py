"""A guest's rating that is corrected in one report, and not in the others."""

from datetime import date

import pytest
from django.urls import reverse

from federation.acts import SYSTEM
from federation.models import Mail
from federation.web.wording import say
from players.register.acts.players import add_player
from ratings.corrections.acts.corrections import correct_report
from ratings.privacy.acts.erasure import erase_player
from ratings.runtime.schedule import do_what_is_due
from tests import cast
from tests.pages import OpenForm, shown_text
from tests.tournaments.admission.findings import findings, said
from tournaments.by_hand.acts import add_players, enter_games, reopen_report, start_by_hand
from tournaments.elsewhere.acts import announce_event, hand_in_games
from tournaments.elsewhere.own_games import OwnGame
from tournaments.matching.acts import Choice, identify_players
from tournaments.models import Game
from tournaments.reports.acts import declare_played, submit_report
from tournaments.review.acts.disagreements import leave_as_they_are, open_disagreements
from tournaments.review.acts.reports import admit, approve_report


@pytest.fixture
def rulebook():
    """Here each part starts from the list of its own first day."""
    return "fide-2024"


@pytest.fixture
def league(office):
    return cast.register(first_day=date(2025, 1, 18), last_day=date(2025, 2, 16), kind="team", rounds=2)


def part(league, number, choice):
    """Aster beats Thyme, in January or in February."""
    report = start_by_hand(SYSTEM, league, "part" if number == 1 else "last_part")
    add_players(SYSTEM, report, [cast.player(1)], [("Thyme, Tim", choice.guest_rating)])
    identify_players(SYSTEM, report, {2: choice})
    white, black, result = (1, 2, "1-0") if number == 1 else (2, 1, "0-1")
    enter_games(SYSTEM, report, [Game(round=number, white=white, black=black, result=result)], number)
    day = league.first_day if number == 1 else league.last_day
    declare_played(SYSTEM, report, first_day=day, last_day=day)
    submit_report(SYSTEM, report)
    report.refresh_from_db()
    return report


def approved_parts(league, *ratings):
    parts = []
    for number, rating in enumerate(ratings, 1):
        parts.append(part(league, number, Choice(None, rating)))
        admit(SYSTEM, parts[-1], blanket="Late")
    return parts


def with_rating(report, rating):
    draft = reopen_report(SYSTEM, report)
    identify_players(SYSTEM, draft, {2: Choice(None, rating)})
    return draft


def approve(draft):
    submit_report(SYSTEM, draft)
    draft.refresh_from_db()
    admit(SYSTEM, draft, blanket="Late")
    return draft


def on_the_desk():
    return [say(each.message) for each in open_disagreements()]


def test_the_other_part_is_shown_until_it_is_corrected_too(league, clock, client, officer):
    first, last = approved_parts(league, 1950, 1950)
    clock(date(2025, 3, 6))
    cast.publish(cast.MARCH)
    client.force_login(officer)
    draft, still = with_rating(first, 1850), "In “Winter Open”, part 2: Thyme, Tim (1950)."
    form = OpenForm(client, reverse("correct_report", args=[draft.pk]))
    assert still in shown_text(client.get(reverse("desk-events:report", args=[draft.pk])))
    assert (still in shown_text(form.page), on_the_desk()) == (True, [])
    form.send(reason="A slip")
    desk = client.get(reverse("desk"))
    assert f"In “Winter Open”, part 1: Thyme, Tim (1850). {still}" in shown_text(desk)
    assert reverse("desk-events:reopen", args=[last.pk]) in desk.text
    correct_report(SYSTEM, with_rating(last, 1860), "The same slip")
    assert on_the_desk() == []


@pytest.mark.parametrize(
    ("before", "new", "count"),
    [((1950, 1930), 1940, 0), ((1950, 1930), 1590, 1), ((None, None), 1800, 1), ((1950, 1930), 1950, 0)],
)
def test_a_rating_may_move_a_little_from_list_to_list(league, before, new, count):
    first, _last = approved_parts(league, *before)
    approve(with_rating(first, new))
    assert len(on_the_desk()) == count


def test_two_corrections_that_differ_are_shown_once_and_can_be_left(league):
    first, last = approved_parts(league, 1950, 1950)
    first, last = approve(with_rating(first, 1590)), approve(with_rating(last, 1850))
    assert len(on_the_desk()) == 1
    leave_as_they_are(SYSTEM, last, first, "He gained that much")
    assert on_the_desk() == []


@pytest.mark.parametrize("rulebook", ["fsaa"])
def test_a_team_mates_report_is_shown_too(office, clock):
    reports = []
    for key in (1, 2):
        member = cast.player(key)
        clock(date(2025, 2, 10))
        announced = announce_event(cast.standard(), [member], "member@example.org", **cast.EVENT)
        clock(date(2025, 2, 20))
        reports.append(hand_in_games(announced, [OwnGame(member, key, "", "1-0", "Gallo, Ida", 1500)]))
        approve_report(SYSTEM, reports[-1])
    corrected = approve(with_rating(reports[0], 1950))
    assert on_the_desk() == [
        "A guest's rating was corrected in one report only. In “Winter Open” (Aster): Gallo, Ida (1950). "
        "In “Winter Open” (Birch): Gallo, Ida (1500)."
    ]
    leave_as_they_are(SYSTEM, reports[1], corrected, "Two people")
    erase_player(SYSTEM, cast.player(1))
    assert "Aster" not in say(reports[1].event.exceptions.get().message)


@pytest.mark.parametrize("rating", [1950, None])
def test_a_rated_guest_who_is_an_unrated_member_in_the_next_part_is_named(league, rating):
    approved_parts(league, rating)
    joined = add_player(SYSTEM, None, date(2025, 2, 1), last_name="Thyme", first_name="Tim")
    last = part(league, 2, Choice(joined))
    assert ("guest_in_other_part" in findings(last)) == bool(rating)
    if rating:
        assert said(last, "guest_in_other_part")[1].endswith("rated guests in another part: Thyme, Tim.")


def test_the_job_asks_before_it_releases_reports_that_disagree(league, clock, client, officer):
    first, _last = approved_parts(league, 1950, 1950)
    cast.publish(cast.FEBRUARY)
    correct_report(SYSTEM, with_rating(first, 1850), "A slip")
    clock(date(2025, 3, 1))
    do_what_is_due(study=lambda: None)
    assert cast.standard().latest_month == cast.FEBRUARY
    assert Mail.objects.filter(to=officer.email, subject__endswith="approved reports disagree").count() == 1
    client.force_login(officer)
    assert "It does not come out by itself" in shown_text(client.get(reverse("desk")))
    [found] = open_disagreements()
    leave_as_they_are(SYSTEM, found.report, found.other, "Both are right")
    do_what_is_due(study=lambda: None)
    assert cast.standard().latest_month == cast.MARCH
