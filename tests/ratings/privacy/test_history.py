"""Names in past events are withheld, erased, merged and verified like any other."""

import pytest
from django.urls import reverse

from federation.acts import SYSTEM, ActError
from ratings.corrections.acts.merging import merge_players, obstacle, undo_merge
from ratings.privacy.acts.erasure import erase_player, offers_for
from ratings.privacy.acts.withholding import hide_mentions, withhold_player
from ratings.privacy.lines import link_certain_lines
from ratings.privacy.person import Person
from ratings.release.replay import apply_corrections
from ratings.release.verify import verify
from tests.cast import draft, player, standard
from tests.pages import OpenForm, shown_text
from tests.tournaments.history.past_events import history, never_a_member, past_event
from tournaments.history.acts import keep_as_history
from tournaments.models import Upload

WITH_QUILL = (1, 2, 3, ("Quill, Quentin", 9050, 1800))


def names_quill(client, event):
    addresses = (f"/events/{event.pk}/", f"/api/v1/events/{event.pk}", "/players/1/past-events/")
    return {"Quill" in shown_text(client.get(address)) for address in addresses}


def offered(quill):
    return {offer.key: "on" for offer in offers_for(Person(quill))}


def test_withholding_offers_a_guests_line(office, client):
    event = history(ids=WITH_QUILL).event
    withhold_player(SYSTEM, quill := never_a_member())
    assert names_quill(client, event) == {True}
    hide_mentions(SYSTEM, quill, offered(quill))
    assert names_quill(client, event) == {False}


def test_after_a_restore_a_withheld_guests_line_is_linked_again(office, client):
    event = history(ids=WITH_QUILL).event
    withhold_player(SYSTEM, quill := never_a_member())
    link_certain_lines(SYSTEM, Person(quill))
    assert names_quill(client, event) == {False}


def test_erasure_blanks_a_guests_line_and_deletes_the_file(office, client):
    report = history(ids=WITH_QUILL)
    erase_player(SYSTEM, quill := never_a_member(), offered(quill))
    assert (report.participants.get(number=4).name, Upload.objects.get().data) == ("…", None)
    assert report.games.count() == 6 and verify(standard()) == []


def test_an_erased_player_does_not_come_back_as_a_past_events_guest(officer, client):
    erase_player(SYSTEM, quill := never_a_member())
    report = draft(past_event(), ids=WITH_QUILL)
    with pytest.raises(ActError, match="Quill, Quentin may be a player whose data was erased"):
        keep_as_history(SYSTEM, report)
    client.force_login(officer)
    decide = reverse("decide_line", args=[report.participants.get(number=4).pk])
    OpenForm(client, reverse("desk-events:report", args=[report.pk]), decide).send(player=quill.pk)
    keep_as_history(SYSTEM, report)
    assert names_quill(client, report.event) == {False}


def test_a_merge_moves_past_games_and_its_undoing_gives_them_back(office, client):
    quill = never_a_member()
    history(ids=WITH_QUILL)
    assert "played each other in “Autumn Open”" in obstacle(player(1), quill)
    merge_players(SYSTEM, player(5), quill, "One person")
    apply_corrections(SYSTEM)
    assert "Autumn Open" in shown_text(client.get("/players/50/past-events/", follow=True))
    assert "Autumn Open" in shown_text(client.get("/players/5/"))
    undo_merge(SYSTEM, quill, "Two after all")
    apply_corrections(SYSTEM)
    assert [key for key in (5, 50) if "Autumn Open" in shown_text(client.get(f"/players/{key}/"))] == [50]
    assert verify(standard()) == []


def test_verify_notices_a_changed_file(office):
    history()
    Upload.objects.update(data=b"changed")
    assert len(verify(standard())) == 1
