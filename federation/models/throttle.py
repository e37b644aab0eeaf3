from django.db import models


class Tally(models.Model):
    """How often something was tried since a first try. It holds no address, only a keyed hash."""

    key = models.CharField(max_length=64, unique=True)
    tries = models.PositiveIntegerField(default=0)
    ends_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.key
