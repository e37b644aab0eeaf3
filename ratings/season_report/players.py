"""First ratings, gains and games, as the newest editions of each span's lists have them."""

from collections import Counter
from collections.abc import Iterator
from datetime import date

from django.db.models import Q, QuerySet, Sum
from django.utils.translation import gettext as _

from federation.database.bulk import among
from federation.files.documents import Cell, Section
from federation.models import RatingList
from players.models import Player
from players.privacy.publication import is_public, published
from ratings.models import Entry
from ratings.season_report.spans import Span, named, side_by_side

LEADERS = 10


def _entries(rating_list: RatingList, span: Span) -> QuerySet[Entry]:
    """The opening list was imported, so it has no changes and no first ratings."""
    periods = rating_list.periods.filter(month__range=span).exclude(
        month=rating_list.opening_month or date.min
    )
    editions = list(periods.exclude(edition=None).values_list("edition", flat=True))
    return Entry.objects.filter(Q(games__gt=0) | Q(change__gt=0) | Q(change__lt=0), edition__in=editions)


def sections(rating_list: RatingList, span: Span) -> Iterator[Section]:
    now, before = (_entries(rating_list, each) for each in (span, span.before))
    firsts = [each.filter(change=None) for each in (now, before)]
    counts = [
        {"first": first.count(), "active": each.filter(games__gt=0).values("player").distinct().count()}
        for each, first in zip((now, before), firsts, strict=True)
    ]
    labels = {"first": _("First ratings"), "active": _("Players with a rated game")}
    note = _("As the lists of these months have them.")
    yield side_by_side(_("Ratings"), span, counts, labels, note, with_total=False)
    newcomers = list(firsts[0].select_related("player").order_by("-rating", "player"))
    rows: list[list[Cell]] = [[each.player.name, each.rating] for each in newcomers if is_public(each.player)]
    yield named(_("First ratings"), [_("Name"), _("Rating")], rows, len(newcomers) - len(rows))
    for title, column in ((_("The largest gains"), "change"), (_("The most rated games"), "games")):
        sums = now.filter(published("player__")).values_list("player").annotate(sum=Sum(column))
        leaders = dict(sums.filter(sum__gt=0).order_by("-sum", "player")[:LEADERS])
        earlier = Counter(
            dict(before.filter(among("player", leaders)).values_list("player").annotate(Sum(column)))
        )
        players = Player.objects.in_bulk(leaders)
        rows = [[players[key].name, figure, earlier[key] or 0] for key, figure in leaders.items()]
        yield named(title, [_("Name"), str(span), str(span.before)], rows)
