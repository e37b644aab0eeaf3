"""Making a token, and every way in which it ends."""

from datetime import date

import pytest
from django.apps import apps
from django.core.exceptions import PermissionDenied
from django.urls import reverse

from federation.accounts.acts.passwords import change_password, issue_password_link
from federation.acts import SYSTEM, ActError
from federation.models import User
from players.models import Club, Official
from players.officials.acts import change_official, deactivate_official, reactivate_official
from ratings.corrections.acts.corrections import withdraw_event
from tests import cast
from tests.pages import OpenForm, buttons, notices, texts_of
from tests.ratings.privacy.test_restoring import command_in, python
from tests.released.offices import put_old_database
from tests.tournaments.programs.program import RESULTS, Program
from tests.tournaments.reports.test_parts import FIRST, LAST, excused, send
from tournaments.events.acts import cancel_event, change_event
from tournaments.events.rights import events_of
from tournaments.history.acts import keep_as_history, take_out
from tournaments.models import Event
from tournaments.programs.acts.tokens import make_token, program_with
from tournaments.review.acts.refusals import appeal_refusal, decide_appeal, refuse_event
from tournaments.review.acts.reports import approve_report, return_report


def official(user):
    return Official.objects.get(user=user)


def appoint(user, roles, club):
    change_official(SYSTEM, official(user), user.email, user.name, roles, Club.objects.get(name=club), "en")


def test_the_secret_is_shown_once_and_stored_nowhere(client, event, arbiter, caplog):
    client.force_login(arbiter)
    page = client.get(reverse("events:event", args=[event.pk]))
    assert "Results from a program" in buttons(page, "outline-secondary")
    form = OpenForm(client, address := reverse("events:tokens", args=[event.pk]))
    made = form.send(name="<b>Laptop</b>")
    secret = texts_of(made, "code")[0]
    assert (made.status_code, "no-store" in made["Cache-Control"], "<b>" in made.text) == (200, True, False)
    assert client.get(RESULTS, headers={"Authorization": f"Bearer {secret}"}).status_code == 200
    again = form.send(name="<b>Laptop</b>")
    assert ("already" in notices(again)[0], event.tokens.count()) == (True, 1)
    tables = [list(model._base_manager.values()) for model in apps.get_models()]
    kept = [tables, dict(client.session), client.cookies, dict(made.headers), caplog.text]
    assert secret not in f"{kept}{again.text}{client.get(address).text}"


def test_a_colleague_revokes_it_and_the_name_is_free_again(client, event, arbiter, secretary):
    program = Program(arbiter, event)
    client.force_login(secretary)
    form = OpenForm(client, reverse("events:revoke_token", args=[event.tokens.get().pk]))
    assert program.works()
    assert "It was revoked." in form.send(follow=True).text
    assert program.read(401)["causes"] == ["This token has ended.", "It was revoked."]
    assert Program(arbiter, event).works()


def test_a_program_has_one_event_and_no_role(event, officer, other_arbiter):
    cast.register(officer, name="Another Open")
    Program(officer, event).post()
    by = program_with(event.tokens.get())
    assert list(events_of(by)) == [event]
    for act in (
        lambda: approve_report(by, event.reports.get()),
        lambda: make_token(by, event, "Mine"),
        lambda: make_token(other_arbiter, event, "Mine"),
    ):
        with pytest.raises(PermissionDenied):
            act()


def test_it_ends_with_the_approval_even_if_that_is_withdrawn(client, event, arbiter):
    program = Program(arbiter, event)
    return_report(SYSTEM, cast.submitted(event), "Look again.")
    assert program.works()
    client.force_login(arbiter)
    form = OpenForm(client, reverse("events:tokens", args=[event.pk]))
    cast.approved(event)
    assert notices(form.send(name="Late")) == ["No token can be made. The event's last report was approved."]
    withdraw_event(SYSTEM, event, "A slip")
    assert program.post(status=401)["causes"][1] == "The event's last report was approved."
    assert Program(arbiter, event).works()


def test_a_leagues_token_ends_with_its_last_part(arbiter, clock):
    cast.publish(cast.FEBRUARY)
    league = cast.register(arbiter, first_day=FIRST, last_day=LAST, is_league=True)
    program = Program(arbiter, league)
    excused(first := send(league, "part", cast.GAMES[:4]))
    approve_report(SYSTEM, first)
    clock(LAST)
    excused(last := send(league, "last_part", cast.GAMES))
    assert program.works()
    approve_report(SYSTEM, last)
    assert not program.works()


def test_it_ends_with_a_refusal_even_if_that_is_overturned(event, arbiter, officer, board):
    program = Program(arbiter, event)
    refuse_event(officer, event, "Too fast")
    assert not program.works()
    appeal_refusal(arbiter, event, "It was not")
    decide_appeal(board, event, True, "It was not")
    assert program.read(401)["causes"][1] == "The event was refused."
    assert Program(arbiter, event).works()


def test_it_ends_with_a_cancellation_and_with_history(event, arbiter):
    past = cast.register(arbiter, first_day=date(2024, 11, 8), last_day=date(2024, 11, 10))
    program, of_the_past = Program(arbiter, event), Program(arbiter, past)
    cancel_event(arbiter, event)
    assert (program.works(), of_the_past.works()) == (False, True)
    keep_as_history(SYSTEM, cast.draft(past))
    assert not of_the_past.works()
    take_out(SYSTEM, past, "A slip")
    assert not of_the_past.works()


def test_an_event_elsewhere_gets_none(event, officer):
    Event.objects.update(elsewhere=True)
    with pytest.raises(ActError, match="private page"):
        make_token(officer, event, "Laptop")


def move_event(event, club):
    change_event(SYSTEM, event, club=Club.objects.get(name=club))


LOSSES = {
    "account": lambda user, event: [
        act(SYSTEM, official(user)) for act in (deactivate_official, reactivate_official)
    ],
    "sessions": lambda user, event: issue_password_link(SYSTEM, user),
    "password": lambda user, event: change_password(user, "knight-takes-rook"),
    "role": lambda user, event: [appoint(user, [role], "North Tower") for role in ("board", "secretary")],
    "club": lambda user, event: [
        appoint(user, ["secretary"], club) for club in ("South Bank", "North Tower")
    ],
    "event's club": lambda user, event: [move_event(event, club) for club in ("South Bank", "North Tower")],
}


@pytest.mark.parametrize("loss", LOSSES)
def test_it_ends_with_its_makers_access_even_if_that_comes_back(event, officer, secretary, loss):
    program = Program(secretary, event)
    LOSSES[loss](secretary, event)
    assert not program.works()
    assert Program(User.objects.get(pk=secretary.pk), event).works()


@pytest.mark.parametrize("place", ["chief", "deputies"])
def test_it_ends_with_its_makers_place_among_the_arbiters(event, other_arbiter, place):
    held = {"chief": official(other_arbiter), "deputies": [official(other_arbiter)]}[place]
    change_event(SYSTEM, event, **{place: held})
    program = Program(other_arbiter, event)
    change_event(SYSTEM, event, deputies=[*event.deputies.all(), cast.licensed_arbiter()])
    assert program.works()
    change_event(SYSTEM, event, **{place: {"chief": None, "deputies": []}[place]})
    change_event(SYSTEM, event, **{place: held})
    assert not program.works()


def test_it_outlives_changes_that_take_nothing_away(event, arbiter, officer, secretary):
    programs = Program(arbiter, event), Program(secretary, event, "Club")
    appoint(arbiter, ["arbiter"], "South Bank")  # He registered the event.
    appoint(secretary, ["secretary", "arbiter"], "North Tower")
    change_event(SYSTEM, event, rounds=4, chief=official(arbiter))
    assert [each.works() for each in programs] == [True, True]


MAKE = """
from federation.models import User
from tournaments.models import Event
from tournaments.programs.acts.tokens import make_token
make_token(User.objects.officers().first(), Event.objects.unreported().filter(elsewhere=False)[0], "Laptop")
"""
STATE = "from tournaments.models import ProgramToken; print(ProgramToken.objects.get().is_revoked)"


def test_a_restore_revokes_it(tmp_path_factory):
    live, restored = (command_in(tmp_path_factory.mktemp(name)) for name in ("live", "restored"))
    backup = tmp_path_factory.mktemp("backups") / "office.zip"
    put_old_database(live)
    live("upgrade")
    python(live, MAKE)
    live("backup", str(backup))
    restored("restore", str(backup))
    assert python(restored, STATE).strip() == "True"
