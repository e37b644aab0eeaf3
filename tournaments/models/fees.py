"""A *tariff* has the prices from one day on. A *statement* is what a club or an organiser owes."""

import secrets
from datetime import date
from decimal import Decimal
from typing import Any

from django.db import models
from django.db.models import Q
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from federation.models import User
from federation.web.wording import day_in_words
from players.models import Club, Player
from tournaments.models.events import Event


def amount_field(label: Any, **options: Any) -> "models.DecimalField[Any, Any]":
    """SQLite keeps 15 digits of a decimal, so 14 are exact on both databases."""
    return models.DecimalField(label, max_digits=14, decimal_places=2, **options)


def new_token() -> str:
    return secrets.token_urlsafe(32)


class Item(models.TextChoices):
    """Each is also the name of a tariff's price."""

    EVENT = "event", _("Event")
    PLAYER = "player", _("Players")
    JUNIOR = "junior", _("Junior players")
    GAME = "game", _("Rated games")
    MEMBER = "member", _("Memberships")
    JUNIOR_MEMBER = "junior_member", _("Junior memberships")


class Tariff(models.Model):
    first_day = models.DateField(_("first day"), unique=True)
    currency = models.CharField(_("currency"), max_length=3)
    event = amount_field(_("for each event"), default=0)
    player = amount_field(_("for each player"), default=0)
    junior = amount_field(_("for each junior player"), default=0)
    game = amount_field(_("for each rated game"), default=0)
    member = amount_field(_("for each membership, a year"), default=0)
    junior_member = amount_field(_("for each junior membership, a year"), default=0)
    junior_age = models.PositiveSmallIntegerField(_("juniors are at most"), default=18)
    exempt = models.JSONField(_("events that pay nothing"), default=list)  # keys of `exemptions`

    class Meta:
        verbose_name = _("tariff")
        ordering = ["first_day"]

    def __str__(self) -> str:
        return gettext("Tariff from %(day)s") % {"day": day_in_words(self.first_day)}

    def price(self, item: str) -> Decimal:
        return Decimal(getattr(self, item))

    def is_junior(self, birth_year: int | None, day: date) -> bool:
        """By the age reached in the year, like an age class."""
        return birth_year is not None and day.year - birth_year <= self.junior_age


class Statement(models.Model):
    """Only `paid_on` changes once it is issued, so it keeps its own copy of every name."""

    number = models.PositiveIntegerField(_("number"), unique=True)
    club = models.ForeignKey(Club, models.PROTECT, null=True, related_name="+")
    organiser = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    issuer = models.CharField(max_length=120)
    addressee = models.CharField(max_length=120)
    first_day = models.DateField()
    last_day = models.DateField()
    issued_on = models.DateField()
    due_on = models.DateField()
    currency = models.CharField(max_length=3)
    total = amount_field(_("total"))
    terms = models.TextField(blank=True)  # how to pay
    token = models.CharField(max_length=43, unique=True, default=new_token)
    paid_on = models.DateField(_("paid on"), null=True)

    class Meta:
        verbose_name = _("statement")
        ordering = ["-number"]
        constraints = [
            models.CheckConstraint(condition=Q(club=None) ^ Q(organiser=None), name="one_payer"),
        ]

    def __str__(self) -> str:
        return gettext("Statement no. %(number)s") % {"number": self.number}


class StatementLine(models.Model):
    statement = models.ForeignKey(Statement, models.PROTECT, related_name="lines")
    event = models.ForeignKey(Event, models.PROTECT, null=True, related_name="+")  # None for memberships
    title = models.CharField(max_length=160, blank=True)  # the event's
    day = models.DateField()  # the first day of the event, or of the membership year
    item = models.CharField(max_length=14, choices=Item)
    quantity = models.IntegerField()  # negative in a credit
    price = amount_field(_("price"))
    corrects = models.BooleanField(default=False)  # what an earlier statement said of this event

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.statement_id}: {self.item}"

    @property
    def amount(self) -> Decimal:
        return Decimal(self.quantity * self.price)


class BilledEvent(models.Model):
    """An event is counted again only if its basis changes. So an erased birth brings no new charge."""

    event = models.OneToOneField(Event, models.CASCADE, primary_key=True, related_name="+")
    basis = models.JSONField()  # its payer, and its approved reports

    def __str__(self) -> str:
        return str(self.event_id)


class BilledMember(models.Model):
    player = models.ForeignKey(Player, models.PROTECT, related_name="+")
    year = models.DateField()  # its first day
    statement = models.ForeignKey(
        Statement, models.PROTECT, null=True, related_name="members"
    )  # None if free

    class Meta:
        constraints = [models.UniqueConstraint(fields=["year", "player"], name="billed_once_a_year")]

    def __str__(self) -> str:
        return f"{self.player_id}: {self.year}"
