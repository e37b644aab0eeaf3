from django.db import models

from players.models.register import Player


class BirthChange(models.Model):
    """A player's birth has changed since a list was released, so the K printed there may be wrong."""

    class State(models.IntegerChoices):
        OPEN = 0
        APPLIED = 1  # A replay takes this player's age from the register, and not from the stored inputs.
        LEFT = 2  # The officer leaves the released lists as they are.

    player = models.OneToOneField(Player, models.CASCADE, related_name="birth_change")
    state = models.PositiveSmallIntegerField(choices=State, default=State.OPEN)

    def __str__(self) -> str:
        return str(self.player_id)
