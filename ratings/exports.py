"""A list as a file."""

import csv
import io
from collections.abc import Iterator

from ratings.models import Edition

COLUMNS = ("rank", "id", "name", "rating", "change", "games", "k", "club", "title", "federation", "fide_id")


def as_text(cell: object) -> object:
    """A spreadsheet would run a text that begins like a formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(("=", "+", "-", "@", "\t", "\r")) else cell


def csv_lines(edition: Edition, *, inactive: bool = False) -> Iterator[str]:
    def line(*cells: object) -> str:
        text = io.StringIO()
        csv.writer(text, lineterminator="\n").writerow(map(as_text, cells))
        return text.getvalue()

    yield line(*COLUMNS)
    entries = edition.entries.filter(position__lte=edition.listed if inactive else edition.ranked)
    for entry in entries.select_related("player", "club").order_by("position").iterator(2000):
        player = entry.player
        figures = (entry.rating, entry.change, entry.games, entry.k)
        club = entry.club.name if entry.club else ""
        yield line(
            entry.rank,
            player.national_id,
            player.name,
            *figures,
            club,
            player.title,
            player.federation,
            player.fide_id,
        )
