from django.db import models
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext_lazy as _

SPEEDS = {"standard": _("standard"), "rapid": _("rapid"), "blitz": _("blitz")}


class RecognisedList(models.Model):
    """Another body's rating list of one month."""

    class Source(models.TextChoices):  # In the order in which they are recognised (S5.1.1).
        FIDE = "fide", "FIDE"
        FSI = "fsi", "FSI"
        OTHER = "other", _("another federation")

    class State(models.TextChoices):
        LOADING = "loading", _("being loaded")
        READY = "ready", _("in use")
        FAILED = "failed", _("could not be read")  # Only release 0.1.0 kept such a list.
        REPLACED = "replaced", _("replaced")
        DELETED = "deleted", _("deleted")

    LONGEST_SOURCE_NAME = 60

    source = models.CharField(_("source"), max_length=5, choices=Source)
    # Only for another federation: what the officer calls it.
    source_name = models.CharField(_("federation"), max_length=LONGEST_SOURCE_NAME, blank=True, db_default="")
    month = models.DateField(_("month"))
    state = models.CharField(_("state"), max_length=8, choices=State, default=State.LOADING)
    file_name = models.CharField(_("file"), max_length=200)
    sha256 = models.CharField(max_length=64, blank=True, db_default="")  # of the file
    speeds = models.JSONField(default=list)  # the speeds for which this list is in use
    players = models.PositiveIntegerField(_("players"), default=0)
    left_out = models.JSONField(default=list)  # the numbers of the lines that could not be read
    loaded_at = models.DateTimeField(default=timezone.now)  # its last rows
    error = models.TextField(_("error"), blank=True)
    lacks_fide_column = models.BooleanField(default=False, editable=False)  # an FSI list that 0.1.0 loaded

    class Meta:
        verbose_name = _("recognised list")
        verbose_name_plural = _("recognised lists")
        ordering = ["-month", "-pk"]

    def __str__(self) -> str:
        return f"{self.source_in_words}, {date_format(self.month, 'YEAR_MONTH_FORMAT')}"

    @property
    def source_in_words(self) -> str:
        return self.source_name or self.get_source_display()

    @property
    def speeds_in_words(self) -> str:
        return ", ".join(str(SPEEDS[speed]) for speed in self.speeds)

    @property
    def same_file_before(self) -> "RecognisedList | None":
        """FIDE's combined list has one name in every month, so the last download is easily taken again."""
        earlier = RecognisedList.objects.filter(
            sha256=self.sha256, month__lt=self.month, state=self.State.READY
        )
        return earlier.first() if self.sha256 else None

    def remarks(self) -> list[str]:
        """What of the file is of no use."""
        remarks = []
        if same := self.same_file_before:
            text = _("This is the very file that was loaded as “%(list)s”. Check that it is this month's.")
            remarks.append(text % {"list": same})
        if self.left_out:
            text = _("These lines could not be read, and were left out: %(lines)s.")
            remarks.append(text % {"lines": ", ".join(map(str, self.left_out))})
        if self.source_name and (count := self.entries.filter(fide_id=None, birth_year=None).count()):
            text = _("Players who cannot be found, as they have no FIDE id and no year of birth: %(count)s.")
            remarks.append(text % {"count": count})
        return remarks


class RecognisedEntry(models.Model):
    """One row of a recognised list. Unrated players are kept too, to show that a name is not unique."""

    # No foreign key constraint or spare index: FIDE's list has two million rows.
    listed_in = models.ForeignKey(
        RecognisedList, models.DO_NOTHING, db_constraint=False, db_index=False, related_name="entries"
    )
    fide_id = models.BigIntegerField(null=True)
    name = models.CharField(max_length=120)
    name_key = models.IntegerField()  # a checksum of the folded name, which keeps the index small
    birth_year = models.SmallIntegerField(null=True)
    standard = models.SmallIntegerField(null=True)
    rapid = models.SmallIntegerField(null=True)
    blitz = models.SmallIntegerField(null=True)
    # The rest is from FIDE's lists only. Blank or None means that the list did not say.
    federation = models.CharField(max_length=3, blank=True, db_default="")
    sex = models.CharField(max_length=1, blank=True, db_default="")
    standard_games = models.SmallIntegerField(null=True)
    rapid_games = models.SmallIntegerField(null=True)
    blitz_games = models.SmallIntegerField(null=True)
    standard_k = models.SmallIntegerField(null=True)
    rapid_k = models.SmallIntegerField(null=True)
    blitz_k = models.SmallIntegerField(null=True)

    class Meta:
        indexes = [
            models.Index(fields=["listed_in", "fide_id"], name="recognised_by_id"),
            models.Index(fields=["listed_in", "name_key"], name="recognised_by_name"),
        ]

    def __str__(self) -> str:
        return self.name
