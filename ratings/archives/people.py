"""The lines of an archive that the matcher could not identify, gathered into people to ask about."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import combinations
from typing import NamedTuple

from django.utils.translation import gettext as _

from players.search.comparing import Birth, compare_births
from players.search.finding import plain_id
from ratings.models import Archive, ArchiveName
from tournaments import readers
from tournaments.matching.evidence import VERY_FAR_RATING_GAP
from tournaments.matching.matcher import Identification, spelling_of
from tournaments.matching.new_members import entered_since, puts_first_names_first
from tournaments.models import Participant
from tournaments.privacy.lines import doubts_about

Identity = Participant.Identity
Place = tuple[int, int]  # a file's key, and a number in it
CANDIDATES_OFFERED = 4


class Marks(NamedTuple):
    """What can tell two people of one name apart."""

    name: str
    ids: frozenset[str]  # Files differ in which id they put into which column.
    sex: str
    birth_year: int | None
    birth_date: date | None
    rating: int | None
    likeliest: int | None  # of several players who have this name
    question: int | None  # the one that it was part of at the last sorting


@dataclass(slots=True)
class Line:
    place: Place
    entry: readers.Player
    doubt: str
    candidates: list[int]
    likeliest: int | None
    may_be_unpublished: bool
    first_name_first: bool

    def marks(self, question: int | None) -> Marks:
        entry = self.entry
        ids = frozenset(map(plain_id, (entry.national_id, entry.fide_id))) - {""}
        rating = None if ids or not entry.rating else round(entry.rating, -2)
        born = entry.birth_year, entry.birth_date
        return Marks(entry.name, ids, entry.sex, *born, rating, self.likeliest, question)


def unidentified(file: int, entries: Sequence[readers.Player], matches: list[Identification]) -> list[Line]:
    written = ("number", "name", "national_id", "fide_id", "sex", "birth_year", "birth_date")
    seats = [
        Participant(player=match.player, **{name: getattr(entry, name) for name in written})
        for entry, match in zip(entries, matches, strict=True)
    ]
    if not (outsiders := [seat for seat in seats if not seat.player]):
        return []
    doubts = doubts_about(outsiders, {seat.player.pk for seat in seats if seat.player})
    unpublished = {doubt.line.number: [each.pk for each in doubt.players] for doubt in doubts}
    first_name_first, lines = puts_first_names_first(seats), []
    for entry, match in zip(entries, matches, strict=True):
        if not match.player:
            candidates = [*unpublished.get(entry.number, ()), *(each.player.pk for each in match.candidates)]
            namesakes = [each.player.pk for each in match.candidates if each.has_the_name]
            likeliest = namesakes[0] if len(namesakes) > 1 else None
            is_unpublished = entry.number in unpublished
            place = file, entry.number
            lines.append(
                Line(place, entry, match.doubt, candidates, likeliest, is_unpublished, first_name_first)
            )
    return lines


def still_in_doubt(match: Identification, settled: Collection[int]) -> Identification:
    """For a line that was unidentified at the last sorting.

    Loading an answer adds a member or a spelling to the register. That must not settle a namesake's line.
    """
    if match.identity == Identity.NAME and match.player and match.player.pk in settled:
        doubt = _("Somebody of this name has been loaded from another file, but may be another person.")
        return Identification(Identity.DOUBTFUL, None, doubt, match.candidates)
    return match


def people_among(lines: Iterable[Line], questions: Mapping[Place, int]) -> Iterator[list[Line]]:
    """Gather the lines of each person. A line that fits two different people joins neither.

    Two of the last sorting's `questions` stay two, even if the line that kept them apart has been loaded.
    """
    by_name = defaultdict(list)
    for line in lines:
        by_name[spelling_of(line.entry.name) or line.entry.name].append(line)
    for namesakes in by_name.values():
        marks = [line.marks(questions.get(line.place)) for line in namesakes]
        distinct = set(marks)
        fitting = {one: frozenset(each for each in distinct if _may_be_one(one, each)) for one in distinct}
        people = defaultdict(list)
        for line, own in zip(namesakes, marks, strict=True):
            people[fitting[own]].append(line)
        for person in people.values():
            yield from ([line] for line in person) if _is_twice_in_a_file(person) else [person]


def _may_be_one(one: Marks, other: Marks) -> bool:
    if len({one.question, other.question} - {None}) > 1:
        return False
    if compare_births(one, other) == Birth.DIFFERS or len({one.sex, other.sex} - {""}) > 1:
        return False
    if one.ids and other.ids:
        return one.ids <= other.ids or other.ids <= one.ids
    is_far = one.rating and other.rating and abs(one.rating - other.rating) > VERY_FAR_RATING_GAP
    return not is_far and one.likeliest == other.likeliest


def _is_twice_in_a_file(lines: list[Line]) -> bool:
    """Then they are two people, and nothing says which of them played in the other files.

    Only a reserve can appear twice, for two teams.
    """
    counts = Counter(line.place[0] for line in lines)
    repeated = [line for line in lines if counts[line.place[0]] > 1]
    return any(
        one.place[0] == other.place[0] and one.entry.teams == other.entry.teams
        for one, other in combinations(repeated, 2)
    )


def ask_about(name: ArchiveName, lines: list[Line], last_player: int) -> ArchiveName:
    """Make `name` the open question about the person with these lines."""
    best = max(lines, key=lambda line: "," in line.entry.name)
    name.name, name.first_name_first = best.entry.name, best.first_name_first
    for field in ("national_id", "fide_id", "sex", "birth_year", "birth_date", "rating"):
        values = [getattr(line.entry, field) for line in lines]
        setattr(name, field, next(filter(None, values), values[0]))
    name.may_be_unpublished = any(line.may_be_unpublished for line in lines)
    if name.may_be_unpublished:
        name.doubt = _("This may be a player whose data was erased or whose name is withheld.")
    else:
        name.doubt = next((line.doubt for line in lines if line.doubt), "")
    name.candidates = list(dict.fromkeys(key for line in lines for key in line.candidates))
    name.candidates = name.candidates[:CANDIDATES_OFFERED]
    name.lines = [line.place for line in lines]
    name.is_open, name.identity, name.player, name.not_up_to = True, "", None, last_player
    return name


def has_joined_since(archive: Archive, name: ArchiveName) -> bool:
    """Whether a guest or new member may have entered the register since the officer was asked.

    The archive's own players do not count: the officer has answered for each of them apart.
    """
    if name.identity == Identity.CHOSEN:
        return False
    return any(player.pk not in archive.settled for player in entered_since(name.as_line))
