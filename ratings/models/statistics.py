from django.db import models

from ratings.models.periods import Run


class Statistics(models.Model):
    """A run's statistics, computed once so that no page has to read its rows."""

    run = models.OneToOneField(Run, models.CASCADE, primary_key=True, related_name="statistics")
    figures = models.JSONField()  # ratings.statistics.monthly.MonthStatistics

    def __str__(self) -> str:
        return str(self.run)
