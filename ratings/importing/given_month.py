"""What a register file itself says against the month that was given for it."""

from collections import Counter
from collections.abc import Sequence
from datetime import date

from django.utils.translation import gettext as _

from federation.acts import ActError
from federation.files.months import EITHER_ORDER, month_in_name, months_by_order
from federation.office.current import today
from federation.rulebooks.months import label, month_of
from federation.rulebooks.rules import Rules
from federation.rulebooks.text import Listed
from federation.web.wording import day_in_words
from players.importing.register_file import RegisterRow
from ratings.importing.summary import Imported

# This many rows that agree on a later list are no slips of the pen, if they are also one in a hundred.
ROWS_PROVING_A_LATER_LIST = 3


def month_named(file_name: str) -> date | None:
    """A day in the name is left aside: it is more likely the day on which the file was saved."""
    year = today().year
    return months_by_order(month_in_name(file_name, year), year).get(EITHER_ORDER)


def check_month(
    imported: Imported, rules: Rules, month: date, rows: Sequence[RegisterRow], named: date | None
) -> None:
    """Ratings that count later games than their list does would have those games rated a second time."""
    if named and named != month:
        text = _("Check the month: the file's name says %(named)s, but its ratings go into %(month)s.")
        imported.warnings.append(text % {"named": label(named), "month": label(month)})
    dated = [row for row in rows if row.rating and (row.last_played or row.last_list)]
    written = {(row.last_played, row.last_list) for row in dated}
    earliest = {each: _earliest_list(rules, *each) for each in written}
    late = [row for row in dated if earliest[row.last_played, row.last_list] > month]
    if not late:
        return
    later = Counter(earliest[row.last_played, row.last_list] for row in late)
    enough = min(len(dated), ROWS_PROVING_A_LATER_LIST)
    agreed = [each for each, count in later.items() if count >= max(2, enough) and 100 * count >= len(dated)]
    values = {"month": label(month), "day": day_in_words(rules.closing_day(month)), "count": len(late)}
    if agreed:
        text = _(
            "The list of %(month)s closed on %(day)s, but %(count)s players in this file have played since. "
            "These seem to be the ratings of %(later)s: give that month, or those games may be rated twice. "
            "If the ratings really are those of %(month)s, take the column last_played out of the file."
        )
        raise ActError(text % (values | {"later": label(max(agreed))}))
    text = _(
        "Check the month: the list of %(month)s closed on %(day)s, but these players have played since. "
        "If their ratings count those games already, the games may be rated twice: %(names)s."
    )
    names = Listed(f"{row.name} ({row.last_played or label(row.last_list or month)})" for row in late)
    imported.warnings.append(text % (values | {"names": names}))


def _earliest_list(rules: Rules, day: date | None, last_list: date | None) -> date:
    """The first list that can have counted the game.

    A list may be written as its date, and a spreadsheet turns a month into its first day.
    """
    if day is None:
        assert last_list
        return last_list
    month = month_of(day)
    return month if day in (month, rules.list_date(month)) else rules.month_for(day, official=True)
