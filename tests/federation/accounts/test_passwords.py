from datetime import UTC, datetime

import pytest
from django.core.management import CommandError, call_command

from federation.accounts.acts.passwords import password_path
from federation.acts import SYSTEM
from federation.models import AuditEntry, Mail, User
from players.officials.acts import appoint_official
from tests.cast import PASSWORD
from tests.pages import notices, texts_of

FORGOT = "/accounts/password/forgot/"
NEW = {"new_password1": "bishop-pair-wins", "new_password2": "bishop-pair-wins"}


@pytest.fixture
def mail_server(settings):
    settings.MAIL_SERVER = "smtp://127.0.0.1"  # Nothing is sent: these tests read the outbox.


def choose(client, link):
    """Whether the link let a password be chosen."""
    response = client.get(link)
    return response.status_code == 302 and client.post(response.url, NEW).status_code == 302


def test_someone_who_never_chose_a_password_gets_a_link_that_works_once(client, office, mail_server):
    user = appoint_official(SYSTEM, "ida@example.org", "Ida Ivy", ["arbiter"]).user
    client.post(FORGOT, {"email": " Ida@Example.org "})
    link = Mail.objects.get(to="ida@example.org").body.split("\n\n")[1]
    assert [choose(client, link), choose(client, link)] == [True, False]
    assert client.login(username="ida@example.org", password=NEW["new_password1"])
    assert AuditEntry.objects.values_list("by", "act", "after").first() == (user.pk, "Password changed", {})


def test_known_unknown_and_deactivated_addresses_get_the_same_answers(client, arbiter, board, mail_server):
    User.objects.filter(pk=board.pk).update(is_active=False)

    def answers(email, address):
        pages = [
            client.post(FORGOT, {"email": email}, follow=True, REMOTE_ADDR=address).text for _ in range(4)
        ]
        return [("on its way" in page, "Too many attempts" in page) for page in pages]

    for number, email in enumerate([arbiter.email, "nobody@example.org", board.email]):
        assert answers(email, f"192.0.2.{number}") == [(True, False)] * 3 + [(False, True)]
    assert list(Mail.objects.values_list("to", flat=True)) == [arbiter.email] * 3


def test_one_client_can_ask_ten_times_an_hour(client, office, mail_server):
    answers = [client.post(FORGOT, {"email": f"n{number}@example.org"}, follow=True) for number in range(11)]
    sent = ["If that address has an account, a link is on its way to it."]
    refused = ["Too many attempts. Please try again in 1 hour."]
    assert list(map(notices, answers)) == [sent] * 10 + [refused]


def test_with_no_mail_server_the_page_says_to_ask_the_officer(client, arbiter):
    told = "This office sends no e-mail. Ask the rating officer for a link to choose a new password."
    assert told in texts_of(client.post(FORGOT, {"email": arbiter.email}), "p")
    assert not Mail.objects.exists()


def test_a_link_expires_after_three_days_or_when_the_account_is_deactivated(client, arbiter, board, clock):
    late, deactivated = password_path(arbiter), password_path(board)
    assert [client.get(link, follow=True).context["validlink"] for link in (late, deactivated)] == [True] * 2
    User.objects.filter(pk=board.pk).update(is_active=False)
    assert not choose(client, deactivated)
    clock(datetime(2025, 2, 23, 11, tzinfo=UTC))
    assert client.get(late, follow=True).context["validlink"]
    clock(datetime(2025, 2, 23, 13, tzinfo=UTC))
    assert not choose(client, late)


@pytest.mark.parametrize(
    ("role", "path"), [("arbiter", "/accounts/password/"), ("board", "/admin/password_change/")]
)
def test_officials_change_their_password_and_stay_signed_in(client, request, office, role, path):
    user = request.getfixturevalue(role)
    client.force_login(user)
    assert list(client.post(path, NEW | {"old_password": "wrong"}).context["form"].errors) == ["old_password"]
    client.post(path, NEW | {"old_password": PASSWORD})
    user.refresh_from_db()
    assert user.check_password(NEW["new_password1"])
    assert client.get(path).status_code == 200
    assert AuditEntry.objects.filter(act="Password changed").get().by == user


def test_the_console_gives_a_locked_out_officer_a_link(client, officer, capsys):
    call_command("password_link", "OLGA@example.org")
    assert AuditEntry.objects.first().act == "Password link issued"
    assert choose(client, capsys.readouterr().out.strip())
    with pytest.raises(CommandError, match=r"has no account\. The rating officers are: olga@example\.org\."):
        call_command("password_link", "olag@example.org")
