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
    months_done = models.PositiveSmallIntegerField(default=0)
    result = models.JSONField(null=True)  # None until the background job has done it

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"{self.rating_list}: {self.rulebook}"
