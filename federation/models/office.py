import secrets
from datetime import date
from functools import cached_property

from django.db import models
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from federation.rulebooks.months import add_months
from federation.rulebooks.rules import Rules, Version

USUAL_NAMES = {"standard": _("standard"), "rapid": _("rapid"), "blitz": _("blitz")}


def new_key() -> str:
    return secrets.token_hex(32)


class Office(models.Model):
    name = models.CharField(_("name of the federation"), max_length=120)
    time_zone = models.CharField(_("time zone"), max_length=64)
    code_page = models.CharField(
        _("code page of older files"),
        max_length=20,
        default="cp1252",
        help_text=_(
            "Used for files that are not in Unicode. Change it if names with accents or in other alphabets "
            "come out garbled."
        ),
    )
    colour = models.CharField(
        _("colour"),
        max_length=7,
        default="#17493f",
        help_text=_("Choose a dark colour, so that white text on it is easy to read."),
    )
    fide_federation = models.CharField(
        _("federation code at FIDE"),
        max_length=3,
        blank=True,
        default="",
        help_text=_("Three letters, such as ITA. Needed only if you send reports to FIDE."),
    )
    logo_version = models.CharField(_("logo"), max_length=12, blank=True, editable=False)  # blank for none
    # The key for the hashes of erased players. Unlike the secret key, it is included in backups.
    trace_key = models.CharField(max_length=64, default=new_key, editable=False)

    class Meta:
        verbose_name = verbose_name_plural = _("office")
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_office")]

    def __str__(self) -> str:
        return self.name


class Logo(models.Model):
    """In its own table, because every request loads the office's row."""

    office = models.OneToOneField(Office, models.CASCADE, primary_key=True, related_name="+")
    png = models.BinaryField()

    def __str__(self) -> str:
        return str(self.office)


class RatingList(models.Model):
    code = models.SlugField(_("code"), max_length=30, unique=True, help_text=_("Part of the list's address."))
    name = models.CharField(_("name"), max_length=60)
    # By language, where the office has given one. Files and the API have `name`.
    names = models.JSONField(_("names in each language"), default=dict, db_default={}, editable=False)
    rulebook = models.CharField(_("first rulebook"), max_length=30)
    # Each has its first day, rulebook, figures and text. Stored here, since every page needs the rules.
    resolutions = models.JSONField(_("resolutions"), default=list, editable=False)
    release_by_hand = models.BooleanField(
        _("release by hand"),
        default=False,
        help_text=_(
            "If this is not ticked, each list is released automatically on its date, once you have released "
            "the first."
        ),
    )
    earliest_month = models.DateField(null=True, editable=False)  # of its past lists, or the opening list
    opening_month = models.DateField(_("opening list"), null=True, editable=False)
    latest_month = models.DateField(_("latest list"), null=True, editable=False)
    # Every act that changes what a release would compute adds one, so that a stale result is never stored.
    change_count = models.PositiveIntegerField(default=0, editable=False, db_column="revision")

    class Meta:
        verbose_name = _("rating list")
        verbose_name_plural = _("rating lists")
        ordering = ["pk"]

    def __str__(self) -> str:
        """The name in the reader's language."""
        return self.names.get(get_language()) or self.usual_name

    @property
    def usual_name(self) -> str:
        """What the reader's language calls the list unless the office says otherwise."""
        usual = USUAL_NAMES.get(self.name.lower())
        return str(usual).capitalize() if usual and get_language() != "en" else self.name

    @cached_property
    def rules(self) -> Rules:
        later = (
            Version(date.fromisoformat(each["since"]), each["rulebook"], each["figures"])
            for each in self.resolutions
        )
        return Rules([Version(date.min, self.rulebook), *later])

    @property
    def next_month(self) -> date | None:
        return add_months(self.latest_month, 1) if self.latest_month else None

    def month_for(self, last_day: date, *, official: bool = False) -> date:
        """The first unreleased list whose closing day is on or after an event's last day (S2.3)."""
        return max(self.rules.month_for(last_day, official=official), self.next_month or date.min)

    def nearest_month(self, month: date) -> date:
        """This month if the office has released its list, and otherwise the nearest month that it has."""
        return min(max(month, self.opening_month or month), self.latest_month or month)
