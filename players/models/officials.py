from datetime import date, timedelta

from django.db import models
from django.utils.translation import gettext_lazy as _

from federation.models import User
from players.models.register import Club


class Official(models.Model):
    """Links an account to its club and licences. The roles are stored on the account."""

    user = models.OneToOneField(User, models.PROTECT, related_name="+", verbose_name=_("account"))
    club = models.ForeignKey(
        Club, models.PROTECT, null=True, blank=True, related_name="officials", verbose_name=_("club")
    )

    class Meta:
        verbose_name = _("official")
        verbose_name_plural = _("officials")
        ordering = ["user__name"]

    def __str__(self) -> str:
        return self.user.name

    def is_licensed(self, first_day: date, last_day: date) -> bool:
        """Whether one licence, or several in a row, cover every day of this period."""
        uncovered = first_day
        for licence in self.licences.all():  # Earliest first.
            if licence.first_day > uncovered:
                break
            if licence.last_day is None or licence.last_day >= last_day:
                return True
            uncovered = max(uncovered, licence.last_day + timedelta(days=1))
        return False


class Licence(models.Model):
    official = models.ForeignKey(
        Official, models.PROTECT, related_name="licences", verbose_name=_("official")
    )
    title = models.CharField(_("title"), max_length=60)
    number = models.CharField(_("number"), max_length=30, blank=True)
    first_day = models.DateField(_("first day"))
    last_day = models.DateField(_("last day"), null=True, blank=True)

    PERSONAL = ("number",)

    class Meta:
        verbose_name = _("licence")
        verbose_name_plural = _("licences")
        ordering = ["first_day", "pk"]
        constraints = [
            models.CheckConstraint(
                condition=models.Q(last_day=None) | models.Q(last_day__gte=models.F("first_day")),
                name="licence_days_in_order",
            )
        ]

    def __str__(self) -> str:
        return self.title

    def covers(self, day: date) -> bool:
        return self.first_day <= day <= (self.last_day or date.max)
