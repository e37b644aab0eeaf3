"""What a new version does to earlier corrections, and to the officer's decisions."""

from datetime import date

import pytest
import time_machine
from django.urls import reverse

from federation.acts import SYSTEM, ActError
from ratings.archives.acts.all_or_nothing import import_reports
from ratings.corrections.acts.corrections import correct_report
from tests import cast
from tests.cast import GAMES, results, standard
from tests.tournaments.admission.findings import findings, said
from tests.tournaments.admission.test_wrong_file import sheet
from tournaments.admission.verdicts import judge_report
from tournaments.by_hand.acts import correct_result, reopen_report
from tournaments.elsewhere.acts import announce_event, hand_in_games
from tournaments.elsewhere.own_games import OwnGame
from tournaments.reports.acts import declare_played, name_winners, submit_report, upload_report
from tournaments.reports.preview import Preview
from tournaments.review.acts.reports import approve_report, is_clean, return_report

FIRST_REVERSED = [(1, 1, 4, "0-1"), *GAMES[1:]]
LAST_WON = [*GAMES[:-1], (3, 3, 4, "1-0")]
UNDONE = (
    "This version would undo an earlier correction of these games: Round 1: Aster, Alma – Dahl, Dario: "
    "Aster, Alma won."
)


def send_reversed_by_hand(draft):
    correct_result(SYSTEM, draft, draft.games.get(round=1, white=1).pk, "0-1")
    submit_report(SYSTEM, draft)


CORRECTIONS = {
    "by hand, before sending": lambda event: send_reversed_by_hand(cast.draft(event)),
    "by hand, after sending": lambda event: send_reversed_by_hand(
        reopen_report(SYSTEM, cast.submitted(event))
    ),
    "by a file": lambda event: (cast.submitted(event), cast.submitted(event, games=FIRST_REVERSED)),
}


@pytest.mark.parametrize("how", CORRECTIONS)
def test_a_file_that_undoes_a_correction_says_so_however_often_it_is_sent(event, how):
    CORRECTIONS[how](event)
    for _again in range(2):
        report = cast.submitted(event, games=LAST_WON)
        assert (said(report, "undoes_correction")[1], is_clean(Preview(report))) == (UNDONE, False)


@pytest.mark.parametrize("how", CORRECTIONS)
def test_a_file_that_keeps_the_correction_undoes_nothing(event, how):
    CORRECTIONS[how](event)
    assert "undoes_correction" not in findings(cast.draft(event, games=FIRST_REVERSED))


@pytest.mark.parametrize("first", [cast.submitted, cast.approved])
def test_going_back_from_a_change_that_was_returned_undoes_nothing(event, first):
    first(event)
    return_report(SYSTEM, cast.submitted(event, games=FIRST_REVERSED), "Round 1 was right before")
    assert "undoes_correction" not in findings(cast.draft(event))


def test_going_back_to_the_approved_result_from_one_changed_by_hand_and_returned_undoes_nothing(event):
    send_reversed_by_hand(draft := reopen_report(SYSTEM, cast.approved(event)))
    return_report(SYSTEM, draft, "Round 1 was right before")
    assert "undoes_correction" not in findings(cast.draft(event))


def test_going_back_to_a_result_that_was_returned_still_undoes_its_correction(event):
    return_report(SYSTEM, cast.submitted(event), "Round 1 is wrong")
    return_report(SYSTEM, cast.submitted(event, games=FIRST_REVERSED), "So is round 3")
    assert said(cast.draft(event, games=LAST_WON), "undoes_correction")[1] == UNDONE


def test_a_version_after_a_return_shows_the_note_until_one_is_approved(event):
    return_report(SYSTEM, cast.submitted(event), "Round 3 is wrong")
    unchanged = cast.submitted(event)
    assert said(unchanged, "unchanged_since_return") == (
        "warning",
        "Version 1 was returned, and nothing in this one differs from it.",
        "The officer's note was:\nRound 3 is wrong",
    )
    changed = cast.submitted(event, games=LAST_WON)
    assert (list(findings(changed)), is_clean(Preview(changed))) == (["returned"], False)
    approve_report(SYSTEM, changed)
    assert list(findings(cast.draft(event, games=LAST_WON))) == ["replaces"]


def test_a_returned_file_is_loaded_only_once_it_is_corrected(event):
    return_report(SYSTEM, cast.submitted(event), "Round 3 is wrong")
    with pytest.raises(ActError, match="nothing in this one differs"):
        import_reports(SYSTEM, standard(), [("a.trf", results())], exception="Old")
    assert [each.state for each in event.reports.all()] == ["returned"]
    assert import_reports(SYSTEM, standard(), [("a.trf", results(games=LAST_WON))]) == [
        "a.trf: warning: Version 1 was returned.",
        "a.trf: approved: Winter Open",
    ]
    assert [each.state for each in event.reports.order_by("version")] == ["replaced", "approved"]


def test_a_winner_elsewhere_stays_named_until_the_results_change(office):
    alma = cast.player(1)
    with time_machine.travel(date(2025, 2, 10)):
        announced = announce_event(standard(), [alma], "alma@example.org", **cast.EVENT)

    def hand_in(rating, result="1/2-1/2"):
        return hand_in_games(announced, [OwnGame(alma, 1, "", result, "Quince, Quirin", rating)])

    name_winners(SYSTEM, hand_in(1500), [1])
    assert Preview(hand_in(1550)).played.winners == {alma.pk}
    lost = hand_in(1550, "0-1")
    assert [each.change for each in Preview(lost).result.calculations] == [-92 * 15]
    assert said(lost, "winners_dropped")[:2] == (
        "warning",
        "Version 2 had a winner named. The results have changed, so this one has none.",
    )


def test_a_version_that_waited_through_a_correction_would_undo_it(event, clock, client, officer):
    rated = cast.approved(event)
    clock(date(2025, 3, 6))
    cast.publish(cast.MARCH)
    waiting = cast.submitted(event, games=LAST_WON)
    draft = reopen_report(SYSTEM, rated)
    correct_result(SYSTEM, draft, draft.games.get(round=1, white=1).pk, "0-1")
    correct_report(SYSTEM, draft, "A complaint")
    client.force_login(officer)
    assert UNDONE in client.get(reverse("correct_report", args=[waiting.pk])).text
    assert reverse("refuse", args=[event.pk]) not in client.get(f"/admin/events/reports/{waiting.pk}/").text


def test_a_waiting_report_with_a_newer_draft_is_not_clean(event):
    def checks():
        return [each.finding.check for each in judge_report(Preview(waiting)) if each.outcome == "warning"]

    waiting = cast.submitted(event)
    cast.draft(event)
    assert checks() == []
    cast.draft(event, games=[(1, 1, 4, "0-1"), *cast.GAMES[1:]])
    assert checks() == ["newer_draft"]


def test_what_the_arbiter_declared_holds_for_a_new_file_unless_that_says_something_new(event):
    first = upload_report(SYSTEM, event, "games.csv", sheet())
    declared = {
        "first_day": date(2025, 2, 15),
        "last_day": date(2025, 2, 17),
        "clock": "3600+5",
        "kind": "team",
    }
    declare_played(SYSTEM, first, **declared)
    submit_report(SYSTEM, first)
    for _version in range(2):
        again = upload_report(SYSTEM, event, "games.csv", sheet())
        assert {name: getattr(again, name) for name in declared} == declared
    other = upload_report(SYSTEM, event, "games.csv", sheet("Time control: 75 min", "Date: 14.-16.2.2025"))
    assert (other.clock, other.first_day, other.kind) == ("4500", date(2025, 2, 14), "team")
