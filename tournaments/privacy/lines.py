"""A guest's line is public under the name that was written, unless it is linked to a withheld player."""

from collections.abc import Collection
from typing import NamedTuple

from django.utils.translation import gettext as _

from federation.acts import ActError
from players.models import Player
from players.privacy.traces import Unpublished
from players.search.finding import holders_of, plain_id
from tournaments.history.past import is_past
from tournaments.matching.new_members import as_written
from tournaments.models import Participant, Report

Identity = Participant.Identity


class Doubt(NamedTuple):
    line: Participant
    players: list[Player]  # empty if a restored backup lacks the player


def lines_in_doubt(report: Report) -> list[Doubt]:
    """Guests and new members who may be somebody erased or withheld. For the officer's eyes only."""
    identities = [Identity.GUEST, Identity.NEW]
    if is_past(report.event.rating_list, report.last_day):
        identities.append(Identity.UNKNOWN)  # History takes them as guests without asking.
    outsiders = report.participants.filter(player=None, identity__in=identities)
    if not (lines := list(outsiders.filter(is_cleared=False))):
        return []
    return doubts_about(lines, set(report.participants.exclude(player=None).values_list("player", flat=True)))


def doubts_about(lines: list[Participant], seated: Collection[int]) -> list[Doubt]:
    """The lines need not be stored. `seated` are the players who have other lines of the same report."""
    unpublished = Unpublished()
    holders, doubts = holders_of(key for line in lines for key in (line.national_id, line.fide_id)), []
    for line in lines:
        found: list[Player | None] = [
            each
            for key in (line.national_id, line.fide_id)
            for each in holders.get(plain_id(key), ())
            if each.erased
        ]
        for someone in as_written(line):
            found += [
                trace.player and (trace.player.merged_into or trace.player)
                for trace in unpublished.traces_of(someone)
            ]
            found += unpublished.withheld_like(someone)
        if found := [each for each in dict.fromkeys(found) if not (each and each.pk in seated)]:
            doubts.append(Doubt(line, [each for each in found if each]))
    return doubts


def refuse_lines_in_doubt(report: Report) -> None:
    """Call this before a report's names become public."""
    if in_doubt := lines_in_doubt(report):
        text = _(
            "%(name)s may be a player whose data was erased or whose name is withheld. Decide that on the "
            "report's page first."
        )
        raise ActError(*(text % {"name": doubt.line.name} for doubt in in_doubt))
