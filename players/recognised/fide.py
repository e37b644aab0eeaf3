"""One player of FIDE's list, whether it came as text or as XML."""

from collections.abc import Mapping
from datetime import date

from players.recognised.rows import IDS, RATINGS, RecognisedRow, clean_name, count, number, year_of_birth

SEXES = {"m": "m", "f": "f", "w": "f"}


def player_row(cells: Mapping[str, str], month: date, line: int) -> RecognisedRow:
    """The cells are named as in the XML, but every rating, games and k begins with its speed."""
    get = cells.get
    country = get("country", "").strip()
    return RecognisedRow(
        fide_id=number(get("fideid", ""), IDS, line),
        name=clean_name(get("name", "")),
        birth_year=year_of_birth(get("birthday", ""), month),
        standard=number(get("standard_rating", ""), RATINGS, line),
        rapid=number(get("rapid_rating", ""), RATINGS, line),
        blitz=number(get("blitz_rating", ""), RATINGS, line),
        federation=country.upper() if len(country) == 3 and country.isascii() and country.isalpha() else "",
        sex=SEXES.get(get("sex", "").strip().lower(), ""),
        standard_games=count(get("standard_games", ""), line),
        rapid_games=count(get("rapid_games", ""), line),
        blitz_games=count(get("blitz_games", ""), line),
        standard_k=count(get("standard_k", ""), line),
        rapid_k=count(get("rapid_k", ""), line),
        blitz_k=count(get("blitz_k", ""), line),
    )
