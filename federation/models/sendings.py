from django.db import models
from django.utils import timezone


class Sending(models.Model):
    """A form that was just submitted, keyed by a hash of its contents. See `federation.web.sent_once`."""

    key = models.CharField(max_length=64, primary_key=True)
    sent_at = models.DateTimeField(default=timezone.now, db_index=True)
    led_to = models.TextField(blank=True)  # the redirect's address; empty while the request is running
    messages = models.TextField(blank=True)  # the value of the response's messages cookie

    def __str__(self) -> str:
        return self.key
