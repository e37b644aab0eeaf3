"""An act with nothing to type says what it will do, and does nothing until its button is pressed."""

from datetime import date

import pytest
from django.urls import reverse

from federation.acts import SYSTEM
from federation.models import AuditEntry
from federation.office.acts import enter_resolution
from players.models import RecognisedList
from players.officials.acts import deactivate_official
from ratings.privacy.acts.withholding import withhold_player
from tests import cast
from tests.cast import player, standard
from tests.pages import OpenForm, buttons, shown_text


def deactivated():
    deactivate_official(SYSTEM, cast.licensed_arbiter())
    return cast.licensed_arbiter()


def withheld():
    withhold_player(SYSTEM, player(1))
    return player(1)


def resolved():
    enter_resolution(
        SYSTEM, standard(), standard().rules.list_date(cast.MAY), "No. 4", "fsaa", {"floor": 900}
    )
    return standard()


def recognised():
    return RecognisedList.objects.create(source="fide", month=date(2025, 2, 1), state="ready")


@pytest.mark.parametrize(
    ("page", "row", "says", "colour", "pressed", "act"),
    [
        ("deactivate_official", cast.licensed_arbiter, "signed out", "danger", {}, "Official deactivated"),
        ("reactivate_official", deactivated, "these roles: Arbiter", "primary", {}, "Official reactivated"),
        (
            "end_licence",
            lambda: cast.licensed_arbiter().licences.get(),
            "no later event",
            "danger",
            {},
            "Licence ended",
        ),
        ("delete_recognised", recognised, "Guests no longer", "danger", {}, "Recognised list deleted"),
        (
            "withhold",
            lambda: player(1),
            "every public list",
            "primary",
            {"withhold": ""},
            "Withheld from publication",
        ),
        ("withhold", withheld, "public at once", "primary", {}, "Published again"),
        (
            "withdraw_resolution",
            resolved,
            "to 900.",
            "danger",
            {"since": "2025-05-05"},
            "Resolution withdrawn",
        ),
    ],
)
def test_the_page_asks_first(client, officer, page, row, says, colour, pressed, act):
    client.force_login(officer)
    form = OpenForm(client, reverse(page, args=[row().pk]))
    assert (says in form.page.text, len(buttons(form.page, colour))) == (True, 1)
    assert all(
        f'name="{name}"' in form.page.text and value in form.page.text for name, value in pressed.items()
    )
    assert not AuditEntry.objects.filter(act=act).exists()
    form.send(**pressed)
    assert AuditEntry.objects.filter(act=act).count() == 1


def test_nothing_was_found_is_said_only_after_a_search(client, officer):
    client.force_login(officer)
    address = reverse("mentions", args=[player(1).pk])
    published = shown_text(client.get(address))
    assert ("Nothing was found" in published, "no search was made" in published) == (False, True)
    withheld()
    assert "Nothing was found" in client.get(address).text
