import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from federation.acts import SYSTEM
from federation.background.running import run_waiting_jobs
from federation.files.zips import file_of, packed
from ratings.importing.acts.earlier import import_earlier_list
from ratings.models import PendingImport
from tests.cast import standard
from tests.pages import OpenForm, notices, shown_text
from tests.ratings.history.past import DECEMBER, load, stored


@pytest.fixture
def upload(client, officer):
    client.force_login(officer)

    def upload(files, field="lists"):
        chosen = [SimpleUploadedFile(name, data) for name, data in files.items()]
        return client.post(
            reverse("import_history"), {"rating_list": standard().pk, field: chosen}, follow=True
        )

    return upload


def waiting(client, page):
    return OpenForm(client, page, reverse("confirm_import", args=[PendingImport.objects.get().pk]))


def span(name, first, last):
    return f"{reverse(name, args=[standard().pk])}?first={first}&last={last}"


@pytest.mark.parametrize("field", ["lists", "folder"])
def test_files_and_zips_are_previewed_and_then_loaded(client, upload, field):
    zipped = packed([file_of("2023/07.csv", b"id,name,rating\n500,Yew,900")])
    preview = upload({"2024-07.csv": b"id,rating\n1,1900", "old.zip": zipped}, field)
    assert ("Past lists: 2, from 2023-07 to 2024-07." in preview.text, stored()) == (True, {})
    page = waiting(client, preview).send(follow=True)
    assert stored() == {"2023-07": [("500", 900)], "2024-07": [("1", 1900)]}
    assert (page.wsgi_request.path, PendingImport.objects.count()) == (reverse("past_lists"), 0)


def test_a_folder_of_twenty_years_is_loaded_by_jobs(client, upload, slow):
    files = {f"{2004 + n // 12}-{n % 12 + 1:02}.csv": b"id,rating\n1,1900" for n in range(240)}
    progress = upload(files, "folder")
    run_waiting_jobs()
    preview = client.get(progress.wsgi_request.get_full_path(), follow=True)
    waiting(client, preview).send()
    assert stored() == {}
    run_waiting_jobs()
    assert len(stored()) == 240


def test_a_fault_is_named_on_the_first_page_and_no_file_is_kept(upload):
    assert "Please choose a file." in upload({}).text
    assert "2024-07.csv: Line 2: rating “high”" in upload({"2024-07.csv": b"id,rating\n1,high"}).text
    assert "old.zip: this zip is damaged" in upload({"old.zip": b"PK\x03\x04 and no more"}).text
    assert PendingImport.objects.count() == 0


def test_the_page_asks_whose_id_it_is(client, upload):
    rows = b'id,name,birth_year,rating\n1,"Oak, Otto",1931,1900\n2,"Pine, Pia",1932,1800'
    questions = upload({"2024-07.csv": rows})
    assert "Somebody else, to be kept under the id 1-old" in questions.text
    preview = waiting(client, questions).send(follow=True, line_0="new", rest="same")
    waiting(client, preview).send()
    assert stored() == {"2024-07": [("1-old", 1900), ("2", 1800)]}


def test_a_preview_is_not_applied_after_its_lists_have_changed(client, upload):
    form = waiting(client, upload({"2024-07.csv": b"id,rating\n1,1900"}))
    load("2024-07,2,Birch,,1800")
    assert "has changed since the preview" in form.send(follow=True).text
    assert stored() == {"2024-07": [("2", 1800)]}


def test_the_officer_publishes_an_earlier_list(client, officer):
    client.force_login(officer)
    import_earlier_list(SYSTEM, standard(), DECEMBER, b"id,name,rating\n1,Aster,1912")
    assert "until you publish them: 1." in shown_text(client.get(reverse("past_lists")))
    page = OpenForm(client, span("publish_past_lists", "2024-12", "2024-12")).send(follow=True)
    assert (notices(page), standard().past_lists.get().is_published) == (["Past lists published: 1."], True)


def test_only_the_lists_that_the_page_showed_are_taken_back(client, officer):
    client.force_login(officer)
    load("2023-01,1,Aster,,1700\n2024-01,1,Aster,,1800\n2024-12,1,Aster,,1900")
    form = OpenForm(client, span("take_back_past_lists", "2024-12", "2024-01"))
    load("2024-07,1,Aster,,1850")
    again = form.send()
    assert ("Now: Standard, July 2024" in again.text, len(stored())) == (True, 4)
    OpenForm(client, again).send(follow=True)
    assert list(stored()) == ["2023-01"]
    assert notices(form.send(follow=True))[-1] == "There is no such past list in these months."
