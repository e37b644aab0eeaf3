"""Which acts end an official's sessions and password links."""

import pytest
from django.test import Client
from django.urls import reverse

from federation.accounts.acts.passwords import ask_for_password_link, issue_password_link, password_link
from federation.models import Mail
from players.models import Official
from players.officials.acts import change_official, deactivate_official, reactivate_official

NEW = {"new_password1": "bishop-pair-wins", "new_password2": "bishop-pair-wins"}


def session_of(user):
    user.refresh_from_db()
    (client := Client()).force_login(user)
    return client


def is_in(client):
    return client.get(reverse("change_password")).status_code == 200


def opens(link):
    return Client().get(link).status_code == 302


@pytest.fixture
def asked(settings):
    settings.MAIL_SERVER = "smtp://127.0.0.1"  # Nothing is sent: these tests read the outbox.

    def ask(user):
        ask_for_password_link(user.email, "192.0.2.1")
        return Mail.objects.first().body.split("\n\n")[1]

    return ask


def deactivate_and_reactivate(officer, official):
    deactivate_official(officer, official)
    reactivate_official(officer, official)


def change_the_address_and_back(officer, official):
    for email in ("other@example.org", official.user.email):
        change_official(officer, official, email, "Arno Ash", ["arbiter"], None, "en")


def issue_a_link(officer, official):
    issue_password_link(officer, official.user)


@pytest.mark.parametrize("act", [deactivate_and_reactivate, change_the_address_and_back, issue_a_link])
def test_an_officers_act_ends_all_sessions_and_links(officer, arbiter, asked, act):
    issue_password_link(officer, arbiter)
    session = session_of(arbiter)
    links = password_link(arbiter), asked(arbiter)
    assert [is_in(session), *map(opens, links)] == [True] * 3
    act(officer, Official.objects.get(user=arbiter))
    assert [is_in(session), *map(opens, links)] == [False] * 3


def test_a_requested_link_ends_earlier_requested_links_and_using_it_ends_all_access(arbiter, asked):
    session = session_of(arbiter)
    issued, first, second = password_link(arbiter), asked(arbiter), asked(arbiter)
    assert [is_in(session), opens(issued), opens(first), opens(second)] == [True, True, False, True]
    (browser := Client()).post(browser.get(second).url, NEW)
    assert [is_in(session), opens(issued), opens(second)] == [False] * 3


def test_an_officer_who_issues_their_own_link_stays_signed_in_only_in_that_browser(officer):
    elsewhere, here = session_of(officer), session_of(officer)
    address = reverse("send_password_link", args=[Official.objects.get(user=officer).pk])
    link = here.post(address, follow=True).context["link"]
    assert [is_in(here), is_in(elsewhere), opens(link)] == [True, False, True]
