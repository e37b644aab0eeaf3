"""Each page's main button, for each state and user. It must lead to a page that this user may open."""

import re
from datetime import date

import pytest

from federation.acts import SYSTEM
from tests import cast
from tests.pages import texts_of
from tests.tournaments.fide import fide
from tournaments.by_hand.acts import add_players, correct_result, enter_games, reopen_report, start_by_hand
from tournaments.events.acts import cancel_event
from tournaments.models import Event, Game
from tournaments.reports.acts import name_winners, submit_report, upload_report
from tournaments.review.acts.exceptions import grant_exception
from tournaments.review.acts.refusals import appeal_refusal, refuse_event
from tournaments.review.acts.reports import return_report

MAIN_BUTTON = re.compile(r'<(?:a|button) class="btn btn-primary(?: btn-sm)?"(?:\s+href="([^"]+)")?>([^<]+)<')
FUTURE = {"name": "Spring Open", "first_day": date(2025, 3, 14), "last_day": date(2025, 3, 16)}
LATE = {"first_day": date(2025, 2, 6), "last_day": date(2025, 2, 8)}


@pytest.fixture
def main(client):
    def main_button(user, of):
        client.force_login(user)
        kind = "" if isinstance(of, Event) else "reports/"
        page = client.get(of if isinstance(of, str) else f"/my-events/{kind}{of.pk}/")
        assert page.status_code == 200
        found = MAIN_BUTTON.findall(page.text)
        assert len(found) == page.text.count("btn-primary") <= 1
        for address, _label in found:
            assert not address or address[0] == "#" or client.get(address).status_code == 200
        return " ".join(found[0][1].split()) if found else None

    return main_button


def test_an_event_leads_to_what_it_owes(main, arbiter, board, clock):
    event = cast.register(arbiter, **FUTURE)
    assert main(arbiter, event) is None
    Event.objects.update(entry_list_on=None)
    assert main(arbiter, event) == main(arbiter, "/my-events/") == "Send the entry list"
    clock(FUTURE["last_day"])
    assert main(arbiter, event) == main(arbiter, "/my-events/") == "Upload the results"
    assert main(board, event) is None
    cancel_event(arbiter, event)
    assert (main(arbiter, event), main(arbiter, "/my-events/")) == (None, "Register an event")


def test_a_report_leads_from_the_draft_to_the_list(main, event, arbiter, officer, board, clock):
    def buttons(report):
        return [main(user, of) for user in (arbiter, officer) for of in (event, report)]

    draft = cast.draft(event, arbiter)
    assert buttons(draft) == ["Go on with the draft", "Send the report"] * 2
    sent = cast.submitted(event, arbiter)
    assert buttons(sent) == [None, None, "Review the report", "Approve the report"]
    assert (main(officer, "/admin/"), main(board, sent)) == ("Review the report", None)
    assert main(arbiter, draft) == "Go to the event"
    return_report(officer, sent, "Round 2 is wrong.")
    assert buttons(sent) == ["See what to correct", "Correct the report", None, None]
    reopen_report(arbiter, sent)
    assert buttons(sent) == ["Go on with the draft", "Go to the newer version"] * 2
    approved = cast.approved(event, arbiter)
    assert buttons(approved) == [None] * 4
    clock(cast.MARCH)
    cast.publish(cast.MARCH)
    assert buttons(approved) == [None] * 4
    correction = reopen_report(officer, approved)
    assert main(officer, correction) == "Correct a result"
    correct_result(officer, correction, correction.games.get(round=1, white=1).pk, "0-1")
    name_winners(officer, correction, [2])
    assert main(officer, correction) == "See the consequences"


def test_a_short_event_leads_to_its_entry_list_and_a_league_to_its_next_part(main, arbiter, clock):
    today = date(2025, 2, 20)
    short = cast.register(arbiter, first_day=today, last_day=today)
    Event.objects.update(entry_list_on=None)
    assert main(arbiter, short) == "Send the entry list"
    days = {"first_day": date(2025, 2, 8), "last_day": date(2025, 4, 12)}
    league = cast.register(arbiter, name="League", is_league=True, **days)
    submit_report(
        arbiter, upload_report(arbiter, league, "1.trf", cast.results(games=cast.GAMES[:2], **days), "part")
    )
    assert main(arbiter, league) == "Upload the results"


@pytest.mark.parametrize(
    ("game", "button"),
    [
        ("1,Alma Aster,Nobody Known,1-0,1,", "Say who is who"),
        ("1,Alma Aster,Bruno Birch,,1,2", "Enter the missing result"),
    ],
)
def test_a_draft_leads_to_what_keeps_it_from_being_sent(main, event, arbiter, game, button):
    sheet = f"Round,White,Black,Result,White ID,Black ID\n{game}\n1,Carla Cedar,Dario Dahl,1-0,3,4\n"
    assert main(arbiter, upload_report(arbiter, event, "games.csv", sheet.encode())) == button


def test_a_draft_by_hand_leads_on_until_every_round_is_entered(main, client, event, arbiter):
    draft = start_by_hand(arbiter, event)
    assert main(arbiter, draft) == "Continue entering results"
    assert "The report has no games yet." in client.get(f"/my-events/reports/{draft.pk}/").text
    add_players(arbiter, draft, [cast.player(key) for key in (1, 2, 3, 4)])
    buttons = []
    for number in (1, 2, 3):
        games = [
            Game(round=n, white=w, black=b, result=result) for n, w, b, result in cast.GAMES if n == number
        ]
        enter_games(arbiter, draft, games, number)
        buttons.append(main(arbiter, draft))
    assert buttons == ["Continue entering results", "Continue entering results", "Send the report"]


def test_a_failed_rule_leads_to_the_exception_and_a_slip_to_returning(main, arbiter, officer):
    event = cast.register(arbiter, **LATE)
    late = cast.submitted(event, arbiter)
    assert main(officer, late) == "Grant an exception"
    grant_exception(officer, event, "report_sent", "The arbiter was ill.", report=late)
    assert main(officer, late) == "Approve the report"
    assert main(officer, cast.submitted(cast.register(name="Twin", **LATE))) == "Return with a note"


def test_a_refusal_leads_to_the_appeal_and_then_to_the_board(main, event, arbiter, officer, board):
    report = cast.submitted(event, arbiter)
    refuse_event(officer, event, "It was not played.")
    users = (arbiter, officer, board)
    assert [main(user, event) for user in users] == ["Appeal to the board", None, None]
    assert main(arbiter, report) == "Appeal to the board"
    appeal_refusal(arbiter, event, "It was.")
    assert [main(user, event) for user in users] == [None, None, "Decide the appeal"]


def test_failed_checks_come_before_the_button_and_passed_ones_are_folded(client, arbiter):
    draft = cast.draft(cast.register(arbiter, **LATE), arbiter)
    client.force_login(arbiter)
    page = client.get(f"/my-events/reports/{draft.pk}/")
    [step], [folded] = texts_of(page, "section"), texts_of(page, "details")
    assert re.search("not been sent yet.*the report is late.*Send the report", step)
    assert re.match(r"\d+ checks have passed", folded)
    assert ("Registered on" in step, "Registered on" in folded) == (False, True)


@pytest.mark.parametrize("days", [{}, LATE])
def test_a_draft_never_says_that_it_was_sent(client, arbiter, days):
    draft = cast.draft(cast.register(arbiter, **days), SYSTEM)
    client.force_login(arbiter)
    text = client.get(f"/my-events/reports/{draft.pk}/").text
    assert ("was sent" in text, "due by" in text) == (False, True)


def test_the_boards_desk_leads_to_the_appeal_whose_page_shows_both_sides(
    main, client, event, arbiter, officer, board
):
    assert main(board, "/admin/") is None
    refuse_event(officer, event, "It was not played.")
    appeal_refusal(arbiter, event, "We have the scoresheets.")
    assert main(board, "/admin/") == "Decide the appeal"
    page = client.get(f"/admin/events/{event.pk}/decide-appeal/").text
    assert ("It was not played." in page, "We have the scoresheets." in page) == (True, True)


def test_a_refused_events_report_counts_for_no_list(client, event, arbiter, officer):
    address = f"/my-events/reports/{cast.submitted(event, arbiter).pk}/"
    client.force_login(arbiter)
    assert "<dt>Counts for" in client.get(address).text
    refuse_event(officer, event, "It was not played.")
    assert "<dt>Counts for" not in client.get(address).text


def test_a_registration_that_fails_a_check_leads_to_its_remedy(main, arbiter, officer):
    event = cast.register(arbiter, **FUTURE, rounds=2)
    assert (main(arbiter, event), main(officer, event)) == ("Change the registration", "Grant an exception")
    Event.objects.update(entry_list_on=None)
    assert main(arbiter, event) == main(arbiter, "/my-events/") == "Change the registration"


def test_another_events_file_leads_to_uploading_again(main, event, arbiter):
    cast.approved(event)
    twin = cast.draft(cast.register(arbiter, name="Twin"), arbiter)
    assert main(arbiter, twin) == "Upload another file"


def test_the_fide_desk_leads_to_the_step_that_is_due_first(main, officer):
    assert main(officer, "/admin/fide/") == "Load a recognised list"
    event = fide.marked()
    fide.marked(**FUTURE)
    assert main(officer, "/admin/fide/") == "Record the registration"
    Event.objects.update(fide_code="345678")
    cast.approved(Event.objects.get(pk=event.pk))
    assert main(officer, "/admin/fide/") == "Forward it"
