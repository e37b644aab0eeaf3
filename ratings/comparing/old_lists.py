"""The old system's files, matched to the register and compared. Nothing is written."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date
from functools import partial

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.acts import ActError, Actor, require_officer
from federation.background.plans import ATTEMPTS, kept_changing
from federation.background.progress import progress
from federation.database.bulk import plain_rows
from federation.files.zips import File
from federation.models import RatingList
from federation.office.current import the_office, today
from federation.rulebooks.calculation.collector import collector_paused
from federation.rulebooks.months import label
from players.importing.table_file import Fault
from players.models import Player
from players.search.finding import plain_id
from ratings.comparing.agreement import Figure, OldList
from ratings.comparing.comparison import Comparison, compare
from ratings.comparing.season import read_lists, read_season
from ratings.history.list_files import ListedRow, ListFiles


@dataclass
class Trial:
    """A job stores it, so it holds keys in place of names."""

    rating_list: int
    comparison: Comparison
    opening: date
    too_early: list[date] = field(default_factory=list)  # months before the opening list
    not_released: list[date] = field(default_factory=list)
    second_ids: int = 0  # rows that were left out, because the player is on that list under another id too
    remarks: list[str] = field(default_factory=list)  # on how the files were read


@collector_paused()
def compare_files(by: Actor, rating_list: RatingList, files: Iterable[File]) -> Trial:
    """Raises an `ActError` if no rating can be compared."""
    require_officer(by)
    read = ListFiles(files, the_office().code_page, today())
    for _attempt in range(ATTEMPTS):
        before = _editions(rating_list)
        trial = _compare(RatingList.objects.get(pk=rating_list.pk), read)
        if _editions(rating_list) == before:
            return trial
    raise kept_changing()


def _editions(rating_list: RatingList) -> object:
    """The lists are read without a lock, so a release or a correction may come between two of them."""
    runs = rating_list.periods.exclude(run=None).values_list("run", flat=True)
    if rating_list.corrections.filter(pending=True).exists():
        raise ActError(_("A correction is waiting to be applied. Compare when its editions are out."))
    return list(runs)


def _compare(rating_list: RatingList, read: ListFiles) -> Trial:
    opening, latest = rating_list.opening_month, rating_list.latest_month
    if not opening or not latest:
        raise ActError(_("This list has no opening list yet, so there is nothing to compare with."))
    progress(gettext_noop("Reading the office's lists"), 40)
    register, months = _Register(), [month for month in read.months if opening <= month <= latest]
    if not months:
        text = _(
            "Nothing was compared. The files have lists from %(first)s to %(last)s, but none of the "
            "months that the office has released, from %(opening)s to %(latest)s."
        )
        names = {"first": read.months[0], "last": read.months[-1], "opening": opening, "latest": latest}
        raise ActError(text % {name: label(month) for name, month in names.items()})
    old_lists = [register.old_list(month, read.rows(month)) for month in months]
    if register.faults:
        raise ActError(*register.faults)
    if not any(figure.rating for old in old_lists for figure in old.figures.values()):
        raise ActError(_("Nothing was compared. These lists have no rating under any id of the register."))
    return Trial(
        rating_list.pk,
        compare(old_lists, read_lists(rating_list), partial(read_season, rating_list)),
        opening,
        too_early=[month for month in read.months if month < opening],
        not_released=[month for month in read.months if month > latest],
        second_ids=register.second_ids,
        remarks=read.remarks,
    )


class _Register:
    def __init__(self) -> None:
        rows = plain_rows(Player.objects.order_by("-pk").values_list("national_id", "pk", "merged_into"))
        self.entries = {national_id: (key, kept) for national_id, key, kept in rows}
        self.by_plain_id = {plain_id(national_id): entry for national_id, entry in self.entries.items()}
        self.faults: list[str] = []
        self.second_ids = 0

    def old_list(self, month: date, rows: list[ListedRow]) -> OldList:
        old, seen = OldList(month, {}), dict[object, ListedRow]()
        merged: list[tuple[int, Figure]] = []
        for row in rows:
            written = row.person.id or ""
            entry = self.entries.get(written) or self.by_plain_id.get(plain_id(written))
            if (first := seen.setdefault(entry or plain_id(written), row)) is not row:
                if first.rating != row.rating:
                    cause = _("the id %(id)s is twice on the list of %(month)s, with different ratings")
                    fault = Fault(row.line, cause % {"id": written, "month": label(month)})
                    self.faults.append(f"{row.file}: {fault}")
            elif entry:
                (key, kept), figure = entry, Figure(row.rating, row.k, row.games)
                if kept:
                    merged.append((kept, figure))
                else:
                    old.figures[key] = figure
            elif row.rating:
                old.unknown[plain_id(written)] = row.rating
        for kept, figure in merged:  # A rating under the player's own id comes first.
            if kept in old.figures and old.figures[kept].rating:
                self.second_ids += bool(figure.rating)
            else:
                old.figures[kept] = figure
        return old
