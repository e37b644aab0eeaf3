from django.db import models
from django.utils.translation import gettext_lazy as _

from players.models import Player
from tournaments.models.reports import Report


class Forwarding(models.Model):
    """One sending of a report to FIDE. One that is sent back leaves any earlier one at FIDE."""

    class State(models.TextChoices):
        FORWARDED = "forwarded", _("No answer yet")
        ACCEPTED = "accepted", _("Accepted")
        SENT_BACK = "sent_back", _("Sent back")
        TAKEN_BACK = "taken_back", _("Taken back by the office")

    AT_FIDE = (State.FORWARDED, State.ACCEPTED)

    report = models.ForeignKey(Report, models.PROTECT, related_name="forwardings")
    forwarded_on = models.DateField(_("forwarded on"))
    state = models.CharField(_("FIDE's answer"), max_length=10, choices=State, default=State.FORWARDED)
    reason = models.TextField(_("FIDE's reason"), blank=True)
    month = models.DateField(_("FIDE's list that rates it"), db_index=True)
    # The key of the last recognised list that was loaded when the officer looked at that month.
    checked_up_to = models.PositiveIntegerField(default=0)

    PERSONAL = ("reason",)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.report.name


class Delisting(models.Model):
    """FIDE was told to leave a player off its list (F13.2)."""

    player = models.OneToOneField(Player, models.PROTECT, related_name="+")
    told_on = models.DateField()

    def __str__(self) -> str:
        return str(self.player)
