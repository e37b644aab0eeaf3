"""A4 pages in the reader's language. Lengths are in millimetres."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, date, datetime, time
from decimal import Decimal
from itertools import compress
from pathlib import Path
from textwrap import wrap
from typing import NamedTuple
from unicodedata import bidirectional

from anyascii import anyascii
from django.conf import settings
from django.utils.translation import get_language, get_language_bidi
from django.utils.translation import gettext as _
from fpdf import FPDF
from fpdf.fonts import TTFFont

from federation.files.documents import Document, Section, in_words
from federation.files.formulas import one_line

FONTS = Path(settings.STATICFILES_DIRS[0]) / "vendor" / "fonts"
MARGIN, WIDTH, LINE, BOTTOM = 12, 186, 5.4, 276
LETTER = 1.75  # the room for one at 9 points, with some to spare


class Column(NamedTuple):
    text: str
    width: float
    at_end: bool = False


class Pdf(FPDF):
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
        # A sentence takes the page's direction, even if it begins with a Latin name.
        is_sentence = width == WIDTH or any(bidirectional(letter) == "AL" for letter in text)
        direction = "rtl" if self.right_to_left and is_sentence else None
        self.set_text_shaping(not text.isascii(), direction=direction)  # Shaping is slow; ASCII needs none.
        room = width - 2
        while (needed := self.get_string_width(text)) > room and len(text) > 2:
            text = text[: min(len(text) - 2, int(len(text) * room / needed))] + "…"
        self.set_xy(MARGIN + (WIDTH - start - width if self.right_to_left else start), top)
        self.cell(width, LINE, text, align="R" if at_end != self.right_to_left else "L")

    def put_line(self, columns: Iterable[Column], top: float, shade: int | None) -> None:
        if shade:
            self.set_fill_color(shade)
            self.rect(MARGIN, top, WIDTH, LINE, "F")
        start = 0.0
        for text, width, at_end in columns:
            self.put(text, start, top, width, at_end=at_end)
            start += width


class _Flow:
    """Writes line under line, and begins a new page where one is full."""

    def __init__(self) -> None:
        self.pdf, self.top = Pdf(), float(BOTTOM)

    def make_room(self, lines: int) -> bool:
        """Returns whether that took a new page."""
        if self.top + lines * LINE <= BOTTOM:
            return False
        self.pdf.add_page()
        self.pdf.set_font("vazirmatn", "", 9)
        self.pdf.put(_("Page %(page)s") % {"page": self.pdf.page}, 0, 284, WIDTH, at_end=True)
        self.top = MARGIN
        return True

    def row(
        self, columns: Sequence[Column], style: str = "", size: int = 9, shade: int | None = None
    ) -> None:
        for line in _wrapped(columns, size):
            self.make_room(1)
            self.pdf.set_font("vazirmatn", style, size)
            self.pdf.put_line(line, self.top, shade)
            self.top += max(LINE, size / 2)

    def section(self, section: Section) -> None:
        self.top += LINE
        self.make_room(5)
        self.row([Column(section.title, WIDTH)], "B", 11)
        self.row([Column(section.note, WIDTH)])
        if not section.rows:
            return
        count = len(section.headings)
        are_numbers = [any(isinstance(row[n], int | Decimal) for row in section.rows) for n in range(count)]
        longest = max(map(len, compress(section.headings, are_numbers)), default=0)
        narrow = min(40.0, WIDTH / (count + 1), max(26.0, longest * LETTER + 2))
        wide = (WIDTH - narrow * sum(are_numbers)) / max(1, count - sum(are_numbers))

        def columns(cells: Iterable[str]) -> list[Column]:
            pairs = zip(cells, are_numbers, strict=True)
            return [Column(text, narrow if is_number else wide, is_number) for text, is_number in pairs]

        for number, row in enumerate(section.rows):
            if self.make_room(2) or not number:
                self.row(columns(section.headings), "B", 8, 220)
            self.row(columns(map(in_words, row)), shade=244 if number % 2 else None)


def _wrapped(columns: Sequence[Column], size: int) -> Iterator[list[Column]]:
    texts = [wrap(each.text, max(4, int((each.width - 2) * 9 / (LETTER * size)))) for each in columns]
    for line in range(max(map(len, texts))):
        yield [
            each._replace(text="".join(own[line : line + 1]))
            for each, own in zip(columns, texts, strict=True)
        ]


def write_document(document: Document, made_on: date) -> bytes:
    flow = _Flow()
    flow.pdf.set_title(document.title)
    flow.pdf.set_creation_date(datetime.combine(made_on, time(), UTC))
    flow.pdf.set_lang(get_language() or settings.LANGUAGE_CODE)
    flow.row([Column(document.title, WIDTH)], "B", 14)
    for line in document.lines:
        flow.row([Column(line, WIDTH)])
    for section in document.sections:
        flow.section(section)
    return bytes(flow.pdf.output())
