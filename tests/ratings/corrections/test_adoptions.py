"""Gorse has adopted 1070 by a slip. It should have been 1700."""

from datetime import date

import pytest
from django.urls import reverse

from federation.acts import SYSTEM, VISITOR, ActError
from federation.background.running import run_waiting_jobs
from federation.models import AuditEntry
from players.models import Adoption
from ratings.complaints.acts import decide, file_complaint
from ratings.corrections.acts.adoptions import correct_adoption
from ratings.lists.editions import find_edition
from ratings.models import Complaint
from ratings.release.replay import apply_corrections
from ratings.release.verify import verify
from tests import cast
from tests.pages import OpenForm, shown_text


def ask():
    request = Complaint(kind="adoption", player=cast.player(7), rating_list=cast.standard(), rating=1700)
    return file_complaint(VISITOR, request)


@pytest.fixture
def granted(clock, officer, event, client):
    clock(date(2025, 2, 14))
    decide(officer, request := ask(), True, "Seen", 1070)
    clock(date(2025, 2, 20))
    cast.approved(event, ids=(1, 2, 7, 4))
    clock(date(2025, 4, 6))
    client.force_login(officer)
    return request


def page(client, request, rating):
    return OpenForm(client, reverse("correct_adoption", args=[request.pk], query={"rating": rating}))


def on_the_list():
    assert verify(cast.standard()) == []
    edition = find_edition(cast.standard())
    return edition.number, cast.ratings(edition)


def test_a_used_adoption_is_corrected_on_the_released_lists(granted, client):
    cast.publish(cast.APRIL)
    request_page = reverse("desk_complaint", args=[granted.pk])
    assert reverse("correct_adoption", args=[granted.pk]) in client.get(request_page).text
    form = page(client, granted, 1700)
    assert ("1078 → 1684" in shown_text(form.page), Adoption.objects.get().rating) == (True, 1070)
    assert form.send(reason="A slip").url == request_page
    number, ratings = on_the_list()
    assert (number, ratings[7], Complaint.objects.get().rating) == (2, 1684, 1700)


def test_an_unused_adoption_is_corrected_with_no_new_edition(granted, client):
    cast.publish(cast.FEBRUARY)
    form = page(client, granted, 1700)
    assert "No released list changes." in form.page.text
    form.send(reason="A slip")
    cast.publish(cast.APRIL)
    number, ratings = on_the_list()
    assert (number, ratings[7]) == (1, 1684)


def test_taking_it_back_unrates_the_games_and_can_be_undone(granted, client):
    cast.publish(cast.APRIL)
    _number, before = on_the_list()
    page(client, granted, "").send(reason="Another player's rating")
    number, ratings = on_the_list()
    # Birch keeps his draws with Dahl and Aster: 15 x (1 - 0.85 - 0.36).
    assert (number, ratings.get(7), ratings[2]) == (2, None, 1897)
    assert "taken the adoption back" in client.get(reverse("complaint", args=[granted.token])).text
    for entry in AuditEntry.objects.filter(act__in=["Rating adopted", "Adopted rating taken back"]):
        assert "1070" in client.get(reverse("admin:federation_auditentry_change", args=[entry.pk])).text
    page(client, granted, 1070).send(reason="It was hers after all")
    assert on_the_list() == (3, before)


def test_a_request_that_was_taken_back_does_not_touch_a_later_one(granted, officer):
    correct_adoption(SYSTEM, granted, None, "No proof")
    apply_corrections(SYSTEM)
    decide(officer, ask(), True, "Seen", 1700)
    for rating, cause in ((1500, "already adopted"), (None, "change nothing")):
        with pytest.raises(ActError, match=cause):
            correct_adoption(SYSTEM, granted, rating, "The old page")
    assert Adoption.objects.get().rating == 1700


def test_a_stale_page_changes_nothing(granted, client):
    stale = page(client, granted, "")
    page(client, granted, 1700).send(reason="A slip")
    assert "Something has changed" in stale.send(reason="No proof").text
    assert Adoption.objects.get().rating == 1700


def test_it_can_be_corrected_as_a_job(granted, client, slow):
    address = reverse("correct_adoption", args=[granted.pk], query={"rating": 1700})
    job_page = client.get(address).url
    run_waiting_jobs()
    OpenForm(client, client.get(job_page).url).send(reason="A slip")
    run_waiting_jobs()
    assert Adoption.objects.get().rating == 1700


def test_an_unlikely_figure_is_pointed_out(granted, client):
    assert ["looks mistyped" in page(client, granted, each).page.text for each in (170, 1700)] == [
        True,
        False,
    ]


def test_an_undecided_request_has_nothing_to_correct(office):
    with pytest.raises(ActError, match="no granted request"):
        correct_adoption(SYSTEM, ask(), 1500, "A slip")
