"""FIDE's list, as fixed-width text or XML. Both are streamed."""

import re
from collections.abc import Iterator
from datetime import date
from functools import partial
from io import TextIOWrapper
from typing import IO
from xml.parsers import expat

from django.utils.translation import gettext as _

from federation.acts import ActError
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

MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
COMBINED_LIST_HEADINGS = {"standard": "srtng", "rapid": "rrtng", "blitz": "brtng"}
MAX_LINE_LENGTH = 1000
CHUNK_BYTES = 2**16


class _Text(TextIOWrapper):
    def close(self) -> None:
        """Leave the file open: it is the caller's."""


def read_text(file: IO[bytes], month: date, speed: str) -> Iterator[RecognisedRow]:
    """Read the fixed-width list. Every column ends in a blank, so a line shifted by one character fits."""
    text = _Text(file, "utf-8-sig", errors="replace")
    lines = enumerate(iter(partial(text.readline, MAX_LINE_LENGTH), ""), 1)
    header = next((line.lower() for _n, line in lines if line.lower().lstrip().startswith("id number")), "")
    headings = re.finditer(r"(?P<heading>id number|\S+)\s*", header.rstrip() + " " * MAX_LINE_LENGTH)
    columns = {found["heading"]: slice(*found.span()) for found in headings}
    ratings = _rating_columns(columns, month, speed)
    if not ratings or not {"name", "b-day"} <= columns.keys():
        raise not_a_list()
    key, name, born = columns["id number"], columns["name"], columns["b-day"]
    for n, line in lines:
        if not line.strip(" \t\n\x1a"):
            continue
        if len(line) >= MAX_LINE_LENGTH:
            raise ActError(_("Line %(line)s is too long for a rating list.") % {"line": n})
        if not line.endswith("\n") and not line[born].strip():
            raise cut_off(n)
        if not (fide_id := number(line[key], IDS, n)) or len(line) <= columns["name"].stop:
            raise ActError(_("Line %(line)s does not fit the list's columns.") % {"line": n})
        if not line.endswith("\n") and len(line[born].strip()) < 4 and line[born].strip("0 "):
            raise cut_off(n)
        by_speed = {each: number(line[column], RATINGS, n) for each, column in ratings.items()}
        # A name that is too long pushes the federation's three letters along.
        end = name.stop + line[name.stop + 3 : name.stop + 4].isalpha()
        yield RecognisedRow(
            fide_id, clean_name(line[name.start : end]), number(line[born], YEARS, n), **by_speed
        )


def _rating_columns(columns: dict[str, slice], month: date, speed: str) -> dict[str, slice]:
    for heading, column in columns.items():
        if heading[:3] in MONTHS and heading[3:].isdecimal():
            if heading != f"{MONTHS[month.month - 1]}{month:%y}":
                names = {"heading": heading.upper(), "month": f"{month:%Y-%m}"}
                raise ActError(_("This list is headed %(heading)s, so it is not that of %(month)s.") % names)
            return {speed: column}
    return {each: columns[heading] for each, heading in COMBINED_LIST_HEADINGS.items() if heading in columns}


def read_xml(file: IO[bytes], speed: str) -> Iterator[RecognisedRow]:
    reader, chunks_without_row = _XmlReader(speed), 0
    while True:
        chunk = file.read(CHUNK_BYTES)
        try:
            reader.parser.Parse(chunk, not chunk)
        except (expat.ExpatError, LookupError, ValueError) as error:  # The last two mean a bad encoding.
            line = reader.parser.CurrentLineNumber
            faulty = ActError(_("Line %(line)s is not well-formed XML.") % {"line": line})
            raise (faulty if chunk else cut_off(line)) from error
        # Limit memory: the parser keeps every tag name that it meets, and all text until an element ends.
        chunks_without_row = 0 if reader.rows else chunks_without_row + 1
        if chunks_without_row > 16 or len(reader.names) > 200:
            raise not_a_list()
        yield from reader.rows
        reader.rows.clear()
        if not chunk:
            return


class _XmlReader:
    def __init__(self, speed: str) -> None:
        self.speed, self.depth = speed, 0
        self.rows: list[RecognisedRow] = []
        self.text: list[str] = []
        self.fields: dict[str, str] = {}
        self.names: dict[str, str] = {}
        self.parser = expat.ParserCreate(intern=self.names)
        self.parser.buffer_text = True
        self.parser.StartDoctypeDeclHandler = self.refuse_doctype
        self.parser.StartElementHandler = self.start
        self.parser.EndElementHandler = self.end
        self.parser.CharacterDataHandler = self.text.append

    def refuse_doctype(self, *declared: object) -> None:
        raise ActError(_("This XML file has a DOCTYPE, which can declare entities. FIDE's list has none."))

    def start(self, tag: str, attributes: object) -> None:
        self.depth += 1
        if self.depth > 5 or (self.depth == 1 and tag != "playerslist"):
            raise not_a_list()
        self.text.clear()

    def end(self, tag: str) -> None:
        self.depth -= 1
        if tag == "player":
            self.rows.append(self.row())
            self.fields.clear()
        else:
            self.fields[tag] = "".join(self.text)

    def row(self) -> RecognisedRow:
        get, line = self.fields.get, self.parser.CurrentLineNumber
        tags = {self.speed: "rating"}
        if "rapid_rating" in self.names or "blitz_rating" in self.names:
            tags = {"standard": "rating", "rapid": "rapid_rating", "blitz": "blitz_rating"}
        by_speed = {speed: number(get(tag, ""), RATINGS, line) for speed, tag in tags.items()}
        born = number(get("birthday", ""), YEARS, line)
        return RecognisedRow(
            number(get("fideid", ""), IDS, line), clean_name(get("name", "")), born, **by_speed
        )
