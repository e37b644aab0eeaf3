from datetime import date

import pytest
from django.core.exceptions import PermissionDenied

from federation.accounts.acts.passwords import send_password_link
from federation.acts import SYSTEM, ActError
from federation.models import Mail, User
from players.models import Licence, Official
from players.officials import acts
from players.officials.acts import add_licence, change_licence, end_licence
from players.officials.roles import roles_of
from tests.pages import notices, table_row, texts_of

IDA = {"name": "Ida Ivy", "email": "Ida@example.org", "roles": ["arbiter", "board"], "language": "en"}
LICENCE = {"title": "National Arbiter", "number": "17", "first_day": "2025-01-01"}


def official(user):
    return Official.objects.get(user=user)


def page(user):
    return f"/admin/officials/{official(user).pk}/"


@pytest.fixture
def desk(client, officer):
    client.force_login(officer)
    return client


def test_an_invitation_goes_by_mail_and_the_officer_is_not_shown_its_link(desk, settings):
    settings.MAIL_SERVER = "smtp://127.0.0.1"
    shown = desk.post("/admin/officials/invite/", IDA, follow=True)
    mail = Mail.objects.get()
    assert (mail.to, mail.subject) == ("ida@example.org", "Your account at the rating office")
    assert shown.context["link"] == ""
    assert desk.get(mail.body.split("\n\n")[1], follow=True).context["validlink"]
    assert roles_of(User.objects.get(name="Ida Ivy")) == ["arbiter", "board"]


def test_with_no_mail_server_the_officer_is_shown_each_link_once(desk):
    invited = desk.post("/admin/officials/invite/", IDA, follow=True)
    path = page(User.objects.get(name="Ida Ivy"))
    assert desk.get(path).context["link"] == ""
    for show in (lambda: invited, lambda: desk.post(f"{path}password-link/", follow=True)):
        shown = show()
        assert shown.context["link"] in shown.text
        assert desk.get(shown.context["link"], follow=True).context["validlink"]
    assert not Mail.objects.exists()


@pytest.mark.parametrize(
    ("typed", "error"),
    [
        ({"email": "OLGA@example.org"}, "olga@example.org already has an account."),
        ({"roles": ["secretary"]}, "Choose the club whose secretary they are."),
    ],
)
def test_a_fault_is_named_and_nothing_typed_is_lost(desk, arbiter, typed, error):
    for path in ("/admin/officials/invite/", f"{page(arbiter)}change/"):
        shown = desk.post(path, IDA | typed).text
        assert (error in shown, 'value="Ida Ivy"' in shown) == (True, True)
    assert not User.objects.filter(name="Ida Ivy").exists()


def test_the_last_active_officer_can_neither_leave_nor_step_down(desk, officer):
    second = acts.appoint_official(SYSTEM, "una@example.org", "Una Ulm", ["officer"])
    acts.deactivate_official(officer, second)
    for act in ("deactivate/", "change/"):
        assert (
            "Olga Orme is the only rating officer." in desk.post(page(officer) + act, IDA, follow=True).text
        )
    assert list(User.objects.officers()) == [officer]
    desk.post(f"{page(second.user)}reactivate/")
    assert desk.post(f"{page(officer)}change/", IDA).url == "/accounts/"
    assert list(User.objects.officers()) == [second.user]


def test_a_deactivated_official_is_signed_out_and_gets_no_link(client, officer, arbiter):
    client.force_login(arbiter)
    acts.deactivate_official(officer, official(arbiter))
    assert client.get("/accounts/password/").url == "/accounts/login/?next=/accounts/password/"
    with pytest.raises(ActError, match="deactivated"):
        send_password_link(officer, official(arbiter).user)


def test_the_board_reads_but_does_not_act(client, officer, board, arbiter):
    arno, days = official(arbiter), (date(2025, 1, 1), None)
    licence = add_licence(SYSTEM, arno, "Referee", "", *days)
    buttons = {"Deactivate the account", "End the licence today"}
    client.force_login(officer)
    assert buttons <= set(texts_of(client.get(page(arbiter)), "a"))
    client.force_login(board)
    shown = client.get(page(arbiter))
    assert table_row(shown, "In force") == "Referee In force from 1 January 2025"
    assert buttons.isdisjoint(texts_of(shown, "a"))
    arbiters = client.get("/admin/players/official/?user__is_arbiter__exact=1")
    assert table_row(arbiters, "Arno Ash") == "Arno Ash Arbiter Referee North Tower"
    for act, *arguments in [
        (acts.invite_official, "ida@example.org", "Ida", ["officer"], None, "en"),
        (acts.change_official, arno, "ida@example.org", "Ida", ["officer"], None, "en"),
        (acts.deactivate_official, arno),
        (acts.reactivate_official, arno),
        (send_password_link, arbiter),
        (add_licence, arno, "Referee", "", *days),
        (change_licence, licence, "Referee", "", *days),
        (end_licence, licence),
    ]:
        with pytest.raises(PermissionDenied):
            act(board, *arguments)


def test_a_licence_is_added_changed_and_ended(desk, arbiter):
    desk.post(f"{page(arbiter)}licences/add/", LICENCE)
    path = f"/admin/licences/{Licence.objects.get().pk}/"
    refused = desk.post(path, LICENCE | {"last_day": "2024-12-31"})
    assert notices(refused)[-1] == "The last day is before the first day."
    desk.post(path, LICENCE | {"number": "18", "last_day": "2025-12-31"})
    desk.post(f"{path}end/")
    assert Licence.objects.values_list("number", "last_day").get() == ("18", date(2025, 2, 20))
    desk.post(path, LICENCE | {"last_day": "2025-01-31"})
    assert "not in force today" in desk.post(f"{path}end/", follow=True).text
    assert Licence.objects.get().last_day == date(2025, 1, 31)


@pytest.mark.parametrize(
    ("spans", "expected"),
    [
        ([], False),
        ([(10, 20)], True),
        ([(11, 20)], False),
        ([(10, 19)], False),
        ([(1, None)], True),
        ([(16, 25), (1, 15)], True),
        ([(17, 25), (1, 15)], False),
        ([(1, 18), (2, 3), (19, None)], True),
    ],
)
def test_an_arbiter_is_licensed_only_if_every_day_is_covered(arbiter, spans, expected):
    arno = official(arbiter)
    for first, last in spans:
        add_licence(SYSTEM, arno, "Referee", "", date(2025, 3, first), last and date(2025, 3, last))
    assert arno.is_licensed(date(2025, 3, 10), date(2025, 3, 20)) is expected
