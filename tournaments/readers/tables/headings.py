"""What a table's headings mean, in English, German, Italian and Persian."""

import re
from collections import defaultdict
from functools import lru_cache
from itertools import product, zip_longest

from tournaments.readers.limits import MAX_COLUMNS, MAX_ROUNDS

_WORDS = {
    "number": "no nr n num # snr sno stnr startno startnr startnumber number nummer numero tnr شماره ردیف",
    "rank": "rk rank rg rang pl platz place pos position posizione cl class رتبه",
    "name": "name player playername spieler teilnehmer nome giocatore nominativo cognomenome cognomeenome "
    "نام بازیکن نامونامخانوادگی",
    "surname": "surname lastname familyname nachname cognome نامخانوادگی",
    "given": "firstname givenname vorname",
    "rating": "rtg rating elo elozahl dwz twz wertung wertungszahl grade ریتینگ درجه",
    "federation": "fed federation land nat naz federazione فدراسیون",
    "title": "t tit title titel titolo عنوان",
    "fide_id": "fideid idfide fideno fidenr fin آیدیفیده کدفیده",
    "national_id": "id locid localid nationalid natid idno idnat idfsi identnr کد شناسه",
    "sex": "sex gender geschlecht sesso جنسیت",
    "birth_date": "birth born dob birthday birthdate dateofbirth geb geboren gebdatum geburtsdatum "
    "geburtstag nascita natoil datadinascita datanascita تولد تاریختولد",
    "birth_year": "year yob byear birthyear yearofbirth jg jahrgang gebjahr geburtsjahr anno annodinascita "
    "annonascita سالتولد",
    "points": "pts points total score pkt punkte punti pti pt امتیاز",
    "round": "round rd rnd runde turno دور",
    "date": "date day datum tag data تاریخ",
    "remark": "remark remarks note notes comment comments bemerkung bemerkungen anmerkung anmerkungen notiz "
    "kommentar nota osservazioni commento توضیح توضیحات",
    "white": "white weiss bianco سفید",
    "black": "black schwarz nero سیاه",
    "result": "result res ergebnis erg resultat risultato ris نتیجه",
}
_MEANINGS = {word: meaning for meaning, words in _WORDS.items() for word in words.split()}
_WHOSE_RATING = {
    "fide_rating": "i int intl international fide فیده",
    "rating": "n nat naz national nazionale ita italia fsi fsaa loc local std standard ملی",
}
_MEANINGS |= {
    word: meaning
    for meaning, owners in _WHOSE_RATING.items()
    for owner, rating in product(owners.split(), _WORDS["rating"].split())
    for word in (owner + rating, rating + owner)
}
_RATING_WORD = re.compile(r"(?<![^\W\d_])(?:elo|rtg|rating|ریتینگ)")
_LIKE_A_RATING = re.compile(r"[12]\d{3}")
_PERFORMANCE = re.compile(r"rp\b|tpr|perf|aro|avg|ø|tb|wtg", re.IGNORECASE)  # and tie-breaks
ROWS_LOOKED_AT = 50
ROUND = r"(?:round|runde|turno|ronde|rnd|rd|r|t|دور)"
_NUMBERED = re.compile(rf"{ROUND}?(?P<number>\d{{1,3}})(?:st|nd|th)?{ROUND}?")
_PERSIAN = str.maketrans("يك", "یک")


class Header:
    """One row read as headings: the columns of each meaning, and of each round or opponent number."""

    def __init__(self, row: list[str]) -> None:
        self.row = row
        self.columns: dict[str, list[int]] = defaultdict(list)
        self.numbered: dict[int, list[int]] = defaultdict(list)
        self._meanings = [_read_heading(text) if 0 < len(text) <= 40 else "" for text in row[:MAX_COLUMNS]]
        for column, meaning in enumerate(self._meanings):
            if isinstance(meaning, int):
                self.numbered[meaning].append(column)
            elif meaning:
                self.columns[meaning].append(column)

    def has(self, *meanings: str) -> bool:
        return any(meaning in self.columns for meaning in meanings)

    def values(self, row: list[str]) -> dict[str, str]:
        """Return the row's values by meaning. Of several columns, take the first that is not blank or 0."""
        values = dict.fromkeys(self.columns, "")
        for meaning, text in reversed(list(zip(self._meanings, row, strict=False))):
            if meaning and isinstance(meaning, str) and (text.strip("0") or not values[meaning].strip("0")):
                values[meaning] = text
        return values

    def unread_ratings(self, rows: list[list[str]]) -> list[str]:
        """If no column of ratings was understood, the headings of those that may hold them."""
        if any(meaning.endswith("rating") for meaning in self.columns):
            return []

        def has_ratings(column: int) -> bool:
            texts = [text for row in rows[:ROWS_LOOKED_AT] if (text := cell(row, column)).strip("0-")]
            return 2 * sum(bool(_LIKE_A_RATING.fullmatch(text)) for text in texts) > max(len(texts), 2)

        return [
            text
            for column, (text, meaning) in enumerate(zip(self.row, self._meanings, strict=False))
            if _RATING_WORD.search(text[:40].casefold())
            or (text and not meaning and not _PERFORMANCE.match(text) and has_ratings(column))
        ]

    def rating_cells(self, row: list[str]) -> list[str]:
        ratings = (columns for meaning, columns in self.columns.items() if meaning.endswith("rating"))
        return [cell(row, column) for columns in ratings for column in columns]

    def unread(self, row: list[str]) -> list[tuple[str, str]]:
        """The filled cells that are remarks or have no known heading, each after its heading."""
        return [
            (cell(self.row, column), text)
            for column, (meaning, text) in enumerate(zip_longest(self._meanings, row))
            if text and meaning in (None, "", "remark")
        ]

    @property
    def names_players(self) -> bool:
        return self.has("name", "surname")

    @property
    def is_crosstable(self) -> bool:
        return self.names_players and any(0 < number <= MAX_ROUNDS for number in self.numbered)

    @property
    def lists_games(self) -> bool:
        two_names = len(self.columns.get("name", ())) == 2
        return self.has("result") and (two_names or (self.has("white") and self.has("black")))


def cell(row: list[str], column: int) -> str:
    return row[column] if column < len(row) else ""


@lru_cache(10_000)  # Any row of a sheet of games may be a new heading row, so its names come here too.
def _read_heading(heading: str) -> int | str:
    """The number of a round or an opponent, or else a meaning, or else ""."""
    if re.search(r"\+ ?/ ?-|±", heading):  # a rating's change
        return ""
    word = re.sub(r"\.0+$|[^\w#]|[_º]", "", heading.casefold().translate(_PERSIAN))
    found = _NUMBERED.fullmatch(word)
    return int(found["number"]) if found else _meaning(word)


def _meaning(word: str) -> str:
    """A heading may name a side too: "White Elo" has the meaning `white rating`."""
    if word in _MEANINGS:
        return _MEANINGS[word]
    for side in ("white", "black"):
        for colour in _WORDS[side].split():
            if colour in word and (meaning := _MEANINGS.get(word.replace(colour, ""))):
                return side if meaning == "name" else f"{side} {meaning}"
    return ""
