from datetime import date

from django import template
from django.utils.translation import gettext as _

from federation.files.documents import in_words
from federation.models import User
from federation.office.current import today
from federation.rulebooks.terms import ACTIVITY
from tournaments.fees import prices, statements
from tournaments.fees.wording import money
from tournaments.models import Event, Item, Statement, Tariff
from tournaments.reports.preview import Preview

register = template.Library()
register.filter("money", money)
EVENT_ITEMS = (Item.EVENT, Item.PLAYER, Item.JUNIOR, Item.GAME)


def _tariff_on(day: date) -> Tariff | None:
    return Tariff.objects.filter(first_day__lte=day).last()


@register.filter
def price_list(tariff: Tariff, *, for_events: bool = False) -> list[str]:
    labels = {each.name: each.verbose_name for each in Tariff._meta.fields}
    items = EVENT_ITEMS if for_events else list(Item)
    # A free junior is worth saying where adults pay.
    adults = {Item.JUNIOR: tariff.player, Item.JUNIOR_MEMBER: tariff.member}
    shown = [item for item in items if tariff.price(item) != adults.get(item, 0)]
    return [f"{money(tariff.price(item), tariff.currency)} {labels[item]}" for item in shown]


@register.filter
def has_tariff(event: Event) -> bool:
    return event.state == Event.State.REGISTERED and not event.elsewhere and bool(_tariff_on(event.first_day))


@register.filter
def exemptions(tariff: Tariff) -> list[str]:
    return [str(label) for key, label in prices.EXEMPTIONS if key in tariff.exempt]


@register.inclusion_tag("tournaments/fees/expected.html")
def expected_fee(event: Event | None = None, preview: Preview | None = None) -> dict[str, object]:
    """The prices for an event, or today's for one that is not typed yet. With a report, its sum."""
    if not (tariff := _tariff_on(event.first_day if event else today())):
        return {}
    if event and prices.is_exempt(tariff, event):
        return {} if event.elsewhere else {"text": _("This event pays no fee.")}
    if not (lines := price_list(tariff, for_events=True)) or (preview and preview.report.scope == ACTIVITY):
        return {}
    payer = event and prices.payer_of(event)
    if not preview:
        return {
            "text": _("Fees:"),
            "lines": lines,
            "payer": payer,
            "exempt": not event and exemptions(tariff),
        }
    counted = prices.added_by(tariff, preview)
    total = money(prices.total_of(tariff, counted), tariff.currency)
    lines = [
        f"{item.label}: {counted[item]} × {in_words(tariff.price(item))}"
        for item in EVENT_ITEMS
        if counted[item] and tariff.price(item)
    ]
    return {"text": _("Expected fee: %(amount)s.") % {"amount": total}, "lines": lines, "payer": payer}


@register.simple_tag
def fees_on_the_desk() -> dict[str, object]:
    return {"overdue": list(statements.overdue())} if Tariff.objects.exists() else {}


@register.simple_tag
def own_statements(user: User) -> list[Statement]:
    return list(statements.statements_for(user)[:24]) if Statement.objects.exists() else []


@register.filter
def is_overdue(statement: Statement) -> bool:
    return not statement.paid_on and statement.total > 0 and statement.due_on < today()
