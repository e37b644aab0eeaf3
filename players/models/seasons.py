from django.db import models
from django.utils.translation import gettext_lazy as _

from federation.web.wording import day_in_words
from players.models.register import Membership


class Season(models.Model):
    """One year's renewal of the memberships. An office that has none never asks for a renewal."""

    first_day = models.DateField(_("first day of the season"), unique=True)
    opened_on = models.DateField(_("opened on"))  # Whoever joins from then on need not renew.
    closed_on = models.DateField(_("closed on"), null=True)
    repeats = models.BooleanField(_("renewed again next season"), default=True)

    class Meta:
        verbose_name = _("season")
        ordering = ["first_day"]

    def __str__(self) -> str:
        return day_in_words(self.first_day)


class Renewal(models.Model):
    """What became of one membership in one season. There is no row until its club answers, or it lapses."""

    class State(models.TextChoices):
        RENEWED = "renewed"
        DECLINED = "declined"
        LAPSED = "lapsed"

    season = models.ForeignKey(Season, models.CASCADE, related_name="renewals", db_index=False)
    membership = models.ForeignKey(Membership, models.CASCADE, related_name="renewals")
    state = models.CharField(max_length=8, choices=State)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["season", "membership"], name="one_renewal_a_season")]

    def __str__(self) -> str:
        return f"{self.membership_id}: {self.state}"
