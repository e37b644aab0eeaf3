"""What a correction does to the K of the players whom it is about. A list of ratings does not show that."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from django.utils.translation import gettext as _

from federation.database.bulk import among
from federation.rulebooks.terms import UNRATED, Standing
from federation.web.wording import month_in_words
from players.models import Player
from players.standings import standings_on
from ratings.release.corrected import Corrected
from ratings.release.replay import Replayed


def changed_ks(facts: Corrected, months: Sequence[Replayed]) -> Iterator[str]:
    """A line for each run of lists with one change. Call it while the stored standings are still the old."""
    if not facts.players:
        return
    stored = [standings_on(facts.rating_list, each.period.month, facts.players) for each in months]
    for player in Player.objects.filter(among("pk", facts.players)).order_by("pk"):
        ks = {
            each.period.month: (
                _k(old.get(player.pk, UNRATED)),
                _k(each.computed.after.get(player.pk, UNRATED)),
            )
            for each, old in zip(months, stored, strict=True)
        }
        for (before, after), run in groupby(ks, key=ks.__getitem__):
            if before != after:
                first, *later = map(month_in_words, run)
                yield _("%(name)s (%(id)s): %(list)s, %(months)s: K %(after)s, until now %(before)s.") % {
                    "name": player.name,
                    "id": player.national_id,
                    "list": facts.rating_list,
                    "months": " – ".join([first, *later[-1:]]),
                    "before": before or "–",
                    "after": after or "–",
                }


def _k(standing: Standing) -> int | None:
    return standing.k if standing.rating else None
