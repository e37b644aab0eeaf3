from collections.abc import Mapping
from datetime import date

from django.db import models
from django.db.models import Exists, F, OuterRef, Q
from django.db.models.functions import Lower
from django.utils.translation import gettext_lazy as _

from federation.acts import VISITOR, Actor
from federation.models import RatingList, User
from federation.rulebooks import terms
from federation.rulebooks.base import Rulebook
from federation.rulebooks.clock.controls import Clock
from federation.rulebooks.findings import ORDINARY, Category
from players.models import Club, Official, Player
from players.privacy.publication import as_seen


class Kind(models.TextChoices):
    SWISS = terms.SWISS, _("Swiss")
    ROUND_ROBIN = terms.ROUND_ROBIN, _("Round robin")
    MATCH = terms.MATCH, _("Match")
    TEAM = terms.TEAM, _("Team event")


class Particulars(models.Model):
    """What a registration plans, and a report states as played."""

    PARTICULARS = ("first_day", "last_day", "kind", "rounds", "clock")

    name = models.CharField(_("name"), max_length=160)
    first_day = models.DateField(_("first day"))
    last_day = models.DateField(_("last day"))
    kind = models.CharField(_("kind of event"), max_length=12, choices=Kind)
    rounds = models.PositiveSmallIntegerField(_("rounds"))
    clock = models.CharField(
        _("time control"), max_length=120, blank=True
    )  # Clock's code; blank only in an archive
    round_days = models.JSONField(default=dict)  # round number to ISO date, both as text, where known

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name

    @property
    def parsed_clock(self) -> Clock | None:
        return Clock.from_code(self.clock) if self.clock else None

    @property
    def schedule(self) -> dict[int, date]:
        return dict(sorted((int(number), date.fromisoformat(day)) for number, day in self.round_days.items()))


def stored_schedule(schedule: Mapping[int, date]) -> dict[str, str]:
    return {str(number): day.isoformat() for number, day in schedule.items()}


class EventQuerySet(models.QuerySet["Event"]):
    def public(self) -> "EventQuerySet":
        """An event elsewhere stays private until its report is approved or kept as history."""
        published = self.model.objects.filter(pk=OuterRef("pk"), reports__state__in=["approved", "history"])
        return self.filter(Q(elsewhere=False) | Exists(published)).select_related("rating_list", "club")

    def on_the_calendar(self) -> "EventQuerySet":
        """Refused events stay, so that their players can learn why they were not rated."""
        events = self.filter(elsewhere=False).exclude(state=Event.State.CANCELLED)
        return events.select_related("rating_list", "club")

    def unreported(self) -> "EventQuerySet":
        """Events whose last report has not reached the officer."""
        reported = self.filter(
            reports__ends_event=True, reports__state__in=["submitted", "approved", "withdrawn", "history"]
        )
        return self.filter(state=Event.State.REGISTERED).exclude(pk__in=reported)


class Event(Particulars):
    """A tournament, match or league, as registered for one list."""

    class State(models.TextChoices):
        REGISTERED = "registered", _("Registered")
        CANCELLED = "cancelled", _("Cancelled")
        REFUSED = "refused", _("Refused")

    rating_list = models.ForeignKey(
        RatingList, models.PROTECT, related_name="events", verbose_name=_("rating list")
    )
    state = models.CharField(_("state"), max_length=12, choices=State, default=State.REGISTERED)
    club = models.ForeignKey(
        Club, models.PROTECT, null=True, blank=True, related_name="events", verbose_name=_("club")
    )
    city = models.CharField(_("town"), max_length=80, blank=True)
    festival = models.CharField(_("festival"), max_length=160, blank=True)  # shared by its sections
    category = models.CharField(max_length=30, default=ORDINARY)  # a key of the rulebook's categories
    is_norm = models.BooleanField(default=False)
    is_league = models.BooleanField(default=False)
    expected_top_rating = models.PositiveSmallIntegerField(null=True)
    chief = models.ForeignKey(Official, models.PROTECT, null=True, related_name="+")
    deputies = models.ManyToManyField(Official, related_name="+")
    other_arbiters = models.CharField(max_length=300, blank=True)  # arbiters who are not officials here
    registered_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    registered_on = models.DateField(_("registered on"), null=True)  # None for an archive's event
    entry_list_on = models.DateField(null=True)
    fide_rated = models.BooleanField(_("also rated by FIDE"), default=False)
    fide_code = models.CharField(_("FIDE's event code"), max_length=12, blank=True, default="")
    fide_registered_on = models.DateField(_("registered with FIDE on"), null=True)
    # An event elsewhere (S5.2.5). Whoever announced it has no account, but a private link.
    elsewhere = models.BooleanField(_("played elsewhere"), default=False)
    token = models.CharField(max_length=43, blank=True, db_index=True)
    email = models.EmailField(blank=True)
    language = models.CharField(max_length=8, blank=True)

    objects = EventQuerySet.as_manager()

    PERSONAL = ("name", "festival", "other_arbiters", "token", "email")

    class Meta:
        verbose_name = _("event")
        verbose_name_plural = _("events")
        ordering = ["-first_day", "-pk"]
        indexes = [
            models.Index(fields=["first_day"], name="events_by_day"),
            models.Index(fields=["last_day", "id"], name="events_by_last_day"),
            models.Index(fields=["id"], condition=Q(fide_rated=True), name="fide_rated_events"),
        ]
        constraints = [
            models.CheckConstraint(condition=Q(first_day__lte=F("last_day")), name="event_days_in_order"),
            models.UniqueConstraint(
                Lower("name"),
                "first_day",
                "rating_list",
                # Several members may each announce one event elsewhere.
                condition=~Q(state="cancelled") & Q(elsewhere=False),
                name="one_event_of_a_name",
            ),
        ]

    @property
    def rulebook(self) -> Rulebook:
        return self.rating_list.rules.on(self.first_day)

    @property
    def category_rules(self) -> Category:
        return self.rulebook.category(self.category)

    @property
    def report_due(self) -> date:
        return self.rulebook.report_due(self.last_day, official=self.category_rules.official)

    @property
    def counts_for(self) -> date:
        return self.rating_list.month_for(self.last_day, official=self.category_rules.official)


class Entrant(models.Model):
    """A line of an entry list (S5.2.2), or a member who announced an event elsewhere."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="entrants")
    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    merged_from = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+", db_index=False)
    name = models.CharField(max_length=120, blank=True)  # as it was typed, if it was
    rating = models.PositiveSmallIntegerField(null=True)  # only of someone who is not in the register

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name_for(VISITOR)

    def name_for(self, by: Actor) -> str:
        return as_seen(by, self.player, self.name).name if self.player else self.name
