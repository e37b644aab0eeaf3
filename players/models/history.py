"""A *past list* is one from before the opening list. The office did not compute it."""

from django.db import models
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from federation.models import RatingList
from federation.web.wording import month_in_words
from players.models.register import Player


class PastListQuerySet(models.QuerySet["PastList"]):
    def published(self) -> "PastListQuerySet":
        return self.filter(is_published=True)


class PastList(models.Model):
    """It is in force until the next list that the office has."""

    rating_list = models.ForeignKey(RatingList, models.PROTECT, related_name="past_lists")
    month = models.DateField(_("month"))
    is_published = models.BooleanField(_("published"))
    listed = models.PositiveIntegerField(_("rated players"))
    digest = models.CharField(max_length=64)  # of its entries, for `verify`

    objects = PastListQuerySet.as_manager()

    class Meta:
        ordering = ["month"]
        constraints = [models.UniqueConstraint(fields=["rating_list", "month"], name="one_past_list_a_month")]

    def __str__(self) -> str:
        names = {"list": self.rating_list, "month": month_in_words(self.month)}
        return gettext("%(list)s, %(month)s") % names


class PastEntry(models.Model):
    """A row of a past list, as it was. A merge leaves it with its player, and readers follow the merge."""

    # No foreign key constraints or spare indexes: a million rows are written at once.
    pk = models.CompositePrimaryKey("past_list", "position")
    past_list = models.ForeignKey(
        PastList, models.CASCADE, db_constraint=False, db_index=False, related_name="entries"
    )
    position = models.IntegerField()
    rank = models.IntegerField()
    player = models.ForeignKey(Player, models.PROTECT, db_constraint=False, db_index=False, related_name="+")
    rating = models.SmallIntegerField()
    start_k = models.SmallIntegerField()  # what the rules give, for events that began under this list
    # As in the file, which need not have them. The club may be long gone.
    k = models.SmallIntegerField(null=True)
    games = models.SmallIntegerField(null=True)
    club = models.CharField(max_length=120, blank=True)

    class Meta:
        indexes = [models.Index(fields=["past_list", "player"], name="past_entry_of_player")]

    def __str__(self) -> str:
        return f"{self.player_id}: {self.rating}"


class UsedStartList(models.Model):
    """The start ratings that a released list took from before the opening list.

    They are put aside here before the past lists change, so that every replay finds them again.
    """

    rating_list = models.ForeignKey(RatingList, models.PROTECT, related_name="+")
    rated_in = models.DateField()  # the released list's month
    month = models.DateField()  # in force on the events' first day
    # By player, [rating, K] or None. The whole is None if there was no past list, so the opening list served.
    ratings = models.JSONField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["rating_list", "rated_in", "month"], name="one_used_start_list")
        ]

    def __str__(self) -> str:
        return f"{self.month} for {self.rated_in}"
