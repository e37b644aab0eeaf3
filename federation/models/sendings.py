from django.db import models
from django.utils import timezone


class Sending(models.Model):
    """A form that has just been sent, under a keyed hash of all that it held."""

    key = models.CharField(max_length=64, primary_key=True)
    sent_at = models.DateTimeField(default=timezone.now, db_index=True)
    led_to = models.TextField(blank=True)  # empty while it is being worked on
    messages = models.TextField(blank=True)  # their cookie

    def __str__(self) -> str:
        return self.key
