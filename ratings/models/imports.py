from django.db import models
from django.db.models import Max
from django.db.models.functions import Length
from django.utils import timezone

from federation.models import RatingList, User
from players.models import Player


class BroughtGameQuerySet(models.QuerySet["BroughtGame"]):
    def current(self) -> "BroughtGameQuerySet":
        return self.filter(replaced=False)


class BroughtGame(models.Model):
    """A newcomer's game from before the opening list."""

    rating_list = models.ForeignKey(RatingList, models.PROTECT, related_name="+")
    player = models.ForeignKey(Player, models.PROTECT, related_name="+")
    entry = models.IntegerField()  # takes a report's place in the pool; negative, unlike real keys
    month = models.DateField()  # of the list that the game belongs to
    event = models.CharField(max_length=200)
    opponent_rating = models.SmallIntegerField()
    score = models.PositiveSmallIntegerField()  # in half points
    replaced = models.BooleanField(default=False)  # by a correction; it still explains superseded editions

    objects = BroughtGameQuerySet.as_manager()

    class Meta:
        ordering = ["-entry", "pk"]
        constraints = [
            models.CheckConstraint(condition=models.Q(entry__lt=0, score__lte=2), name="brought_game_fits")
        ]

    def __str__(self) -> str:
        return f"{self.player_id} in {self.event}"


class StatedFigures(models.Model):
    """What a file or the officer stated for the opening list, where the standing does not show it."""

    rating_list = models.ForeignKey(RatingList, models.CASCADE, related_name="+", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    total_games = models.IntegerField()
    last_active = models.DateField()
    peak = models.SmallIntegerField(null=True)
    peak_by_k = models.SmallIntegerField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["rating_list", "player"], name="figures_stated_once")]

    def __str__(self) -> str:
        return f"{self.player_id} on {self.rating_list_id}"


class PendingImport(models.Model):
    """A file between its preview and the officer's answer."""

    by = models.OneToOneField(User, models.CASCADE, related_name="+")
    kind = models.CharField(max_length=10)  # register, earlier, newcomers, history, clubs or officials
    rating_list = models.ForeignKey(RatingList, models.CASCADE, null=True, related_name="+")
    month = models.DateField(null=True)
    named_month = models.DateField(null=True)  # in the file's name
    data = models.BinaryField()
    replace = models.BooleanField(default=False)
    answers = models.JSONField(default=dict)  # to the import's questions, by line
    uploaded_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.kind} for {self.rating_list_id}"

    @property
    def own_list(self) -> RatingList:
        """Only clubs and officials come with no list."""
        assert self.rating_list
        return self.rating_list

    @property
    def size(self) -> int:
        """Of the file, without fetching it."""
        return PendingImport.objects.filter(pk=self.pk).aggregate(size=Max(Length("data")))["size"] or 0
