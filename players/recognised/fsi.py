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
    YEARS,
    RecognisedRow,
    clean_name,
    cut_off,
    not_a_list,
    number,
)

MAX_BYTES = 40 * 2**20
HEADINGS = ("nominativo", "elo", "anno nascita", "id fsi", "fin")
FIDE_HEADINGS = ("elo fide std", "elo fide rapid", "elo fide blitz")
OLD_UNRATED = 999


def unrated_marker(month: date) -> int:
    """What the list prints for a player without a rating: one less than its floor."""
    return 1399 if month >= date(2024, 3, 1) else OLD_UNRATED


def read_csv(file: IO[bytes], month: date) -> Iterator[RecognisedRow]:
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
        columns = [header.index(heading) for heading in HEADINGS]
        fide_columns = [header.index(each) if each in header else None for each in FIDE_HEADINGS]
        width = max(place for place, heading in enumerate(header, 1) if heading)
        for cells in lines:
            line = lines.line_num
            if not "".join(cells).strip():
                continue
            if len(cells) < width:
                raise cut_off(line)
            name, rating, born, fsi_id, fide_id = (cells[column] for column in columns)
            if fsi_id.strip().strip("0"):  # Rows without an FSI id are placeholders.
                year = number(born, YEARS, line)
                texts = (rating, *("" if column is None else cells[column] for column in fide_columns))
                values = (number(text, RATINGS, line) for text in texts)
                unrated = (OLD_UNRATED, unrated_marker(month))  # 999 was never a real rating.
                own, standard, *faster = (None if each in unrated else each for each in values)
                yield RecognisedRow(
                    number(fide_id, IDS, line), clean_name(name), year, standard or own, *faster
                )
    except csv.Error as error:
        raise ActError(
            _("Line %(line)s does not fit the list's columns.") % {"line": lines.line_num}
        ) from error
