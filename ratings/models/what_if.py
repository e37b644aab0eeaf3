from django.db import models
from django.utils import timezone

from federation.models import RatingList


class WhatIf(models.Model):
    """A trial of proposed rules on past months. Nothing in it is official."""

    rating_list = models.ForeignKey(RatingList, models.CASCADE, related_name="what_ifs")
    rulebook = models.CharField(max_length=30)
    figures = models.JSONField(default=dict)
    months = models.PositiveSmallIntegerField()
    asked_at = models.DateTimeField(default=timezone.now)
    result = models.JSONField(null=True)  # None if release 0.1.0 had not finished it

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"{self.rating_list}: {self.rulebook}"
