"""A report's players as FIDE knows them, from the register and FIDE's own lists."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import NamedTuple

from players.models import Player, RecognisedEntry, RecognisedList
from players.models.recognised import SPEEDS
from players.recognised.lookup import entries_on, lists_in_force, may_be
from tournaments.matching.new_members import prefilled
from tournaments.models import Participant, Report

# A report's column for FIDE ids often holds national ones, which are shorter.
FIDE_ID_DIGITS = range(6, 12)


class Person(NamedTuple):
    line: Participant
    known: Player  # the register's, or else an unsaved one with the line's details
    fide_id: str
    entry: RecognisedEntry | None  # on FIDE's list, if that has the id with this name
    is_contradicted: bool  # FIDE's list has the id with another name or year of birth.

    @property
    def is_erased(self) -> bool:
        return self.known.erased or self.line.name == Player.ERASED


def fide_list(day: date, speed: str) -> RecognisedList | None:
    """The newest one on that day."""
    return next((each for each in lists_in_force(day, speed) if each.source == each.Source.FIDE), None)


def newest_lists() -> list[RecognisedList]:
    """One for each speed, since a single list has only the players with that rating. The latest is last."""
    lists = {listed for speed in SPEEDS if (listed := fide_list(date.max, speed))}
    return sorted(lists, key=lambda each: (each.month, each.pk))


def fits(entry: RecognisedEntry, player: Player) -> bool:
    return may_be(entry, player.names, player.birth_year)


def people_in(report: Report, lines: Sequence[Participant], listed: RecognisedList | None) -> list[Person]:
    confirmed = Participant.objects.filter(report__event=report.event_id).exclude(confirmed_fide_id="")
    by_name = {(line.name, line.birth_year): line.confirmed_fide_id for line in confirmed}
    entries = entries_on(
        listed,
        [*by_name.values(), *(line.player.fide_id if line.player else line.fide_id for line in lines)],
    )
    return [_person(line, by_name.get((line.name, line.birth_year), ""), entries) for line in lines]


def _person(line: Participant, confirmed: str, entries: Mapping[str, RecognisedEntry]) -> Person:
    known = line.player or as_player(line)
    key = line.player.fide_id if line.player else confirmed or line.fide_id
    entry = entries.get(key)
    is_contradicted = entry is not None and not fits(entry, known)
    if not (line.player or confirmed):
        is_likely = key.isascii() and key.isdecimal() and len(key) in FIDE_ID_DIGITS
        if is_contradicted or not (entry or is_likely):  # FIDE would rate a stranger.
            return Person(line, known, "", None, is_contradicted=False)
    return Person(line, known, key, None if is_contradicted else entry, is_contradicted)


def as_player(line: Participant) -> Player:
    typed = prefilled(line, None)
    names = {"last_name": typed.last_name, "first_name": typed.first_name}
    return Player(
        **names if line.new_member or "," in line.name else {"last_name": line.name},
        **{name: getattr(typed, name) for name in ("sex", "birth_year", "birth_date")},
        federation=line.federation if len(line.federation) == 3 else "",
        title=line.title,
    )


def paired_lines(report: Report) -> list[Participant]:
    """A cumulative file also has players whose games are all in other parts."""
    pairings = report.games.filter(in_other_part=False).values_list("white", "black")
    paired = {number for pairing in pairings for number in pairing}
    return [line for line in report.participants.select_related("player") if line.number in paired]
