"""Every act names who did it."""

from datetime import date

import pytest
from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied
from django.db import IntegrityError, transaction

from federation.acts import SYSTEM, VISITOR, LinkHolder, audit
from federation.audit.trail import blank_title, in_words
from federation.models import AuditEntry
from ratings.complaints.acts import file_complaint, withdraw
from ratings.models import Complaint
from ratings.privacy.acts.erasure import erase_player
from tests import cast
from tests.cast import player, standard
from tournaments.elsewhere.acts import announce_event
from tournaments.events.acts import cancel_event


def request_of(key):
    return file_complaint(VISITOR, Complaint(kind="withhold", player=player(key), rating_list=standard()))


@pytest.mark.parametrize("nobody", [None, AnonymousUser(), "system", VISITOR])
def test_nobody_else_has_the_officers_rights(event, nobody):
    for act, row in ((erase_player, player(3)), (cancel_event, event), (withdraw, request_of(3))):
        with pytest.raises(PermissionDenied):
            act(nobody, row)
    with pytest.raises(PermissionDenied):
        cast.register(nobody, name="Another")


def test_the_trail_takes_no_entry_without_an_actor(office):
    with pytest.raises(PermissionDenied):
        audit(None, "Office founded", office)


def test_a_link_gives_rights_to_its_own_row_alone(event):
    own, other = request_of(3), request_of(6)
    details = cast.EVENT | {"first_day": date(2025, 3, 1), "last_day": date(2025, 3, 2)}
    announced = announce_event(standard(), [player(1)], "alma@example.org", **details)
    for act, row, link in (
        (withdraw, other, own),
        (cancel_event, event, announced),
        (withdraw, own, announced),
    ):
        with pytest.raises(PermissionDenied):
            act(LinkHolder(link), row)


def test_the_trail_tells_the_actors_apart(officer):
    audit(SYSTEM, "List released", standard())
    withdraw(LinkHolder(filed := request_of(3)), filed)
    audit(officer, "List released", standard())
    assert [line.who for line in in_words(AuditEntry.objects.all()[:4])] == [
        "Olga Orme",
        "The holder of a private link",
        "A visitor",
        "The office",
    ]


def test_a_stored_title_can_be_blanked_and_nothing_else(db):
    stored = {"name": "Match Müller - Birch", "festival": "Müller days", "city": "Bolzano"}
    entry, club = (
        AuditEntry.objects.create(subject=subject, after=stored) for subject in ("event 1", "club 1")
    )
    entries = AuditEntry.objects.filter(pk=entry.pk)
    for changed in ({"city": "…"}, {"name": "Another"}, {"name": "…", "rounds": 3}):
        with pytest.raises(IntegrityError, match="cannot be changed"), transaction.atomic():
            entries.update(after=stored | changed)
    with pytest.raises(IntegrityError, match="cannot be changed"), transaction.atomic():
        blank_title(club, "after", "name")
    blank_title(entry, "after", "name")
    assert entries.values_list("before", "after").get() == ({}, stored | {"name": "…"})
