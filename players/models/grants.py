"""Ratings granted on request. A row never changes, so that every replay sees what the release saw."""

from django.db import models

from federation.models import RatingList
from players.models.register import Player


class Adoption(models.Model):
    """A recognised rating, for events that begin on or after the day it was asked for (S3.2)."""

    player = models.ForeignKey(Player, models.PROTECT, related_name="adoptions")
    rating_list = models.ForeignKey(RatingList, models.PROTECT, related_name="+")
    rating = models.PositiveSmallIntegerField()
    asked_on = models.DateField()
    month = models.DateField()  # the first list for which it counts

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "rating_list"], name="adopted_once")]

    def __str__(self) -> str:
        return f"{self.player_id}: {self.rating}"


class Reset(models.Model):
    """An old low rating set anew or, with no rating, given up (S12)."""

    player = models.ForeignKey(Player, models.PROTECT, related_name="resets")
    rating_list = models.ForeignKey(RatingList, models.PROTECT, related_name="+")
    rating = models.PositiveSmallIntegerField(null=True)
    month = models.DateField()  # the list on which it takes effect

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "rating_list"], name="reset_once")]

    def __str__(self) -> str:
        return f"{self.player_id}: {self.rating}"
