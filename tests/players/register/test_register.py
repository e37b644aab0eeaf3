from datetime import date

import pytest
from django.core.exceptions import PermissionDenied
from django.urls import reverse

from federation.acts import SYSTEM, ActError
from federation.models import AuditEntry
from players.models import Club, Player
from players.register.acts import clubs, memberships, players
from players.search.names import fold
from ratings.lists.selection import Selection, public_entries
from ratings.models import Edition
from tests import cast
from tests.cast import player
from tests.pages import OpenForm, notices, shown_text, table_row

TODAY, YESTERDAY = date(2025, 2, 20), date(2025, 2, 19)


def club(name):
    return Club.objects.get(name__startswith=name)


def stretches(key):
    return list(player(key).memberships.order_by("pk").values_list("club__name", "first_day", "last_day"))


def leave(key, day=YESTERDAY):
    memberships.end_membership(SYSTEM, player(key).memberships.get(), day)


def test_a_clubs_name_is_taken_in_any_letter_case(officer):
    east = clubs.add_club(officer, " East  Gate ")
    assert east.name == "East Gate"
    with pytest.raises(ActError, match="already a club “North Tower”"):
        clubs.change_club(officer, east, "north tower", "", "")


def test_a_transfer_ends_one_membership_the_day_before_the_next(officer):
    memberships.transfer(officer, player(1), club("South"), cast.MARCH)
    assert stretches(1) == [("North Tower", None, date(2025, 2, 28)), ("South Bank", cast.MARCH, None)]
    memberships.transfer(officer, player(1), None, cast.MARCH)
    assert stretches(1)[1:] == [(None, cast.MARCH, None)]


def test_memberships_never_overlap_even_by_a_day(officer):
    leave(1)
    with pytest.raises(ActError, match="overlaps the membership in North Tower"):
        memberships.begin_membership(officer, player(1), club("South"), YESTERDAY)
    later = memberships.begin_membership(officer, player(1), club("South"), TODAY)
    with pytest.raises(ActError, match="overlaps"):
        memberships.change_membership(officer, later, club("South"), None, None)
    with pytest.raises(ActError, match="before the first"):
        memberships.end_membership(officer, later, YESTERDAY)


def test_personal_values_stay_out_of_the_trail(officer):
    earlier = AuditEntry.objects.count()
    details = {"last_name": "Ivy", "birth_date": date(2013, 6, 7), "email": "ivy@example.org"}
    added = players.add_player(officer, club("North"), TODAY, **details)
    players.change_player(officer, added, last_name="Juniper", fide_id="778899")
    players.record_death(officer, added, date(2025, 2, 11))
    assert (player(9).search_name, player(9).birth_year) == (fold("Juniper"), 2013)
    assert AuditEntry.objects.count() == earlier + 4  # The first act also begins a membership.
    trail = str(list(AuditEntry.objects.values_list("before", "after"))).lower()
    assert [word for word in ("ivy", "juniper", "2013", "778899", "02-11") if word in trail] == []


@pytest.mark.parametrize(
    ("details", "cause"),
    [
        ({"fide_id": "9002"}, "belongs to Birch, Bruno"),
        ({"birth_year": 1999}, "does not fit"),
        ({"birth_date": date(2026, 1, 1)}, "future"),
    ],
)
def test_impossible_details_are_refused(officer, details, cause):
    with pytest.raises(ActError, match=cause):
        players.change_player(officer, player(1), **details)


def test_the_acts_shape_the_next_list_and_leave_a_released_one_alone(officer, clock):
    clock(date(2025, 2, 25))
    cast.publish(cast.FEBRUARY)
    released = {
        edition.pk: list(edition.entries.order_by("player").values()) for edition in Edition.objects.all()
    }
    for act in (
        lambda: players.exclude_player(officer, player(1), "Unpaid fine"),
        lambda: players.record_death(officer, player(2), date(2025, 1, 2)),
        lambda: leave(3, date(2024, 12, 1)),
        lambda: leave(4, date(2024, 12, 1)),
        lambda: players.admit_non_member(officer, player(4), "Lives here"),
        lambda: memberships.transfer(officer, player(5), club("North"), date(2024, 12, 1)),
        lambda: players.change_player(officer, player(5), birth_year=2011, title="WFM"),
        lambda: players.exclude_player(officer, player(6), "A mistake"),
        lambda: players.readmit_player(officer, player(6), "It was one"),
    ):
        change_count = cast.standard().change_count
        act()
        assert cast.standard().change_count > change_count
    clock(date(2025, 3, 6))
    march = cast.publish(cast.MARCH)[-1]
    assert cast.ratings(march) == {4: 1600, 5: 1500, 6: 1400}
    assert [len(entries) for entries in released.values()] == [6, 6]
    for pk, entries in released.items():
        assert list(Edition.objects.get(pk=pk).entries.order_by("player").values()) == entries


@pytest.mark.parametrize(
    "act",
    [
        lambda by: players.change_player(by, player(4), email="dahl@example.org"),
        lambda by: players.change_player(by, player(1), title="GM"),
        lambda by: players.change_player(by, player(1), birth_date=date(2010, 1, 1)),
        lambda by: players.add_player(by, club("South"), TODAY, last_name="Ivy"),
        lambda by: players.add_player(by, club("North"), YESTERDAY, last_name="Ivy"),
        lambda by: players.exclude_player(by, player(1), "Why not"),
        lambda by: players.record_death(by, player(1), TODAY),
        lambda by: memberships.transfer(by, player(4), club("North"), TODAY),
        lambda by: memberships.end_membership(by, player(4).memberships.get(), TODAY),
    ],
)
def test_what_a_secretary_may_not_do(secretary, act):
    with pytest.raises(PermissionDenied):
        act(secretary)


def test_a_secretary_sees_no_other_clubs_births_or_addresses(secretary, client):
    Player.objects.filter(national_id="4").update(email="dario@example.org")
    client.force_login(secretary)
    pages = [
        client.get(reverse("my_club_find"), {"q": "Dahl"}).text,
        client.post(reverse("my_club_add"), {"last_name": "Dahl", "first_name": "Dario"}).text,
    ]
    assert [("Dahl, Dario" in page, "1990" in page, "dario@" in page) for page in pages] == [
        (True, False, False)
    ] * 2
    own = client.get(reverse("my_club"))
    assert table_row(own, "Aster").startswith("Aster, Alma id 1 born 17 March 1980")
    assert "Dahl" not in shown_text(own)
    theirs = player(4).memberships.get().pk
    assert client.get(reverse("my_club_change", args=[theirs])).status_code == 404


def test_a_secretary_corrects_a_spelling_and_ends_a_membership(secretary, client):
    client.force_login(secretary)
    pk = player(1).memberships.get().pk
    client.post(
        reverse("my_club_change", args=[pk]), {"last_name": "Astor", "first_name": "Alma", "title": "GM"}
    )
    OpenForm(client, reverse("my_club_end", args=[pk])).send(last_day="2025-02-19")
    assert (player(1).name, player(1).title, player(1).birth_year) == ("Astor, Alma", "", 1980)
    assert stretches(1) == [("North Tower", None, YESTERDAY)]


def test_a_namesake_is_added_only_after_a_warning(officer, client):
    client.force_login(officer)
    typed = {"last_name": "aster", "first_name": "Alma", "club": club("South").pk, "first_day": "2025-02-01"}
    form = client.post(reverse("add_player"), typed).context["form"]
    assert (form.alike[0], Player.objects.count()) == (player(1), 8)
    page = client.post(reverse("add_player"), typed | {"someone_else": form.shown}, follow=True)
    assert stretches(9) == [("South Bank", cast.FEBRUARY, None)]
    assert table_row(page, "Membership begun").endswith("Club: South Bank From: 1 February 2025")


@pytest.mark.parametrize(
    ("name", "typed", "field", "value", "said"),
    [
        ("change_player", {"last_name": "Aster", "title": "wim"}, "title", "WIM", "The details are changed."),
        ("exclude_player", {"reason": "Unpaid fine"}, "excluded", True, "Aster, Alma leaves the lists"),
        ("admit_non_member", {"reason": "Lives here"}, "admitted", True, "The player is admitted."),
        ("record_death", {"died_on": "2025-02-19"}, "died_on", YESTERDAY, "Aster, Alma leaves the lists"),
    ],
)
def test_the_officers_forms_lead_to_their_acts(officer, client, name, typed, field, value, said):
    client.force_login(officer)
    [told] = notices(client.post(reverse(name, args=[player(1).pk]), typed, follow=True))
    assert told.startswith(said)
    assert getattr(player(1), field) == value


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("ALMA äst", ["1"]),
        ("3", ["3"]),
        ("9002", ["2"]),
        ("da", ["3", "4", "5"]),
        ("%", []),
        ("", list("12345678")),
    ],
)
def test_the_officer_finds_players_by_id_or_parts_of_a_name(client, officer, typed, found):
    client.force_login(officer)
    page = client.get(reverse("admin:players_player_changelist"), {"q": typed})
    assert [player.national_id for player in page.context["cl"].result_list] == found


def test_a_released_list_keeps_a_player_under_the_club_of_that_time(office):
    north, south = Club.objects.order_by("name")
    memberships.change_membership(SYSTEM, player(1).memberships.get(), south, None, None)
    edition = Edition.objects.get()
    listed = [[entry.rating for entry in public_entries(edition, Selection(club))] for club in (north, south)]
    assert listed == [[2000, 1900, 1700], [1600, 1500, 1400]]
