from io import StringIO

import pytest
from django.core.management import call_command
from django.test import Client
from django.urls import reverse
from django_otp.oath import totp as code_for

from federation.accounts.acts import passwords, two_step
from federation.models import AuditEntry
from tests.cast import PASSWORD
from tests.pages import notices, shown_text

TOO_OFTEN = "Too many attempts"


def sign_in(client, user, password=PASSWORD, address="192.0.2.1"):
    typed = {"username": user.email, "password": password}
    return client.post(reverse("login"), typed, headers={"X-Forwarded-For": address})


def code(device, ahead=0):
    return f"{code_for(device.bin_key, drift=ahead):06}"


def is_in(client):
    return client.get(reverse("change_password")).status_code == 200


def last_act():
    entry = AuditEntry.objects.latest("pk")
    return entry.act, entry.by


@pytest.fixture(autouse=True)
def proxy(settings):
    settings.PROXY_COUNT = 1


@pytest.fixture
def device(officer):
    return two_step.turn_on(officer, PASSWORD, code(two_step.offer(officer, fresh=True)))


def test_a_stranger_locks_out_only_themselves(client, officer):
    refused = [TOO_OFTEN in sign_in(client, officer, "wrong").text for _ in range(110)]
    assert refused == [False] * 5 + [True] * 105
    assert TOO_OFTEN in sign_in(client, officer).text
    assert sign_in(Client(), officer, address="192.0.2.2").status_code == 302


def test_wrong_passwords_from_many_addresses_lock_out_all_but_the_usual_browser(client, officer):
    sign_in(client, officer)
    for number in range(100):
        sign_in(Client(), officer, "wrong", f"198.51.100.{number}")
    assert TOO_OFTEN in sign_in(Client(), officer, address="192.0.2.9").text
    assert sign_in(client, officer).status_code == 302


def test_right_passwords_are_not_counted(client, officer):
    assert [sign_in(client, officer).status_code for _ in range(7)] == [302] * 7


def test_the_old_password_cannot_be_guessed(client, officer):
    client.force_login(officer)
    pages = [client.post(reverse("change_password"), {"old_password": "wrong"}).text for _ in range(6)]
    assert [TOO_OFTEN in page for page in pages] == [False] * 5 + [True]


def test_turning_it_on_ends_other_sessions_and_hides_the_key(client, officer):
    other = Client()
    other.force_login(officer)
    client.force_login(officer)
    client.get(reverse("two_step"))
    assert b"<svg" in client.get(reverse("two_step_qr")).content
    assert other.get(reverse("two_step_qr")).status_code == 404
    client.post(reverse("two_step"), {"password": PASSWORD, "code": "x"})
    assert two_step.device_of(officer) is None
    client.post(reverse("two_step"), {"password": PASSWORD, "code": code(two_step.offered_to(officer))})
    assert (is_in(client), is_in(other)) == (True, False)
    assert client.get(reverse("two_step_qr")).status_code == 404
    assert last_act() == ("Two-step sign-in turned on", officer)
    client.post(reverse("two_step"), {"password": "wrong"})
    assert two_step.device_of(officer)
    client.post(reverse("two_step"), {"password": PASSWORD})
    assert is_in(client)
    assert (two_step.device_of(officer), last_act()) == (None, ("Two-step sign-in turned off", officer))


def test_the_password_alone_opens_nothing_and_a_code_works_once(client, officer, device):
    assert sign_in(client, officer).url == reverse("sign_in_code")
    assert not is_in(client)
    assert "/login/" in client.get(reverse("admin:players_player_changelist")).url
    typed = {"code": code(device, 1)}
    client.post(reverse("sign_in_code"), typed)
    assert is_in(client)
    sign_in(other := Client(), officer)
    assert "wrong or has already been used" in other.post(reverse("sign_in_code"), typed).text


def test_a_password_link_does_not_replace_the_code(client, officer, device):
    form = client.get(passwords.password_path(officer)).url
    client.post(form, {"new_password1": "a-new-long-one", "new_password2": "a-new-long-one"})
    assert sign_in(client, officer, "a-new-long-one").url == reverse("sign_in_code")
    assert not is_in(client)


def test_codes_cannot_be_guessed(client, officer, device):
    sign_in(client, officer)
    for _ in range(5):
        client.post(reverse("sign_in_code"), {"code": "x"})
    assert TOO_OFTEN in client.post(reverse("sign_in_code"), {"code": code(device, 1)}).text


def test_the_officer_removes_a_colleagues_device_but_not_their_own(client, officer, board):
    two_step.turn_on(board, PASSWORD, code(two_step.offer(board, fresh=True)))
    client.force_login(officer)
    own = client.post(reverse("remove_two_step", args=[officer.pk]))
    assert notices(own) == [
        "To turn it off for your own account, open “Two-step sign-in” and give your password."
    ]
    client.post(reverse("remove_two_step", args=[board.pk]))
    assert (two_step.device_of(board), last_act()) == (None, ("Two-step sign-in removed", officer))


def test_the_console_removes_a_device(officer, device):
    call_command("password_link", officer.email, "--remove-totp", stdout=(out := StringIO()))
    assert (two_step.device_of(officer), two_step.recovery_codes(officer)) == (None, [])
    assert AuditEntry.objects.get(act="Two-step sign-in removed").kind == "system"
    assert Client().get(out.getvalue().strip()).status_code == 302


def test_turning_it_on_twice_does_not_turn_it_off(client, officer):
    client.force_login(officer)
    client.get(reverse("two_step"))
    sent = {"password": PASSWORD, "code": code(two_step.offered_to(officer))}
    for _time in range(2):
        assert client.post(reverse("two_step"), sent).status_code == 302
        assert two_step.device_of(officer)


def test_a_lost_phone_is_signed_out_when_two_step_sign_in_is_removed(officer, board):
    device = two_step.turn_on(board, PASSWORD, code(two_step.offer(board, fresh=True)))
    sign_in(phone := Client(), board)
    phone.post(reverse("sign_in_code"), {"code": code(device, 1)})
    assert is_in(phone)
    two_step.remove_device(officer, board)
    assert not is_in(phone)


def test_recovery_codes_are_shown_once_work_once_and_end_with_new_ones(client, officer):
    def signs_in(typed):
        sign_in(browser := Client(), officer)
        browser.post(reverse("sign_in_code"), {"code": typed})
        return is_in(browser)

    client.force_login(officer)
    client.get(reverse("two_step"))
    sent = {"password": PASSWORD, "code": code(two_step.offered_to(officer))}
    page = client.post(reverse("two_step"), sent, follow=True)
    codes = page.context["codes"]
    assert len({each for each in codes if each in page.text}) == 10
    assert codes[0] not in shown_text(client.get(reverse("recovery_codes")))
    assert [signs_in(f" {codes[0].upper()}"), signs_in(codes[0])] == [True, False]
    assert last_act() == ("Recovery code used", officer)
    client.post(reverse("recovery_codes"), {"password": "wrong"})
    assert two_step.recovery_codes(officer) == codes[1:]
    renewed = client.post(reverse("recovery_codes"), {"password": PASSWORD}, follow=True).context["codes"]
    assert [signs_in(codes[1]), signs_in(renewed[0])] == [False, True]
