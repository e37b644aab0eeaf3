"""A guest's line is public under the name that was written, unless it is linked to a withheld player."""

from collections.abc import Iterable
from typing import NamedTuple

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.acts import Actor, Refusal, audit, require_officer, revise
from players.models import Player, PrivacyQuestion
from players.privacy.traces import Unpublished
from players.search.finding import holders_of, plain_id
from tournaments.drafts import up_to_date
from tournaments.events import open_event
from tournaments.models import Participant, Report
from tournaments.new_members import as_written

Identity = Participant.Identity


class Doubt(NamedTuple):
    line: Participant
    players: list[Player]  # none if a restored backup lacks them


def lines_in_doubt(report: Report) -> list[Doubt]:
    """Guests and new members who may be somebody erased or withheld. For the officer's eyes only."""
    outsiders = report.participants.filter(player=None, identity__in=[Identity.GUEST, Identity.NEW])
    if not (lines := list(outsiders.filter(is_cleared=False))):
        return []
    unpublished, seated = (
        Unpublished(),
        set(report.participants.exclude(player=None).values_list("player", flat=True)),
    )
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


@transaction.atomic
def decide_line(by: Actor, line: Participant, player: Player | None) -> None:
    """The line is this player or, with None, somebody else."""
    require_officer(by)
    revise(line.report.event.rating_list)
    report = open_event(by, line.report.event).reports.get(pk=line.report_id)
    is_open = report.state in (Report.State.DRAFT, Report.State.SUBMITTED)
    doubt = next((each for each in lines_in_doubt(report) if each.line == line), None) if is_open else None
    if doubt is None or player not in (None, *doubt.players):
        raise Refusal(_("This is no longer waiting for a decision."))
    if player is None:
        Participant.objects.filter(pk=line.pk).update(is_cleared=True)
        audit(by, gettext_noop("Line cleared for publication"), report, number=line.number)
        return
    link_lines(by, [doubt.line], player)
    if player.erased:
        PrivacyQuestion.objects.update_or_create(
            player=player, defaults={"kind": PrivacyQuestion.Kind.ERASE_AGAIN}
        )


def link_lines(by: Actor, lines: Iterable[Participant], player: Player) -> None:
    """Hold the lists. In an approved report they stay a guest, so that no rating changes (S5.1.1)."""
    for line in lines:
        event = line.report.event
        values = {"player": player, "identity": Identity.OFFICER, "new_member": None}
        if line.report.state in (Report.State.DRAFT, Report.State.SUBMITTED) and event.elsewhere:
            values["is_bystander"] = not event.entrants.filter(player=player).exists()
        Participant.objects.filter(pk=line.pk, player=None).update(**values)
        audit(
            by,
            gettext_noop("Line linked to a withheld player"),
            line.report,
            number=line.number,
            id=player.national_id,
        )
        up_to_date(line.report)


def unlink_lines(by: Actor, lines: Iterable[Participant]) -> None:
    for line in lines:
        Participant.objects.filter(pk=line.pk).update(player=None, identity=Identity.GUEST, is_cleared=True)
        audit(by, gettext_noop("Line cleared for publication"), line.report, number=line.number)
