"""A *follower* is an e-mail address. A *following* is one player or club that it follows."""

import secrets

from django.db import models
from django.db.models import Q
from django.utils import timezone

from players.models import Club, Player
from ratings.models.periods import Edition


def new_token() -> str:
    return secrets.token_urlsafe(16)  # Short, so that the header for unsubscribing fits on a line.


class Follower(models.Model):
    email = models.EmailField(unique=True)  # in small letters
    language = models.CharField(max_length=8)
    token = models.CharField(max_length=22, unique=True, default=new_token)

    def __str__(self) -> str:
        return str(self.pk)  # The audit trail shows this.


class Following(models.Model):
    """It keeps a merged duplicate's key, so that undoing the merge needs no step here."""

    follower = models.ForeignKey(Follower, models.CASCADE, related_name="followings", db_index=False)
    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    club = models.ForeignKey(Club, models.CASCADE, null=True, related_name="+")
    language = models.CharField(max_length=8)  # of the page on which it was asked for
    token = models.CharField(max_length=22, unique=True, default=new_token)
    asked_at = models.DateTimeField(default=timezone.now)
    confirmed_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["pk"]
        indexes = [models.Index(fields=["asked_at"], condition=Q(confirmed_at=None), name="unconfirmed")]
        constraints = [
            models.CheckConstraint(condition=Q(player=None) ^ Q(club=None), name="follows_one"),
            models.UniqueConstraint(fields=["follower", "player"], name="follows_a_player_once"),
            models.UniqueConstraint(fields=["follower", "club"], name="follows_a_club_once"),
        ]

    def __str__(self) -> str:
        return str(self.followed)

    @property
    def followed(self) -> Player | Club:
        followed = (self.player.merged_into or self.player) if self.player else self.club
        assert followed
        return followed


class Bulletin(models.Model):
    """Editions that came out together. Each follower gets one mail about them."""

    editions = models.ManyToManyField(Edition, related_name="bulletins")

    def __str__(self) -> str:
        return str(self.pk)
