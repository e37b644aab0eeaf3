from datetime import date

import pytest
from django.core.exceptions import PermissionDenied

from federation.acts import SYSTEM, ActError
from federation.models import RatingList
from federation.office.acts import add_list, change_list
from players.models import Membership, Player
from ratings.importing.acts.opening import import_register
from ratings.lists.editions import find_edition
from ratings.release import acts as release
from ratings.release.acts import hold_list, publish_through, release_list
from tests.cast import (
    APRIL,
    FEBRUARY,
    JANUARY,
    MARCH,
    REGISTER,
    approved,
    draft,
    player,
    publish,
    ratings,
    register,
    standard,
    submitted,
)
from tournaments.matching.acts import Choice, identify_players
from tournaments.reports.acts import submit_report
from tournaments.review.acts.exceptions import grant_exception
from tournaments.review.acts.reports import approve_report

pytestmark = pytest.mark.usefixtures("office")

OPENING = {1: 2000, 2: 1900, 3: 1700, 4: 1600, 5: 1500, 6: 1400}
# Score less expected score in the cast's games: +0.09, +0.03, -0.53, +0.41. K is 15, 15, 30, 30.
AFTER = OPENING | {1: 2001, 3: 1684, 4: 1612}


def test_an_event_goes_into_the_list_whose_closing_day_follows_it(event, clock):
    approved(event)
    clock(date(2025, 4, 5))
    assert [ratings(edition) for edition in publish(APRIL)] == [OPENING, AFTER, AFTER]


@pytest.mark.parametrize(
    ("rulebook", "last_day", "month"),
    [
        ("fsaa", date(2025, 2, 28), MARCH),
        ("fsaa", date(2025, 3, 1), APRIL),
        ("fide-2014", date(2025, 2, 26), MARCH),
        ("fide-2014", date(2025, 2, 27), APRIL),
    ],
)
def test_the_closing_day_is_the_last_that_counts(clock, last_day, month):
    clock(date(2025, 3, 2))
    report = approved(register(first_day=date(2025, 2, 24), last_day=last_day))
    clock(date(2025, 4, 5))
    publish(APRIL)
    report.refresh_from_db()
    assert report.month == month


def test_a_report_approved_after_its_list_goes_into_the_first_unreleased_one(event, clock):
    report = submitted(event)
    clock(date(2025, 4, 5))
    assert ratings(publish(MARCH)[-1]) == OPENING
    approve_report(SYSTEM, report)
    assert ratings(publish(APRIL)[-1]) == AFTER


def test_an_event_before_the_opening_list_needs_exceptions_and_takes_its_ratings(clock):
    clock(date(2024, 12, 20))
    event = register(first_day=date(2024, 12, 13), last_day=date(2024, 12, 15))
    report = submitted(event)
    clock(date(2025, 2, 20))
    for check, cause, causes in [
        ("before_earliest_list", "began before the earliest list", 2),
        ("in_opening_list", "counted already, in the opening list", 1),
    ]:
        with pytest.raises(ActError, match=cause) as error:
            approve_report(SYSTEM, report)
        assert len(error.value.causes) == causes
        grant_exception(SYSTEM, event, check, "Never rated")
    approve_report(SYSTEM, report)
    assert ratings(publish(FEBRUARY)[0]) == AFTER


def test_approval_fixes_who_is_a_guest_and_at_what_rating(event, clock):
    guest = Player.objects.create(national_id="50", last_name="Visitor", first_name="Vera")
    report = draft(event, ids=(1, 2, 3, ("Visitor, Vera", None, 1600)))
    identify_players(SYSTEM, report, {4: Choice(guest, 1600)})
    submit_report(SYSTEM, report)
    approve_report(SYSTEM, report)
    Membership.objects.create(player=guest)
    clock(date(2025, 3, 5))
    assert ratings(publish(MARCH)[-1]) == AFTER | {4: 1600}


def test_a_former_member_is_rated_but_not_listed(event, clock):
    player(4).memberships.update(last_day=date(2025, 2, 10))
    approved(event)
    Membership.objects.create(player=player(4), first_day=date(2025, 3, 20))
    clock(date(2025, 4, 5))
    assert [ratings(edition).get(4) for edition in publish(APRIL)] == [1600, None, 1612]


def test_editing_the_register_never_changes_a_past_list(clock):
    [february] = publish(FEBRUARY)
    entries = list(february.entries.order_by("position").values())
    player(2).memberships.update(last_day=date(2024, 1, 1))
    renamed = b"id,fide_id,last_name,first_name,club,rating\n1,9001,Alder,Alma,East End,2500"
    imported = import_register(SYSTEM, standard(), JANUARY, renamed)
    assert (imported.changed, imported.rated) == (1, None)
    assert list(february.entries.order_by("position").values()) == entries
    assert ratings(find_edition(standard(), JANUARY)) == OPENING
    clock(date(2025, 3, 5))
    assert ratings(publish(MARCH)[0]) == {1: 2000, 3: 1700, 4: 1600, 5: 1500, 6: 1400}


def test_each_list_is_rated_under_its_own_rulebook(event, clock):
    days = {"name": "Spring Open", "first_day": date(2025, 2, 18), "last_day": date(2025, 2, 19)}
    other = add_list(SYSTEM, "open", "Open", "fide-2014")
    import_register(SYSTEM, other, JANUARY, REGISTER.encode())
    approved(event)
    approved(register(rating_list=RatingList.objects.get(code="open"), **days))
    clock(date(2025, 3, 5))
    assert ratings(publish(MARCH)[-1]) == AFTER
    # K is 20, and 40 for the junior.
    fide = OPENING | {1: 2002, 2: 1901, 3: 1679, 4: 1608}
    assert ratings(list(publish_through(SYSTEM, other, MARCH))[-1]) == fide


@pytest.fixture
def meanwhile(monkeypatch, clock):
    """Does an act between the computing of the March list and its storing."""
    publish(FEBRUARY)
    acts, compute = [], release.draft_list

    def interrupted(rating_list):
        computed = compute(rating_list)
        if acts:
            acts.pop()()
        return computed

    def plan(act):
        clock(date(2025, 3, 5))
        acts.append(act)

    monkeypatch.setattr(release, "draft_list", interrupted)
    return plan


def test_a_release_starts_again_when_a_report_is_approved_meanwhile(event, meanwhile):
    report = submitted(event)
    meanwhile(lambda: approve_report(SYSTEM, report))
    assert ratings(release_list(SYSTEM, standard(), MARCH)) == AFTER


@pytest.mark.parametrize(
    ("act", "cause", "editions"),
    [
        (lambda: release_list(SYSTEM, standard(), MARCH), "already been released", 1),
        (lambda: hold_list(SYSTEM, standard(), MARCH, True), "on hold", 0),
        (lambda: change_list(SYSTEM, standard(), "Standard", release_by_hand=True), "on hold", 0),
    ],
)
def test_the_jobs_release_gives_way_to_what_the_officer_did_meanwhile(meanwhile, act, cause, editions):
    meanwhile(act)
    with pytest.raises(ActError, match=cause):
        release_list(SYSTEM, standard(), MARCH, unless_held=True)
    assert standard().periods.filter(month=MARCH, editions__isnull=False).count() == editions


def test_lists_are_released_in_order(clock):
    clock(date(2025, 3, 5))
    with pytest.raises(ActError, match="2025-02 list must be released first"):
        release_list(SYSTEM, standard(), MARCH)


@pytest.mark.parametrize("who", ["arbiter", "board"])
def test_only_the_officer_imports_holds_or_releases(who, request):
    user = request.getfixturevalue(who)
    for act, more in [(release_list, []), (hold_list, [True]), (import_register, [REGISTER.encode()])]:
        with pytest.raises(PermissionDenied):
            act(user, standard(), FEBRUARY, *more)
