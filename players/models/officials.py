from django.db import models
from django.utils.translation import gettext_lazy as _

from federation.models import User
from players.models.register import Club


class Official(models.Model):
    """Where an account's holder belongs. Their roles are on the account."""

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
