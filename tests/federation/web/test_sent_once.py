"""A form sent twice, one after the other. tests/faults/test_races.py sends one twice at once."""

import re
from datetime import date

import pytest
from django.test import Client
from django.urls import reverse

from federation.models import Mail, Sending
from players.models import Club, Official
from ratings.runtime.schedule import do_what_is_due
from tests import cast
from tests.pages import notices
from tests.services import CHECKOUT

LICENCE = {"title": "FA", "first_day": "2024-01-01"}


@pytest.fixture
def browser(officer):
    browser = Client(enforce_csrf_checks=True)
    browser.force_login(officer)
    return browser


def shown(browser, path):
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', browser.get(path).text)[1]
    return {"csrfmiddlewaretoken": token}


def test_a_form_is_acted_on_once_until_it_is_changed_or_shown_again(browser, arbiter):
    official = Official.objects.get(user=arbiter)
    path, licences = reverse("add_licence", args=[official.pk]), official.licences
    form = shown(browser, path) | LICENCE
    assert browser.post(path, form).url == browser.post(path, form).url
    assert licences.count() == 1
    browser.post(path, form | {"title": "IA"})
    browser.post(path, shown(browser, path) | LICENCE)
    assert licences.count() == 3


def test_the_second_press_of_a_button_shows_the_message_of_the_first(browser, arbiter, settings):
    settings.MAIL_SERVER = "set"
    official = Official.objects.get(user=arbiter)
    page, path = (reverse(name, args=[official.pk]) for name in ("official", "send_password_link"))
    form = shown(browser, page)
    browser.post(path, form)
    del browser.cookies["messages"]  # A double click drops the first answer.
    answer = browser.post(path, form, follow=True)
    assert len(answer.context["messages"]) == Mail.objects.filter(to=arbiter.email).count() == 1


def test_a_refused_form_can_be_sent_again(browser):
    path = reverse("add_club")
    form = shown(browser, path) | {"name": "North Tower"}
    assert notices(browser.post(path, form)) == ["There is already a club “North Tower”."]
    Club.objects.filter(name="North Tower").update(name="Old Tower")
    assert browser.post(path, form).status_code == 302
    assert Club.objects.filter(name="North Tower").exists()


def test_signing_in_twice_signs_in_whichever_answer_is_kept(officer):
    form = {"username": officer.email, "password": cast.PASSWORD, "csrfmiddlewaretoken": "as shown"}
    for browser in (Client(), Client()):
        browser.post(reverse("login"), form)
        assert browser.get(reverse("desk")).status_code == 200


def test_the_job_forgets_old_sendings(browser, clock, settings, tmp_path):
    settings.HOME = tmp_path
    browser.post(reverse("add_club"), shown(browser, reverse("add_club")) | {"name": "West Gate"})
    do_what_is_due()
    assert Sending.objects.count() == 1
    clock(date(2025, 2, 21))
    do_what_is_due()
    assert Sending.objects.count() == 0


def test_every_form_that_is_posted_carries_the_token():
    forms = [
        (path.name, form)
        for path in (CHECKOUT / "templates").rglob("*.html")
        for form in re.findall(r'<form[^>]*method="post".*?</form>', path.read_text("utf-8"), re.S)
    ]
    assert len(forms) > 20
    assert [name for name, form in forms if "{% csrf_token %}" not in form] == []
