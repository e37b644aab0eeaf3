"""Read results files into plain values. The format is detected from the content, never the name."""

from django.utils.translation import gettext as _

from federation.files.decoding import decode, with_line_feeds
from federation.files.faults import first_faults
from federation.files.sheets import SheetError, is_workbook, read_sheets
from federation.files.web_pages import declared_text, is_web_page
from federation.files.workbooks import Limits
from tournaments.readers import pgn, unfit
from tournaments.readers.ids import drop_false_ids
from tournaments.readers.limits import (
    MAX_BYTES,
    MAX_CELLS,
    MAX_ROWS,
    MAX_UNPACKED_BYTES,
    check_lines,
    check_size,
)
from tournaments.readers.report import Bye, Fault, Game, Player, Report, UnreadableError, unreadable
from tournaments.readers.tables import reader, web_page
from tournaments.readers.titles import remark_on_unread_clocks
from tournaments.readers.trf import reader as trf

__all__ = [
    "MAX_BYTES",
    "Bye",
    "Fault",
    "Game",
    "Player",
    "Report",
    "UnreadableError",
    "read_report",
]


def read_report(data: bytes, code_page: str = "cp1252") -> Report:
    """Read one event's results, or raise UnreadableError with every fault."""
    check_size(len(data))
    unfit.check_kind(data)
    try:
        if is_workbook(data):
            report = reader.read(
                read_sheets(data, code_page, Limits(MAX_ROWS, MAX_CELLS, MAX_UNPACKED_BYTES))
            )
        else:
            text = declared_text(data, code_page) if is_web_page(data) else decode(data, code_page)
            report = _read_text(text, code_page, is_web_page(data))
    except SheetError as error:
        raise unreadable(error.cause) from error
    drop_false_ids(report)
    remark_on_unread_clocks(report, [report.clock, *report.other_clocks])
    report.warnings = first_faults(report.warnings, _("Further remarks: %(count)s."))
    return report


def _read_text(text: str | None, code_page: str, is_page: bool) -> Report:
    """The readers get lines that end in a line feed."""
    if text:
        text = with_line_feeds(text)
        check_lines(text.count("\n"))
    if text and is_page:
        return web_page.read(text)
    if text and trf.is_trf(text):
        return trf.read(text)
    if text is None or "\0" in text:
        raise unfit.not_text(code_page)
    if not text.strip():
        raise unreadable(_("This file is empty."))
    return pgn.read(text) if pgn.is_pgn(text) else reader.read_text(text)
