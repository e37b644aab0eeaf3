from django.db import models
from django.db.models import F, Q
from django.utils.translation import gettext_lazy as _

from players.models.register import Player


class Suspension(models.Model):
    """It stays with a merged duplicate's key, and holds for the player who was kept."""

    player = models.ForeignKey(Player, models.PROTECT, related_name="suspensions", verbose_name=_("player"))
    first_day = models.DateField(_("first day"))
    last_day = models.DateField(_("last day"))
    reason = models.TextField(_("reason"), blank=True)  # blank if it came with an import

    PERSONAL = ("first_day", "last_day", "reason")

    class Meta:
        verbose_name = _("suspension")
        ordering = ["first_day", "last_day", "pk"]
        constraints = [
            models.CheckConstraint(condition=Q(first_day__lte=F("last_day")), name="suspension_in_order")
        ]

    def __str__(self) -> str:
        return str(self.player)
