from datetime import date

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from federation.background.running import run_waiting_jobs
from federation.models import Job
from ratings.archives import views
from ratings.models import Archive, ArchiveName
from tests import cast
from tests.cast import MARCH, player, results, standard
from tests.pages import OpenForm, buttons, notices, shown_text, table_row, texts_of
from tests.ratings.archives.zipped import (
    CROSSTABLE,
    PAST,
    VERA,
    event,
    file_named,
    open_names,
    say,
    sorted_archive,
    states,
    zipped,
)
from tournaments.models import Report


@pytest.fixture
def client(client, officer):
    client.force_login(officer)
    return client


def upload(client, data):
    form = OpenForm(client, reverse("archives"))
    return form.send(file=SimpleUploadedFile("old.zip", data), rating_list=standard().pk)


def after_job(client, response):
    run_waiting_jobs()
    return client.get(response.url, follow=True)


def questions(client, archive):
    return OpenForm(client, reverse("answer_archive", args=[archive.pk]))


def of_file(name, /, **answers):
    return {f"file{file_named(name).pk}-{field}": value for field, value in answers.items()}


def test_from_the_zip_to_the_loaded_events(client):
    files = {"cup.csv": CROSSTABLE, "open.trf": event(1, (1, 2, 3, VERA)), "past.trf": results(**PAST)}
    page = after_job(client, upload(client, zipped(**files, letter=b"Dear officer")))
    assert "It needs: name, first day, last day, kind of event, time control." in table_row(page, "cup.csv")
    assert "Names to settle: 1." in table_row(page, "open.trf")
    assert buttons(page, "primary") == ["Load the files that are ready (1)"]
    typed = of_file("cup.csv", name="Club Cup", first_day="2025-02-14", last_day="2025-02-16", kind="swiss")
    for_all = {"all-clock": "90+30", "all-strangers": "new", "all-leave_out_unreadable": "on"}
    page = questions(client, Archive.objects.get()).send(follow=True, **typed, **for_all)
    assert "To be rated in the list of March 2025" in table_row(page, "cup.csv")
    assert "New members who will join the register: 1." in page.text
    assert not Report.objects.exists()
    page = after_job(client, OpenForm(client, page).send(load=""))
    assert notices(page) == ["The files that were ready are loaded."]
    assert states() == {"cup.csv": "loaded", "open.trf": "loaded", "past.trf": "loaded", "letter": "left_out"}


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (lambda: zipped(**{str(n): b"" for n in range(2001)}), "more than 2000 files"),
        (lambda: zipped(big=bytes(100 * 2**20 + 1)), "more than 100 MB once unpacked"),
        (lambda: zipped(one=results())[:-30], "damaged or incomplete"),
    ],
)
def test_a_zip_beyond_the_stated_limits_is_refused_without_a_job(client, data, cause):
    page = upload(client, data())
    assert "It may hold 2000 files, of 100 MB in all once unpacked." in page.text
    assert cause in notices(page)[0]
    assert not Job.objects.exists() and not Archive.objects.exists()


def test_a_long_sorting_becomes_a_job_and_the_answers_are_kept(client, slow):
    archive = sorted_archive(one=event(1, (1, 2, 3, VERA)))
    response = questions(client, archive).send(**{"all-strangers": "guest"})
    assert buttons(client.get(reverse("archive", args=[archive.pk])), "primary") == ["Show its progress"]
    assert buttons(after_job(client, response), "primary") == ["Load the files that are ready (1)"]


def test_a_wrong_answer_loses_nothing_typed(client):
    archive = sorted_archive(cup=CROSSTABLE, one=event(1, (1, 2, 3, VERA)))
    typed = of_file("cup", name="Club Cup", clock="quick") | {f"name{open_names()[0].pk}-id": "404"}
    page = questions(client, archive).send(**typed)
    assert "Nobody in the register has this id." in notices(page)
    assert (
        typed.items() <= {name: values[0] for name, values in OpenForm(client, page).fields.items()}.items()
    )


def test_a_stale_table_comes_back_with_what_was_typed_and_can_be_sent_again(client):
    archive = sorted_archive(cup=CROSSTABLE, one=event(1, (1, 2, 3, VERA)))
    stale = questions(client, archive)
    say(archive, clock="5400+30")
    page = stale.send(**of_file("cup", name="Club Cup"), **{f"name{open_names()[0].pk}-id": "5"})
    assert "Something has changed" in notices(page)[0]
    OpenForm(client, page).send()
    assert file_named("cup").given == {"name": "Club Cup", "clock": "5400+30"}
    assert ArchiveName.objects.get().player == player(5)


def test_turning_the_page_saves_it(client, monkeypatch):
    monkeypatch.setattr(views, "ROWS_PER_PAGE", 1)
    archive = sorted_archive(one=event(1, (1, 2, VERA, ("Zed, Zoe", 556, 1500))))
    vera, zoe = open_names()
    second = questions(client, archive).send(follow=True, to_page="2", **{f"name{vera.pk}-who": "guest"})
    assert buttons(client.get(reverse("archive", args=[archive.pk])), "primary") == ["Sort the files"]
    OpenForm(client, second).send(**{f"name{zoe.pk}-who": "new"})
    assert dict(ArchiveName.objects.values_list("name", "identity")) == {vera.name: "guest", zoe.name: "new"}


def test_a_full_page_of_files_that_need_everything_can_be_sent(client):
    archive = sorted_archive(**{f"f{n}": CROSSTABLE + b"\n" * n for n in range(views.ROWS_PER_PAGE + 1)})
    assert questions(client, archive).send(**{"all-names_from_files": "on"}).status_code == 302
    assert sorted(file.details["name"] for file in archive.files.all()) == sorted(states())


def test_a_settled_name_and_a_ready_file_can_be_changed(client):
    archive = sorted_archive(one=event(1, (1, 2, 3, VERA)))
    [name] = open_names()
    say(archive, strangers="new")
    OpenForm(client, reverse("archive_names", args=[archive.pk])).send(**{f"name{name.pk}-who": "guest"})
    OpenForm(client, reverse("archive_file", args=[file_named("one").pk])).send(
        **of_file("one", name="Spring")
    )
    assert (ArchiveName.objects.get().identity, file_named("one").given) == ("guest", {"name": "Spring"})


def test_after_a_release_the_page_sorts_again_and_names_the_next_list(client, clock):
    archive = sorted_archive(one=results())
    stale = OpenForm(client, reverse("archive", args=[archive.pk]))
    clock(date(2025, 3, 1))
    cast.publish(MARCH)
    page = stale.send(load="", follow=True)
    assert "Something has changed" in notices(page)[0]
    page = OpenForm(client, page).send(sort="", follow=True)
    assert "in the list of April 2025 Its own list, of March 2025, is out already." in table_row(
        page, "Winter"
    )


def test_a_finding_is_shown_as_text(client):
    archive = sorted_archive(
        a=event(1, (1, 2, 3, ("<b>Bold", 555, 3400))), b=event(2, (1, 2, 3, ("<b>Bold", 555, 3400)))
    )
    say(archive, strangers="guest")
    page = questions(client, archive).page
    assert "fail like this (2): These guests" in shown_text(page)
    assert texts_of(page, "b") == []


def test_deleting_keeps_what_was_loaded(client):
    archive = sorted_archive(one=results())
    after_job(client, OpenForm(client, reverse("archive", args=[archive.pk])).send(load=""))
    OpenForm(client, reverse("delete_archive", args=[archive.pk])).send()
    assert (Archive.objects.count(), Report.objects.approved().count()) == (0, 1)
