"""An upheld complaint stays on the desk until it is corrected or waived."""

import re
from datetime import date

import pytest
from django.test import Client
from django.urls import reverse

from federation.acts import SYSTEM, VISITOR, ActError, LinkHolder
from federation.models import AuditEntry, Mail
from ratings.complaints import acts, settling
from ratings.complaints.games import copy_games
from ratings.corrections.acts.corrections import correct_opening_rating, correct_report, withdraw_event
from ratings.lists.editions import find_edition
from ratings.models import Complaint
from ratings.privacy.acts.erasure import erase_player
from ratings.release.replay import apply_corrections
from tests import cast
from tests.cast import APRIL, MARCH
from tests.pages import OpenForm, shown_text, table_row
from tournaments.by_hand.acts import correct_result, reopen_report
from tournaments.models import Report
from tournaments.reports.drafts import discard_draft

SECOND_EDITION = ("See the corrected list", "/lists/standard/2025-03/2/")


@pytest.fixture(autouse=True)
def report(event, clock):
    """Player 4 lost to 1, and drew with 2 and 3."""
    report = cast.approved(event)
    clock(date(2025, 3, 6))
    cast.publish(MARCH)
    return report


@pytest.fixture
def desk(officer, report):
    client = Client()
    client.force_login(officer)
    return client


def filed(*rounds, **values):
    edition, player = find_edition(cast.standard()), cast.player(4)
    about = {"kind": "calculation", "edition": edition, "player": player, "email": "home@example.org"}
    complaint = Complaint(rating_list=cast.standard(), language="en", **about | values)
    marked = [game["key"] for game in copy_games(edition, player) if game["round"] in rounds]
    return acts.file_complaint(VISITOR, complaint, marked)


def upheld(*rounds, **values):
    complaint = filed(*rounds, **values)
    acts.decide(SYSTEM, complaint, True, "Yes")
    return complaint


def correct(number, white, result):
    """As from the report's own page, which knows of no complaint."""
    draft = reopen_report(SYSTEM, Report.objects.approved().get())
    correct_result(SYSTEM, draft, draft.games.get(round=number, white=white).pk, result)
    correct_report(SYSTEM, draft, "A slip")
    apply_corrections(SYSTEM)


def main_button(page):
    """The label and address of the page's one main button, or None."""
    found = re.findall(r'class="btn btn-primary"(?: href="([^"]*)")?[^>]*>([^<]*)<', shown_text(page))
    assert len(found) <= 1
    return found[0][::-1] if found else None


def officials_page(client, complaint):
    return client.get(reverse("desk_complaint", args=[complaint.pk]))


def senders_page(complaint):
    return Client().get(reverse("complaint", args=[complaint.token]))


def is_on_the_desk(desk, complaint):
    return reverse("desk_complaint", args=[complaint.pk]) in shown_text(desk.get("/admin/"))


def test_it_stays_until_its_game_is_corrected_and_then_links_to_the_new_edition(desk):
    complaint = upheld(1)
    assert is_on_the_desk(desk, complaint)
    assert "has yet to make the correction" in senders_page(complaint).text
    assert main_button(officials_page(desk, complaint))[0] == "Correct the marked game"
    correct(1, 1, "0-1")
    assert not is_on_the_desk(desk, complaint)
    assert (
        main_button(senders_page(complaint)) == main_button(officials_page(desk, complaint)) == SECOND_EDITION
    )
    assert Client().get(SECOND_EDITION[1]).status_code == 200
    assert Mail.objects.filter(to=complaint.email, subject__contains="has led to a correction").count() == 1


def test_it_stays_until_every_marked_game_is_corrected(desk):
    complaint = upheld(1, 2)
    correct(1, 1, "0-1")
    assert officials_page(desk, complaint).context["step"].game == complaint.games[1]["key"]
    correct(2, 4, "1-0")
    assert main_button(senders_page(complaint))[1] == "/lists/standard/2025-03/3/"


def test_a_correction_of_another_game_does_not_settle_it(desk):
    complaint = upheld(1)
    correct(2, 4, "1-0")
    assert is_on_the_desk(desk, complaint)
    assert main_button(officials_page(desk, complaint))[0] == "Correct the marked game"


def test_a_correction_that_was_begun_and_dropped_leaves_it_waiting(desk):
    complaint = upheld(1)
    draft, _game = acts.begin_correction(SYSTEM, complaint, complaint.games[0]["key"])
    page = reverse("desk-events:report", args=[draft.pk])
    assert main_button(officials_page(desk, complaint)) == ("Finish the correction", page)
    assert f'href="{page}"' in desk.get("/admin/").text
    discard_draft(SYSTEM, draft)
    assert is_on_the_desk(desk, complaint)
    assert main_button(officials_page(desk, complaint))[0] == "Correct the marked game"


def test_a_correction_before_the_decision_settles_it_at_once():
    complaint = filed(1)
    correct(1, 1, "0-1")
    acts.decide(SYSTEM, complaint, True, "Yes")
    assert main_button(senders_page(complaint)) == SECOND_EDITION


def test_withdrawing_the_event_settles_it(event):
    complaint = upheld(1, kind="decision")
    withdraw_event(SYSTEM, event, "It was never played")
    apply_corrections(SYSTEM)
    assert main_button(senders_page(complaint)) == SECOND_EDITION


@pytest.mark.parametrize("rounds", [(), (1,)])
def test_the_officer_says_whether_a_changed_rating_settles_it(desk, rounds):
    complaint = upheld(*rounds)
    with pytest.raises(ActError, match="has not changed"):
        settling.mark_corrected(SYSTEM, complaint, MARCH)
    correct_opening_rating(SYSTEM, cast.standard(), cast.player(1), 1800, "A slip")
    apply_corrections(SYSTEM)
    label, page = main_button(officials_page(desk, complaint))
    assert (label, is_on_the_desk(desk, complaint)) == ("Mark as corrected", True)
    OpenForm(desk, page).send(month="2025-03-01")
    assert main_button(senders_page(complaint)) == SECOND_EDITION


def test_missing_games_keep_it_on_the_desk_and_may_count_in_the_next_list(desk, clock):
    complaint = upheld(1, missing="The club evening")
    correct(1, 1, "0-1")
    assert is_on_the_desk(desk, complaint)
    OpenForm(desk, reverse("mark_corrected", args=[complaint.pk])).send(month="2025-04-01")
    page = senders_page(complaint)
    assert (main_button(page), "not out yet: Standard, April 2025" in page.text) == (None, True)
    clock(date(2025, 4, 6))
    cast.publish(APRIL)
    assert main_button(senders_page(complaint))[1] == "/lists/standard/2025-04/1/"


def test_an_event_that_missed_the_list_is_the_next_step(desk):
    days = {"first_day": date(2025, 2, 26), "last_day": date(2025, 2, 28)}
    missed = cast.approved(cast.register(name="Club Cup", **days), ids=(4, 5, 6, 3))
    page = officials_page(desk, upheld(missing="The Club Cup"))
    assert main_button(page) == ("Rate it in its own month", reverse("own_month", args=[missed.pk]))


def test_waiving_needs_a_reason_and_can_be_undone(desk):
    complaint = upheld(1)
    form = OpenForm(desk, reverse("waive_correction", args=[complaint.pk]))
    assert (form.send(reason=" ").status_code, is_on_the_desk(desk, complaint)) == (200, True)
    page = form.send(reason="It moves no rating", follow=True)
    assert not is_on_the_desk(desk, complaint)
    assert "It moves no rating" in senders_page(complaint).text
    assert AuditEntry.objects.get(act="Correction waived").after["waiver"] == "…"
    OpenForm(desk, page, reverse("reopen_complaint", args=[complaint.pk])).send()
    assert is_on_the_desk(desk, complaint)
    assert "It moves no rating" not in senders_page(complaint).text


def test_an_appeal_leads_each_to_their_own_step_and_ends_on_the_desk(desk, officer, board, client):
    client.force_login(board)
    complaint = filed(1)

    def buttons():
        pages = senders_page(complaint), officials_page(desk, complaint), officials_page(client, complaint)
        return [button and button[0] for button in map(main_button, pages)]

    assert buttons() == [None, "Go to the decision", None]
    acts.decide(officer, complaint, False, "No")
    assert buttons() == ["Write an appeal", None, None]
    acts.appeal(LinkHolder(complaint), complaint, "Yes")
    assert buttons() == [None, None, "Go to the decision"]
    acts.decide_appeal(board, complaint, True, "Yes")
    assert buttons() == [None, "Correct the marked game", None]
    assert is_on_the_desk(desk, complaint)


@pytest.mark.parametrize(("kind", "button"), [("withhold", None), ("erase", "Go on to the erasure")])
def test_a_granted_request_needs_no_correction(desk, kind, button):
    request = upheld(kind=kind, edition=None)
    found = main_button(officials_page(desk, request))
    assert (found and found[0], is_on_the_desk(desk, request)) == (button, False)


def test_one_whose_outcome_was_never_recorded_is_off_the_desk_until_it_is_put_back(desk):
    complaint = upheld(1)
    Complaint.objects.update(outcome="")
    assert not is_on_the_desk(desk, complaint)
    OpenForm(desk, officials_page(desk, complaint), reverse("reopen_complaint", args=[complaint.pk])).send()
    assert is_on_the_desk(desk, complaint)


def test_erasure_takes_it_off_the_desk_for_good(desk):
    complaint = upheld(1)
    erase_player(SYSTEM, cast.player(4))
    assert not is_on_the_desk(desk, complaint)
    with pytest.raises(ActError, match="cannot be put back"):
        settling.reopen(SYSTEM, complaint)


@pytest.mark.parametrize("state", ["open", "rejected", "appeal_rejected"])
def test_dismissing_asks_first_and_can_be_undone(officer, board, client, clock, state):
    complaint = filed(1)
    if state != "open":
        acts.decide(officer, complaint, False, "No")
    if state == "appeal_rejected":
        acts.appeal(officer, complaint, "Yes")
        acts.decide_appeal(board, complaint, False, "No")
    clock(date(2025, 3, 20))
    client.force_login(officer)
    form = OpenForm(client, reverse("dismiss_complaint", args=[complaint.pk]))
    assert Complaint.objects.get().state == state
    page = form.send(follow=True)
    assert Complaint.objects.get().state == "dismissed"
    OpenForm(client, page, reverse("undo_dismissal", args=[complaint.pk])).send()
    assert Complaint.objects.get().state == state


def test_the_list_of_complaints_begins_with_the_name_and_the_state(desk):
    upheld(1)
    row = table_row(desk.get(reverse("admin:ratings_complaint_changelist")), "Dahl")
    assert row.startswith("Dahl, Dario Upheld To be corrected ")


@pytest.mark.parametrize("server", ["", "set"])
def test_mail_is_promised_only_with_a_mail_server(settings, server):
    settings.MAIL_SERVER = server
    assert ("link in our mail" in senders_page(filed()).text) == bool(server)
