"""The officer's long work as jobs: each gives what it gives in a request, and computes with no lock."""

import re
from contextlib import contextmanager
from datetime import date

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.urls import reverse

from federation.acts import SYSTEM
from federation.background.running import run_waiting_jobs
from federation.models import Job
from players.importing.questions import Answers
from players.models import Player
from players.register.acts.clubs import add_club
from players.register.acts.players import exclude_player
from ratings.corrections.acts import corrections, merging
from ratings.corrections.consequences import consequences
from ratings.importing.acts import earlier, opening
from ratings.importing.acts.newcomers import plan_newcomers
from ratings.lists.editions import find_edition
from ratings.models import Correction
from ratings.release import ledger
from ratings.release.inputs import Inputs, gather
from ratings.release.verify import verify
from tests import cast
from tests.cast import FEBRUARY, JANUARY, MARCH, REGISTER, player, standard
from tests.pages import OpenForm, notices, texts_of
from tests.ratings.pages import rows
from tournaments.by_hand.acts import correct_result, reopen_report

IVY = "20,,Ivy,Ines,f,2013-01-09,West Gate,1450\n"


@pytest.fixture
def client(client, officer):
    client.force_login(officer)
    return client


def waited_for(client, answer):
    assert answer.url.startswith("/admin/jobs/")
    run_waiting_jobs()
    return client.get(answer.url, follow=True)


def back_to_the_form(client, page):
    job = page.context["job"]
    return OpenForm(client, page, job.page).send(back_from_job=job.key, follow=False)


def choose(client, text):
    file = SimpleUploadedFile("register.csv", text.encode())
    return OpenForm(client, reverse("import_register")).send(file=file, month="2025-01")


def confirmation(client, preview):
    return OpenForm(client, preview, reverse("confirm_import", args=[preview.context["pending"].pk]))


def test_an_import_is_previewed_and_made_by_jobs(client, slow):
    preview = waited_for(client, choose(client, REGISTER + IVY))
    assert ("20 Ivy, Ines 2013-01-09 West Gate 1450" in rows(preview), Player.objects.count()) == (True, 8)
    assert f"/admin/jobs/{Job.objects.get().key}/" in client.get(reverse("desk")).text
    first, second = (confirmation(client, preview) for _tab in range(2))
    sent = first.send()
    assert second.send(csrfmiddlewaretoken="another tab's").url == sent.url
    desk = waited_for(client, sent)
    assert notices(desk)[0].startswith("Players added: 1. Changed: 0.")
    assert (cast.ratings(find_edition(standard()))[20], verify(standard())) == (1450, [])


def test_an_imports_questions_are_asked_by_a_job_too(client, slow):
    asked = waited_for(
        client, choose(client, "id,last_name,first_name,birth_date\n30,Ceder,Carla,2012-11-29")
    )
    answered = confirmation(client, asked).send(line_2="new")
    assert "30 Ceder, Carla 2012-11-29 – –" in rows(waited_for(client, client.get(answered.url)))


def test_a_faulty_file_gives_the_import_form_back(client, slow):
    back = back_to_the_form(client, waited_for(client, choose(client, "name,rating\nIvy,high")))
    assert ("Line 2: rating “high”" in back.text, back.context["form"]["month"].value()) == (True, "2025-01")


def test_an_import_whose_preview_is_out_of_date_is_refused(client, slow):
    form = confirmation(client, waited_for(client, choose(client, REGISTER + IVY)))
    sent = form.send()
    add_club(SYSTEM, "WEST GATE")
    assert "has changed since the preview" in notices(waited_for(client, sent))[0]
    assert Player.objects.count() == 8


@contextmanager
def no_writing():
    def only_reads(execute, sql, *rest):
        assert re.match(r"\(*SELECT", sql) and " FOR " not in sql
        return execute(sql, *rest)

    with connection.execute_wrapper(only_reads):
        yield


def test_the_previews_of_imports_and_the_draft_only_read(client):
    data, games = (
        (REGISTER.replace("Aster", "Alder") + IVY).encode(),
        b"id,month,event,opponent_rating,score\n",
    )
    with no_writing():
        plans = [
            opening.plan_register(SYSTEM, standard(), FEBRUARY, data, True, Answers()),
            earlier.plan_earlier_list(SYSTEM, standard(), date(2024, 12, 1), data, False, Answers()),
            plan_newcomers(SYSTEM, standard(), games + b"7,2024-11,Cup,1500,1"),
        ]
        assert client.get(reverse("draft", args=[standard().pk])).context["summary"]["ranked"] == 6
    assert [(each.imported.added, each.imported.rated) for each in plans] == [(1, 7), (0, 6), (1, None)]


def test_an_import_plans_again_if_the_register_changes_meanwhile(office, monkeypatch):
    acts = [lambda: add_club(SYSTEM, "West Gate", "Bolzano")]

    def summarise(loaded, summarise=opening.summarise_players):
        acts and acts.pop()()
        return summarise(loaded)

    monkeypatch.setattr(opening, "summarise_players", summarise)
    opening.import_register(SYSTEM, standard(), JANUARY, (REGISTER + IVY).encode())
    assert player(20).memberships.get().club.city == "Bolzano"


@pytest.mark.parametrize("rulebook", ["fide-2014"])
@pytest.mark.parametrize("month", [FEBRUARY, MARCH])
def test_an_imports_plan_foresees_who_will_be_junior_or_listed(office, month):
    player(4).memberships.all().delete()
    player(5).memberships.all().delete()
    exclude_player(SYSTEM, player(5), "Banned")
    data = REGISTER.replace("2012-11-29", "1992-11-29").replace("Hugo,m,", "Hugo,m,2016") + IVY
    opening.import_register(SYSTEM, standard(), month, data.encode(), replace=True)
    stored = Inputs.from_json(standard().periods.get(month=month).run.inputs)
    assert stored == gather(standard(), month, [])
    assert stored.young == {player(key).pk for key in (6, 7, 8, 20)}
    assert stored.outside == {player(key).pk for key in ((4, 5) if month == FEBRUARY else (5,))}


@pytest.fixture
def winter(event, clock):
    report = cast.approved(event)
    clock(date(2025, 3, 6))
    cast.publish(FEBRUARY)
    return report


def test_a_list_is_drafted_and_released_by_jobs(winter, client, slow):
    address, release = reverse("draft", args=[standard().pk]), reverse("release", args=[standard().pk, MARCH])
    assert client.get(address).url == client.get(address).url
    draft = waited_for(client, client.get(address))
    assert ("1 Aster, Alma 2001 +1 3 15" in rows(draft), "Compute it again" in draft.text) == (True, True)
    asked = OpenForm(client, draft, f"{release}?job={Job.objects.asked_for().get().key}").send()
    assert "Winter Open, version 1" in asked.text
    released = waited_for(client, OpenForm(client, asked).send(confirmed=""))
    assert (notices(released)[0], standard().latest_month) == ("The list is released.", MARCH)


def test_a_draft_that_was_computed_before_a_change_says_so(winter, client, slow):
    draft = waited_for(client, client.get(reverse("draft", args=[standard().pk])))
    exclude_player(SYSTEM, player(6), "Banned")
    again = client.get(draft.wsgi_request.get_full_path())
    assert ["may be out of date" in page.text for page in (draft, again)] == [False, True]


def test_a_release_of_a_draft_that_has_changed_is_refused_and_asks_again(winter, client, slow):
    asked = waited_for(client, client.get(reverse("release", args=[standard().pk, MARCH])))
    exclude_player(SYSTEM, player(6), "Banned")
    refused = waited_for(client, OpenForm(client, asked).send(confirmed=""))
    assert ("Now: Active players: 5." in notices(refused)[0], standard().latest_month) == (True, FEBRUARY)
    again = waited_for(client, back_to_the_form(client, refused))
    waited_for(client, OpenForm(client, again).send(confirmed=""))
    assert find_edition(standard()).ranked == 5


@pytest.fixture
def corrected(winter):
    cast.publish(MARCH)
    draft = reopen_report(SYSTEM, winter)
    correct_result(SYSTEM, draft, draft.games.get(white=1, black=4).pk, "0-1")
    return draft


def test_a_correction_is_previewed_and_made_by_jobs(corrected, client, slow):
    page = waited_for(client, client.get(reverse("correct_report", args=[corrected.pk])))
    assert ("Dahl, Dario 4 1612 → 1642 +30" in texts_of(page, "tr"), Correction.objects.count()) == (True, 0)
    made = waited_for(client, OpenForm(client, page).send(reason="A slip"))
    assert notices(made) == ["The correction is made. New editions: 1."]
    assert (cast.ratings(find_edition(standard()))[4], verify(standard())) == (1642, [])


def test_a_refused_correction_keeps_its_reason(corrected, client, slow):
    page = waited_for(client, client.get(reverse("correct_report", args=[corrected.pk])))
    correct_result(SYSTEM, corrected, corrected.games.get(white=1, black=4).pk, "1/2-1/2")
    refused = waited_for(client, OpenForm(client, page).send(reason="The scoresheet says so"))
    again = waited_for(client, back_to_the_form(client, refused))
    assert ("Dahl, Dario 4 1612 → 1627 +15" in texts_of(again, "tr"), Correction.objects.count()) == (True, 0)
    assert OpenForm(client, again).fields["reason"] == ["The scoresheet says so"]


def test_a_draft_that_is_edited_during_the_replay_is_not_applied(corrected, client, monkeypatch):
    form, rating = OpenForm(client, reverse("correct_report", args=[corrected.pk])), ledger.rate_month

    def edit_and_rate(*month):
        correct_result(SYSTEM, corrected, corrected.games.get(white=2, black=3).pk, "0-1")
        monkeypatch.setattr(ledger, "rate_month", rating)
        return rating(*month)

    monkeypatch.setattr(ledger, "rate_month", edit_and_rate)
    assert "Something has changed" in notices(form.send(reason="A slip"))[0]
    assert Correction.objects.count() == 0


@pytest.mark.parametrize(
    ("correct", "moved"),
    [
        (lambda draft: corrections.correct_report(SYSTEM, draft, "…"), {"1", "4"}),
        (lambda draft: corrections.withdraw_event(SYSTEM, draft.event, "…"), {"1", "3", "4"}),
        (lambda _: corrections.correct_opening_rating(SYSTEM, standard(), player(5), 1550, "…"), {"5"}),
        (lambda _: merging.merge_players(SYSTEM, player(8), player(4), "…"), {"4", "8"}),
    ],
)
def test_a_replay_runs_after_the_correction_is_rolled_back(corrected, monkeypatch, correct, moved):
    rating, depth, meanwhile = ledger.rate_month, len(connection.atomic_blocks), set()

    def look_and_rate(*month):
        meanwhile.add((len(connection.atomic_blocks) - depth, Correction.objects.count()))
        return rating(*month)

    monkeypatch.setattr(ledger, "rate_month", look_and_rate)
    found = consequences(lambda: correct(corrected))
    assert (meanwhile, {each.national_id for each in found.months[-1].largest}) == ({(0, 0)}, moved)
