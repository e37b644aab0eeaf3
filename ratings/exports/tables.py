"""The columns of each file. A table yields its headings, then its lines.

The headings are always English, because programs read them.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from itertools import chain, compress

from anyascii import anyascii

from federation.models import RatingList
from players.models import Player, RecognisedList
from players.privacy.publication import published
from players.recognised.lookup import entries_on, may_be
from ratings.exports.rows import (
    ENTRY_VALUES,
    KEY,
    ExportRow,
    Extract,
    batches,
    newest_fide_list,
    rated,
    unrated,
)
from ratings.lists.editions import find_edition
from ratings.lists.places import PlaceCounter

Cell = str | int | None
Table = Iterator[Sequence[Cell]]
# Each player with their year of birth, if it may be shown, and their FIDE rating.
Paired = Iterator[tuple[ExportRow, int | None, int | None]]

COLUMNS = ("rank", "id", "name", "rating", "change", "games", "k", "club", "title", "federation", "fide_id")
SWISS_MANAGER_HEADINGS = "ID_No Name Sex Fed Clubnumber ClubName Birthday Rtg_Nat Fide_No Rtg_Int Title K"
VEGA_HEADINGS = "NAME COUNTRY BIRTHDAY GENDER TITLE IDFIDE ELOFIDE IDNAT ELONAT KCOEFF"
VEGA_ID_LENGTH, VEGA_TITLE_LENGTH = 8, 3
FIDE_MONTHS = ("JAN", "FEB", "MAR", "APR", "MAY", "JUN", "JUL", "AUG", "SEP", "OCT", "NOV", "DEC")


def ranking(extract: Extract) -> Table:
    # A new column goes last, because programs may read the others by their position.
    optional = {
        "birth_year": extract.rulebook.prints_birth_year,
        "place": extract.selection.is_filtered,
        "half_year_change": extract.ranking_before is not None,
    }
    is_wanted, counter = list(optional.values()), PlaceCounter()
    yield (*COLUMNS, *compress(optional, is_wanted))
    for row in chain.from_iterable(rated(extract)):
        values = (row.rank, row.national_id, row.name, row.rating, row.change, row.games, row.k)
        last = (row.birth_year, counter.next_place(row.rank), row.half_year_change)
        yield (*values, row.club, row.title, row.federation, row.fide_id, *compress(last, is_wanted))


def for_pairing(extract: Extract) -> Paired:
    """Every player who can be paired."""
    extract = replace(extract, selection=replace(extract.selection, inactive=True))
    speed = extract.rulebook.speed
    recognised = newest_fide_list(extract.day, speed)
    for batch in chain(rated(extract), unrated(extract)):
        for row, fide_rating in with_fide_ratings(batch, recognised, speed):
            # An unrated member is not on the list, so the list has not published their year of birth.
            with_year = extract.for_official or (extract.rulebook.prints_birth_year and row.rating)
            yield row, row.birth_year if with_year else None, fide_rating


def with_fide_ratings(
    rows: list[ExportRow], recognised: RecognisedList | None, speed: str
) -> Iterator[tuple[ExportRow, int | None]]:
    entries = entries_on(recognised, [row.fide_id for row in rows])
    for row in rows:
        entry = entries.get(row.fide_id)
        is_theirs = entry and may_be(entry, filter(None, [row.name, row.latin_name]), row.birth_year)
        yield row, getattr(entry, speed) if is_theirs else None


def swiss_manager(players: Paired, _month: date) -> Table:
    yield SWISS_MANAGER_HEADINGS.split()
    for row, year, fide_rating in players:
        born = f"00.00.{year}" if year else None
        person = (row.national_id, row.name, row.sex, row.federation, row.club_id, row.club, born)
        yield (*person, row.rating or 0, row.fide_id, fide_rating or 0, row.title, row.k)


def vega(players: Paired, _month: date) -> Table:
    yield VEGA_HEADINGS.split()
    for row, year, fide_rating in players:
        title = row.title if len(row.title) <= VEGA_TITLE_LENGTH else ""
        # An id that was cut short could be another player's.
        national_id = row.national_id if len(row.national_id) <= VEGA_ID_LENGTH else 0
        person = (_in_ascii(row), row.federation, _vega_birthday(year), row.sex, title)
        yield (*person, row.fide_id or 0, fide_rating or 0, national_id, row.rating or 0, row.k or 0)


def _vega_birthday(year: int | None) -> str:
    """Zeros for the day and month, because invented ones would come back in a results file.

    Vega has 00.00.00 for an unknown birthday, so the year 2000 takes its other form, ddmmyyyy.
    """
    return "00002000" if year == 2000 else f"00.00.{(year or 0) % 100:02}"


def fide(players: Paired, month: date) -> Table:
    heading = f"{FIDE_MONTHS[month.month - 1]}{month:%y}"
    yield (
        "ID Number",
        "Name",
        "Fed",
        "Sex",
        "Tit",
        "WTit",
        "OTit",
        "FOA",
        heading,
        "Gms",
        "K",
        "B-day",
        "Flag",
    )
    for row, year, _fide_rating in players:
        titles = (row.title, row.title if row.title.startswith("W") else "", "", "")
        flag = ("w" if row.sex == "f" else "") + ("i" if row.rating and row.rank is None else "")
        person = (row.national_id, _in_ascii(row), row.federation, row.sex.upper())
        yield (*person, *titles, row.rating or 0, row.games or 0, row.k or 0, year or 0, flag)


def _in_ascii(row: ExportRow) -> str:
    name = row.latin_name or row.name
    return name if name.isascii() else anyascii(name)


def all_lists() -> Table:
    """The latest edition of every list, a group of columns each, for everybody who is on one of them."""
    lists = list(RatingList.objects.exclude(latest_month=None))
    editions = [find_edition(rating_list) for rating_list in lists]
    groups = (f"{rating_list.code}_{value}" for rating_list in lists for value in ENTRY_VALUES)
    yield ("id", "name", "club", "title", "federation", "fide_id", *groups)
    fields = ("national_id", "last_name", "first_name", "title", "federation", "fide_id")
    absent = None, [None] * len(ENTRY_VALUES)
    for batch in batches(Player.objects.filter(published()), "pk", *fields):
        found = []
        for edition in editions:
            entries = edition.entries.filter(player__gte=batch[0][KEY], player__lte=batch[-1][KEY])
            lines = entries.values_list("player", "club__name", *ENTRY_VALUES)
            found.append({player: (club, values) for player, club, *values in lines})
        for pk, national_id, last_name, first_name, *others in batch:
            on_lists = [of_list.get(pk, absent) for of_list in found]
            if any(each is not absent for each in on_lists):
                name = f"{last_name}, {first_name}" if first_name else last_name
                club = next((club for club, _values in on_lists if club), None)
                cells = (cell for _club, values in on_lists for cell in values)
                yield (national_id, name, club, *others, *cells)
