"""A ruling lasts, an exception covers only what it names, and "clean" means that nobody need look."""

import re
from datetime import date

import pytest
from django.urls import reverse

from federation.acts import SYSTEM, ActError
from federation.office.acts import add_list
from ratings.archives.acts.all_or_nothing import import_reports
from tests import cast
from tests.cast import GAMES, JANUARY, MARCH, approved, player, register, results, standard, submitted
from tests.pages import OpenForm, notices, texts_of
from tournaments.admission.verdicts import judge_report
from tournaments.matching.acts import Choice, identify_players
from tournaments.matching.new_members import NewMember
from tournaments.models import Report
from tournaments.reports.acts import submit_report
from tournaments.reports.preview import Preview
from tournaments.review.acts.exceptions import grant_exception, withdraw_exception
from tournaments.review.acts.reports import approve_report, is_clean, return_report, rule_on_games


def doubts(report):
    report.refresh_from_db()
    return {
        each.finding.check: each.outcome for each in judge_report(Preview(report)) if each.outcome != "passed"
    }


def left_out(report):
    return [game.in_words() for game in report.games.filter(left_out=True)]


def leave_out_first_game(report):
    rule_on_games(SYSTEM, report, [report.games.get(round=1, white=1).pk], "Aster's phone rang")


@pytest.mark.parametrize(
    ("file", "game"),
    [
        ({}, "Round 1: Aster, Alma – Dahl, Dario"),
        ({"games": [(1, 4, 1, "1-0"), *GAMES[1:]]}, "Round 1: Dahl, Dario – Aster, Alma"),
        ({"games": [(4, 1, 4, "1-0"), *GAMES[1:]]}, "Round 4: Aster, Alma – Dahl, Dario"),
        ({"games": [*GAMES, (4, 1, 4, "1-0")]}, "Round 1: Aster, Alma – Dahl, Dario"),
        (
            {"ids": (4, 3, 2, 1), "games": [(n, 5 - w, 5 - b, r) for n, w, b, r in GAMES]},
            "Round 1: Aster, Alma – Dahl, Dario",
        ),
    ],
)
def test_a_game_stays_left_out_in_a_new_file(event, file, game, client, arbiter):
    leave_out_first_game(first := submitted(event))
    return_report(SYSTEM, first, "Check round 2")
    second = submitted(event, **file)
    assert (left_out(second), doubts(second)["rulings"]) == ([game], "warning")
    client.force_login(arbiter)
    assert "Aster&#x27;s phone rang" in client.get(reverse("events:report", args=[second.pk])).text


def test_a_ruling_that_fits_no_game_is_shown_and_one_can_be_withdrawn(event):
    leave_out_first_game(submitted(event))
    other = submitted(event, ids=(1, 2, 3, 4, 5), games=[(1, 1, 5, "1-0"), *GAMES[1:]])
    assert (left_out(other), doubts(other)["lost_ruling"]) == ([], "warning")
    rule_on_games(SYSTEM, submitted(event), [], "")
    last = submitted(event)
    assert (left_out(last), doubts(last)) == ([], {"undoes_correction": "warning"})


def test_a_matchs_late_games_still_count_in_a_new_file(office):
    event = register(kind="match")
    file = {"ids": (1, 2), "games": [(number, 1, 2, "1-0") for number in (1, 2, 3)]}
    rule_on_games(SYSTEM, submitted(event, **file), [], "Agreed beforehand", late_games_count=True)
    assert [each.games for each in Preview(submitted(event, **file)).result.calculations] == [3, 3]


def test_an_exception_covers_only_the_values_that_it_was_granted_for(event, client, officer):
    first = submitted(event, clock="55 min")
    client.force_login(officer)
    form = OpenForm(client, f"{reverse('exception', args=[event.pk, 'minutes'])}?report={first.pk}")
    form.send(reason="The hall closes early")
    assert doubts(submitted(event, clock="3 min + 2 sec"))["minutes"] == "failed"
    assert approved(event, clock="55 min").state == "approved"
    page = client.get(reverse("desk-events:event", args=[event.pk]))
    [granted] = [item for item in texts_of(page, "li") if "Exception granted: The hall closes early" in item]
    assert "55 minutes" in granted


def test_an_exception_is_not_granted_for_values_that_the_page_did_not_show(event, client, officer):
    submitted(event, clock="55 min")
    client.force_login(officer)
    form = OpenForm(client, reverse("exception", args=[event.pk, "minutes"]))
    submitted(event, clock="3 min + 2 sec")
    [refusal] = notices(form.send(reason="The hall"))
    assert re.search(r"Before: .* 55 minutes.* Now: .* 5 minutes", refusal)
    assert not event.exceptions.exists()


def test_an_exception_can_be_withdrawn_until_the_event_is_rated(event, clock):
    report = submitted(event, clock="55 min")
    grant_exception(SYSTEM, event, "minutes", "The hall")
    approve_report(SYSTEM, report)
    withdraw_exception(SYSTEM, event.exceptions.get())
    assert (doubts(report), report.state) == ({"minutes": "failed"}, "submitted")

    grant_exception(SYSTEM, event, "minutes", "The board says so")
    approve_report(SYSTEM, report)
    clock(date(2025, 3, 5))
    cast.publish(MARCH)
    with pytest.raises(ActError, match="has been rated under this exception"):
        withdraw_exception(SYSTEM, event.exceptions.get(withdrawn_on=None))


def test_a_version_that_replaces_an_approved_one_is_never_clean(event):
    first = submitted(event)
    assert is_clean(Preview(first))
    approve_report(SYSTEM, first)
    second = submitted(event)
    assert (is_clean(Preview(second)), doubts(second)) == (False, {"replaces": "warning"})


def test_a_match_by_name_is_never_clean_and_an_archive_lists_it(event):
    ids = (1, 2, 3, ("Dahl, Dario", None, 1600))
    report = cast.draft(event, ids=ids)
    assert (is_clean(Preview(report)), doubts(report)) == (False, {"by_name": "warning"})
    assert import_reports(SYSTEM, standard(), [("a.trf", results(ids=ids))]) == [
        "a.trf: matched by name alone: Dahl, Dario is the player 4",
        "a.trf: approved: Winter Open",
    ]


def test_an_archive_enrols_new_members_and_remembers_spellings(event):
    ids = (1, 2, ("Zeder, Karla", None, None), ("Quince, Quirin", None, None))
    choices = {3: Choice(player(3)), 4: Choice(None, new_member=NewMember("Quince", "Quirin"))}
    identify_players(SYSTEM, cast.draft(event, ids=ids), choices)
    import_reports(SYSTEM, standard(), [("a.trf", results(ids=ids))])
    assert Report.objects.approved().get().participants.get(number=4).player == player(9)
    assert [each.folded for each in player(3).spellings.all()] == ["karla zeder"]


@pytest.mark.parametrize("first_is_approved", [False, True])
def test_one_file_on_two_lists_fails_the_second_time(event, first_is_approved):
    add_list(SYSTEM, "club", "Club", "fsaa")
    second_list = type(standard()).objects.get(code="club")
    cast.import_register(SYSTEM, second_list, JANUARY, cast.REGISTER.encode())
    first = approved(event) if first_is_approved else submitted(event)
    second = submitted(register(rating_list=second_list))
    with pytest.raises(ActError, match=r"6 of these games are already reported .* for the list “Standard”"):
        approve_report(SYSTEM, second)
    if not first_is_approved:
        approve_report(SYSTEM, first)
    grant_exception(SYSTEM, second.event, "already_reported", "Rated on both, by resolution")
    approve_report(SYSTEM, second)


def test_a_round_robin_is_checked_pair_by_pair(office):
    games = [*GAMES[:4], (3, 4, 1, "0-1"), (3, 3, 2, "0-1")]
    report = submitted(register(kind="round_robin"), games=games, type="Round Robin")
    assert doubts(report) == {"missing_games": "failed", "extra_games": "failed"}


def test_a_guest_reported_at_the_fsis_code_for_unrated_is_pointed_out(event):
    report = cast.draft(event, ids=(1, 2, 3, ("Quince, Quirin", None, 1399)))
    identify_players(SYSTEM, report, {4: Choice(None, 1399)})
    assert doubts(report) == {"maybe_unrated": "warning"}


def test_the_review_names_the_new_members_above_its_button(client, officer, event):
    report = cast.draft(event, ids=(1, 2, 3, ("Quince, Quirin", None, None)))
    identify_players(SYSTEM, report, {4: Choice(None, new_member=NewMember("Quince", "Quirin"))})
    submit_report(SYSTEM, report)
    client.force_login(officer)
    above, _button, _rest = client.get(f"/admin/events/reports/{report.pk}/").text.partition("btn-primary")
    assert "Approving adds to the register: <bdi>Quince, Quirin</bdi>" in above
