"""New members whom a report names. They enter the register when the officer approves the report."""

from collections.abc import Iterable
from datetime import date
from typing import Any, NamedTuple

from django.db.models import Max, Q
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.acts import ActError, Actor, audit, lock_lists
from players.models import Club, Membership, Player
from players.register.writing import Edit, write_players
from players.search.comparing import Birth, Comparison
from players.search.finding import only_in_past_lists, plain_id
from players.search.names import fold, split_name, without_titles
from tournaments.models import Participant, Report


class NewMember(NamedTuple):
    last_name: str
    first_name: str = ""
    sex: str = ""
    birth_year: int | None = None
    birth_date: date | None = None
    club: int | None = None

    @property
    def name(self) -> str:
        return f"{self.last_name}, {self.first_name}"


def puts_first_names_first(lines: Iterable[Participant]) -> bool:
    """Whether a report writes "Mario Rossi", judging by the players whom the register knows."""
    votes = 0
    for line in lines:
        if line.player and "," not in line.name and len(words := without_titles(line.name).split()) > 1:
            surname = fold(line.player.last_name).split()
            votes += (fold(words[-1]) in surname) - (fold(words[0]) in surname)
    return votes > 0


def prefilled(entry: Participant, club: int | None, *, first_name_first: bool = False) -> NewMember:
    if entry.new_member:
        member = NewMember(*(entry.new_member[name] for name in NewMember._fields))
        return member._replace(birth_date=_day(entry.new_member["birth_date"]))
    last, first = split_name(entry.name)
    if first_name_first and first and "," not in entry.name:
        first, last = without_titles(entry.name).split(maxsplit=1)
    return NewMember(last[:80], first[:80], entry.sex, entry.birth_year, entry.birth_date, club)


def as_written(line: Participant) -> list[Participant]:
    """The line itself and, for a new member, the details that were typed for them."""
    if not line.new_member:
        return [line]
    member = prefilled(line, None)
    return [line, Participant(name=member.name, birth_year=member.birth_year, birth_date=member.birth_date)]


def last_player_key() -> int:
    return int(Player.objects.aggregate(last=Max("pk"))["last"] or 0)


def stored(member: NewMember) -> dict[str, Any]:
    """Return the JSON to store. The arbiter has ruled out all players with keys up to `not_up_to`."""
    club = Club.objects.filter(pk=member.club).first() if member.club else None
    return member._asdict() | {"club_name": club.name if club else "", "not_up_to": last_player_key()}


def entered_since(entry: Participant) -> list[Player]:
    """Return the players who were added after this line was called a new member or a guest, and fit it.

    A player fits by name or a guest's FIDE id, unless the birth or sex differs. Whoever came with a past
    list has not joined.
    """
    member = prefilled(entry, None)
    name, last = fold(member.name), entry.new_member["not_up_to"] if entry.new_member else entry.not_up_to
    since = Player.objects.filter(pk__gt=last).order_by("pk")
    alike = Q(search_name=name) | Q(spellings__folded=name)
    if not entry.new_member and plain_id(entry.fide_id):
        alike |= Q(fide_id=plain_id(entry.fide_id))
    found = list(since.filter(alike))
    gone = only_in_past_lists([each for each in found if not each.merged_into_id])
    named = (Comparison(member, each) for each in found if each.pk not in gone)
    fitting = (each.player for each in named if each.birth != Birth.DIFFERS and not each.other_sex)
    return list(dict.fromkeys(player.merged_into or player for player in fitting))


def enrol_new_members(by: Actor, report: Report) -> bool:
    """Add the report's new members to the register, on approval. Return whether it had any."""
    entries = list(report.participants.filter(identity=Participant.Identity.NEW, player=None))
    if not entries:
        return False
    lock_lists()  # Nobody may join between looking for a namesake and enrolling.
    # Look all up before enrolling any, so that two lines stay two players unless all their details agree.
    known = [entered_since(entry) for entry in entries]
    enrolled: dict[NewMember, Player] = {}
    for entry, players in zip(entries, known, strict=True):
        member = prefilled(entry, None)
        if len(players) > 1:
            text = _(
                "Several players named %(name)s have joined meanwhile. Return the report, and ask the "
                "arbiter which one played."
            )
            raise ActError(text % {"name": entry.name})
        if member not in enrolled:
            enrolled[member] = players[0] if players else _enrol(by, report, member)
        entry.player, entry.new_member = enrolled[member], None
        entry.save(update_fields=["player", "new_member"])
    return True


def _enrol(by: Actor, report: Report, member: NewMember) -> Player:
    details = member._asdict()
    club = Club.objects.filter(pk=details.pop("club")).first()
    player = Player()
    # Approval has already checked for erased and withheld players.
    write_players(by, None, [Edit(player, details, is_cleared=True)])
    Membership.objects.create(player=player, club=club, first_day=report.first_day)
    audit(by, gettext_noop("New member confirmed"), player, report=report.pk, club=club and club.pk)
    return player


def _day(text: str | None) -> date | None:
    return date.fromisoformat(text) if text else None
