"""Who needs a FIDE id, and whom FIDE should leave off its list."""

from datetime import date

import pytest
from django.urls import reverse

from federation.acts import SYSTEM, ActError
from federation.office.acts import change_office
from players.register.acts.memberships import end_membership
from players.register.acts.players import change_player, exclude_player, readmit_player, record_death
from ratings.corrections.acts.merging import merge_players
from ratings.privacy.acts.erasure import erase_player
from tests import cast
from tests.cast import FEBRUARY, MARCH, player
from tests.pages import OpenForm, notices, shown_text
from tests.tournaments.fide import fide
from tests.tournaments.fide.test_report_file import with_guest
from tournaments.events.entry_list import set_entry_list
from tournaments.fide import delisting
from tournaments.fide.acts.events import mark_forwarded, record_answer
from tournaments.fide.acts.players import confirm_guests_id, confirm_id, forget_told, record_told
from tournaments.fide.ids import without_id
from tournaments.models import Delisting

pytestmark = pytest.mark.usefixtures("office")


def needing():
    return {each.known.name: [entry.fide_id for entry in each.proposed] for each in without_id()}


def ids_of(players):
    return [int(each.national_id) for each in players]


def test_a_member_needs_an_id_from_the_entry_list_on_and_until_they_have_one():
    cast.approved(cast.register(name="Not for FIDE"), ids=(5, 6, 7, 8))
    assert needing() == {}
    set_entry_list(SYSTEM, event := fide.registered(), "1\n8")
    [hugo] = without_id()
    assert (hugo.events, hugo.missing) == ([event], ["date of birth", "e-mail address"])
    mark_forwarded(SYSTEM, cast.approved(event, ids=(1, 2, 3, 8)))
    assert needing() == {"Hazel, Hugo": []}


def test_a_guest_of_two_events_needs_one_id_until_fide_has_accepted_them():
    vera = ("Visitor, Vera", None, 1600, date(1999, 5, 1), "w")
    first = mark_forwarded(SYSTEM, with_guest(fide.registered(), vera))
    second = with_guest(fide.registered(name="Other Open", code="5"), vera, ids=(4, 5, 6))
    fide.load(FEBRUARY, {700100: ("Visitor, Vera", 1999, None, 20)})
    [guest] = without_id()
    assert (len(guest.events), needing()) == (2, {"Visitor, Vera": [700100]})
    confirm_guests_id(SYSTEM, guest.line, "700100")
    assert needing() == {}
    confirm_guests_id(SYSTEM, guest.line, "")
    record_answer(SYSTEM, first, "accepted", MARCH)
    assert without_id()[0].events == [second.event]


def test_an_id_that_is_somebody_elses_is_refused():
    line = with_guest(fide.registered(), ("Visitor, Vera", None, 1600)).participants.get(number=4)
    fide.load(FEBRUARY, {700200: ("Other, Otto", 1950, 2300, 20)})
    with pytest.raises(ActError, match="has this id for Other, Otto"):
        confirm_id(SYSTEM, player(8), "700200")
    with pytest.raises(ActError, match="has this id for Other, Otto"):
        confirm_guests_id(SYSTEM, line, "700200")
    with pytest.raises(ActError, match="belongs to Elm, Edda"):
        confirm_guests_id(SYSTEM, line, "9005")


@pytest.mark.parametrize(
    ("born", "listed", "federation", "proposed"),
    [
        (2016, {700100: ("Hazel, Hugo", 2016)}, "NOR", [700100]),
        (2016, {700100: ("Hazel, Hugo", 1961), 700200: ("HUGO HAZEL", 2016)}, "ITA", [700200]),
        (2016, {700100: ("Hazel, Hugo", 2016), 700200: ("Hazel, Hugo", 2016)}, "ITA", [700100, 700200]),
        (2016, {700100: ("Hazel, Hanna", 2016)}, "ITA", []),
        (2016, {9005: ("Hazel, Hugo", 2016)}, "ITA", []),  # Elm has this id.
        (None, {700100: ("Hazel, Hugo", 1961)}, "NOR", []),
        (None, {700100: ("Hazel, Hugo", 2016)}, "ITA", [700100]),
    ],
)
def test_a_new_list_proposes_ids_on_more_than_a_name(born, listed, federation, proposed):
    change_office(SYSTEM, fide_federation="ITA")
    change_player(SYSTEM, player(8), birth_year=born)
    set_entry_list(SYSTEM, fide.marked(), "8")
    fide.load(MARCH, {key: (*each, None, 40) for key, each in listed.items()}, federation=federation)
    assert needing() == {"Hazel, Hugo": proposed}
    assert player(8).fide_id == ""


def test_the_officer_confirms_a_proposed_id_but_not_over_another(client, officer):
    change_player(SYSTEM, player(8), birth_year=2016)
    set_entry_list(SYSTEM, fide.marked(), "8")
    fide.load(MARCH, {700100: ("Hazel, Hugo", 2016, None, 40)})
    client.force_login(officer)
    assert "Ids to confirm: 1" in shown_text(client.get("/admin/"))
    OpenForm(client, reverse("fide_ids"), reverse("fide_members_id", args=[player(8).pk])).send()
    assert player(8).fide_id == "700100" and needing() == {}
    with pytest.raises(ActError, match="another FIDE id meanwhile"):
        confirm_id(SYSTEM, player(8), "700200")


def test_the_sheet_has_latin_letters_and_runs_no_formula(client, officer):
    change_office(SYSTEM, fide_federation="ITA")
    change_player(SYSTEM, player(8), last_name="=Häzel", birth_date=date(2016, 6, 9), email="h@example.org")
    set_entry_list(SYSTEM, fide.marked(), "8")
    client.force_login(officer)
    row = client.get(reverse("fide_ids_sheet")).content.decode().splitlines()[1]
    assert row == "'=Hazel,Hugo,M,2016-06-09,ITA,h@example.org,8"


def test_the_dead_and_the_excluded_are_listed_until_fide_is_told(client, officer):
    change_office(SYSTEM, fide_federation="ITA")
    record_death(SYSTEM, player(1), date(2025, 2, 1))
    for key in (2, 3, 8):  # Hazel has no FIDE id, and Cedar plays for another federation.
        exclude_player(SYSTEM, player(key), "Cheating")
    change_player(SYSTEM, player(3), federation="AUT")
    end_membership(SYSTEM, player(4).memberships.get(), date(2025, 2, 1))
    assert (ids_of(delisting.to_leave_off()), ids_of(delisting.former_members())) == ([1, 2], [4])
    client.force_login(officer)
    form, stale = (OpenForm(client, reverse("fide_leave_off")) for _tab in range(2))
    form.send(players=[player(2).pk, player(4).pk])
    assert ids_of(delisting.to_leave_off()) == [1] and not delisting.former_members()
    assert "Something has changed" in " ".join(notices(stale.send(players=[player(1).pk, player(2).pk])))
    assert Delisting.objects.count() == 2


def test_a_readmitted_player_is_to_be_listed_again():
    exclude_player(SYSTEM, player(2), "Cheating")
    record_told(SYSTEM, [player(2)])
    assert not delisting.to_list_again()
    readmit_player(SYSTEM, player(2), "Served")
    assert ids_of(delisting.to_list_again()) == [2]
    forget_told(SYSTEM, player(2))
    assert not delisting.to_list_again() and not delisting.to_leave_off()


def test_the_record_follows_a_merge_and_goes_with_an_erasure():
    exclude_player(SYSTEM, player(6), "Cheating")
    record_told(SYSTEM, [player(6)])
    merge_players(SYSTEM, player(8), player(6), "One person")
    assert ids_of(delisting.to_list_again()) == [8]
    erase_player(SYSTEM, player(8), is_one_person=True)
    assert not Delisting.objects.exists()
