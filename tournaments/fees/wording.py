"""A statement in the reader's language, for its page, its PDF and the treasurer's sheet."""

from collections.abc import Iterable, Iterator
from decimal import Decimal

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from federation.files.documents import Cell, Document, Section, in_words
from federation.web.wording import day_in_words, days_in_words
from tournaments.models import Item, Statement, StatementLine
from tournaments.privacy.public_titles import PublicTitles


def money(amount: Decimal, currency: str) -> str:
    return f"{in_words(amount)} {currency}"


def subject_of_line(line: StatementLine, titles: PublicTitles) -> str:
    item, day = str(Item(line.item).label), day_in_words(line.day)
    if line.event_id is None:
        return _("%(item)s, for the year from %(day)s") % {"item": item, "day": day}
    text = (
        _("%(event)s, %(day)s. %(item)s, change since it was billed")
        if line.corrects
        else _("%(event)s, %(day)s. %(item)s")
    )
    return text % {"event": titles.of(line.event_id, line.title), "day": day, "item": item}


def _headings() -> list[str]:
    return [pgettext("what is billed", "For"), _("Quantity"), _("Price"), _("Amount")]


def lines_section(title: str, lines: Iterable[StatementLine], currency: str, titles: PublicTitles) -> Section:
    lines = list(lines)
    rows: list[list[Cell]] = [
        [subject_of_line(each, titles), each.quantity, each.price, each.amount] for each in lines
    ]
    total = sum((each.amount for each in lines), Decimal(0))
    return Section(
        title, _headings(), [*rows, [_("Total in %(currency)s") % {"currency": currency}, "", "", total]]
    )


def what_to_do(statement: Statement) -> str:
    amount = money(abs(statement.total), statement.currency)
    if statement.total > 0:
        return _("Please pay %(amount)s by %(day)s.") % {
            "amount": amount,
            "day": day_in_words(statement.due_on),
        }
    if statement.total < 0:
        return _("The federation owes you %(amount)s.") % {"amount": amount}
    return _("Nothing is to be paid.")


def document_of(statement: Statement) -> Document:
    """It leaves out the payment, so that it never changes."""
    lines = [
        _("From: %(name)s") % {"name": statement.issuer},
        _("To: %(name)s") % {"name": statement.addressee},
        _("Issued on %(day)s") % {"day": day_in_words(statement.issued_on)},
        what_to_do(statement),
        *filter(str.strip, statement.terms.splitlines() if statement.total > 0 else ()),
    ]
    period = days_in_words(statement.first_day, statement.last_day)
    section = lines_section(period, statement.lines.all(), statement.currency, PublicTitles())
    return Document(str(statement), lines, [section])


def treasurers_rows() -> Iterator[list[Cell]]:
    """A row for each line of each statement. Its last column adds up to what is still owed."""
    dates, titles = (_("Issued"), _("Due"), _("Paid")), PublicTitles()
    yield [_("No."), _("Club or organiser"), *dates, *_headings(), _("Currency"), _("Not paid")]
    for line in StatementLine.objects.select_related("statement").order_by("statement__number", "pk"):
        own = line.statement
        days = (day.isoformat() if day else None for day in (own.issued_on, own.due_on, own.paid_on))
        figures = subject_of_line(line, titles), line.quantity, line.price, line.amount, own.currency
        yield [own.number, own.addressee, *days, *figures, None if own.paid_on else line.amount]
