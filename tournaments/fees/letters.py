"""A statement's mail. Its text names no event, and the PDF is made when it is sent."""

from django.conf import settings
from django.urls import reverse
from django.utils.translation import gettext_noop as _

from federation.acts import subject_of
from federation.background import mail
from federation.models import User
from federation.rulebooks.text import Message
from players.models import Club, Official
from tournaments.fees.prices import Payer
from tournaments.fees.wording import document_of
from tournaments.models import Statement


def recipients_of(payer: Payer) -> list[mail.Recipient]:
    if isinstance(payer, User):
        return [payer] if payer.is_active else []
    return [*_address_of(payer), *(each.user for each in _secretaries(payer))]


def _address_of(club: Club) -> list[mail.Address]:
    return [mail.Address(club.email, settings.LANGUAGE_CODE)] if club.email else []


def _secretaries(club: Club) -> list[Official]:
    return list(club.officials.filter(user__is_secretary=True, user__is_active=True).select_related("user"))


def send(statement: Statement, payer: Payer) -> None:
    values = {"number": statement.number, "name": statement.addressee, "amount": statement.total}
    subject = Message(_("Statement no. %(number)s for %(name)s"), values)
    text = _("The statement is attached. Its total is %(amount)s %(currency)s. This link opens it too.")
    body = Message(text, {"amount": f"{statement.total:.2f}", "currency": statement.currency})
    path = reverse("statement", args=[statement.token])
    mail.write(mail.Letter(recipients_of(payer), subject, body, path), about=subject_of(statement))


def pdf_of(statement: Statement) -> mail.Attachment:
    data = document_of(statement).as_pdf(statement.issued_on)
    return mail.Attachment(f"statement-{statement.number}.pdf", data, "application/pdf")


def attachment(pk: int) -> mail.Attachment:
    return pdf_of(Statement.objects.get(pk=pk))
