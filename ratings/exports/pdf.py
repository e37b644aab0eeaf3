"""The list for the notice board, in the reader's language."""

from datetime import UTC, datetime, time
from math import ceil
from pathlib import Path
from typing import IO

from anyascii import anyascii
from django.conf import settings
from django.utils.translation import get_language, get_language_bidi, pgettext
from django.utils.translation import gettext as _
from fpdf import FPDF
from fpdf.fonts import TTFFont

from federation.files.formulas import one_line
from federation.office.current import the_office
from federation.web.wording import month_in_words
from players.models import Player
from ratings.exports.rows import Extract
from ratings.exports.tables import Table
from ratings.models import Edition

FONTS = Path(settings.STATICFILES_DIRS[0]) / "vendor" / "fonts"
# In millimetres, on A4.
MARGIN, WIDTH, TOP, LINE = 12, 186, 33, 5.4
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


class ListPdf(FPDF):
    """Horizontal positions are measured from the left margin, or the right in a right-to-left language."""

    def __init__(self) -> None:
        super().__init__(format="A4")
        self.right_to_left = get_language_bidi()
        self.set_auto_page_break(False)
        self.alias_nb_pages("")  # Otherwise "{nb}" in a name would become the number of pages.
        self.add_font("vazirmatn", "", FONTS / "vazirmatn" / "Vazirmatn-Regular.ttf")
        self.add_font("vazirmatn", "B", FONTS / "vazirmatn" / "Vazirmatn-Bold.ttf")
        self.add_font("dejavu", "", FONTS / "dejavu" / "DejaVuSans.ttf")
        self.set_fallback_fonts(["dejavu"], exact_match=False)
        self.letters = {
            chr(c) for font in self.fonts.values() if isinstance(font, TTFFont) for c in font.cmap
        }

    def put(self, text: str, start: float, top: float, width: float, *, at_end: bool = False) -> None:
        text = "".join(letter if letter in self.letters else anyascii(letter) for letter in one_line(text))
        if not text:
            return
        # A full-width line takes the page's direction, even if it begins with a Latin name.
        direction = "rtl" if self.right_to_left and width == WIDTH else None
        self.set_text_shaping(not text.isascii(), direction=direction)  # Shaping is slow; ASCII needs none.
        room = width - 2
        while (needed := self.get_string_width(text)) > room and len(text) > 2:
            text = text[: min(len(text) - 2, int(len(text) * room / needed))] + "…"
        self.set_xy(MARGIN + (WIDTH - start - width if self.right_to_left else start), top)
        self.cell(width, LINE, text, align="R" if at_end != self.right_to_left else "L")

    def put_line(
        self, cells: dict[str, str], widths: dict[str, float], top: float, shade: int | None
    ) -> None:
        if shade:
            self.set_fill_color(shade)
            self.rect(MARGIN, top, WIDTH, LINE, "F")
        start = 0.0
        for column, width in widths.items():
            self.put(cells[column], start, top, width, at_end=column in NUMBER_COLUMNS)
            start += width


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

    sheet, pages = ListPdf(), ceil(len(lines) / LINES_A_PAGE) or 1
    sheet.set_title(title)
    sheet.set_author(office)
    sheet.set_creation_date(made)  # so that one list always gives the same file
    sheet.set_lang(get_language() or settings.LANGUAGE_CODE)
    for page in range(pages):
        sheet.add_page()
        sheet.set_font("vazirmatn", "B", 14)
        sheet.put(title, 0, 17, WIDTH)
        sheet.set_font("vazirmatn", "B", 8)
        sheet.put_line(headings, widths, TOP, 220)
        sheet.set_font("vazirmatn", "", 9)
        sheet.put(office, 0, 10, WIDTH)
        sheet.put(part, 0, 24, WIDTH)
        footer = _("Page %(page)s of %(pages)s") % {"page": page + 1, "pages": pages}
        sheet.put(footer, 0, 284, WIDTH, at_end=True)
        for n, line in enumerate(lines[page * LINES_A_PAGE : (page + 1) * LINES_A_PAGE], 1):
            cells = {column: "" if cell is None else str(cell) for column, cell in line.items()}
            cells |= {column: f"{line[column]:+}" for column in SIGNED_COLUMNS if line.get(column)}
            sheet.put_line(cells, widths, TOP + n * LINE, None if n % 2 else 244)
    if not lines:
        sheet.put(_("Nobody on this list matches."), 0, TOP + 2 * LINE, WIDTH)
    file.write(sheet.output())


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
