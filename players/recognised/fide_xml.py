"""FIDE's list as XML, streamed."""

from collections.abc import Iterator
from datetime import date
from typing import IO
from xml.parsers import expat

from django.utils.translation import gettext as _

from federation.acts import ActError
from players.recognised.fide import player_row
from players.recognised.rows import LeftOut, RecognisedRow, cut_off, not_a_list

CHUNK_BYTES = 2**16
COMBINED_LIST_PREFIXES = {"standard": "", "rapid": "rapid_", "blitz": "blitz_"}


def read_xml(file: IO[bytes], month: date, speed: str, left_out: LeftOut) -> Iterator[RecognisedRow]:
    reader, chunks_without_row = _XmlReader(month, speed, left_out), 0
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
    def __init__(self, month: date, speed: str, left_out: LeftOut) -> None:
        self.month, self.speed, self.left_out, self.depth = month, speed, left_out, 0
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
            line = self.parser.CurrentLineNumber
            try:
                self.rows.append(self.row(line))
            except ActError as error:
                self.left_out.add(line, error)
            self.fields.clear()
        else:
            self.fields[tag] = "".join(self.text)

    def row(self, line: int) -> RecognisedRow:
        is_combined = "rapid_rating" in self.names or "blitz_rating" in self.names
        cells = dict(self.fields)
        for speed, prefix in (COMBINED_LIST_PREFIXES if is_combined else {self.speed: ""}).items():
            for tag in ("rating", "games", "k"):
                cells[f"{speed}_{tag}"] = self.fields.get(prefix + tag, "")
        return player_row(cells, self.month, line)
