"""Files and pastes at their limits, as a browser without JavaScript sends them."""

import re
from datetime import date

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from federation.background.running import run_waiting_jobs
from federation.web.uploads import MB
from ratings.models import Complaint, Scoresheet
from tests import cast
from tests.pages import OpenForm, notices, texts_of
from tests.services import CHECKOUT
from tournaments.models import Report

TYPED = {"text": "I won this game.", "email": "home@example.org"}


def photo(size):
    return SimpleUploadedFile("photo.jpg", b"\xff\xd8\xff".ljust(size, b"x"))


def table(size):
    """A sheet of one game, filled up with spaces."""
    return "White,Black,Result\r\nAster Alma,Birch Bruno,1-0\r\n".ljust(size)


@pytest.fixture
def complaint(client, office, clock):
    clock(date(2025, 2, 21))
    return OpenForm(client, reverse("complain", args=["standard", cast.JANUARY], query={"player": 1}))


@pytest.fixture
def upload(client, arbiter, event):
    client.force_login(arbiter)
    return OpenForm(client, reverse("events:upload", args=[event.pk]))


def test_a_photo_of_the_stated_size_is_filed(complaint):
    assert "Up to 25 MB." in complaint.page.text
    assert complaint.send(**TYPED, scoresheet=photo(25 * MB)).status_code == 302
    assert len(Scoresheet.objects.get().data) == 25 * MB


@pytest.mark.parametrize("size", [25 * MB + 1, 49 * MB])
def test_with_a_larger_photo_the_complaint_comes_back_filled_in(client, complaint, size):
    answer = complaint.send(**TYPED, scoresheet=photo(size))
    assert any(notice.startswith("The file is larger than 25 MB") for notice in notices(answer))
    assert OpenForm(client, answer).send().status_code == 302
    assert Complaint.objects.values("text", "email").get() == TYPED


def test_a_paste_of_the_stated_size_is_read(upload):
    assert upload.page.text.count("Up to 5 MB.") == 2
    assert upload.send(pasted=table(5 * MB)).status_code == 302
    run_waiting_jobs()
    assert Report.objects.get().games.count() == 1


def test_a_larger_paste_comes_back(client, upload):
    pasted = table(5 * MB - 1) + "ü"
    answer = upload.send(pasted=pasted)
    assert notices(answer) == ["The text is larger than 5 MB. Please shorten it."]
    assert OpenForm(client, answer).fields["pasted"] == [pasted]


def test_a_paste_that_is_too_large_to_read_gets_the_offices_own_page(upload):
    answer = upload.send(pasted=table(11 * MB))
    assert (answer.status_code, texts_of(answer, "h1")) == (413, ["That is too large"])


@pytest.mark.parametrize(("size", "status"), [(MB, 200), (MB + 1, 413)])
def test_a_form_with_no_file_field_has_a_lower_limit(client, office, size, status):
    answer = client.post(reverse("login"), b"x" * size, content_type="application/x-www-form-urlencoded")
    assert answer.status_code == status


def test_no_form_has_a_file_field_without_a_limit():
    packages = ("federation", "players", "tournaments", "ratings")
    sources = [path for package in packages for path in (CHECKOUT / package).rglob("*.py")]
    plain = [path.name for path in sources if re.search(r"forms\.(File|Image)Field", path.read_text())]
    assert plain == ["uploads.py"]
