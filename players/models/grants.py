"""Ratings granted on request. Only a correction changes a row, and it replays the lists that used it."""

from django.db import models

from federation.models import RatingList
from players.models.register import Player


class Adoption(models.Model):
    """A recognised rating that a player adopts, for events that begin on or after `asked_on` (S3.2)."""

    player = models.ForeignKey(Player, models.PROTECT, related_name="adoptions")
    rating_list = models.ForeignKey(RatingList, models.PROTECT, related_name="+")
    rating = models.PositiveSmallIntegerField()
    asked_on = models.DateField()
    month = models.DateField()  # the first list that it could affect when it was granted

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "rating_list"], name="adopted_once")]

    def __str__(self) -> str:
        return f"{self.player_id}: {self.rating}"


class Reset(models.Model):
    """Replaces a player's old low rating or, if `rating` is None, makes them unrated (S12)."""

    player = models.ForeignKey(Player, models.PROTECT, related_name="resets")
    rating_list = models.ForeignKey(RatingList, models.PROTECT, related_name="+")
    rating = models.PositiveSmallIntegerField(null=True)
    month = models.DateField()  # the list on which it takes effect

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "rating_list"], name="reset_once")]

    def __str__(self) -> str:
        return f"{self.player_id}: {self.rating}"
