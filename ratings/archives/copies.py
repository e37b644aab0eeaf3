"""Files of one archive that have the same games. Neither is stored yet, and their formats may differ."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from datetime import date
from typing import NamedTuple

from federation.rulebooks.results import RESULTS, UNFINISHED
from tournaments.admission.repeated_games import GAMES_PROVING_DUPLICATE
from tournaments.events.acts import name_words
from tournaments.history.copies import SHARED_BY_CHANCE

Games = Counter[int]


class Compared(NamedTuple):
    key: int
    checksum: str
    name: str
    days: tuple[date, date] | None
    games: Games


class Overlap(NamedTuple):
    file: int
    other: int  # the better file, which came earlier
    same: int
    is_copy: bool  # The other file has all its games. Otherwise somebody must choose between the two.


def games_of(pairings: Iterable[tuple[int, int | None, str]], people: Mapping[int, str]) -> Games:
    """Count games by their people and scores, so that neither numbering nor colours matter."""
    return Counter(
        hash(frozenset([(people[white], result.white), (people[black], result.black)]))
        for white, black, code in pairings
        if black and (result := RESULTS[code]).how != UNFINISHED
    )


def overlaps(files: Iterable[Compared]) -> Iterator[Overlap]:
    """Give the files with the best first. A copy is compared with nothing further."""
    kept: dict[int, Compared] = {}
    holders: dict[object, list[int]] = defaultdict(list)
    for file in files:
        marks = [*file.games, file.checksum, *filter(None, [_event(file)])]
        near = sorted({key for mark in marks for key in holders[mark]})
        found = [overlap for key in near if (overlap := _compare(file, kept[key]))]
        copies = [each for each in found if each.is_copy]
        yield from copies[:1] or found
        if not copies:
            kept[file.key] = file
            for mark in marks:
                holders[mark].append(file.key)


def _event(file: Compared) -> tuple[object, ...] | None:
    return (*name_words(file.name), file.days[0]) if file.name and file.days else None


def _compare(file: Compared, other: Compared) -> Overlap | None:
    same, own, its = (file.games & other.games).total(), file.games.total(), other.games.total()
    is_one_event = _event(file) is not None and _event(file) == _event(other)
    if not (file.days and other.days):
        is_copy, is_rival = same == own >= GAMES_PROVING_DUPLICATE, False
    elif file.days[0] <= other.days[1] and other.days[0] <= file.days[1]:
        is_copy = 0 < same == own and (is_one_event or same > SHARED_BY_CHANCE or same == its)
        is_rival = same >= GAMES_PROVING_DUPLICATE or (same > SHARED_BY_CHANCE and 2 * same > min(own, its))
    else:
        is_copy, is_rival = False, same >= GAMES_PROVING_DUPLICATE and 5 * same > 4 * max(own, its)
    is_copy |= file.checksum == other.checksum
    return Overlap(file.key, other.key, same, is_copy) if is_copy or is_rival or is_one_event else None
