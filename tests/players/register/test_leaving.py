"""The pages that take a player off the lists say so, and from which. The next list is February's."""

from datetime import date

import pytest
from django.urls import reverse

from federation.acts import SYSTEM
from players.models import Club
from players.register import leaving
from players.register.acts import memberships, players
from ratings.lists.editions import find_edition
from tests import cast
from tests.cast import APRIL, FEBRUARY, MARCH, player, standard
from tests.pages import OpenForm, buttons, notices, shown_text

LEAVES = "Aster, Alma leaves the lists, beginning with: Standard, {} 2025."


def membership():
    return player(1).memberships.earliest("pk")


@pytest.mark.parametrize(("role", "page"), [("secretary", "my_club_end"), ("officer", "end_membership")])
def test_ending_a_membership_names_the_first_list_without_the_player(client, request, role, page):
    client.force_login(request.getfixturevalue(role))
    form = OpenForm(client, reverse(page, args=[membership().pk]))
    assert LEAVES.format("March") in form.page.text
    assert (buttons(form.page, "danger"), buttons(form.page, "primary")) == (["End the membership"], [])
    assert notices(form.send(last_day="2025-04-10", follow=True)) == [LEAVES.format("May")]


@pytest.mark.parametrize(
    ("last_day", "month"),
    [(date(2025, 1, 5), FEBRUARY), (date(2025, 2, 28), MARCH), (date(2025, 3, 20), APRIL)],
)
@pytest.mark.parametrize("rulebook", ["fsaa", "fide-2014"])
def test_the_list_that_is_named_is_the_first_that_lacks_them(office, clock, last_day, month):
    said = leaving.after_membership(membership(), last_day)
    memberships.end_membership(SYSTEM, membership(), last_day)
    clock(date(2025, 4, 20))
    editions = cast.publish(APRIL)
    first_without = next(each.period.month for each in editions if 1 not in cast.ratings(each))
    assert (said, first_without) == (LEAVES.format(f"{month:%B}"), month)


def test_whoever_stays_on_the_lists_is_not_said_to_leave(office):
    memberships.end_membership(SYSTEM, membership(), date(2025, 2, 25))
    memberships.begin_membership(SYSTEM, player(1), Club.objects.get(name="South Bank"), date(2025, 2, 26))
    players.admit_non_member(SYSTEM, player(2), "Lives here")
    assert [
        leaving.after_membership(player(key).memberships.earliest("pk"), date(2025, 2, 20)) for key in (1, 2)
    ] == [
        "Aster, Alma stays on the lists, being a member on their next date.",
        "Birch, Bruno stays on the lists, being admitted as an exception.",
    ]


def test_an_exclusion_begins_with_the_next_unreleased_list(client, officer):
    client.force_login(officer)
    form = OpenForm(client, reverse("exclude_player", args=[player(1).pk]))
    assert LEAVES.format("February") in form.page.text
    form.send(reason="Unpaid fine")
    cast.publish(FEBRUARY)
    assert 1 not in cast.ratings(find_edition(standard()))


def test_a_record_of_death_is_taken_back_only_after_a_question(client, officer):
    players.record_death(SYSTEM, player(1), date(2025, 2, 19))
    client.force_login(officer)
    form = OpenForm(client, reverse("take_back_death", args=[player(1).pk]))
    assert player(1).died_on
    form.send()
    assert player(1).died_on is None


def test_a_players_page_leads_with_what_they_lack(client, officer):
    client.force_login(officer)
    memberships.end_membership(SYSTEM, membership(), date(2025, 2, 19))
    pages = [client.get(reverse("member", args=[player(key).pk])) for key in (1, 2)]
    assert [buttons(page, "primary") for page in pages] == [["Begin a membership"], ["Change details"]]
    assert shown_text(pages[0]).count("Begin a membership") == 1
