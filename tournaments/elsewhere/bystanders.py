"""An event elsewhere is rated only for the members who announced it (S5.2.5)."""

from django.db.models import Q

from tournaments.models import Report


def mark_bystanders(report: Report) -> None:
    """Mark the members who are only opponents. Only `drafts.refresh` calls this.

    A line with an announcer's id stays rated if the officer gives it to somebody else: the id was a slip.
    """
    if report.event.elsewhere:
        announcers = report.event.entrants.exclude(player=None)
        ids = announcers.values("player__national_id")
        own = Q(player=None) | Q(player__in=announcers.values("player")) | Q(national_id__in=ids)
        report.participants.filter(own, is_bystander=True).update(is_bystander=False)
        report.participants.filter(~own, is_bystander=False).update(is_bystander=True)
