from django.db import models
from django.utils.translation import gettext_lazy as _

from players.models.register import Player


class Trace(models.Model):
    """Hashes that recognise an erased player, or a withheld one who is missing from a restored backup."""

    national_id = models.CharField(max_length=20)
    player = models.OneToOneField(Player, models.PROTECT, null=True, related_name="+")  # None if missing
    hashes = models.JSONField(default=list)  # see `players.privacy.traces`
    is_erasure = models.BooleanField(default=True)
    is_swept = models.BooleanField(default=True)  # False until the database's own files have been cleaned

    def __str__(self) -> str:
        return self.national_id


class PrivacyQuestion(models.Model):
    """A question or task about a withheld player that waits on the officer's desk."""

    class Kind(models.TextChoices):
        ERASE = (
            "erase",
            _("A request to erase this player's data was granted. The erasure still has to be carried out."),
        )
        ERASE_AGAIN = "again", _("This erased player may still be named somewhere. Run the erasure again.")
        MAY_BE_ERASED = "erased", _("This new player may be somebody whose data was erased.")
        MAY_BE_WITHHELD = "withheld", _("This new player may be somebody who is withheld.")
        CHECK = "check", _("Guest lines and titles that may name this player have not been looked at.")

    player = models.OneToOneField(Player, models.PROTECT, related_name="privacy_question")
    kind = models.CharField(max_length=8, choices=Kind)
    other = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")  # who `player` may be

    def __str__(self) -> str:
        return self.get_kind_display()
