from typing import Any

from django.utils.translation import gettext as _

from federation.acts import ActError
from federation.commands import OfficeCommand, with_progress
from federation.models import RatingList
from ratings.release.corrected import released
from ratings.release.verify import verify


class Command(OfficeCommand):
    help = "Recompute every list from the opening list and the approved reports, and name each difference."

    def handle(self, *args: Any, **options: Any) -> None:
        lists = list(RatingList.objects.all())
        if differences := [line for rating_list in with_progress(lists) for line in verify(rating_list)]:
            raise ActError(_("Differences found: %(count)s.") % {"count": len(differences)}, *differences)
        months = sum(released(rating_list).count() for rating_list in lists)
        self.stdout.write(_("No differences. Monthly lists recomputed: %(count)s.") % {"count": months})
