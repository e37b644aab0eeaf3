"""The list for the notice board, in the reader's language."""

from datetime import UTC, datetime, time
from math import ceil
from typing import IO

from django.conf import settings
from django.utils.translation import get_language, pgettext
from django.utils.translation import gettext as _

from federation.files.pdf import LINE, WIDTH, Column, Pdf
from federation.office.current import the_office
from federation.web.wording import month_in_words
from players.models import Player
from ratings.exports.rows import Extract
from ratings.exports.tables import Table
from ratings.models import Edition

TOP = 33  # in millimetres
LINES_A_PAGE = 45
WIDTHS = {
    "place": 14,
    "rank": 14,
    "id": 18,
    "title": 12,
    "rating": 16,
    "change": 17,
    "half_year_change": 19,
    "games": 14,
    "k": 9,
    "birth_year": 14,
}
NUMBER_COLUMNS = WIDTHS.keys() - {"title"}
SIGNED_COLUMNS = ("change", "half_year_change")


def write_pdf(extract: Extract, table: Table, file: IO[bytes]) -> None:
    columns = [str(column) for column in next(table)]
    lines = [dict(zip(columns, line, strict=True)) for line in table]
    headings = {column: heading for column, heading in _headings().items() if column in columns}
    fixed: dict[str, float] = {column: WIDTHS[column] for column in headings if column in WIDTHS}
    fixed["id"] = max(fixed["id"], 3 + 2 * max((len(str(line["id"])) for line in lines), default=0))
    spare = WIDTH - sum(fixed.values())
    widths = {column: fixed.get(column, spare * (0.55 if column == "name" else 0.45)) for column in headings}
    listed, office, part = extract.listed, the_office().name, _describe_selection(extract)
    names = {"list": listed.rating_list, "month": month_in_words(extract.month)}
    if isinstance(listed, Edition):
        title = _("%(list)s list of %(month)s, edition %(number)s") % (names | {"number": listed.number})
        made = listed.released_at
    else:
        title = _("%(list)s list of %(month)s, imported") % names
        made = datetime.combine(listed.month, time(), UTC)

    sheet, pages = Pdf(), ceil(len(lines) / LINES_A_PAGE) or 1
    sheet.set_title(title)
    sheet.set_author(office)
    sheet.set_creation_date(made)  # so that one list always gives the same file
    sheet.set_lang(get_language() or settings.LANGUAGE_CODE)
    for page in range(pages):
        sheet.add_page()
        sheet.set_font("vazirmatn", "B", 14)
        sheet.put(title, 0, 17, WIDTH)
        sheet.set_font("vazirmatn", "B", 8)
        sheet.put_line(_in_columns(headings, widths), TOP, 220)
        sheet.set_font("vazirmatn", "", 9)
        sheet.put(office, 0, 10, WIDTH)
        sheet.put(part, 0, 24, WIDTH)
        footer = _("Page %(page)s of %(pages)s") % {"page": page + 1, "pages": pages}
        sheet.put(footer, 0, 284, WIDTH, at_end=True)
        for n, line in enumerate(lines[page * LINES_A_PAGE : (page + 1) * LINES_A_PAGE], 1):
            cells = {column: "" if cell is None else str(cell) for column, cell in line.items()}
            cells |= {column: f"{line[column]:+}" for column in SIGNED_COLUMNS if line.get(column)}
            sheet.put_line(_in_columns(cells, widths), TOP + n * LINE, None if n % 2 else 244)
    if not lines:
        sheet.put(_("Nobody on this list matches."), 0, TOP + 2 * LINE, WIDTH)
    file.write(sheet.output())


def _in_columns(cells: dict[str, str], widths: dict[str, float]) -> list[Column]:
    return [Column(cells[name], width, name in NUMBER_COLUMNS) for name, width in widths.items()]


def _headings() -> dict[str, str]:
    return {
        "place": pgettext("first, second, third", "Place"),
        "rank": _("Rank"),
        "title": _("Title"),
        "name": _("Name"),
        "club": _("Club"),
        "id": _("Id"),
        "birth_year": _("Born"),
        "rating": _("Rating"),
        "change": _("Change"),
        "half_year_change": _("Half year"),
        "games": _("Games"),
        "k": "K",
    }


def _describe_selection(extract: Extract) -> str:
    selection = extract.selection
    parts = (
        selection.club,
        dict(Player.SEXES).get(selection.sex),
        selection.age_class,
        selection.title,
        selection.inactive and _("Inactive players have no rank."),
    )
    return " · ".join(str(part) for part in parts if part)
