"""A game elsewhere between two members who each have a report of their own."""

from datetime import date

import pytest
from django.urls import reverse

from federation.acts import SYSTEM, ActError
from federation.web.wording import say
from ratings.corrections.acts.corrections import withdraw_event
from ratings.privacy.acts.erasure import erase_player
from tests import cast
from tests.pages import OpenForm, shown_text
from tests.tournaments.admission.findings import findings, said
from tournaments.by_hand.acts import correct_result, reopen_report
from tournaments.elsewhere.acts import announce_event, hand_in_games
from tournaments.elsewhere.own_games import OwnGame
from tournaments.matching.acts import Choice, identify_players
from tournaments.models import GrantedException
from tournaments.reports.acts import submit_report
from tournaments.reports.preview import Preview
from tournaments.review.acts.disagreements import leave_as_they_are, open_disagreements
from tournaments.review.acts.exceptions import grant_exception, withdraw_exception
from tournaments.review.acts.reports import approve_report, return_report, rule_on_games

ASTERS = "In “Garda Open” (Aster): Round 2: Aster – Birch, Bruno: "
BIRCHS = "In “Garda Open” (Birch): Round 2: Birch – Aster, Alma: Aster, Alma won"


@pytest.fixture
def hand_in(office, clock):
    def hand_in(own, other, name, number, result, **days):
        member, opponent = cast.player(own), cast.player(other)
        clock(date(2025, 2, 6))
        details = cast.EVENT | {"name": name} | days
        event = announce_event(cast.standard(), [member], "member@example.org", **details)
        clock(date(2025, 2, 20))
        return hand_in_games(event, [OwnGame(member, number, "", result, opponent.name, None, opponent)])

    return hand_in


@pytest.fixture
def both(hand_in):
    """Aster has beaten Birch, and both reports are approved."""
    reports = hand_in(1, 2, "Garda Open", 2, "1-0"), hand_in(2, 1, "Garda Open", 2, "0-1")
    for report in reports:
        approve_report(SYSTEM, report)
    assert on_the_desk() == []
    return reports


def on_the_desk():
    return [say(each.message) for each in open_disagreements()]


def with_result(report, result):
    draft = reopen_report(SYSTEM, report)
    correct_result(SYSTEM, draft, draft.games.get().pk, result)
    return draft


def approve(draft, leave_out=False):
    submit_report(SYSTEM, draft)
    if leave_out:
        rule_on_games(SYSTEM, draft, [draft.games.get().pk], "Fair play")
    approve_report(SYSTEM, draft)
    return draft


def test_both_cannot_win_under_two_names_and_rounds_without_the_officers_decision(hand_in, client):
    first, second = hand_in(1, 2, "Garda Open", 2, "1-0"), hand_in(2, 1, "Open del Garda", 3, "1-0")
    for report in (first, second):
        with pytest.raises(ActError, match="own report has another result"):
            approve_report(SYSTEM, report)
    assert "Garda Open" not in client.get(reverse("elsewhere", args=[second.event.token])).text
    return_report(SYSTEM, second, "Aster says that she won")
    approve_report(SYSTEM, first)
    submit_report(SYSTEM, again := reopen_report(SYSTEM, second))
    grant_exception(SYSTEM, second.event, "both_sides", "Birch is right", report=again)
    approve_report(SYSTEM, again)
    assert [(each.report, each.other) for each in open_disagreements()] == [(again, first)]
    erase_player(SYSTEM, cast.player(1))
    assert "Aster" not in say(second.event.exceptions.get().message)


def test_games_on_other_days_are_other_games(hand_in):
    approve_report(SYSTEM, hand_in(1, 2, "Garda Open", 2, "1-0"))
    days = {"first_day": date(2025, 2, 17), "last_day": date(2025, 2, 19)}
    approve_report(SYSTEM, hand_in(2, 1, "Lake Open", 2, "1-0", **days))
    assert on_the_desk() == []


def test_a_correction_of_one_side_stays_on_the_desk_until_the_other_is_corrected(
    both, clock, client, officer
):
    clock(date(2025, 3, 6))
    cast.publish(cast.MARCH)
    client.force_login(officer)
    form = OpenForm(client, reverse("correct_report", args=[with_result(both[0], "0-1").pk]))
    assert f"stays as it is: {BIRCHS}." in shown_text(form.page)
    assert form.send(reason="The scoresheet").url == reverse("desk")
    told = f"Two reports tell one game differently. {BIRCHS}. {ASTERS}Birch, Bruno won."
    desk = client.get(reverse("desk"))
    assert told in shown_text(desk)
    assert reverse("desk-events:reopen", args=[both[1].pk]) in desk.text
    assert "No report, list or complaint waits" not in desk.text
    form = OpenForm(client, reverse("correct_report", args=[with_result(both[1], "1-0").pk]))
    assert (form.send(reason="The scoresheet").url, on_the_desk()) == (reverse("releases"), [])


def test_the_release_names_reports_that_disagree(both, clock, client, officer):
    approve(with_result(both[0], "0-1"))
    clock(date(2025, 3, 6))
    cast.publish(cast.FEBRUARY)
    client.force_login(officer)
    assert BIRCHS in shown_text(client.get(reverse("release", args=[cast.standard().pk, cast.MARCH])))


def test_a_game_that_is_left_out_on_one_side_waits_for_the_other(both):
    approve(reopen_report(SYSTEM, both[0]), leave_out=True)
    assert on_the_desk() == [f"Two reports tell one game differently. {BIRCHS}. {ASTERS}Aster won, left out."]
    approve(reopen_report(SYSTEM, both[1]), leave_out=True)
    assert on_the_desk() == []


def test_a_withdrawal_of_one_side_is_named_before_and_after(both, client, officer):
    client.force_login(officer)
    form = OpenForm(client, reverse("withdraw", args=[both[0].event_id]))
    assert (BIRCHS in shown_text(form.page), "count for nobody" in form.page.text) == (True, False)
    form.send(reason="It was not a rated event")
    [found] = open_disagreements()
    assert [report for report, _title in found.correctable] == [both[1]]
    withdraw_event(SYSTEM, both[1].event, "It was not a rated event")
    assert on_the_desk() == []


def test_a_game_that_gets_another_opponent_on_one_side_is_named_before_and_after(both):
    draft = reopen_report(SYSTEM, both[0])
    assert "other_side" not in findings(draft)
    identify_players(SYSTEM, draft, {2: Choice(cast.player(4))})
    assert said(draft, "other_side")[1].endswith(f"{BIRCHS}.")
    approve(draft)
    assert on_the_desk() == [
        "A game counts for one side only, since the opponent's report “Garda Open” (Aster) was withdrawn or "
        f"no longer has it. {BIRCHS}."
    ]


def test_leaving_them_as_they_are_covers_only_what_was_shown(both, client, officer):
    lost = approve(with_result(both[0], "0-1"))
    client.force_login(officer)
    stale = OpenForm(client, reverse("leave_disagreement", args=[both[1].pk, lost.pk]))
    drawn = approve(with_result(lost, "1/2-1/2"))
    assert "Something has changed" in stale.send(reason="Two games").text
    OpenForm(client, reverse("leave_disagreement", args=[both[1].pk, drawn.pk])).send(reason="Two games")
    assert on_the_desk() == []
    withdraw_exception(SYSTEM, GrantedException.objects.get(check_name="disagreement"))
    assert len(on_the_desk()) == 1
    leave_as_they_are(SYSTEM, both[1], drawn, "Two games")
    approve(with_result(drawn, "0-1"))
    assert len(on_the_desk()) == 1


@pytest.mark.parametrize(("number", "rated"), [(2, "1"), (1, "2")])
def test_a_line_that_is_given_to_another_member_keeps_its_side_of_the_board(office, clock, number, rated):
    """An opponent who turns out to be a member is not rated here. One announced by a wrong id is."""
    clock(date(2025, 2, 6))
    event = announce_event(cast.standard(), [cast.player(1)], "member@example.org", **cast.EVENT)
    clock(date(2025, 2, 20))
    draft = reopen_report(
        SYSTEM, hand_in_games(event, [OwnGame(cast.player(1), 1, "", "1-0", "Burch", 1900)])
    )
    identify_players(SYSTEM, draft, {number: Choice(cast.player(2))})
    assert [each.player for each in Preview(draft).result.calculations] == [cast.player(rated).pk]
