"""The Italian federation's allin.csv."""

import csv
import re
from collections.abc import Iterator
from datetime import date
from io import StringIO
from typing import IO

from django.utils.translation import gettext as _

from federation.acts import ActError
from federation.files.decoding import decode
from players.recognised.rows import (
    IDS,
    RATINGS,
    LeftOut,
    RecognisedRow,
    clean_name,
    cut_off,
    does_not_fit,
    not_a_list,
    number,
    year_of_birth,
)

MAX_BYTES = 40 * 2**20
HEADINGS = ("nominativo", "elo", "anno nascita", "id fsi", "fin")
FIDE_HEADINGS = ("elo fide std", "elo fide rapid", "elo fide blitz")
OLD_UNRATED = 999


def unrated_marker(month: date) -> int:
    """What the list prints for a player without a rating: one less than its floor."""
    return 1399 if month >= date(2024, 3, 1) else OLD_UNRATED


def read_csv(file: IO[bytes], month: date, left_out: LeftOut) -> Iterator[RecognisedRow]:
    data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise ActError(_("The Italian list may be at most %(size)s MB.") % {"size": MAX_BYTES // 2**20})
    text = decode(data, "cp1252") or ""
    separator = re.search(
        r'nominativo[" ]*(?P<after>[;,\t|])|(?P<before>[;,\t|])[" ]*nominativo', text, re.IGNORECASE
    )
    if not separator:
        raise not_a_list()
    delimiter = separator["after"] or separator["before"]
    lines = csv.reader(StringIO(text.lstrip("\ufeff"), None), delimiter=delimiter, skipinitialspace=True)
    try:
        headers = ([clean_name(cell).lower() for cell in cells] for cells in lines)
        header = next((cells for cells in headers if set(HEADINGS) <= set(cells)), None)
        if header is None:
            raise not_a_list()
        columns = {each: header.index(each) for each in (*HEADINGS, *FIDE_HEADINGS) if each in header}
        width = max(place for place, heading in enumerate(header, 1) if heading)
        broken_off = 0  # the latest line's number, if it is short
        for cells in lines:
            line = lines.line_num
            if not "".join(cells).strip():
                continue
            if broken_off := line if len(cells) < width else 0:
                left_out.add(line, does_not_fit(line))
            elif any("\n" in cell and cell.count(delimiter) >= width - 1 for cell in cells):
                raise does_not_fit(line)  # A stray quotation mark has swallowed other players.
            elif cells[columns["id fsi"]].strip().strip("0"):  # Rows without an FSI id are placeholders.
                try:
                    yield _row({heading: cells[place] for heading, place in columns.items()}, month, line)
                except ActError as error:
                    left_out.add(line, error)
        if broken_off:
            raise cut_off(broken_off)
    except csv.Error as error:
        raise does_not_fit(lines.line_num) from error


def _row(cells: dict[str, str], month: date, line: int) -> RecognisedRow:
    values = (number(cells.get(heading, ""), RATINGS, line) for heading in ("elo", *FIDE_HEADINGS))
    unrated = (OLD_UNRATED, unrated_marker(month))  # 999 was never a real rating.
    own, standard, rapid, blitz = (None if each in unrated else each for each in values)
    name, born = clean_name(cells["nominativo"]), year_of_birth(cells["anno nascita"], month)
    return RecognisedRow(number(cells["fin"], IDS, line), name, born, standard or own, rapid, blitz)
