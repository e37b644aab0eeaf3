"""The part of `verify` for past lists, which cannot be recomputed."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from federation.models import RatingList
from federation.rulebooks.months import label
from ratings.history.storing import stored_entries
from ratings.release.digests import digest_of


def changed_past_lists(rating_list: RatingList) -> Iterator[str]:
    for past_list in rating_list.past_lists.all():
        entries = stored_entries(past_list)
        if (len(entries), digest_of(entries)) != (past_list.listed, past_list.digest):
            yield _("the past list of %(month)s has changed since it was imported") % {
                "month": label(past_list.month)
            }
