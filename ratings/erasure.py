"""Withholding a player from publication, and erasing their personal data.

Ids, games and figures stay, so that nobody else's calculation changes.
"""

import re
from collections.abc import Iterable
from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.acts import Actor, Refusal, audit, require_officer
from federation.models import Mail
from players.models import Player, RecognisedEntry, Spelling
from players.writing import Edit, lock_player_and_invalidate_drafts, write_player, write_players
from ratings.models import BroughtGame, Complaint, Correction, PendingImport, Scoresheet
from tournaments.models import (
    Event,
    GrantedException,
    Kind,
    Participant,
    Refused,
    Report,
    Ruling,
    Sanction,
    Upload,
)

ERASED = "…"
_COMPLAINT_TEXTS = ("text", "missing", "reasons", "appeal", "board_reasons")


def _entries_of(player: Player) -> list[Player]:
    """One person, with the duplicates that were merged into them."""
    player = lock_player_and_invalidate_drafts(player)
    person = player.merged_into or player
    return [person, *Player.objects.filter(merged_into=person)]


@transaction.atomic
def withhold_player(by: Actor, player: Player, withheld: bool = True) -> None:
    require_officer(by)
    act = gettext_noop("Withheld from publication") if withheld else gettext_noop("Published again")
    for entry in _entries_of(player):
        if entry.erased:
            raise Refusal(_("This player's data has been erased."))
        write_player(by, act, entry, withheld=withheld)


@transaction.atomic
def erase_player(by: Actor, player: Player) -> None:
    """It cannot be undone. The only act that deletes an upload, and it keeps its hash and its games."""
    require_officer(by)
    entries = _entries_of(player)
    if entries[0].erased:
        raise Refusal(_("This player's data has been erased."))
    events = Event.objects.filter(
        Q(reports__participants__player__in=entries) | Q(entrants__player__in=entries)
    )
    events = Event.objects.filter(pk__in=list(events.values_list("pk", flat=True)))
    written = Participant.objects.filter(player__in=entries).values_list("name", flat=True)
    names = {*written, *(name for entry in entries for name in entry.names)}
    addresses = {entry.email for entry in entries} | set(
        events.filter(elsewhere=True).values_list("email", flat=True)
    )

    complaints = Complaint.objects.filter(player__in=entries)
    addresses |= set(complaints.values_list("email", flat=True))
    Scoresheet.objects.filter(complaint__in=complaints).delete()
    complaints.update(**{name: getattr(Complaint(), name) for name in Complaint.PERSONAL})
    _erase_from_reports(entries, events, names)
    _erase_from_texts(events, names)
    # Mail to them, and mail to others that names them.
    named = Q(to__in=addresses)
    for entry in entries:
        named |= Q(body__icontains=entry.last_name) | Q(subject__icontains=entry.last_name)
    Mail.objects.filter(named).delete()
    events.filter(elsewhere=True).update(email="")
    Spelling.objects.filter(player__in=entries).delete()
    BroughtGame.objects.filter(player__in=entries).update(event="")
    RecognisedEntry.objects.filter(fide_id__in=[entry.fide_id for entry in entries if entry.fide_id]).delete()
    PendingImport.objects.all().delete()
    blank = {name: getattr(Player(), name) for name in (*Player.PERSONAL, "title", "federation")}
    blank |= {"last_name": ERASED, "withheld": True, "erased": True}
    write_players(by, None, [Edit(entry, blank) for entry in entries])
    for entry in entries:
        audit(by, gettext_noop("Personal data erased"), entry)


def _erase_from_reports(entries: list[Player], events: QuerySet[Event], names: set[str]) -> None:
    # An earlier version of a report may hold them without a match.
    seats = Participant.objects.filter(report__event__in=events)
    seats = seats.filter(Q(player__in=entries) | Q(player=None, name__in=names))
    reports = Report.objects.filter(pk__in=list(seats.values_list("report", flat=True)))
    details = (
        "federation",
        "fide_id",
        "national_id",
        "sex",
        "title",
        "birth_year",
        "birth_date",
        "new_member",
    )
    seats.update(name=ERASED, **{name: getattr(Participant(), name) for name in details})
    Upload.objects.filter(reports__in=reports).update(data=None, name=ERASED)
    reports.update(warnings=[])


def _erase_from_texts(events: QuerySet[Event], names: Iterable[str]) -> None:
    words = {word for name in names for word in re.findall(r"[^\W\d]{2,}", name)}
    if not words:
        return
    pattern = re.compile(rf"\b(?:{'|'.join(sorted(words))})\b", re.IGNORECASE)
    texts: list[tuple[QuerySet[Any], tuple[str, ...]]] = [
        (Report.objects.filter(event__in=events), ("note",)),
        (GrantedException.objects.filter(event__in=events), ("reason",)),
        (Ruling.objects.filter(event__in=events), ("reason",)),
        (Sanction.objects.filter(event__in=events), ("text",)),
        (Refused.objects.filter(event__in=events), ("reason", "appeal", "decision")),
        (Correction.objects.filter(Q(event__in=events) | Q(event=None)), ("reason",)),
        (
            Complaint.objects.filter(player__participations__report__event__in=events).distinct(),
            _COMPLAINT_TEXTS,
        ),
        # A match is commonly named after its players.
        (events.filter(kind=Kind.MATCH), ("name",)),
        (Report.objects.filter(event__in=events, kind=Kind.MATCH), ("name",)),
    ]
    for rows, fields in texts:
        for row in rows:
            rows.model._default_manager.filter(pk=row.pk).update(
                **{name: pattern.sub(ERASED, getattr(row, name)) for name in fields}
            )
    for exception in GrantedException.objects.filter(event__in=events):
        exception.rewrite_figures(lambda text: pattern.sub(ERASED, text))
        exception.save(update_fields=["figures"])
