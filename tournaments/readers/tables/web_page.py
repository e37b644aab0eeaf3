"""Pick the results, with their titles, from everything else on a saved web page."""

from django.utils.translation import gettext as _

from federation.files.sheets import Sheet
from federation.files.web_pages import Block, read_blocks
from tournaments.readers import unfit
from tournaments.readers.limits import MAX_CELLS, MAX_ROWS, MAX_TITLE_LENGTH
from tournaments.readers.report import Report, unreadable
from tournaments.readers.tables import reader
from tournaments.readers.tables.game_sheet import round_title
from tournaments.readers.tables.headings import Header

MAX_TITLES = 50


def read(text: str) -> Report:
    # A menu's "Round 9" is not the title of what follows it.
    blocks = [
        block
        for block in read_blocks(text, MAX_ROWS, MAX_CELLS)
        if block.kind != "links" or reader.header_row(block.rows) is not None
    ]
    tables = {at: block.rows for at, block in enumerate(blocks) if block.kind in ("table", "links")}
    headings = {at: rows[n] for at, rows in tables.items() if (n := reader.header_row(rows)) is not None}
    if not headings:
        if texts := [block.rows[0][0] for block in blocks if block.kind == "pre"]:
            return reader.read_text("\n".join(texts))
        raise (
            unfit.start_list()
            if reader.lists_players(list(tables.values()))
            else unfit.page_without_results()
        )
    if len(headings) > 1 and any(Header(row).is_crosstable for row in headings.values()):
        raise unreadable(
            _("This page has several tables of results. Copy the one to be rated, and paste it.")
        )
    first, last, widths = min(headings), max(headings), set(map(len, headings.values()))
    rows = _titles(blocks[:first])
    # Each round may have a table of its own, with its title above it and perhaps without headings.
    for at, block in enumerate(blocks[first:], first):
        fits = at in tables and (at < last or not widths.isdisjoint(map(len, block.rows)))
        if fits or (len(block.rows) == 1 and round_title(block.rows[0])):
            rows += block.rows
    return reader.read([rows])


def _titles(above: list[Block]) -> Sheet:
    """What stands before the first heading is the site's, and says nothing about the event."""
    start = next((at for at, block in enumerate(above) if block.kind == "heading"), 0)
    rows = [row for block in above[start:] for row in block.rows if any(row)]
    return [[" ".join(filter(None, row))[:MAX_TITLE_LENGTH]] for row in rows[-MAX_TITLES:]]
