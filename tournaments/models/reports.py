from datetime import date

from django.core.serializers.json import DjangoJSONEncoder
from django.db import models
from django.db.models import Exists, F, OuterRef, Q
from django.utils.formats import date_format
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from federation.acts import Actor
from federation.models import User
from federation.rulebooks import terms
from federation.rulebooks.results import RESULTS
from players.models import Player
from players.privacy.publication import as_seen
from tournaments.models.events import Event, Particulars
from tournaments.models.leagues import Card


class Upload(models.Model):
    """A file, byte for byte. It is in the database so that it shares its report's transaction."""

    name = models.CharField(max_length=200)
    sha256 = models.CharField(max_length=64, db_index=True)
    data = models.BinaryField(null=True)  # None once erased

    def __str__(self) -> str:
        return self.name


class ReportQuerySet(models.QuerySet["Report"]):
    def waiting(self) -> "ReportQuerySet":
        return self.filter(state=Report.State.SUBMITTED).order_by("sent_on", "pk")

    def approved(self) -> "ReportQuerySet":
        return self.filter(state=Report.State.APPROVED)

    def history(self) -> "ReportQuerySet":
        return self.filter(state=Report.State.HISTORY)

    def published(self) -> "ReportQuerySet":
        """The reports whose games are public."""
        return self.filter(state__in=Report.PUBLISHED)

    def unfinished_corrections(self) -> "ReportQuerySet":
        """Drafts that would take the place of a published report."""
        published = Report.objects.published().filter(event=OuterRef("event"), part=OuterRef("part"))
        return self.filter(Exists(published), state=Report.State.DRAFT).order_by("pk")

    def elsewhere_during(self, report: "Report") -> "ReportQuerySet":
        """The reports of other events elsewhere, on the same list, whose days overlap this report's."""
        return self.filter(
            event__elsewhere=True,
            event__rating_list=report.event.rating_list,
            first_day__lte=report.last_day,
            last_day__gte=report.first_day,
        ).exclude(event=report.event)


class Report(Particulars):
    """One version of an event's results. Only a draft is edited: correcting makes a new version."""

    class State(models.TextChoices):
        DRAFT = "draft", _("Draft")
        SUBMITTED = "submitted", _("Waiting")
        RETURNED = "returned", _("Returned")
        APPROVED = "approved", _("Approved")
        REFUSED = "refused", _("Refused")
        REPLACED = "replaced", _("Replaced")
        WITHDRAWN = "withdrawn", _("Withdrawn")
        # The old system rated it. It is shown, and never rated here.
        HISTORY = "history", pgettext_lazy("of the old system", "History")

    PUBLISHED = (State.APPROVED, State.HISTORY)

    class Scope(models.TextChoices):
        WHOLE = terms.WHOLE, _("The whole event")
        PART = terms.PART, _("A part, to be rated now")
        ACTIVITY = terms.ACTIVITY, _("Games so far, for activity only")

    event = models.ForeignKey(Event, models.PROTECT, related_name="reports", verbose_name=_("event"))
    version = models.PositiveSmallIntegerField(_("version"))
    scope = models.CharField(_("covers"), max_length=10, choices=Scope, default=Scope.WHOLE)
    part = models.PositiveSmallIntegerField(default=0)  # 0 for the whole event
    ends_event = models.BooleanField(default=True)  # False while more parts are to come
    state = models.CharField(_("state"), max_length=12, choices=State, default=State.DRAFT, db_index=True)
    upload = models.ForeignKey(Upload, models.PROTECT, null=True, related_name="reports")
    stated = models.JSONField(default=dict, encoder=DjangoJSONEncoder)  # the particulars as the file has them
    warnings = models.JSONField(default=list)  # from reading the file
    # The day on which results were last entered. A part's days follow from its rounds, and end no later than
    # this. None once the arbiter has set the days by hand.
    dated_on = models.DateField(null=True)
    # Release 0.1.0 took the FSI's figure for "unrated" as a guest's rating. Cleared once the officer has
    # looked.
    used_unrated_marker = models.BooleanField(default=False, db_index=True)
    from_cards = models.BooleanField(default=False, db_default=False)  # Its games change only with them.
    winners_named = models.BooleanField(default=False)
    late_games_count = models.BooleanField(default=False)  # in a match, by a Ruling
    sent_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+", verbose_name=_("sent by"))
    sent_on = models.DateField(_("sent on"), null=True)  # None for a draft, and for an archive's file
    note = models.TextField(_("note"), blank=True)  # from the officer, on returning the report
    reason = models.TextField(_("reason"), blank=True)  # for withdrawing or replacing it; stays in the office
    # The rating order among a list's reports with the same days. It is 0 unless one was renamed after rating.
    place = models.PositiveIntegerField(default=0)
    month = models.DateField(_("list"), null=True, db_index=True)  # the list that rated it

    objects = ReportQuerySet.as_manager()

    PERSONAL = ("name", "note", "reason")

    class Meta:
        verbose_name = _("report")
        verbose_name_plural = _("reports")
        indexes = [models.Index(fields=["state"], condition=Q(from_cards=True), name="reports_from_cards")]
        constraints = [
            models.CheckConstraint(condition=Q(first_day__lte=F("last_day")), name="report_days_in_order"),
            models.UniqueConstraint(fields=["event", "version"], name="one_report_a_version"),
            models.UniqueConstraint(fields=["event"], condition=Q(state="draft"), name="one_draft"),
            models.UniqueConstraint(
                fields=["event", "part", "state"],
                condition=Q(state__in=["submitted", "approved"]),
                name="one_live_report",
            ),
            models.UniqueConstraint(
                fields=["event", "part"],
                condition=Q(state__in=["approved", "history"]),
                name="one_published_report",
            ),
        ]

    @property
    def is_rated(self) -> bool:
        return self.state == self.State.APPROVED and self.month is not None

    @property
    def approved_version(self) -> "Report | None":
        """The version that this one would replace."""
        if self.version == 1:
            return None
        return self.event.reports.approved().filter(part=self.part).exclude(pk=self.pk).first()

    @property
    def history_version(self) -> "Report | None":
        """The version in the history that this one would replace."""
        if self.version == 1:
            return None
        return self.event.reports.history().filter(part=self.part).exclude(pk=self.pk).first()

    @property
    def rated_version(self) -> "Report | None":
        """The version that this one would correct."""
        approved = self.approved_version
        return approved if approved and approved.month else None

    @property
    def own_month(self) -> date:
        return self.event.rating_list.rules.month_for(
            self.last_day, official=self.event.category_rules.official
        )

    @property
    def missed_month(self) -> date | None:
        """The list that this report belonged to, if that came out without it."""
        own = self.own_month
        is_missed = (self.event.rating_list.opening_month or own) < own < self.counts_for
        return own if is_missed else None

    @property
    def counts_for(self) -> date:
        official = self.event.category_rules.official
        month = self.month or ((rated := self.rated_version) and rated.month)
        return month or self.event.rating_list.month_for(self.last_day, official=official)


def rated_as(number: int, player: int | None, is_guest: bool) -> int:
    """A member's key in the register. For a guest or an unconfirmed new member, minus their number."""
    return -number if is_guest or player is None else player


class Participant(models.Model):
    """A line of a report as it was written, and who that is."""

    class Identity(models.TextChoices):
        ID = "id", _("by id")
        NAME = "name", _("by name")
        CHOSEN = "chosen", _("chosen by hand")
        OFFICER = "officer", _("named by the officer")  # a guest's line, to keep it unpublished
        NEW = "new", _("new member")
        GUEST = "guest", _("guest")
        DOUBTFUL = "doubtful", _("doubtful")
        UNKNOWN = "unknown", _("not in the register")

    BY_HAND = (Identity.CHOSEN, Identity.NEW, Identity.GUEST, Identity.OFFICER)
    ENTRY_LIST = "entry list"  # a source in `recognised`, which has no month

    report = models.ForeignKey(Report, models.CASCADE, related_name="participants", db_index=False)
    number = models.PositiveIntegerField()
    name = models.CharField(max_length=120)
    rating = models.PositiveSmallIntegerField(null=True)
    federation = models.CharField(max_length=10, blank=True)
    fide_id = models.CharField(max_length=20, blank=True)
    national_id = models.CharField(max_length=20, blank=True)
    sex = models.CharField(max_length=1, blank=True)
    title = models.CharField(max_length=6, blank=True)
    birth_year = models.PositiveSmallIntegerField(null=True)
    birth_date = models.DateField(null=True)
    half_points = models.PositiveSmallIntegerField(null=True)  # the file's own points column
    teams = models.JSONField(default=list)

    identity = models.CharField(max_length=10, choices=Identity)
    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="participations")
    new_member = models.JSONField(null=True, encoder=DjangoJSONEncoder)  # a NewMember, until approval
    # The register's last key when the arbiter chose "guest". All players up to that key are ruled out.
    not_up_to = models.PositiveIntegerField(default=0, db_default=0)
    # Approval fixes these two: joining later does not change them (S5.1.1).
    is_guest = models.BooleanField(default=False)
    guest_rating = models.PositiveSmallIntegerField(null=True)
    recognised = models.JSONField(default=list)  # what a list gave: rating, source, month
    merged_from = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+", db_index=False)
    is_bystander = models.BooleanField(default=False)  # a member who is only an opponent elsewhere
    is_winner = models.BooleanField(default=False)
    # The officer has said that this is nobody erased or withheld.
    is_cleared = models.BooleanField(default=False, db_default=False)
    # A guest's, from the officer. It holds for this name and year of birth in all of the event's reports.
    confirmed_fide_id = models.CharField(max_length=12, blank=True, default="", db_default="")

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["report", "number"], name="one_participant_a_number")]

    def __str__(self) -> str:
        return self.name

    def seen_by(self, by: Actor) -> Player | None:
        return self.player and as_seen(by, self.player, self.name, self.national_id)

    @property
    def as_written(self) -> tuple[object, ...]:
        return self.name, self.national_id, self.fide_id, self.birth_year, self.rating

    @property
    def is_on_recognised_list(self) -> bool:
        return bool(self.recognised and self.recognised[2])  # By the month: a source can have any name.

    @property
    def rating_is_typed(self) -> bool:
        """The guest's rating is not the one that a list, or else the report, gave."""
        if self.recognised:
            rating, _source, _month = self.recognised
            return bool(self.guest_rating != rating)
        return self.guest_rating != self.rating

    @property
    def rating_origin(self) -> str:
        if self.rating_is_typed:
            return str(_("typed by hand"))
        if self.is_on_recognised_list:
            _rating, source, month = self.recognised
            return f"{source}, {date_format(date.fromisoformat(month), 'YEAR_MONTH_FORMAT')}"
        return str(_("from the entry list") if self.recognised else _("as reported"))

    @property
    def is_identified(self) -> bool:
        return self.identity not in (self.Identity.DOUBTFUL, self.Identity.UNKNOWN)


class Game(models.Model):
    """A pairing or a bye. The sides are participants' numbers."""

    report = models.ForeignKey(Report, models.CASCADE, related_name="games", db_index=False)
    round = models.PositiveSmallIntegerField(null=True)
    day = models.DateField(null=True)  # only of a game without a round, or of a team match
    white = models.PositiveIntegerField()
    black = models.PositiveIntegerField(null=True)
    result = models.CharField(max_length=7)
    colours_known = models.BooleanField(default=True)
    left_out = models.BooleanField(default=False)  # by a Ruling
    # In a cumulative file: another part has this game, or will have it.
    in_other_part = models.BooleanField(default=False, db_default=False)
    # Set only if the result was corrected by hand.
    result_in_file = models.CharField(max_length=7, blank=True, default="", db_default="")
    # The match card that it came from.
    card = models.ForeignKey(Card, models.PROTECT, null=True, related_name="games", db_index=False)
    board = models.PositiveSmallIntegerField(null=True)
    # Of a game entered by hand: its team match before there were cards, and which way round it was typed.
    fixture = models.CharField(max_length=110, blank=True, default="", db_default="")
    second_named_white = models.BooleanField(default=False, db_default=False)

    class Meta:
        indexes = [
            models.Index(fields=["report", "round", "id"], name="games_in_order"),
            models.Index(fields=["card"], condition=Q(card__isnull=False), name="games_of_a_card"),
        ]
        constraints = [
            models.CheckConstraint(condition=Q(result__in=sorted(RESULTS)), name="known_result"),
            models.CheckConstraint(condition=Q(black=None) | ~Q(white=F("black")), name="two_sides"),
        ]

    def __str__(self) -> str:
        return f"{self.white}–{self.black} {self.result}"

    def names(self) -> list[str]:
        """White's name, and Black's unless this is a bye."""
        sides = [number for number in (self.white, self.black) if number]
        names = dict(self.report.participants.filter(number__in=sides).values_list("number", "name"))
        return [names[number] for number in sides]

    def in_words(self) -> str:
        pairing = " – ".join(self.names())
        return (
            gettext("Round %(round)s: %(game)s") % {"round": self.round, "game": pairing}
            if self.round
            else pairing
        )
