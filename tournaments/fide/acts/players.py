"""Recording players' FIDE ids, and what FIDE was told about its list."""

from collections.abc import Collection

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.acts import ActError, Actor, audit, lock_lists, locked, require_officer
from federation.office.current import today
from federation.web.shown import Changed
from federation.web.wording import with_details
from players.models import Player
from players.recognised.lookup import entries_on
from players.register.acts.players import change_player
from players.register.writing import lock_player_and_invalidate_drafts
from tournaments.fide import delisting
from tournaments.fide.ids import open_reports
from tournaments.fide.people import as_player, fits, newest_lists
from tournaments.models import Delisting, Participant


@transaction.atomic
def confirm_id(by: Actor, player: Player, fide_id: str) -> None:
    require_officer(by)
    player = lock_player_and_invalidate_drafts(player)
    if player.fide_id not in ("", fide_id):
        raise ActError(_("This player has been given another FIDE id meanwhile."))
    _refuse_a_strangers(player, fide_id)
    change_player(by, player, fide_id=fide_id)


@transaction.atomic
def confirm_guests_id(by: Actor, line: Participant, fide_id: str) -> None:
    """It goes into the files for FIDE alone, and moves no rating here. A blank id takes it back."""
    require_officer(by)
    event = locked(line.report.event)
    _refuse_a_strangers(as_player(line), fide_id)
    if fide_id and (holder := Player.objects.filter(fide_id=fide_id, merged_into=None).first()):
        names = {"fide_id": fide_id, "name": holder, "id": holder.national_id}
        raise ActError(_("The FIDE id %(fide_id)s belongs to %(name)s (%(id)s).") % names)
    reports = Q(report__event=event) | Q(report__in=open_reports() if line.birth_year else [])
    lines = Participant.objects.filter(reports, player=None).exclude(name=Player.ERASED)
    if not lines.filter(name=line.name, birth_year=line.birth_year).update(confirmed_fide_id=fide_id):
        raise Changed
    audit(by, gettext_noop("Guest's FIDE id recorded"), line.report, number=line.number)


def _refuse_a_strangers(player: Player, fide_id: str) -> None:
    for listed in newest_lists():
        if (entry := entries_on(listed, [fide_id]).get(fide_id)) and not fits(entry, player):
            text = _(
                "FIDE's list has this id for %(name)s. Check the id, and our name and date of birth for them."
            )
            raise ActError(text % {"name": with_details(entry.name, entry.birth_year, entry.federation)})


@transaction.atomic
def record_told(by: Actor, players: Collection[Player]) -> None:
    """FIDE was told to leave these off its list."""
    require_officer(by)
    lock_lists()
    keys = [player.pk for player in players]
    due = [*delisting.to_leave_off().filter(pk__in=keys), *delisting.former_members().filter(pk__in=keys)]
    if len(due) != len(keys):
        raise Changed
    for player in due:
        Delisting.objects.create(player=player, told_on=today())
        audit(by, gettext_noop("FIDE told to leave the player off its list"), player)


@transaction.atomic
def forget_told(by: Actor, player: Player) -> None:
    """FIDE was told to list the player again, or the record was a mistake."""
    require_officer(by)
    lock_lists()
    deleted, _by_model = delisting.records_of(player).delete()
    if not deleted:
        raise ActError(_("This has been done already."))
    audit(by, gettext_noop("No longer left off FIDE's list"), player)
