"""The officer's acts on tariffs and statements."""

from collections.abc import Mapping
from datetime import date, timedelta
from typing import Any

from django.db import transaction
from django.db.models import Max
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.acts import ActError, Actor, audit, change, lock_and_invalidate_all, locked, require_officer
from federation.background.plans import Store, change_counts, lock_unless_outdated, plan_and_store
from federation.office.current import the_office, today
from federation.web.shown import Seen, confirm
from federation.web.wording import day_in_words
from players.models import Club
from tournaments.fees import letters
from tournaments.fees.billing import Account, Billing, billed_until, work_out
from tournaments.models import BilledEvent, BilledMember, Item, Statement, StatementLine, Tariff


def _require_unbilled(*days: date) -> None:
    if (until := billed_until()) and min(days) <= until:
        text = _(
            "Statements have been issued up to %(day)s. Only a tariff that begins later can be added "
            "or changed."
        )
        raise ActError(text % {"day": day_in_words(until)})


def _reloaded(tariff: Tariff) -> Tariff:
    if found := Tariff.objects.filter(pk=tariff.pk).first():
        return found
    raise ActError(_("This tariff has been deleted."))


@transaction.atomic
def save_tariff(by: Actor, tariff: Tariff | None, values: Mapping[str, Any]) -> Tariff:
    require_officer(by)
    lock_and_invalidate_all()
    tariff = _reloaded(tariff) if tariff else Tariff(first_day=values["first_day"])
    _require_unbilled(tariff.first_day, values["first_day"])
    if Tariff.objects.filter(first_day=values["first_day"]).exclude(pk=tariff.pk).exists():
        raise ActError(_("Another tariff begins on this day."))
    prices = {item: values.get(item, tariff.price(item)) for item in Item.values}
    if prices[Item.JUNIOR] > prices[Item.PLAYER] or prices[Item.JUNIOR_MEMBER] > prices[Item.MEMBER]:
        raise ActError(_("A junior cannot pay more than an adult."))
    change(by, gettext_noop("Tariff saved"), tariff, **values)
    return tariff


@transaction.atomic
def delete_tariff(by: Actor, tariff: Tariff) -> None:
    require_officer(by)
    lock_and_invalidate_all()
    tariff = _reloaded(tariff)
    _require_unbilled(tariff.first_day)
    audit(by, gettext_noop("Tariff deleted"), tariff, first_day=tariff.first_day)
    tariff.delete()


def preview_statements(by: Actor, last_day: date) -> Billing:
    require_officer(by)
    if not (first := Tariff.objects.first()):
        raise ActError(_("There is no tariff."))
    if not (earliest := billed_until() or first.first_day) <= last_day <= today():
        raise ActError(_("The period must end between %(day)s and today.") % {"day": day_in_words(earliest)})
    return work_out(last_day)


def issue_statements(
    by: Actor, last_day: date, days_to_pay: int, terms: str, seen: Seen = None
) -> list[Statement]:
    """They hold everything up to `last_day` that is not billed yet, and the changes to what is."""

    def plan() -> Store[list[Statement]]:
        counts, billing = change_counts(), preview_statements(by, last_day)
        confirm(seen, lambda: billing.shown)
        if not billing.lines:
            raise ActError(_("There is nothing to bill."))

        def store() -> list[Statement]:
            lock_unless_outdated(counts)
            lock_and_invalidate_all()
            return _store(by, billing, today() + timedelta(days=days_to_pay), terms)

        return store

    return plan_and_store(plan)


def _store(by: Actor, billing: Billing, due_on: date, terms: str) -> list[Statement]:
    last = Statement.objects.aggregate(last=Max("number"))["last"] or 0
    statements: dict[Account, Statement] = {}
    for number, account in enumerate(billing.accounts, last + 1):
        payer = account.payer
        statements[account] = statement = Statement.objects.create(
            number=number,
            club=payer if isinstance(payer, Club) else None,
            organiser=None if isinstance(payer, Club) else payer,
            issuer=the_office().name,
            addressee=payer.name,
            first_day=billing.first_day,
            last_day=billing.last_day,
            issued_on=today(),
            due_on=due_on,
            currency=account.currency,
            total=billing.total(account),
            terms=terms,
        )
        for line in billing.lines[account]:
            line.statement = statement
        StatementLine.objects.bulk_create(billing.lines[account])
        audit(by, gettext_noop("Statement issued"), statement, total=statement.total)
        letters.send(statement, payer)
    BilledEvent.objects.bulk_create(
        billing.events, update_conflicts=True, update_fields=["basis"], unique_fields=["event"]
    )
    members = (
        BilledMember(
            player_id=due.player,
            year=due.year,
            statement=statements[Account(due.club, due.tariff.currency)]
            if due.tariff.price(due.item)
            else None,
        )
        for due in billing.members
    )
    BilledMember.objects.bulk_create(members, batch_size=2000)
    return list(statements.values())


@transaction.atomic
def mark_paid(by: Actor, statement: Statement, paid_on: date | None) -> None:
    """With None, it is unpaid again."""
    require_officer(by)
    if paid_on and not statement.issued_on <= paid_on <= today():
        raise ActError(_("The day of payment must lie between the statement's date and today."))
    act = gettext_noop("Payment recorded") if paid_on else gettext_noop("Payment taken back")
    change(by, act, locked(statement), paid_on=paid_on)
