"""The kinds of file, and writing one."""

from collections.abc import Callable, Iterator
from datetime import date
from typing import IO, NamedTuple

from federation.files.documents import WORKBOOK
from federation.rulebooks.months import label
from ratings.exports import tables, text
from ratings.exports.rows import Extract
from ratings.exports.tables import Table
from ratings.models import Edition

CSV = "text/csv; charset=utf-8"


class Format(NamedTuple):
    ending: str
    content_type: str
    stream: Callable[[Table], Iterator[bytes]] | None = None
    for_pairing: Callable[[tables.Paired, date], Table] | None = None


FORMATS = {
    "csv": Format(".csv", CSV, text.comma_separated),
    "xlsx": Format(".xlsx", WORKBOOK),
    "pdf": Format(".pdf", "application/pdf"),
    "swiss-manager": Format("-swiss-manager.xlsx", WORKBOOK, for_pairing=tables.swiss_manager),
    "vega": Format("-vega.csv", CSV, text.vega, tables.vega),
    "fide": Format("-fide.txt", "text/plain; charset=utf-8", text.fide, tables.fide),
}


class ListFile(NamedTuple):
    """A file to write. With no extract, it holds all of the office's lists."""

    kind: str
    extract: Extract | None = None

    @property
    def format(self) -> Format:
        return FORMATS[self.kind]

    @property
    def name(self) -> str:
        if self.extract is None:
            return f"all-lists{self.format.ending}"
        listed, club = self.extract.listed, self.extract.selection.club
        version = listed.number if isinstance(listed, Edition) else "imported"
        stem = f"{listed.rating_list.code}-{label(listed.month)}-{version}"
        return stem + (f"-club-{club.pk}" if club else "") + self.format.ending

    def table(self) -> Table:
        if self.extract and (layout := self.format.for_pairing):
            return layout(tables.for_pairing(self.extract), self.extract.month)
        return tables.ranking(self.extract) if self.extract else tables.all_lists()

    def write(self, table: Table, file: IO[bytes]) -> None:
        # The two libraries are slow to load, and most commands need neither.
        if self.format.stream:
            file.writelines(self.format.stream(table))
        elif self.kind == "pdf":
            from ratings.exports.pdf import write_pdf

            assert self.extract
            write_pdf(self.extract, table, file)
        else:
            from federation.files.workbook_writing import write_workbook

            write_workbook(table, file)
