"""A birth that was wrong when a list came out, and with it K."""

from datetime import date

import pytest
from django.urls import reverse

from federation.acts import SYSTEM
from players.models import BirthChange
from players.register.acts.players import change_player
from ratings.corrections.acts.corrections import correct_opening_rating
from ratings.corrections.acts.merging import merge_players, undo_merge
from ratings.importing.acts.opening import import_register
from ratings.lists.editions import find_edition
from ratings.privacy.acts.erasure import erase_player
from ratings.release.replay import apply_corrections
from ratings.release.verify import verify
from tests import cast
from tests.cast import FEBRUARY, JANUARY, MARCH, player, standard
from tests.pages import OpenForm, notices, shown_text, texts_of

pytestmark = pytest.mark.parametrize("rulebook", ["fide-2014"])

DAHL = "Dahl, Dario (4): Standard, January 2025 printed K 20. Their birth gives 40."
# Dahl has 1 of 3, with 0.08 + 0.15 + 0.36 expected.
AS_ADULT, AS_JUNIOR = (1608, 20), (1616, 40)


@pytest.fixture
def released(event, clock, client, officer):
    cast.approved(event)
    clock(date(2025, 3, 6))
    cast.publish(MARCH)
    client.force_login(officer)


def printed(national_id, month=MARCH):
    entry = find_edition(standard(), month).entries.get(player=player(national_id))
    return entry.rating, entry.k


def born(national_id, *day):
    change_player(SYSTEM, player(national_id), birth_date=date(*day))


def desk(client):
    return shown_text(client.get(reverse("desk")))


def correct(client):
    return OpenForm(client, reverse("correct_waiting_k")).send(reason="A slip")


def test_a_changed_birth_is_put_to_the_officer_and_corrects_every_list_since(released, client):
    born(4, 2009, 5, 13)
    assert DAHL in desk(client)
    assert DAHL in shown_text(client.get(reverse("member", args=[player(4).pk])))
    form = OpenForm(client, reverse("correct_waiting_k"))
    assert (DAHL in form.page.text, "1608 → 1616" in form.page.text, printed(4)) == (True, True, AS_ADULT)
    form.send(reason="1990 was a slip")
    assert (printed(4, JANUARY), printed(4)) == ((1600, 40), AS_JUNIOR)
    assert ("Their birth gives" in desk(client), verify(standard())) == (False, [])

    born(4, 1990, 5, 13)
    correct(client)
    assert (printed(4), verify(standard())) == (AS_ADULT, [])


def test_the_day_of_birth_counts_from_the_first_list_that_it_changes(released, client):
    born(3, 2007, 2, 10)
    correct(client)
    assert [printed(3, month)[1] for month in (JANUARY, FEBRUARY, MARCH)] == [40, 40, 20]
    born(3, 2007, 1, 10)
    assert "Standard, February 2025 printed K 40. Their birth gives 20." in desk(client)
    correct(client)
    # Cedar has ½ of 3, with 0.24 + 0.15 + 0.64 expected.
    assert (printed(3, JANUARY)[1], printed(3), verify(standard())) == (40, (1689, 20), [])


def test_a_birth_from_a_register_file_is_noticed_too(released, client):
    import_register(SYSTEM, standard(), JANUARY, cast.REGISTER.replace("1990", "2009").encode())
    assert DAHL in desk(client)


def test_a_birth_that_makes_no_other_k_asks_nothing(released, client):
    born(4, 1991, 5, 13)
    born(3, 2013, 11, 29)
    assert "Their birth gives" not in desk(client)
    assert [each.player for each in BirthChange.objects.all()] == [player(3)]
    assert notices(client.get(reverse("correct_waiting_k"))) == [
        "No released list has a K that differs from the player's birth."
    ]


def test_what_the_officer_leaves_stays_through_other_corrections_and_can_still_be_corrected(released, client):
    born(4, 2009, 5, 13)
    OpenForm(client, reverse("leave_k")).send()
    assert DAHL not in desk(client)
    born(2, 2010, 7, 23)
    correct(client)
    assert (printed(2)[1], printed(4)) == (40, AS_ADULT)
    OpenForm(client, reverse("correct_k", args=[player(4).pk])).send(reason="After all")
    assert (printed(4), verify(standard())) == (AS_JUNIOR, [])


@pytest.mark.parametrize("page", ["correct_waiting_k", "leave_k"])
def test_a_stale_page_decides_nothing(released, client, page):
    born(4, 2009, 5, 13)
    form = OpenForm(client, reverse(page))
    born(2, 2010, 7, 23)
    assert form.send(reason="A slip").status_code == 200
    assert (DAHL in desk(client), printed(4)) == (True, AS_ADULT)


def test_an_erased_player_keeps_the_corrected_age(released, client):
    born(4, 2009, 5, 13)
    correct(client)
    erase_player(SYSTEM, player(4))
    correct_opening_rating(SYSTEM, standard(), player(6), 1410, "A slip")
    apply_corrections(SYSTEM)
    assert (printed(4), "Their birth gives" in desk(client)) == (AS_JUNIOR, False)


def test_the_confirmation_of_a_release_names_it(office, officer, client):
    born(4, 2009, 5, 13)
    client.force_login(officer)
    assert DAHL in shown_text(client.get(reverse("release", args=[standard().pk, FEBRUARY])))


def test_a_duplicates_mistyped_birth_does_not_make_the_kept_player_a_junior(event, clock):
    twin = "id,last_name,first_name,birth_date,rating\n40,Dale,Dorian,2019-05-13,1500\n"
    import_register(SYSTEM, standard(), JANUARY, twin.encode())
    cast.approved(event)
    clock(date(2025, 3, 6))
    cast.publish(MARCH)
    merge_players(SYSTEM, player(4), player(40), "One person")
    apply_corrections(SYSTEM)
    assert printed(4) == AS_ADULT
    undo_merge(SYSTEM, player(40), "Two people")
    apply_corrections(SYSTEM)
    assert (printed(4), printed(40), verify(standard())) == (AS_ADULT, (1500, 40), [])


def test_the_officer_is_told_if_few_games_may_explain_the_printed_k(released, client):
    born(3, 1982, 11, 29)
    assert "gives 20. The opening list has 30 games for them, which may only be assumed." in desk(client)
    correct_opening_rating(SYSTEM, standard(), player(3), 1700, "She had 12 games", total_games=12)
    apply_corrections(SYSTEM)
    assert "Cedar, Carla (3)" not in desk(client)


def test_undoing_a_merge_shows_the_k_that_goes_with_the_duplicates_birth(event, clock, client, officer):
    rows = "id,last_name,first_name,birth_date,rating\n40,Ivy,Ida,,1500\n41,Ivey,Ida,2015-05-13,\n"
    import_register(SYSTEM, standard(), JANUARY, rows.encode())
    cast.approved(event, ids=(1, 2, 3, ("Ivey, Ida", 41, None)))
    merge_players(SYSTEM, player(40), player(41), "One person")
    apply_corrections(SYSTEM)
    clock(date(2025, 3, 6))
    cast.publish(MARCH)
    client.force_login(officer)
    form = OpenForm(client, reverse("unmerge", args=[player(41).pk]))
    assert [line for line in texts_of(form.page, "li") if ": K " in line] == [
        "Ivy, Ida (40): Standard, February 2025 – March 2025: K 20, until now 40."
    ]
    assert printed(40)[1] == 40
    form.send(reason="Two people")
    assert (printed(40), verify(standard())) == ((1500, 20), [])


def test_a_k_that_undoing_a_merge_leaves_behind_is_announced_and_put_on_the_desk(office, client, officer):
    rows = "id,last_name,first_name,birth_date,rating\n40,Ivy,Ida,,1500\n41,Ivey,Ida,2015-05-13,\n"
    import_register(SYSTEM, standard(), JANUARY, rows.encode())
    merge_players(SYSTEM, player(40), player(41), "One person")
    client.force_login(officer)
    correct(client)
    form = OpenForm(client, reverse("unmerge", args=[player(41).pk]))
    assert "the desk will offer to correct it" in form.page.text
    form.send(reason="Two people")
    assert "Ivy, Ida (40): Standard, January 2025 printed K 40. Their birth gives 20." in desk(client)
