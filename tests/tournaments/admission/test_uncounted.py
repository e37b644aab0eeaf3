"""Events whose games would count for nobody."""

import pytest
from django.urls import reverse

from federation.acts import SYSTEM, ActError
from federation.office.acts import add_list
from federation.web.wording import say
from players.models import Club
from ratings.importing.acts.empty_list import open_empty_list
from tests import cast
from tests.cast import JANUARY
from tests.pages import OpenForm, notices, shown_text
from tournaments.admission.verdicts import judge_event, judge_report
from tournaments.events.acts import move_to_beginners_list
from tournaments.events.entry_list import set_entry_list
from tournaments.matching.acts import Choice, identify_players
from tournaments.reports.acts import submit_report
from tournaments.reports.preview import Preview
from tournaments.review.acts.reports import approve_report

NO_OPPONENT = "No member meets a player who has a rating, and only such games count."
GO_THERE = "On the list “Schools” every game counts, and nobody needs a rating."
IVY, KALE = ("Ivy, Ida", None, None), ("Kale, Kim", None, None)
RATED_GUESTS = [(f"{name}, Rex", None, 1500) for name in ("Larch", "Maple", "Nettle", "Olive")]


@pytest.fixture
def schools(office):
    rating_list = add_list(SYSTEM, "schools", "Schools", "scholastic")
    open_empty_list(SYSTEM, rating_list, JANUARY)
    return type(rating_list).objects.get(pk=rating_list.pk)


def warnings(verdicts):
    found = [each.finding for each in verdicts if each.finding.check == "counts_for_nobody"]
    return [(say(each.message), each.remedy and say(each.remedy)) for each in found]


def drafted(event, ids, **file):
    report = cast.draft(event, ids=ids, **file)
    strangers = report.participants.filter(player=None)
    identify_players(SYSTEM, report, {each.number: Choice(None, each.rating) for each in strangers})
    report.refresh_from_db()
    return report


def of_report(event, ids, **file):
    return warnings(judge_report(Preview(drafted(event, ids, **file))))


@pytest.mark.parametrize("rulebook", ["fsaa", "fide-2014", "fide-2024"])
def test_a_field_with_nobody_rated_is_told_so_on_the_draft_and_the_review_page(
    event, arbiter, officer, client
):
    report, words = (
        drafted(event, (7, 8, IVY, KALE)),
        f"The games of this report count for nobody. {NO_OPPONENT}",
    )
    client.force_login(arbiter)
    assert words in shown_text(client.get(reverse("events:report", args=[report.pk])))
    submit_report(arbiter, report)
    client.force_login(officer)
    assert words in shown_text(client.get(reverse("desk-events:report", args=[report.pk])))


def test_it_points_to_the_scholastic_list_where_there_is_one(event, schools):
    assert of_report(event, (7, 8, IVY, KALE))[0][1] == GO_THERE


@pytest.mark.parametrize("ids", [(1, 2, 3, 4), (1, 7, IVY, KALE), (RATED_GUESTS[0], 7, IVY, KALE)])
def test_one_game_that_counts_for_somebody_is_enough(event, ids):
    assert of_report(event, ids) == []


def test_guests_alone_count_for_nobody(event, schools):
    [(message, remedy)] = of_report(event, RATED_GUESTS)
    assert ("All the players are guests" in message, "new members" in remedy) == (True, True)


@pytest.mark.parametrize("rulebook", ["fide-2024"])
def test_a_newcomer_who_scores_nothing_and_a_short_clock_give_their_own_reasons(event):
    assert (
        "without a point is dropped" in of_report(event, (1, 7), games=[(1, 1, 2, "1-0")], type="Team")[0][0]
    )
    quick = cast.register(name="Quick", clock="900")
    assert "The clock gave too little time" in warnings(judge_event(quick))[0][0]


@pytest.mark.parametrize(
    ("kind", "entry_list", "why"),
    [
        ("swiss", "7\n8\nIvy, Ida", NO_OPPONENT),
        ("swiss", "7\n8\nIvy, Ida 1500", None),
        ("swiss", "7\n8\n1", None),
        ("match", "7\n1", "A match is rated only if both players have a rating."),
        ("match", "2\n1", None),
    ],
)
def test_an_entry_list_tells_at_registration(office, schools, kind, entry_list, why):
    event = cast.register(kind=kind)
    set_entry_list(SYSTEM, event, entry_list)
    expected = [(f"With this entry list, the games would count for nobody. {why}", GO_THERE)] if why else []
    assert warnings(judge_event(event)) == expected


def test_a_club_with_nobody_rated_is_told_before_it_registers(schools, officer, client):
    school = Club.objects.create(name="Linden School")
    client.force_login(officer)

    def checked(code, club):
        form = OpenForm(client, f"{reverse('events:register')}?list={code}")
        page = form.send(**cast.EVENT | {"clock": "90 min", "club": club.pk, "check": "1"})
        return warnings(page.context["verdicts"])

    [(message, remedy)] = checked("standard", school)
    assert (message.startswith("Nobody in your club has a rating."), remedy) == (True, GO_THERE)
    assert checked("standard", Club.objects.get(name="North Tower")) == checked("schools", school) == []


def test_a_list_on_which_newcomers_adopt_a_rating_is_no_cause_for_a_warning(office):
    rapid = add_list(SYSTEM, "rapid", "Rapid", "fide-rapid")
    cast.import_register(SYSTEM, rapid, JANUARY, b"id,last_name,first_name\n1,Aster,Alma")
    event = cast.register(rating_list=type(rapid).objects.get(pk=rapid.pk), clock="900")
    assert warnings(judge_event(event)) == []
    set_entry_list(SYSTEM, event, "1\n7")
    assert warnings(judge_event(event)) == []


def test_the_warning_leads_to_moving_the_event_with_its_waiting_report(event, schools, arbiter, client):
    submit_report(arbiter, report := drafted(event, (7, 8, IVY, KALE)))
    seen, move = Preview(report).shown.fingerprint, reverse("events:move", args=[event.pk, "schools"])
    client.force_login(arbiter)
    assert f'href="{move}"' in shown_text(client.get(reverse("events:report", args=[report.pk])))
    assert notices(OpenForm(client, move).send(follow=True)) == ["The event is now on the list “Schools”."]
    preview = Preview(type(report).objects.get(pk=report.pk))
    assert (warnings(judge_report(preview)), [each.games for each in preview.result.calculations]) == (
        [],
        [3, 3],
    )
    assert preview.shown.fingerprint != seen


def test_an_event_moves_only_before_approval_and_only_to_a_list_with_entry_ratings(event, schools):
    with pytest.raises(ActError, match="only to a list on which nobody needs"):
        move_to_beginners_list(SYSTEM, event, cast.standard())
    approve_report(SYSTEM, cast.submitted(event))
    with pytest.raises(ActError, match="stays on its list"):
        move_to_beginners_list(SYSTEM, event, schools)
