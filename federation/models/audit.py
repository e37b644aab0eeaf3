from django.core.serializers.json import DjangoJSONEncoder
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from federation.models.accounts import User


class AuditEntry(models.Model):
    """One act of the office. People appear by id only, so that erasure need not touch the trail."""

    class Kind(models.TextChoices):
        OFFICIAL = "official", _("An official")
        SYSTEM = "system", _("The office")
        VISITOR = "visitor", _("A visitor")
        LINK = "link", _("The holder of a private link")
        PROGRAM = "program", _("A program")  # `by` made its token
        UNKNOWN = "", _("Not recorded")  # entries written by release 0.1.0

    # Release 0.1.0 wrote an event's titles here. Erasure may blank them: the database allows no other change.
    TITLES = ("name", "festival")

    at = models.DateTimeField(_("when"), default=timezone.now)
    by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+", verbose_name=_("official"))
    kind = models.CharField(_("who"), max_length=8, choices=Kind, default=Kind.UNKNOWN)
    act = models.CharField(_("act"), max_length=120)  # a marked text, translated on display
    subject = models.CharField(_("subject"), max_length=60, db_index=True)
    before = models.JSONField(_("before"), default=dict, encoder=DjangoJSONEncoder)
    after = models.JSONField(_("after"), default=dict, encoder=DjangoJSONEncoder)

    class Meta:
        verbose_name = _("audit entry")
        verbose_name_plural = _("audit trail")
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"{self.subject}: {self.act}"
