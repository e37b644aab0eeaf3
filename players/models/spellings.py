from django.db import models

from players.models.register import Player


class Spelling(models.Model):
    """Another way of writing a player's name: a former one, or one confirmed in an approved report."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="spellings", db_index=False)
    folded = models.CharField(max_length=400, db_index=True)

    PERSONAL = ("folded",)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "folded"], name="each_spelling_once")]

    def __str__(self) -> str:
        return self.folded
