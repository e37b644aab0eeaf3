"""A list's draft, and its release by hand."""

from datetime import date

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.acts import ActError, Actor, is_staff, require
from federation.background.kinds import Values, done, long_work
from federation.background.progress import progress
from federation.models import RatingList
from federation.rulebooks.calculation.collector import collector_paused
from federation.rulebooks.calculation.ranking import InRow
from ratings.release import acts, drafts


@long_work(gettext_noop("Draft of the list"))
@collector_paused()
def draft(by: Actor, rating_list: RatingList, month: date) -> Values:
    require(is_staff(by))
    if month != rating_list.next_month:
        raise ActError(_("This list has been released meanwhile."))
    computed = acts.draft_list(rating_list)
    progress(gettext_noop("Ranking the players"), 70)
    rows = list(computed.rows())
    return {
        "summary": drafts.summarise(rating_list, computed, rows),
        "outline": drafts.outline(computed, rows),
        "ranking": [row for row in rows if row[InRow.RANK]],
    }


@long_work(gettext_noop("Releasing the list"))
def release(by: Actor, rating_list: RatingList, month: date, seen: str) -> Values:
    acts.release_list(by, rating_list, month, seen=seen)
    return done(reverse("list", args=[rating_list.code, month]), _("The list is released."))
