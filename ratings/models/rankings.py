from django.db import models

from players.models import Club
from ratings.models.periods import Edition


class UnsentRanking(models.Model):
    """A half-yearly ranking that could not be mailed to a club. It is deleted once the club has it."""

    edition = models.ForeignKey(Edition, models.CASCADE, related_name="+")
    club = models.ForeignKey(Club, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["edition", "club"], name="one_unsent_ranking_each")]

    def __str__(self) -> str:
        return f"{self.edition_id}: {self.club_id}"
