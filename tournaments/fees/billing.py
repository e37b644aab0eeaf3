"""The next statements: what is due by a day, less what earlier statements have billed."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta
from decimal import Decimal
from typing import NamedTuple

from django.db.models import Max

from federation.background.progress import advancing
from federation.database.bulk import among
from federation.rulebooks.terms import ACTIVITY
from federation.web.shown import Shown
from tournaments.fees.members import Due, members_due
from tournaments.fees.prices import Payer, is_exempt, payer_of, quantities, tariff_on, total_of
from tournaments.fees.wording import money
from tournaments.models import BilledEvent, Event, Item, Report, Statement, StatementLine, Tariff
from tournaments.reports.preview import Preview


class Account(NamedTuple):
    """Each gets a statement of its own."""

    payer: Payer
    currency: str


Charges = Counter[tuple[Account, str, Decimal]]  # quantities, by account, item and price


@dataclass
class Billing:
    first_day: date
    last_day: date
    lines: dict[Account, list[StatementLine]] = field(default_factory=lambda: defaultdict(list))
    events: list[BilledEvent] = field(default_factory=list)
    members: list[Due] = field(default_factory=list)
    without_payer: list[Event] = field(default_factory=list)

    @property
    def accounts(self) -> list[Account]:
        return sorted(self.lines, key=lambda each: (str(each.payer).casefold(), each.payer.pk, each.currency))

    def total(self, account: Account) -> Decimal:
        return sum((line.amount for line in self.lines[account]), Decimal(0))

    @property
    def shown(self) -> Shown:
        totals = [f"{each.payer}: {money(self.total(each), each.currency)}" for each in self.accounts]
        lines = [
            (line.event_id, line.day, line.item, line.quantity, line.price)
            for account in self.accounts
            for line in self.lines[account]
        ]
        return Shown(totals, [self.first_day, self.last_day, lines])


def billed_until() -> date | None:
    last: date | None = Statement.objects.aggregate(last=Max("last_day"))["last"]
    return last


def work_out(last_day: date) -> Billing:
    """There must be a tariff."""
    tariffs, before = list(Tariff.objects.all()), billed_until()
    first_day = before + timedelta(days=1) if before else tariffs[0].first_day
    billing = Billing(min(first_day, last_day), last_day)
    _add_events(billing, tariffs)
    billing.members = list(members_due(tariffs, last_day))
    counts = Counter(
        (Account(due.club, due.tariff.currency), due.year, due.item, due.tariff.price(due.item))
        for due in billing.members
    )
    for (account, year, item, price), quantity in sorted(
        counts.items(), key=lambda each: _order(*each[0][1:])
    ):
        if price:
            billing.lines[account].append(StatementLine(day=year, item=item, quantity=quantity, price=price))
    return billing


def _order(day: date, item: str, price: Decimal) -> tuple[date, int, Decimal]:
    return day, Item.values.index(item), price


def _add_events(billing: Billing, tariffs: Sequence[Tariff]) -> None:
    approved = Report.objects.approved().exclude(scope=ACTIVITY)
    played = approved.filter(event__first_day__gte=tariffs[0].first_day, last_day__lte=billing.last_day)
    reports = defaultdict(list)
    for event_key, pk, month in played.order_by("pk").values_list("event", "pk", "month"):
        reports[event_key].append((pk, month))
    bases = dict(BilledEvent.objects.values_list("event", "basis"))
    events = Event.objects.filter(among("pk", reports.keys() | bases.keys())).order_by("first_day", "pk")
    for event in advancing(
        list(events.select_related("rating_list", "club", "registered_by", "chief__user")), 90
    ):
        payer, tariff = payer_of(event), tariff_on(tariffs, event.first_day)
        # A release is part of it, because the start ratings decide which games count.
        basis = [
            payer and [payer._meta.model_name, payer.pk],
            [[pk, bool(month)] for pk, month in reports[event.pk]],
        ]
        if basis == bases.get(event.pk):
            continue
        charges: Charges = Counter()
        if tariff and not is_exempt(tariff, event):
            own = event.reports.filter(pk__in=[pk for pk, _month in reports[event.pk]])
            counted = quantities(tariff, event, map(Preview, own))
            if payer:
                account = Account(payer, tariff.currency)
                charges.update({(account, item, tariff.price(item)): n for item, n in counted.items()})
            elif total_of(tariff, counted):
                billing.without_payer.append(event)
        _add_difference(billing, event, charges)
        if payer or event.pk in bases:
            billing.events.append(BilledEvent(event=event, basis=basis))


def _add_difference(billing: Billing, event: Event, charges: Charges) -> None:
    earlier = list(
        StatementLine.objects.filter(event=event).select_related("statement__club", "statement__organiser")
    )
    for line in earlier:
        payer = line.statement.club or line.statement.organiser
        assert payer
        charges[Account(payer, line.statement.currency), line.item, line.price] -= line.quantity
    for (account, item, price), quantity in sorted(
        charges.items(), key=lambda each: _order(date.min, *each[0][1:])
    ):
        if quantity and price:
            what = {"event": event, "title": event.name, "day": event.first_day, "corrects": bool(earlier)}
            billing.lines[account].append(StatementLine(item=item, quantity=quantity, price=price, **what))
