import pytest
from django.urls import reverse

from federation.acts import SYSTEM
from federation.models import Mail
from ratings.release.acts import next_period
from ratings.release.left_out import left_out
from tests.cast import FEBRUARY, GAMES, draft, player, publish, ratings, register, standard, submitted
from tests.pages import OpenForm, buttons, notices, shown_text, texts_of
from tests.tournaments.history.past_events import PAST, STRANGERS, history, past_event, states
from tournaments.by_hand.acts import correct_result
from tournaments.history.acts import rate_after_all
from tournaments.matching.acts import Choice, identify_players
from tournaments.models import Event
from tournaments.review.acts.exceptions import grant_exception


@pytest.fixture
def desk(client, officer):
    client.force_login(officer)
    return client


def page_of(report):
    return reverse("desk-events:report", args=[report.pk])


def keep_form(desk, report):
    return OpenForm(desk, page_of(report), reverse("keep_as_history", args=[report.pk]))


def test_keeping_is_the_main_step_of_a_past_report_and_sends_no_mail(desk, arbiter):
    report = submitted(register(arbiter, **PAST), arbiter)
    form, mails = keep_form(desk, report), Mail.objects.count()
    assert buttons(form.page, "primary") == ["Keep as history"]
    assert "Expected change" not in form.page.text and "Counts for" not in form.page.text
    assert "it is for the history" in shown_text(desk.get("/admin/"))
    assert "The old system rated this event" in shown_text(form.send(follow=True))
    assert (states(report.event), Mail.objects.count()) == (["history"], mails)


def test_the_officers_draft_is_kept_without_sending_or_naming_its_guests(desk):
    report = draft(past_event(), ids=(1, 2, *STRANGERS[:2]))
    keep_form(desk, report).send()
    assert states(report.event) == ["history"]


def test_a_doubtful_player_comes_before_keeping(desk):
    report = draft(past_event(), ids=(1, 2, 3, ("Dahl, Daria", None, None)))
    assert buttons(desk.get(page_of(report)), "primary") == ["Say who is who"]


def test_a_file_with_the_wrong_year_is_not_led_into_the_history(desk, event):
    page = desk.get(page_of(submitted(event, **PAST)))
    assert buttons(page, "primary") == ["Return with a note"] and "Keep as history" not in page.text


def test_a_draft_that_has_changed_since_it_was_shown_is_not_kept(desk):
    form = keep_form(desk, report := draft(past_event()))
    correct_result(SYSTEM, report, report.games.get(round=1, white=1).pk, "0-1")
    assert any("Something has changed" in notice for notice in notices(form.send(follow=True)))
    assert states(report.event) == ["draft"]


def test_an_exception_leads_to_rating_and_keeping_it_after_all_withdraws_that(desk):
    report = submitted(past_event(clock="5400+30"))
    address = f"{reverse('exception', args=[report.event_id, 'in_opening_list'])}?report={report.pk}"
    assert address in shown_text(desk.get(page_of(report)))
    assert "Expected change" in shown_text(OpenForm(desk, address).send(reason="Never rated", follow=True))
    keep_form(desk, report).send()
    assert states(report.event) == ["history"] and report.event.exceptions.get().withdrawn_on


def test_rated_after_all_it_stays_history_until_it_is_approved(desk):
    event = (report := history()).event
    form = OpenForm(desk, reverse("rate_after_all", args=[report.pk]))
    assert "the list of February 2025 rates it" in form.page.text
    assert buttons(form.send(reason="The old system lost it", follow=True), "primary") == [
        "Grant an exception"
    ]
    assert states(event) == ["history", "submitted"]
    waiting = event.reports.waiting().get()
    grant_exception(SYSTEM, event, "before_earliest_list", "As above", report=waiting)
    OpenForm(desk, page_of(waiting), reverse("approve", args=[waiting.pk])).send()
    assert states(event) == ["replaced", "approved"]
    assert ratings(publish(FEBRUARY)[0])[4] == 1612
    assert len(desk.get("/players/1/against/2/").context["games"]) == 1


def test_a_stale_page_does_not_rate_it_a_second_time(desk):
    form = OpenForm(desk, reverse("rate_after_all", args=[(report := history()).pk]))
    rate_after_all(SYSTEM, report, "Lost")
    assert "A newer version is waiting" in notices(form.send(reason="Lost"))[0]


def test_a_wrong_player_is_mended_in_a_new_version(desk):
    report = history()
    page = OpenForm(desk, reverse("desk-events:reopen", args=[report.pk])).send(follow=True)
    assert "still the same as version 1" in page.text
    assert "Unfinished corrections" in texts_of(desk.get("/admin/"), "h2")
    identify_players(SYSTEM, mended := page.context["report"], {4: Choice(player(5))})
    form = keep_form(desk, mended)
    assert "takes the place of version 1" in form.page.text
    form.send(follow=True)
    assert states(report.event) == ["replaced", "history"]
    assert [key for key in (4, 5) if "Autumn Open" in shown_text(desk.get(f"/players/{key}/"))] == [5]


def test_its_days_are_mended_without_a_clock(desk):
    report = draft(past_event(), clock=None)
    OpenForm(desk, reverse("desk-events:particulars", args=[report.pk])).send(last_day="2024-12-01")
    keep_form(desk, report).send(follow=True)
    assert "Autumn Open" in shown_text(desk.get("/calendar/2024-12/"))


def test_a_past_event_without_results_is_not_late_and_counts_for_no_list(desk):
    page = shown_text(desk.get(reverse("desk-events:event", args=[(event := past_event()).pk])))
    assert "can be kept as history" in page and "due by" not in page and "Counts for" not in page
    assert "due by" not in shown_text(desk.get(f"/events/{event.pk}/"))
    assert left_out(next_period(standard()), []) == []


def test_taken_out_it_leaves_the_site_and_can_be_loaded_again(desk):
    event = history().event
    OpenForm(desk, reverse("take_out", args=[event.pk])).send(reason="Another federation's", follow=True)
    for address in ("/calendar/2024-11/", "/players/1/", "/api/v1/events"):
        assert "Autumn Open" not in shown_text(desk.get(address))
    page = shown_text(desk.get(f"/events/{event.pk}/"))
    assert "taken this event out" in page and "Aster" not in page
    assert history().state == "history"


def test_a_stale_page_does_not_take_out_a_newer_version(desk):
    event = history().event
    form = OpenForm(desk, reverse("take_out", args=[event.pk]))
    history(event, games=GAMES[:4])
    assert "Something has changed" in notices(form.send(reason="Wrong"))[0]
    assert Event.objects.get().state == "registered"
