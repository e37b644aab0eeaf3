from datetime import date

from django.db import models
from django.db.models import Q

from federation.models import RatingList
from players.models.register import Player


class StandingQuerySet(models.QuerySet["Standing"]):
    def in_month(self, month: date) -> "StandingQuerySet":
        return self.filter(Q(until=None) | Q(until__gt=month), since__lte=month)


class Standing(models.Model):
    """A player's state on a list, from the month `since` up to but not including `until`.

    A correction rewrites these rows, while the editions keep what was released.
    """

    # No foreign key constraints or spare indexes: they would treble the time of a large release.
    pk = models.CompositePrimaryKey("player", "rating_list", "since")
    player = models.ForeignKey(Player, models.PROTECT, db_constraint=False, db_index=False, related_name="+")
    rating_list = models.ForeignKey(
        RatingList, models.PROTECT, db_constraint=False, db_index=False, related_name="+"
    )
    since = models.DateField()
    until = models.DateField(null=True)
    rating = models.SmallIntegerField(null=True)
    k = models.SmallIntegerField(null=True)
    total_games = models.IntegerField()
    peak = models.SmallIntegerField(null=True)
    last_active = models.DateField(null=True)
    pool = models.TextField(blank=True)  # JSON: a newcomer's pool and waiting parts
    has_adopted = models.BooleanField()

    objects = StandingQuerySet.as_manager()

    def __str__(self) -> str:
        return f"{self.player_id}: {self.rating} since {self.since}"
