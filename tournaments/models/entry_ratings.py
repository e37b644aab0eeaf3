from django.db import models

from tournaments.models.reports import Report


class UsedEntryRating(models.Model):
    """An entry rating by age that a run has used. A birth that changes later does not change it."""

    report = models.ForeignKey(Report, models.PROTECT, related_name="+")  # the first to be rated with it
    key = models.IntegerField()  # as `rated_as` gives it
    rating = models.PositiveSmallIntegerField()
    origin = models.CharField(max_length=30)
    age_class = models.CharField(max_length=10, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["report", "key"], name="one_used_entry_rating")]

    def __str__(self) -> str:
        return f"{self.key}: {self.rating}"
