from collections import Counter
from datetime import datetime, timedelta

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from federation.models import RatingList
from players.models import Player
from tournaments.models import Event, Participant


class Archive(models.Model):
    """A zip of results files, from its upload until it is deleted."""

    KEPT_FOR = timedelta(days=30)  # after it was last worked on

    rating_list = models.ForeignKey(RatingList, models.CASCADE, related_name="+")
    name = models.CharField(max_length=200)
    sha256 = models.CharField(max_length=64)
    worked_on_at = models.DateTimeField(default=timezone.now)
    change_count = models.PositiveIntegerField(default=0)  # raised by answers, and by each loaded file
    sortings = models.PositiveIntegerField(default=0)  # A page or a load refers to one sorting.
    # The list's months when it was sorted. They decide what is history, and which list rates the rest.
    # Blank until it is sorted, and again after each answer.
    sorted_for = models.CharField(max_length=30, blank=True)
    settled = models.JSONField(default=list)  # the keys of the players who were loaded by an answer

    class Meta:
        ordering = ["-pk"]
        constraints = [models.UniqueConstraint(fields=["rating_list", "sha256"], name="one_archive_a_zip")]

    def __str__(self) -> str:
        return self.name

    @property
    def months_of_list(self) -> str:
        return f"{self.rating_list.opening_month} {self.rating_list.latest_month}"

    @property
    def is_sorted(self) -> bool:
        return self.sorted_for == self.months_of_list

    def open_names_by_file(self) -> Counter[int]:
        names = self.names.filter(is_open=True).values_list("lines", flat=True)
        return Counter(file for lines in names for file, _number in lines)

    @property
    def kept_until(self) -> datetime:
        return self.worked_on_at + self.KEPT_FOR


class ArchiveFile(models.Model):
    class State(models.TextChoices):
        UNSORTED = "unsorted", _("Not sorted yet")
        ASKING = "asking", _("Needs an answer")
        UNREADABLE = "unreadable", _("Cannot be read")
        RATED = "rated", _("To be rated")
        HISTORY = "history", pgettext_lazy("of the old system", "History")
        KNOWN = "known", _("Already loaded")
        COPY = "copy", _("Copy of another file")
        LEFT_OUT = "left_out", _("Left out")
        LOADED = "loaded", _("Loaded")

    READY = (State.RATED, State.HISTORY)
    WAITING = (State.ASKING, State.UNREADABLE)

    archive = models.ForeignKey(Archive, models.CASCADE, related_name="files")
    name = models.CharField(max_length=200)
    sha256 = models.CharField(max_length=64)
    data = models.BinaryField(null=True)  # None once it is loaded, or if it could not be unpacked

    # The officer's answers.
    given = models.JSONField(default=dict)  # the event's details, in place of the file's
    exceptions = models.JSONField(default=dict)  # a reason for each failure, by its key
    is_left_out = models.BooleanField(default=False)

    # What the last sorting found.
    state = models.CharField(max_length=10, choices=State, default=State.UNSORTED)
    details = models.JSONField(default=dict)  # of the event, as far as they are clear
    needs = models.JSONField(default=dict)  # the other details, each with the values that the file can mean
    days_by_order = models.JSONField(default=dict)  # see readers.Report
    month = models.DateField(null=True)  # of the list that will rate it
    matches = models.JSONField(default=list)  # for each line, the matcher's identity and player
    faults = models.JSONField(default=list)  # in words. No exception lifts these.
    failures = models.JSONField(default=list)  # the failed checks, each with its key, check and text
    remarks = models.JSONField(default=list)
    copy_of = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")
    event = models.ForeignKey(Event, models.SET_NULL, null=True, related_name="+")  # that has its games

    class Meta:
        ordering = ["name", "pk"]

    def __str__(self) -> str:
        return self.name

    @property
    def lacks(self) -> set[str]:
        """The details for which the file offers no values to choose from."""
        return {name for name, values in self.needs.items() if not values}

    @property
    def open_failures(self) -> list[dict[str, str]]:
        return [each for each in self.failures if each["key"] not in self.exceptions]

    @property
    def reason(self) -> str:
        """For the exception to its failed checks."""
        reasons = (self.exceptions.get(each["key"]) for each in self.failures)
        return "; ".join(dict.fromkeys(filter(None, reasons)))


class ArchiveName(models.Model):
    """One person whom the matcher could not identify, in all the files of an archive, and who that is."""

    archive = models.ForeignKey(Archive, models.CASCADE, related_name="names")
    lines = models.JSONField(default=list)  # each is a file's key and a participant's number

    # As the files have it.
    name = models.CharField(max_length=120)
    first_name_first = models.BooleanField(default=False)
    national_id = models.CharField(max_length=20, blank=True)
    fide_id = models.CharField(max_length=20, blank=True)
    sex = models.CharField(max_length=1, blank=True)
    birth_year = models.PositiveSmallIntegerField(null=True)
    birth_date = models.DateField(null=True)
    rating = models.PositiveSmallIntegerField(null=True)

    # The question.
    is_open = models.BooleanField(default=True)  # It had no answer at the last sorting.
    doubt = models.TextField(blank=True)  # Blank for somebody who is clearly not in the register.
    candidates = models.JSONField(default=list)  # players' keys
    may_be_unpublished = models.BooleanField(default=False)  # somebody withheld or erased
    only_in_history = models.BooleanField(default=False)
    not_up_to = models.PositiveIntegerField(default=0)  # the register's last key when it was asked

    # The answer: chosen, guest or new.
    identity = models.CharField(max_length=10, choices=Participant.Identity, blank=True)
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+")

    class Meta:
        ordering = ["name", "pk"]

    def __str__(self) -> str:
        return self.name

    @property
    def as_line(self) -> Participant:
        written = ("name", "national_id", "fide_id", "sex", "birth_year", "birth_date", "not_up_to")
        return Participant(**{name: getattr(self, name) for name in written})
