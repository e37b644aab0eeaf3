from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _


class JobQuerySet(models.QuerySet["Job"]):
    def asked_for(self) -> "JobQuerySet":
        return self.exclude(kind="")

    def unended(self) -> "JobQuerySet":
        return self.exclude(state__in=Job.ENDED)


class Job(models.Model):
    """Work that one process at a time may do. Whoever holds the lease does it."""

    class State(models.TextChoices):
        OPEN = "open"  # waiting or running
        STORED = "stored"  # Its changes are committed, so it must not run again.
        DONE = "done"
        REFUSED = "refused"
        CANCELLED = "cancelled"

    ENDED = (State.DONE, State.REFUSED, State.CANCELLED)

    key = models.CharField(max_length=80, unique=True)
    holder = models.UUIDField(null=True)
    leased_until = models.DateTimeField(null=True)
    starts = models.PositiveIntegerField(default=0)  # starts since it last finished or failed
    finished_at = models.DateTimeField(null=True)
    error = models.TextField(blank=True)  # of a scheduled job

    # The rest is for a job that somebody asked for.
    kind = models.CharField(max_length=120, blank=True)  # the function that does it
    title = models.CharField(max_length=120, blank=True)
    about = models.CharField(max_length=200, blank=True)
    owner = models.ForeignKey("federation.User", models.CASCADE, null=True, related_name="+")
    language = models.CharField(max_length=10, blank=True)
    asked_at = models.DateTimeField(default=timezone.now)
    state = models.CharField(max_length=10, choices=State, default=State.OPEN)
    step = models.CharField(max_length=120, blank=True)
    percent = models.PositiveSmallIntegerField(default=0)
    file = models.CharField(max_length=120, blank=True)  # in the storage: the one given, then the one made
    page = models.TextField(blank=True)  # the address at which it was asked for
    shown_at = models.TextField(blank=True)  # the address that shows its result
    arguments = models.JSONField(default=dict)
    refusal = models.JSONField(default=list)
    typed = models.JSONField(default=dict)  # what the form held, to give it back after a refusal
    result = models.JSONField(null=True)

    objects = JobQuerySet.as_manager()

    def __str__(self) -> str:
        return self.key

    @property
    def is_waiting(self) -> bool:
        return self.state == self.State.OPEN and (self.leased_until or self.asked_at) <= timezone.now()


class Mail(models.Model):
    """Written in an act's transaction, and sent after it."""

    class Priority(models.IntegerChoices):
        OFFICE = 0
        # The rest is bulk mail, which anybody can ask for. It never holds up the office's own.
        CONFIRMATION = 1
        NEWS = 2

    priority = models.PositiveSmallIntegerField(choices=Priority, default=Priority.OFFICE, db_default=0)
    to = models.EmailField(_("to"))
    subject = models.CharField(_("subject"), max_length=300)
    body = models.TextField(_("text"))
    language = models.CharField(max_length=8, blank=True, default="", db_default="")
    site_url = models.CharField(max_length=300, blank=True)  # the office's address when the mail was written
    # A reminder's key. Each reminder is written once, and deleted unsent if it no longer applies.
    reminder = models.CharField(max_length=120, blank=True)
    # The row that the mail announces, in the form of `acts.subject_of`.
    about = models.CharField(max_length=60, blank=True, default="", db_default="")
    # The player, complaint or event whose names or address it holds, in the same form. Erasure uses it.
    concerns = models.CharField(max_length=60, blank=True, default="", db_default="", db_index=True)
    delete_when_sent = models.BooleanField(default=False, db_default=False)
    written_at = models.DateTimeField(_("written"), default=timezone.now)
    next_try_at = models.DateTimeField(default=timezone.now)
    failures = models.PositiveIntegerField(default=0, db_default=0)
    sent_at = models.DateTimeField(_("sent"), null=True)
    refused_at = models.DateTimeField(_("refused for good"), null=True)
    error = models.CharField(_("last error"), max_length=200, blank=True)

    class Meta:
        verbose_name = _("mail")
        verbose_name_plural = _("outbox")
        ordering = ["-pk"]
        indexes = [models.Index(fields=["next_try_at"], condition=models.Q(sent_at=None), name="mail_unsent")]
        constraints = [
            models.UniqueConstraint(
                fields=["reminder", "to"], condition=~models.Q(reminder=""), name="one_reminder_each"
            )
        ]

    def __str__(self) -> str:
        return self.subject
