"""Forms that are sent while somebody else holds the lock for too long."""

import threading
from contextlib import contextmanager

import pytest
from django.db import connection, transaction
from django.urls import reverse

from federation.acts import lock_lists
from federation.web import busy
from players.models import Club
from tests import cast
from tests.pages import OpenForm, fields_of, notices

pytestmark = pytest.mark.django_db(transaction=True)
BUSY = "The office is busy, so this was not finished. Try again in a minute."


@pytest.fixture(autouse=True)
def impatient(monkeypatch, client, officer):
    monkeypatch.setattr(busy, "WAIT_SECONDS", 0.05)
    client.force_login(officer)
    yield
    connection.close()


@contextmanager
def long_store():
    has_lock, is_over = threading.Event(), threading.Event()

    def hold():
        with transaction.atomic():
            lock_lists()
            has_lock.set()
            is_over.wait()
        connection.close()

    (other := threading.Thread(target=hold)).start()
    has_lock.wait()
    try:
        yield
    finally:
        is_over.set()
        other.join()


def test_the_form_comes_back_filled_in_and_can_be_sent_again(client):
    form = OpenForm(client, reverse("add_club"))
    with long_store():
        back = form.send(name="West Gate", city="Bolzano")
    assert (notices(back), fields_of(back.text)["city"], Club.objects.count()) == ([BUSY], ["Bolzano"], 2)
    OpenForm(client, back).send()
    assert Club.objects.get(name="West Gate").city == "Bolzano"


def test_so_does_a_form_that_is_read_under_the_lock(client):
    form = OpenForm(client, reverse("change_player", args=[cast.player(1).pk]))
    with long_store():
        back = form.send(last_name="Alder")
    assert (notices(back), fields_of(back.text)["last_name"]) == ([BUSY], ["Alder"])
    OpenForm(client, back).send()
    assert cast.player(1).last_name == "Alder"


def test_any_other_view_offers_to_send_the_same_again_but_keeps_no_password(client):
    address = reverse("withhold", args=[cast.player(1).pk])
    with long_store():
        back = client.post(address, {"withhold": "<yes>", "password": "secret"})
    assert (back.status_code, notices(back), "secret" in back.text) == (503, [BUSY], False)
    OpenForm(client, back).send()
    assert (fields_of(back.text)["withhold"], cast.player(1).withheld) == (["<yes>"], True)


def test_a_sign_in_is_told_to_try_again(client, officer):
    client.logout()
    form = OpenForm(client, reverse("login"))
    with long_store():
        back = form.send(username=officer.email, password=cast.PASSWORD)
    if connection.vendor == "postgresql":  # There it needs no lock on the lists.
        assert back.status_code == 302
    else:
        assert (notices(back), fields_of(back.text)["username"]) == ([BUSY], [officer.email])
