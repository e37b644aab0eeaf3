"""What the officer looks at before a release: the next list's notable rows."""

import heapq
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from federation.database.bulk import among
from federation.models import RatingList
from federation.office.current import today
from federation.rulebooks.calculation.ranking import InRow, ListRow
from federation.rulebooks.months import add_months, label
from federation.rulebooks.terms import UNRATED
from federation.web.shown import Shown
from federation.web.wording import day_in_words, say
from ratings.corrections.births import wrong_ks
from ratings.models import Edition, Period
from ratings.release.digests import digest_of
from ratings.release.ledger import Computed
from ratings.release.left_out import LeftOut, left_out, report_in_words
from ratings.release.storing import stored_rows
from tournaments.models import Report
from tournaments.review.acts.disagreements import disagreements_about

ROWS_SHOWN_PER_GROUP = 10
# player, rating, change
SummaryRow = tuple[int, int | None, int | None]


def _size_of_change_then_rating(row: SummaryRow) -> tuple[int, int]:
    _player, rating, change = row
    return abs(change or 0), rating or 0


def summarise(rating_list: RatingList, computed: Computed, rows: Iterable[ListRow]) -> dict[str, Any]:
    """Compare the draft with the last edition. The result has only plain values, so the job can store it."""
    last = Edition.objects.filter(
        period__rating_list=rating_list, period__month=add_months(computed.month, -1)
    ).first()
    was_ranked = {row[InRow.PLAYER] for row in stored_rows(last) if row[InRow.RANK]} if last else set()
    groups: dict[str, list[SummaryRow]]
    groups = {name: [] for name in ("gains", "losses", "first", "returning", "leaving")}
    ranked = set()
    for _position, rank, player, rating, change, _games, _k in rows:
        if rank:
            ranked.add(player)
        if change is None:
            groups["first"].append((player, rating, None))
            continue
        if change:
            groups["gains" if change > 0 else "losses"].append((player, rating, change))
        if rank and player not in was_ranked:
            groups["returning"].append((player, rating, change))
    for player in sorted(was_ranked - ranked):
        before, after = (each.get(player, UNRATED).rating for each in (computed.before, computed.after))
        groups["leaving"].append((player, after, after - before if after and before else None))
    return {
        "ranked": len(ranked),
        "reports": len(computed.inputs.reports),
        "counts": {name: len(rows) for name, rows in groups.items()},
        "rows": {
            name: heapq.nlargest(ROWS_SHOWN_PER_GROUP, rows, key=_size_of_change_then_rating)
            for name, rows in groups.items()
        },
    }


def outline(computed: Computed, rows: Sequence[ListRow]) -> dict[str, Any]:
    """What a release would publish, in plain values."""
    return {
        "month": label(computed.month),
        "reports": computed.inputs.reports,
        "ranked": sum(row[InRow.RANK] is not None for row in rows),
        "changed": sum(row[InRow.CHANGE] != 0 for row in rows),
        "digest": digest_of(map(tuple, rows)),
    }


class Confirmation(NamedTuple):
    """What the confirmation page shows. The release goes ahead only if this is still the same."""

    warnings: list[str]
    totals: str
    included: list[str]
    left_out: list[LeftOut]
    rest: object

    @property
    def shown(self) -> Shown:
        text = _("Left out: %(name)s (%(why)s)")
        missing = [text % {"name": each.name, "why": each.why} for each in self.left_out]
        return Shown([*self.warnings, *self.included, self.totals, *missing], self.rest)


def confirmation(period: Period, outlined: dict[str, Any]) -> Confirmation:
    reports = Report.objects.filter(among("pk", outlined["reports"])).order_by("last_day", "pk")
    warnings = [_("This list is on hold.")] if period.on_hold else []
    if today() < period.list_date:
        text = _("This release is early: the list is not due until %(day)s.")
        warnings.append(text % {"day": day_in_words(period.list_date)})
    warnings += [say(each.message) for each in disagreements_about(outlined["reports"])]
    warnings += [str(each) for each in wrong_ks() if each.rating_list == period.rating_list][
        :ROWS_SHOWN_PER_GROUP
    ]
    return Confirmation(
        warnings,
        _("Active players: %(ranked)s. Ratings that change: %(changed)s.") % outlined,
        [report_in_words(report) for report in reports.only("name", "part", "version")],
        left_out(period, outlined["reports"]),
        [outlined["month"], outlined["digest"]],
    )
