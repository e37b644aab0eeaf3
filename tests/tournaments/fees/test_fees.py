"""The cast's event has three adults, a junior and six games. North Tower has two adults and two juniors."""

from datetime import date
from decimal import Decimal

import pytest
from django.core import mail as outbox
from django.core.exceptions import PermissionDenied
from django.test import Client
from django.urls import reverse

from federation.acts import SYSTEM, ActError
from federation.background.delivery import send_waiting
from federation.background.running import run_waiting_jobs
from federation.office.current import today
from players.models import Club
from players.register.acts.clubs import change_club
from players.register.acts.memberships import transfer
from players.register.acts.players import add_player
from players.renewals import acts as renewals
from ratings.corrections.acts.corrections import correct_report, withdraw_event
from ratings.corrections.acts.merging import merge_players
from ratings.privacy.acts.erasure import erase_player
from ratings.privacy.acts.withholding import withhold_player
from tests import cast
from tests.cast import GAMES, JANUARY, MARCH, player
from tests.pages import OpenForm, notices, shown_text, texts_of
from tests.tournaments.leagues import season
from tests.workbooks import rows_of
from tournaments.events.acts import change_event
from tournaments.fees import acts
from tournaments.models import Event, Statement, StatementLine
from tournaments.privacy.acts import change_title

PRICES = {"event": "10", "player": "1.10", "junior": "0.55", "game": "0.10"}
FEE = Decimal("14.45")  # 10 + 3 x 1.10 + 0.55 + 6 x 0.10


def tariff(first_day=JANUARY, prices=PRICES, **more):
    values = {"first_day": first_day, "currency": "EUR"} | {
        key: Decimal(each) for key, each in prices.items()
    }
    return acts.save_tariff(SYSTEM, None, values | more)


def club(name="North Tower"):
    return Club.objects.get(name=name)


def issue(last_day=None):
    """Each statement's addressee, with its lines."""
    if not acts.preview_statements(SYSTEM, last_day := last_day or today()).lines:
        with pytest.raises(ActError, match="nothing to bill"):
            acts.issue_statements(SYSTEM, last_day, 30, "")
        return {}
    statements = acts.issue_statements(SYSTEM, last_day, 30, "IBAN XX00")
    for each in statements:
        assert Statement.objects.get(pk=each.pk).total == sum(line.amount for line in each.lines.all())
    return {each.addressee: [(line.item, line.quantity) for line in each.lines.all()] for each in statements}


WHOLE = [("event", 1), ("player", 3), ("junior", 1), ("game", 6)]
CREDIT = [(item, -quantity) for item, quantity in WHOLE]


@pytest.fixture
def event(arbiter):
    return cast.register(arbiter, club=club())


def test_with_no_tariff_nobody_sees_anything(event, client, officer, arbiter, secretary):
    report = cast.draft(event)
    pages = [(officer, reverse("desk")), (secretary, reverse("my_club")), (arbiter, reverse("events:mine"))]
    pages += [(arbiter, reverse("events:register")), (arbiter, reverse("events:report", args=[report.pk]))]
    for user, address in [*pages, (arbiter, reverse("events:event", args=[event.pk]))]:
        client.force_login(user)
        text = " ".join(texts_of(client.get(address), "body")).lower()
        assert [word for word in ("fee", "tariff", "statement") if word in text] == []


def test_the_arbiter_sees_the_fee_that_is_then_billed_once(event, client, officer, arbiter):
    client.force_login(officer)
    OpenForm(client, reverse("add_tariff")).send(first_day="2025-01-01", currency="eur", **PRICES)
    client.force_login(arbiter)
    prices = "10.00 EUR for each event; 1.10 EUR for each player; 0.55 EUR for each junior player"
    assert prices in client.get(reverse("events:register")).text
    assert "goes to <bdi>North Tower</bdi>" in client.get(reverse("events:event", args=[event.pk])).text
    report = cast.submitted(event, arbiter)
    assert "Expected fee: 14.45 EUR." in client.get(reverse("events:report", args=[report.pk])).text
    assert issue() == {}
    cast.approve_report(SYSTEM, report)
    assert issue(date(2025, 2, 15)) == {}
    assert (issue(), Statement.objects.get().total, issue()) == ({"North Tower": WHOLE}, FEE, {})


def test_only_those_who_played_and_games_that_count_are_billed(event):
    tariff()
    games = [(1, 1, 2, "1-0"), (1, 3, 4, "1-0"), (2, 1, 3, "1-0"), (2, 2, 5, "+-"), (3, 2, 4, "1-0")]
    cast.approved(event, ids=(1, 2, 7, 8, 5), games=games)
    # The game of the two unrated players counts for nobody. Hazel's age is not known.
    assert issue() == {"North Tower": [("event", 1), ("player", 3), ("junior", 1), ("game", 3)]}


def test_a_correction_and_a_withdrawal_reach_the_next_statement(event, clock):
    tariff()
    cast.approved(event)
    issue()
    clock(date(2025, 3, 6))
    cast.publish(MARCH)
    assert issue() == {}
    correct_report(
        SYSTEM, cast.draft(event, ids=(1, 2, 5, 4), games=[*GAMES[:-1], (3, 3, 4, "+-")]), "A slip"
    )
    assert issue() == {"North Tower": [("player", 1), ("junior", -1), ("game", -1)]}
    withdraw_event(SYSTEM, event, "Never played")
    assert issue() == {"North Tower": [("event", -1), ("player", -4), ("game", -5)]}
    totals = list(Statement.objects.order_by("number").values_list("number", "total"))
    assert (totals, issue()) == ([(1, FEE), (2, Decimal("0.45")), (3, Decimal("-14.90"))], {})


def test_an_issued_statement_never_changes(event, client):
    tariff()
    cast.approved(event)
    issue()
    statement = Statement.objects.get()

    def fetched():
        page, pdf = (
            client.get(reverse(name, args=[statement.token])) for name in ("statement", "statement_pdf")
        )
        return texts_of(page, "main"), pdf.content

    before = fetched()
    assert "Winter Open, 14 February 2025. Rated games 6 0.10 0.60" in before[0][0]
    change_club(SYSTEM, club(), "Tower United", "", "")
    change_title(SYSTEM, event, "Frost Open", "")
    erase_player(SYSTEM, player(3))
    tariff(MARCH, {"event": "99"})
    assert (fetched(), issue()) == (before, {})
    with pytest.raises(ActError, match="issued up to 20 February 2025"):
        tariff(date(2025, 2, 20))
    with pytest.raises(ActError, match="must end between 20 February 2025 and today"):
        acts.issue_statements(SYSTEM, date(2025, 2, 19), 30, "")


def test_the_payer_is_the_club_or_the_organiser_and_a_change_moves_the_fee(office, client, arbiter, officer):
    tariff()
    cast.approved(event := cast.register(officer))
    assert (issue(), acts.preview_statements(officer, today()).without_payer) == ({}, [event])
    Event.objects.update(registered_by=arbiter, club=None)
    assert issue() == {"Arno Ash": WHOLE}
    client.force_login(officer)
    assert "Bill another club" in client.get(reverse("events:event", args=[event.pk])).text
    OpenForm(client, reverse("events:change", args=[event.pk])).send(club=club().pk)
    with pytest.raises(ActError, match="can no longer change"):
        change_event(officer, event, club=None, rounds=9)
    assert issue() == {"Arno Ash": CREDIT, "North Tower": WHOLE}


@pytest.mark.parametrize(
    ("first_day", "exempt", "billed"),
    [(JANUARY, ["swiss"], False), (JANUARY, ["match", "league"], True), (date(2025, 2, 15), [], False)],
)
def test_exempt_kinds_and_earlier_events_pay_nothing(event, first_day, exempt, billed):
    tariff(first_day, exempt=exempt)
    cast.approved(event)
    assert bool(issue()) == billed


def test_each_currency_has_its_own_statement(event):
    tariff(prices={"member": "5"})
    tariff(date(2025, 2, 1), currency="CHF")
    cast.approved(event)
    issue()
    assert set(club_totals()) == {
        ("North Tower", "CHF", FEE),
        ("North Tower", "EUR", 10),
        ("South Bank", "EUR", 15),
    }


def club_totals():
    return Statement.objects.values_list("addressee", "currency", "total")


@pytest.mark.parametrize("rulebook", ["fide-2024"])
def test_a_league_in_parts_pays_for_itself_and_each_player_once(office, clock, arbiter):
    tariff()
    league = season.drawn(arbiter, club=club())
    season.play(season.fixture(1, 4), "1-0", "1-0")
    season.reported(league, "part")
    assert issue() == {"North Tower": [("event", 1), ("player", 4), ("game", 2)]}
    clock(date(2025, 3, 9))
    season.play(season.fixture(3, 1), "1-0", "1-0")
    season.reported(league, "part")
    assert issue() == {"North Tower": [("player", 2), ("game", 2)]}


def test_a_member_is_billed_once_a_year_whatever_happens(office, clock):
    tariff(prices={"member": "20", "junior_member": "7.5"})
    year = {
        "North Tower": [("member", 2), ("junior_member", 2)],
        "South Bank": [("member", 3), ("junior_member", 1)],
    }
    assert issue() == year
    transfer(SYSTEM, player(1), club("South Bank"), date(2025, 2, 21))
    add_player(SYSTEM, club(), date(2025, 2, 21), last_name="Ivy", birth_year=2007)
    twin = add_player(SYSTEM, club(), date(2025, 2, 21), last_name="Birch")
    merge_players(SYSTEM, twin, player(2), "One person")
    assert issue() == {}
    clock(date(2025, 12, 31))
    assert issue() == {"North Tower": [("junior_member", 1)]}
    clock(date(2026, 1, 1))
    assert issue() == {
        "North Tower": [("member", 2), ("junior_member", 2)],
        "South Bank": [("member", 4), ("junior_member", 1)],
    }


def test_a_member_from_a_later_import_is_billed_from_its_day(office, clock):
    tariff(prices={"member": "20"})
    issue()
    clock(date(2026, 3, 5))
    issue()
    rows = "id,last_name,club,membership_ended_on\n60,Newman,North Tower,\n61,Olden,North Tower,2026-02-01"
    cast.import_register(SYSTEM, cast.standard(), JANUARY, rows.encode())
    assert issue() == {"North Tower": [("member", 1)]}


def test_a_withheld_name_leaves_the_statements_title(office, client):
    tariff()
    cast.approved(cast.register(name="Alma Aster Cup", club=club()))
    issue()
    withhold_player(SYSTEM, player(1))
    text = client.get(reverse("statement", args=[Statement.objects.get().token])).text
    assert "… Cup" in text and "Aster" not in text


def test_a_membership_that_is_not_renewed_is_not_billed_for_the_new_season(office, clock):
    tariff(date(2025, 2, 1), {"member": "20", "junior_member": "20"})
    current = renewals.open_season(SYSTEM, date(2025, 2, 1))
    renewals.renew_club(SYSTEM, current, club(), [player(1).memberships.get().pk])
    assert issue() == {"North Tower": [("member", 1)]}
    renewals.close_season(SYSTEM, current)
    assert issue() == {}
    renewals.renew_club(SYSTEM, current, club("South Bank"), [player(4).memberships.get().pk])
    assert issue() == {"South Bank": [("member", 1)]}


@pytest.mark.parametrize("in_a_job", [False, True])
def test_the_officer_issues_what_the_preview_showed(event, client, officer, settings, in_a_job):
    tariff()
    cast.approved(event)
    client.force_login(officer)
    address = reverse("issue_statements") + "?last_day=2025-02-20"
    stale = OpenForm(client, address)
    cast.approved(cast.register(name="Other", club=club("South Bank")), ids=(5, 6, 3, 4))
    assert "Now: South Bank: 13.90 EUR" in stale.send().text
    form = OpenForm(client, address)
    settings.SECONDS_IN_REQUEST = 0 if in_a_job else 60
    form.send(days_to_pay="14", terms="IBAN XX00")
    run_waiting_jobs()
    assert list(Statement.objects.order_by("number").values_list("number", "addressee", "due_on")) == [
        (1, "North Tower", date(2025, 3, 6)),
        (2, "South Bank", date(2025, 3, 6)),
    ]


def test_it_is_mailed_with_its_pdf_and_only_its_own_club_finds_it(
    event, client, secretary, other_arbiter, settings
):
    settings.MAIL_SERVER = "set"
    change_club(SYSTEM, club(), "North Tower", "", "tower@example.org")
    tariff(prices=PRICES | {"member": "1"})
    cast.approved(event)
    issue()
    send_waiting()
    sent = {each.to[0]: each for each in outbox.outbox if each.attachments}
    assert sent.keys() == {"tower@example.org", secretary.email}
    address = reverse("statement", args=[Statement.objects.get(club=club()).token])
    name, data, _kind = sent[secretary.email].attachments[0]
    assert (name, data[:5], address in sent[secretary.email].body) == ("statement-1.pdf", b"%PDF-", True)
    assert "Aster" not in shown_text(Client().get(address))
    client.force_login(secretary)
    assert (address in client.get(reverse("my_club")).text, "Aster" in client.get(address).text) == (
        True,
        True,
    )
    client.force_login(other_arbiter)
    assert "Statement" not in shown_text(client.get(reverse("events:mine")))


def test_the_desk_shows_what_is_overdue_until_it_is_ticked_off(event, client, officer, board, clock):
    tariff()
    cast.approved(event)
    issue()
    for day, is_overdue in ((22, False), (23, True)):
        clock(date(2025, 3, day))
        client.force_login(officer)
        assert ("Overdue statements: 1." in client.get(reverse("desk")).text) == is_overdue
    sheet = rows_of(client.get(reverse("fees_sheet")).content)
    assert (len(sheet), sum(Decimal(row[-1]) for row in sheet[1:])) == (5, FEE)
    statement = Statement.objects.get()
    with pytest.raises(PermissionDenied):
        acts.mark_paid(board, statement, today())
    OpenForm(client, reverse("payment", args=[statement.pk])).send()
    assert "Nothing is overdue." in client.get(reverse("desk")).text
    assert rows_of(client.get(reverse("fees_sheet")).content)[1][4] == "2025-03-23"
    OpenForm(client, reverse("payment", args=[statement.pk])).send(paid_on="")
    assert "Overdue statements: 1." in client.get(reverse("desk")).text


def test_large_amounts_stay_exact(event):
    tariff(prices={"player": "99999999.99", "junior": "0.01", "game": "0.07"}, currency="IRR")
    cast.approved(event)
    issue()
    assert (Statement.objects.get().total, StatementLine.objects.first().price) == (
        Decimal("300000000.40"),
        Decimal("99999999.99"),
    )


@pytest.mark.parametrize(
    ("typed", "fault"),
    [
        ({"player": "1", "junior": "2"}, "cannot pay more"),
        ({"game": "0.005"}, "2 decimal places"),
        ({"event": "-1"}, "equal to 0"),
    ],
)
def test_a_tariff_with_a_slip_is_refused(client, officer, typed, fault):
    client.force_login(officer)
    page = OpenForm(client, reverse("add_tariff")).send(first_day="2025-01-01", currency="EUR", **typed)
    assert fault in " ".join(notices(page))
