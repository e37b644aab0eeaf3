"""Finding one report's guests among the lines of another, where their spelling may differ."""

from collections.abc import Iterable, Sequence

from players.search.comparing import SIMILAR, Birth, compare_births
from players.search.finding import plain_id
from players.search.names import fold, likeness, read_name
from tournaments.models import Participant

MOST_COMPARED = 100  # Past this many lines on either side, only names and ids that are equal count.


def same_guests(
    guests: Iterable[Participant], lines: Sequence[Participant]
) -> dict[Participant, Participant]:
    """Map each of `lines` that is one of `guests` to that guest: by FIDE id, name, or else a similar name."""
    left, found = list(guests), {}
    for key in (_fide_id, _name):
        known = {key(guest): guest for guest in left if key(guest)}
        for line in lines:
            if line not in found and (guest := known.get(key(line))) and _may_be_one(guest, line):
                found[line] = known.pop(key(line))
        taken = set(found.values())
        left = [guest for guest in left if guest not in taken]
    rest = [line for line in lines if line not in found]
    for guest in left if max(len(left), len(rest)) <= MOST_COMPARED else ():
        alike = [line for line in rest if line not in found and is_similar(guest, line)]
        if len(alike) == 1:
            found[alike[0]] = guest
    return found


def _fide_id(line: Participant) -> str:
    return plain_id(line.fide_id)


def _name(line: Participant) -> str:
    return fold(line.name)


def _may_be_one(guest: Participant, line: Participant) -> bool:
    ids = {_fide_id(guest), _fide_id(line)} - {""}
    return len(ids) < 2 and compare_births(guest, line) != Birth.DIFFERS


def is_similar(guest: Participant, line: Participant) -> bool:
    one, other = read_name(guest.name), read_name(line.name)
    return _may_be_one(guest, line) and max(likeness(one, other), likeness(other, one)) >= SIMILAR
