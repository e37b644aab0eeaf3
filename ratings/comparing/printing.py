"""A comparison as the command prints it, and as the board's file."""

from collections.abc import Iterator
from io import BytesIO
from itertools import chain

from django.utils.translation import gettext as _

from federation.files.formulas import one_line
from federation.rulebooks.months import label
from ratings.comparing.wording import Worded
from ratings.exports.tables import Table
from ratings.exports.text import comma_separated


def in_lines(worded: Worded) -> Iterator[str]:
    yield from (*worded.summary, *worded.left_out, "")
    for month, compared, differing, share, not_compared in worded.months:
        text = _("%(month)s: %(share)s agree. Compared: %(compared)s. Different: %(differing)s.")
        line = text % {"month": label(month), "share": share, "compared": compared, "differing": differing}
        yield line + (
            " " + _("Not in the files: %(count)s.") % {"count": not_compared} if not_compared else ""
        )
    for number, group in enumerate(worded.groups, 1):
        yield from ("", one_line(f"{number}. {group.title}."), *(f"   {line}" for line in group.details))
        for row in group.rows:
            text = _("%(player)s, first in %(month)s: office %(office)s, old system %(old)s.")
            ratings = {"office": row.office or _("unrated"), "old": row.old or _("unrated")}
            parts = [text % {"player": f"{row.id} {row.name}".strip(), "month": label(row.month), **ratings}]
            if row.events:
                parts.append(_("Played in: %(events)s.") % {"events": row.events})
            if row.inherited:
                parts.append(_("Inherited from %(player)s.") % {"player": row.inherited})
            yield "   - " + one_line(" ".join(parts))


def as_csv(worded: Worded) -> bytes:
    """The tables one below the other."""
    lines = chain.from_iterable(chain(table, [()]) for table in _tables(worded).values())
    return b"".join(comma_separated(lines))


def as_workbook(worded: Worded) -> bytes:
    from federation.files.workbook_writing import write_sheets  # Its library is slow to load.

    file = BytesIO()
    write_sheets(_tables(worded), file)
    return file.getvalue()


def _tables(worded: Worded) -> dict[str, Table]:
    return {_("Summary"): _summary(worded), _("Months"): _months(worded), _("Players"): _players(worded)}


def _summary(worded: Worded) -> Table:
    yield [_("The list “%(list)s” compared with the old system") % {"list": worded.rating_list}]
    yield from ([line] for line in (*worded.summary, *worded.left_out))
    for number, group in enumerate(worded.groups, 1):
        yield from ([], [f"{number}. {group.title}."], *([line] for line in group.details))


def _months(worded: Worded) -> Table:
    yield _("Month"), _("Compared"), _("Different"), _("Share that agrees"), _("Not in the files")
    for row in worded.months:
        yield label(row.month), row.compared, row.differing, row.share, row.not_compared


def _players(worded: Worded) -> Table:
    person, ratings = (_("Id"), _("Name")), (_("First month"), _("Office"), _("Old system"))
    yield _("Cause"), *person, *ratings, _("Events"), _("Inherited from")
    for number, group in enumerate(worded.groups, 1):
        for row in group.rows:
            yield number, row.id, row.name, label(row.month), row.office, row.old, row.events, row.inherited
