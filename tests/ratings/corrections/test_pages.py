"""What the pages of a merge, an opening rating and a withdrawal show before they act."""

import re
from html import unescape

import pytest
from django.urls import reverse

from federation.acts import SYSTEM
from federation.office.acts import add_list
from players.register.acts.players import add_player
from players.standings import standings_on
from ratings.corrections.acts.merging import merge_players
from ratings.importing.acts.opening import import_register
from ratings.lists.editions import find_edition
from tests import cast
from tests.cast import player, standard
from tests.pages import OpenForm, buttons, table_row, texts_of


@pytest.fixture
def desk(client, officer):
    client.force_login(officer)
    return client


@pytest.fixture
def twin(event):
    """Alma Aster again, with no history. The first one has three games."""
    cast.approved(event)
    return add_player(SYSTEM, None, None, last_name="Aster", first_name="Alma", birth_year=1980)


def follow(client, page, label):
    [address] = re.findall(rf'href="([^"]*)">{label}', page.text)
    path = page.wsgi_request.path if address.startswith("?") else ""
    return client.get(path + unescape(address), follow=True)


@pytest.mark.parametrize(("opened", "typed"), [("1", "9"), ("9", "1")])
def test_a_merge_proposes_to_keep_the_entry_with_the_history(desk, twin, opened, typed):
    question = follow(desk, desk.get(reverse("member", args=[player(opened).pk])), "Merge a duplicate")
    assert question.context["question"]["one"].value() == opened
    page = desk.get(reverse("merge"), {"one": opened, "other": typed}, follow=True)
    expected = {"Id 1 9", "Born 17 March 1980 1980", "Clubs North Tower –", "Games in reports 3 0"}
    assert expected - set(texts_of(page, "tr")) == set()
    assert (buttons(page, "primary"), "We propose" in page.text) == (["Merge id 9 into id 1"], False)


def test_history_counts_for_more_than_the_older_entry(desk, event):
    cast.approved(event, ids=(1, 2, 3, 4), games=cast.GAMES)
    event.reports.get().participants.filter(number=4).update(player=player(8))
    page = desk.get(reverse("merge"), {"one": "7", "other": "8"}, follow=True)
    assert table_row(page, "Id ") == "Id 8 7"


def test_an_entry_that_cannot_be_merged_away_is_the_one_proposed(desk, twin):
    merge_players(SYSTEM, twin, player(8), "One person")
    page = desk.get(reverse("merge"), {"one": "1", "other": "9"}, follow=True)
    assert buttons(page, "primary") == ["Merge id 1 into id 9"]


def test_the_two_can_be_swapped(desk, twin):
    page = follow(desk, desk.get(reverse("merge"), {"kept": "1", "duplicate": "9"}), "Swap: keep id 9")
    assert "We propose to keep id 1 instead" in page.text
    OpenForm(desk, page).send(reason="One person")
    assert player(1).merged_into == twin


def test_an_unknown_id_is_named_and_both_stay_typed(desk):
    page = desk.get(reverse("merge"), {"one": "1", "other": "99"})
    assert page.context["question"].errors == {"other": ["No player has this id."]}
    assert ('value="1"' in page.text, 'value="99"' in page.text) == (True, True)


def test_an_opening_rating_cannot_be_retyped_beside_the_button_that_would_ignore_it(desk):
    address, typed = reverse("correct_opening", args=[player(6).pk]), {"rating_list": standard().pk}
    page = desk.get(address, typed | {"rating": 1410})
    assert ('name="rating"' in page.text, texts_of(page, "dd")) == (False, ["Standard", "1400", "1410"])
    again = follow(desk, page, "Change these figures")
    assert again.context["question"]["rating"].value() == "1410"
    assert buttons(again, "primary") == ["See the consequences"]
    OpenForm(desk, desk.get(address, typed | {"rating": 1420})).send(reason="A slip")
    assert cast.ratings(find_edition(standard()))[6] == 1420


def present_figures(page):
    question = page.context["question"]
    return {field.name: "" if field.value() is None else field.value() for field in question}


def test_the_form_of_an_opening_rating_starts_from_the_chosen_lists_figures(desk):
    rapid = add_list(SYSTEM, "rapid", "Rapid", "fide-rapid")
    import_register(SYSTEM, rapid, cast.JANUARY, b"id,name,rating,total_games,peak\n1,Aster,1850,12,1900")
    page = desk.get(reverse("correct_opening", args=[player(1).pk]))
    assert list(present_figures(page).values()) == [standard().pk, 2000, 30, ""]
    page = desk.get(page.wsgi_request.path, {"rating_list": rapid.pk})
    assert list(present_figures(page).values()) == [rapid.pk, 1850, 12, 1900]
    assert f'href="?rating_list={standard().pk}"' in page.text


@pytest.mark.parametrize("rulebook", ["fide-2024"])
@pytest.mark.parametrize(("wrong", "peak"), [(2600, ""), (1060, 1500)])
def test_the_peak_that_the_form_starts_from_follows_the_corrected_rating(desk, wrong, peak):
    import_register(SYSTEM, standard(), cast.JANUARY, f"id,name,rating,peak\n9,Ivy,{wrong},{peak}".encode())
    address = reverse("correct_opening", args=[player(9).pk])
    OpenForm(desk, desk.get(address, present_figures(desk.get(address)) | {"rating": 1600})).send(reason="…")
    standing = standings_on(standard(), cast.JANUARY)[player(9).pk]
    assert (standing.rating, standing.peak, standing.k) == (1600, 1600, 20)


def test_withdrawing_an_event_has_a_red_button_of_that_name(desk, event):
    cast.approved(event)
    page = desk.get(reverse("withdraw", args=[event.pk]))
    assert (buttons(page, "danger"), buttons(page, "primary")) == (["Withdraw the event"], [])
