"""The trail as its reader sees it: names and words, and no keys or codes."""

import ast
from datetime import date

import pytest
from django.apps import apps
from django.utils.functional import Promise

from federation.acts import SYSTEM
from federation.audit.trail import detail_of, in_words
from federation.models import AuditEntry
from federation.office.acts import enter_resolution
from players.register.acts.players import add_player, change_player
from tests import cast
from tests.cast import player, standard
from tests.test_tree import PACKAGES, syntax_trees
from tournaments.matching.acts import Choice, identify_players


def latest(act):
    [line] = in_words(AuditEntry.objects.filter(act=act)[:1])
    return {label: f"{before} → {after}" if before else after for label, before, after in line.changes}


def test_identified_players_are_named(event):
    identify_players(SYSTEM, cast.draft(event), {2: Choice(None), 3: Choice(player(5))})
    assert latest("Players identified") == {"Players": "no. 2 is a guest or a new member; no. 3 is Elm, Edda"}


def test_codes_are_given_in_words(event):
    enter_resolution(
        SYSTEM, standard(), standard().rules.list_date(cast.MAY), "No. 4", "fsaa", {"floor": 900}
    )
    assert latest("Event registered")["Time control"] == "90 min for the game, plus 30 s a move"
    assert latest("Register imported")["Month"] == "January 2025"
    resolutions = latest("Resolution entered")["Resolutions"]
    assert resolutions.startswith("none → No. 4 (from 5 May 2025, ")
    assert ("fsaa" in resolutions, "floor: 900" in resolutions, resolutions[-6:]) == (False, False, ": 900)")


def test_a_personal_detail_is_said_to_be_recorded_only_if_there_is_one(office):
    new = add_player(SYSTEM, None, None, last_name="Ivy", email="ida@example.org", birth_date=None)
    added = latest("Player added")
    assert (added["E-mail address"], "Date of birth" in added) == ("recorded", False)
    change_player(SYSTEM, new, last_name="Iris", email="", birth_date=date(1999, 3, 4))
    changed = latest("Player changed")
    assert [changed[label] for label in ("Surname", "E-mail address", "Date of birth")] == [
        "changed",
        "removed",
        "recorded",
    ]


@pytest.mark.parametrize("package", PACKAGES)
def test_every_value_that_an_act_names_has_a_translated_label(package):
    """If this fails, describe the value in the package's audit/wording.py."""
    named = {
        keyword.arg
        for _path, tree in syntax_trees(package)
        for call in ast.walk(tree)
        if isinstance(call, ast.Call) and getattr(call.func, "id", "") in ("audit", "change", "write_player")
        for keyword in call.keywords
        if keyword.arg
    }

    def is_worded(name):
        details = (detail_of(model, name) for model in apps.get_models())
        return any(isinstance(detail.label, Promise) or not detail.is_shown for detail in details)

    assert named and {name for name in named if not is_worded(name)} == set()
