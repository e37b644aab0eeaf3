"""A person's recognised rating: FIDE's, else FSI's, else another federation's (S5.1.1)."""

from collections.abc import Iterable
from datetime import date
from typing import NamedTuple
from zlib import crc32

from federation.database.bulk import among
from players.models import RecognisedEntry, RecognisedList
from players.recognised.fsi import unrated_marker
from players.search.names import fold, without_umlaut_e


class Recognised(NamedTuple):
    rating: int | None
    source: str  # "FIDE", "FSI", or the officer's name for another federation
    month: date
    name: str  # as that list has it


def recognised_rating(
    day: date, *, fide_id: str = "", name: str = "", birth_year: int | None = None, speed: str = "standard"
) -> Recognised | None:
    return rating_in(lists_in_force(day, speed), fide_id, name, birth_year, speed)


def lists_in_force(day: date, speed: str) -> list[RecognisedList]:
    """Each source's newest list on that day: FIDE's, the FSI's, then the others, the newest first."""
    ready = RecognisedList.objects.filter(state=RecognisedList.State.READY, month__lte=day)
    newest = {
        (each.source, each.source_name): each
        for each in ready.order_by("month", "pk")
        if speed in each.speeds
    }
    rank = RecognisedList.Source.values.index
    return sorted(
        newest.values(), key=lambda each: (rank(each.source), day - each.month, fold(each.source_name))
    )


def rating_in(
    lists: list[RecognisedList], fide_id: str, name: str, birth_year: int | None, speed: str
) -> Recognised | None:
    for each in lists:
        entry = _find_entry(each, fide_id.strip(), name, birth_year)
        if entry and (rating := getattr(entry, speed)):
            return Recognised(rating, each.source_in_words, each.month, entry.name)
    return None


def marked_unrated(
    lists: list[RecognisedList], fide_id: str, name: str, birth_year: int | None, reported: int | None
) -> Recognised | None:
    """An unrated result, if the FSI lists the player and `reported` is its number for "unrated".

    Italian pairing programs copy that number into the report.
    """
    for each in lists:
        says_unrated = each.source == RecognisedList.Source.FSI and reported == unrated_marker(each.month)
        if says_unrated and (entry := _find_entry(each, fide_id.strip(), name, birth_year)):
            return Recognised(None, each.source_in_words, each.month, entry.name)
    return None


def ratings_by_name(lists: list[RecognisedList], name: str, birth_year: int | None, speed: str) -> list[int]:
    """The ratings of everybody on these lists who has this name and may have this year of birth."""
    namesakes = (entry for each in lists for entry in _namesakes(each, name, birth_year))
    return [rating for entry in namesakes if (rating := getattr(entry, speed))]


def name_key(name: str) -> int:
    return crc32(" ".join(_words(name)).encode()) >> 1


def fide_key(fide_id: str) -> int | None:
    return int(fide_id) if fide_id.isdecimal() and len(fide_id) <= 12 else None


def entries_on(listed: RecognisedList | None, ids: Iterable[str]) -> dict[str, RecognisedEntry]:
    keys = {number: key for key in ids if (number := fide_key(key))}
    entries = listed.entries.filter(among("fide_id", keys)) if listed and keys else ()
    return {keys[entry.fide_id]: entry for entry in entries if entry.fide_id}


def may_be(entry: RecognisedEntry, names: Iterable[str], year: int | None) -> bool:
    """Whether the entry that a FIDE id led to is this person. The id may have been mistyped."""
    same_year = not year or entry.birth_year in (None, year)
    return same_year and any(not name or _names_agree(name, entry.name) for name in names)


def has_name(entry: RecognisedEntry, name: str) -> bool:
    return _words(entry.name) == _words(name)


def _find_entry(listed: RecognisedList, fide_id: str, name: str, year: int | None) -> RecognisedEntry | None:
    """Find the entry by FIDE id, if the name and year agree, or else by a unique name and year of birth.

    Among millions of players, a name alone proves nothing.
    """
    if key := fide_key(fide_id):
        for entry in listed.entries.filter(fide_id=key):
            if may_be(entry, [name], year):
                return entry
    namesakes = _namesakes(listed, name, year) if year else []
    return namesakes[0] if len(namesakes) == 1 and namesakes[0].birth_year else None


def _namesakes(listed: RecognisedList, name: str, year: int | None) -> list[RecognisedEntry]:
    entries = listed.entries.filter(name_key=name_key(name)) if _words(name) else []
    return [
        each for each in entries if (not year or each.birth_year in (None, year)) and has_name(each, name)
    ]


def _words(name: str) -> list[str]:
    """FIDE writes Müller as Mueller or Muller."""
    return sorted(without_umlaut_e(fold(name)).split())


def _names_agree(one: str, other: str) -> bool:
    """Whether the names share a whole word, and the shorter name's other words match at least as prefixes."""
    fewer, more = sorted((_words(one), _words(other)), key=len)
    if not any(len(word) > 1 and word in more for word in fewer):
        return False
    for word in sorted(fewer, key=lambda word: (word not in more, -len(word))):
        alike = (
            word if word in more else next((w for w in more if w.startswith(word) or word.startswith(w)), "")
        )
        if not alike:
            return False
        more.remove(alike)
    return True
