"""The kinds of file, and writing one."""

from collections.abc import Callable, Iterator
from typing import IO, NamedTuple

from federation.rulebooks.months import label
from ratings.exports import tables, text
from ratings.exports.rows import Extract
from ratings.exports.tables import Table
from ratings.models import Edition

CSV = "text/csv; charset=utf-8"
WORKBOOK = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


class Format(NamedTuple):
    ending: str
    content_type: str
    table: Callable[[Extract], Table]
    stream: Callable[[Table], Iterator[bytes]] | None = None
    for_pairing: bool = False


FORMATS = {
    "csv": Format(".csv", CSV, tables.ranking, text.comma_separated),
    "xlsx": Format(".xlsx", WORKBOOK, tables.ranking),
    "pdf": Format(".pdf", "application/pdf", tables.ranking),
    "swiss-manager": Format("-swiss-manager.xlsx", WORKBOOK, tables.swiss_manager, for_pairing=True),
    "vega": Format("-vega.csv", CSV, tables.vega, text.vega, for_pairing=True),
    "fide": Format("-fide.txt", "text/plain; charset=utf-8", tables.fide, text.fide, for_pairing=True),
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
        return self.format.table(self.extract) if self.extract else tables.all_lists()

    def write(self, table: Table, file: IO[bytes]) -> None:
        # The two libraries are slow to load, and most commands need neither.
        if self.format.stream:
            file.writelines(self.format.stream(table))
        elif self.kind == "pdf":
            from ratings.exports.pdf import write_pdf

            assert self.extract
            write_pdf(self.extract, table, file)
        else:
            from ratings.exports.workbook import write_workbook

            write_workbook(table, file)
