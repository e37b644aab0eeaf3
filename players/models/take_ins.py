from django.db import models
from django.utils.translation import gettext_lazy as _

from federation.models import User
from players.models.register import Club, Player


class TakeIn(models.Model):
    """A secretary takes a player into their club, or asks the officer for that."""

    class State(models.TextChoices):
        BY_BIRTH = "birth", _("Taken in, confirmed by the date of birth")
        ASKED = "asked", _("Waiting for the rating officer")
        GRANTED = "granted", _("Allowed by the rating officer")
        REFUSED = "refused", _("Refused")

    player = models.ForeignKey(Player, models.PROTECT, related_name="+")
    club = models.ForeignKey(Club, models.PROTECT, related_name="+")
    by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    on = models.DateField()
    state = models.CharField(_("state"), max_length=8, choices=State)

    class Meta:
        verbose_name = _("taking in")

    def __str__(self) -> str:
        return f"{self.player} ({self.club})"
