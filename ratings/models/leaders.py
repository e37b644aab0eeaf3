from django.db import models

from ratings.models.periods import Edition


class Leaders(models.Model):
    """The positions of an age class's best players in an edition. See `ratings.lists.leaders`."""

    edition = models.ForeignKey(Edition, models.CASCADE, related_name="leaders", db_index=False)
    age_class = models.CharField(max_length=3)
    positions = models.JSONField()
    reach = models.PositiveIntegerField()  # `positions` is complete down to this position.
    found_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["edition", "age_class"], name="leaders_once")]

    def __str__(self) -> str:
        return f"{self.edition}: {self.age_class}"


class ClubPositions(models.Model):
    """The positions of a club's players in an edition. An index on entries would slow every release."""

    edition = models.ForeignKey(Edition, models.CASCADE, related_name="club_positions", db_index=False)
    club = models.IntegerField()  # The club's key. A row with 0 and no positions marks the edition as done.
    positions = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["edition", "club"], name="club_positions_once")]

    def __str__(self) -> str:
        return f"{self.edition}: {self.club}"
