from datetime import date

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from players.models import Player
from ratings.importing.acts.pending import forget_abandoned_imports
from ratings.lists.editions import find_edition
from ratings.models import BroughtGame, PendingImport
from tests.cast import REGISTER, player, standard
from tests.ratings.pages import rows

RENAMED = REGISTER.replace("Aster", "Alder")


@pytest.fixture
def upload(client, officer):
    client.force_login(officer)

    def upload(text, page="import_register", **given):
        form = {"rating_list": standard().pk, "month": "2025-01", "kind": "register"} | given
        return client.post(reverse(page), form | {"file": SimpleUploadedFile("file.csv", text.encode())})

    return upload


def answer(client, preview, /, **buttons):
    address = reverse("confirm_import", args=[preview.context["pending"].pk])
    return client.post(address, {"seen": preview.context.get("fingerprint", "")} | buttons, follow=True)


@pytest.mark.parametrize(("buttons", "surname"), [({}, "Alder"), ({"discard": ""}, "Aster")])
def test_nothing_is_saved_before_the_answer_and_no_file_is_kept_after_it(client, upload, buttons, surname):
    preview = upload(RENAMED)
    assert (rows(preview), player(1).last_name) == (["1 Alder, Alma Surname Aster Alder"], "Aster")
    answer(client, preview, **buttons)
    assert (player(1).last_name, PendingImport.objects.count()) == (surname, 0)
    assert "no longer waiting" in answer(client, preview).text


def test_a_register_that_changed_meanwhile_gets_a_new_preview(client, upload):
    preview = upload(RENAMED)
    Player.objects.filter(national_id="2").update(first_name="Brunello")
    again = answer(client, preview)
    assert ("has changed since the preview" in again.text, player(1).last_name) == (True, "Aster")
    answer(client, again)
    assert player(1).last_name == "Alder"


def test_a_faulty_or_abandoned_file_is_not_kept(upload, clock):
    assert "Line 2: rating “high”" in upload("name,rating\nIvy,high").text
    assert PendingImport.objects.count() == 0
    upload(RENAMED)
    forget_abandoned_imports()
    assert PendingImport.objects.count() == 1
    clock(date(2025, 2, 22))
    forget_abandoned_imports()
    assert PendingImport.objects.count() == 0


def test_earlier_lists_and_newcomers_games_are_previewed_and_confirmed_too(client, upload):
    answer(client, upload(REGISTER, kind="earlier", month="2024-11"))
    answer(client, upload("id,month,event,opponent_rating,score\n7,2024-11,Cup,1500,1", "import_newcomers"))
    assert (standard().earliest_month, BroughtGame.objects.get().event) == (date(2024, 11, 1), "Cup")


def test_the_page_asks_about_each_row_in_doubt_and_then_previews(client, upload):
    lines = "30,Ceder,Carla,2012-11-29,c@example.org\n31,Dahl,Dario,1990-05-13,\n,Ivy,Ines,,\n,Ivy,Ines,,"
    asked = upload(f"id,last_name,first_name,birth_date,email\n{lines}")
    assert "The same person as Cedar, Carla (3, 2012-11-29)" in asked.text
    asked = answer(client, asked)
    assert "so nothing was imported" in asked.text

    again = answer(client, asked, asked=[2, 3, 5], line_2=player(3).pk, line_5="twice")
    assert [question["line"] for question in again.context["questions"]] == [3]
    answer(client, answer(client, again, asked=[3], rest="new"))
    assert (player(3).name, player(3).email) == ("Cedar, Carla", "c@example.org")
    assert [each.name for each in Player.objects.filter(pk__gt=player(8).pk)] == ["Dahl, Dario", "Ivy, Ines"]


@pytest.mark.parametrize(("tick", "rated"), [({}, 6), ({"replace": "on"}, 1)])
def test_replacing_the_opening_list_must_be_ticked(client, upload, tick, rated):
    answer(client, upload("id,name,rating\n1,Aster,2010", **tick))
    assert find_edition(standard()).listed == rated
