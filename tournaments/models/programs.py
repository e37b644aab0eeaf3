from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from federation.models import User
from tournaments.models.events import Event


class ProgramToken(models.Model):
    """Lets a program post one event's results. `programs.ending.why_ended` says whether it still works."""

    event = models.ForeignKey(Event, models.PROTECT, related_name="tokens")
    maker = models.ForeignKey(User, models.PROTECT, related_name="+")
    name = models.CharField(_("name"), max_length=60)
    sha256 = models.CharField(max_length=64, unique=True)  # of the secret, which is stored nowhere
    # As they were when it was made: the hash that the maker's sessions carry, and the audit trail's last key.
    maker_stamp = models.CharField(max_length=64)
    last_entry = models.PositiveIntegerField()
    made_at = models.DateTimeField(default=timezone.now)
    used_at = models.DateTimeField(null=True)
    is_revoked = models.BooleanField(default=False)
    job = models.CharField(max_length=80, blank=True)  # the key of the job for its latest file, if any

    class Meta:
        verbose_name = _("token")
        verbose_name_plural = _("tokens")

    def __str__(self) -> str:
        return self.name
