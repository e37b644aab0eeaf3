"""Newcomers' games that were wrong or missing when the first lists came out."""

from datetime import date

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from federation.acts import SYSTEM
from ratings.importing.acts.newcomers import import_newcomers
from ratings.lists.editions import find_edition
from ratings.models import BroughtGame, PendingImport
from ratings.privacy.acts.erasure import erase_player
from ratings.public.explain import explain_month
from ratings.release.verify import verify
from tests import cast
from tests.cast import MARCH, player, standard
from tests.pages import OpenForm, notices

HEADING = "id;date;event;opponent's rating;score\n"
GRETA = "7;2024-11;Autumn Cup;1500;1\n7;2024-11;Autumn Cup;1400;½\n"
HUGO = "8;2024-06;Summer Open;1300;1\n"
MISTYPED = GRETA.replace("1500", "2500")


@pytest.fixture
def release_with(officer, clock, client):
    def release(games):
        if games:
            import_newcomers(SYSTEM, standard(), (HEADING + games).encode())
        cast.approved(cast.register(), ids=(7, 2, 3, 4))
        clock(date(2025, 3, 5))
        cast.publish(MARCH)
        client.force_login(officer)

    return release


def upload(client, games):
    file = SimpleUploadedFile("games.csv", (HEADING + games).encode())
    return client.post(reverse("import_newcomers"), {"rating_list": standard().pk, "file": file}, follow=True)


def greta():
    return cast.ratings(find_edition(standard())).get(7)


def test_a_mistyped_opponent_is_corrected_and_the_old_edition_keeps_its_explanation(release_with, client):
    release_with(MISTYPED + HUGO)
    old = find_edition(standard())
    form = OpenForm(client, upload(client, GRETA + HUGO))
    change = "Gorse, Greta (7): 2024-11: 1400 (½), 1500 (1). Until now: 2024-11: 1400 (½), 2500 (1)."
    assert (change in form.page.text, "Hazel" in form.page.text, greta()) == (True, False, 1880)
    form.send(reason="A slip")
    # 4 of 5 against (1500 + 1400 + 1600 + 1700 + 1900) / 5, and 20 for each half point above half.
    assert (greta(), verify(standard()), PendingImport.objects.count()) == (1680, [], 0)
    assert [
        [
            game.opponent_rating
            for game in explain_month(standard().rules, MARCH, edition.run, player(7)).brought
        ]
        for edition in (old, find_edition(standard()))
    ] == [[2500, 1400], [1500, 1400]]
    assert notices(upload(client, GRETA + HUGO))[-1] == "This would change nothing."


def test_a_forgotten_file_gives_the_first_rating_and_another_takes_it_back(release_with, client):
    release_with("")
    OpenForm(client, upload(client, GRETA)).send(reason="Forgotten")
    assert (greta(), verify(standard())) == (1680, [])
    form = OpenForm(client, upload(client, HUGO))
    assert "lose their brought games: Gorse, Greta (7)." in form.page.text
    form.send(reason="They were Hugo's")
    assert (greta(), verify(standard())) == (None, [])


def test_an_erased_player_keeps_their_games(release_with, client):
    release_with(GRETA)
    erase_player(SYSTEM, player(7))
    OpenForm(client, upload(client, HUGO)).send(reason="Forgotten")
    assert (greta(), BroughtGame.objects.current().count(), verify(standard())) == (1680, 3, [])


def test_a_faulty_file_names_its_line_and_a_replaced_one_is_not_applied(release_with, client):
    release_with(MISTYPED)
    form = OpenForm(client, upload(client, GRETA))
    assert notices(upload(client, GRETA.replace("7;", "70;", 1))) == [
        "Line 2: nobody in the register has the id 70."
    ]
    assert "no longer waiting" in form.send(reason="A slip").text
    assert greta() == 1880
