"""An event's one draft: editing it, keeping it up to date, and setting it aside."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.acts import ActError, Actor, change, locked
from federation.office.current import today
from federation.rulebooks.results import RESULTS, UNFINISHED
from federation.web.shown import Seen, Shown, confirm
from tournaments.elsewhere.bystanders import mark_bystanders
from tournaments.events.acts import lock_event
from tournaments.matching.guests import mark_guests
from tournaments.models import Event, Participant, Report
from tournaments.reports import parts
from tournaments.reports.particulars import as_played, read_back
from tournaments.reports.versions import contents, copy_report
from tournaments.review.rulings import apply_rulings

State = Report.State


def refresh(report: Report) -> None:
    """Recompute a report's own games, days, guests and rulings. After approval they no longer change.

    Call this with the event locked. The order matters: a part's games determine its days, and the first day
    determines its guests' ratings.
    """
    parts.assign_games_and_days(report)
    mark_guests(report)
    mark_bystanders(report)
    apply_rulings(report)


def refresh_if_open(report: Report) -> Report:
    """Refresh a draft or waiting report, so that a page shows what sending or approving would do now."""
    if report.state not in (State.DRAFT, State.SUBMITTED):
        return report
    with transaction.atomic():
        locked(report.event)
        event = report.event
        report = event.reports.get(pk=report.pk)
        if report.state in (State.DRAFT, State.SUBMITTED):
            refresh(report)
    return report


def open_draft(by: Actor, report: Report) -> Report:
    report = lock_event(by, report.event).reports.get(pk=report.pk)
    if report.state != State.DRAFT:
        raise ActError(_("This version has already been sent or replaced."))
    return report


@contextmanager
def editing(by: Actor, report: Report) -> Iterator[Report]:
    """Every change to a draft's players, games or particulars happens inside this."""
    with transaction.atomic():
        report = open_draft(by, report)
        played = _finished_games(report)
        yield report
        if _finished_games(report) - played:
            report.dated_on = today()
            report.save(update_fields=["dated_on"])
        refresh(report)


def require_own_games(report: Report) -> None:
    if report.from_cards:
        raise ActError(_("This event's results come from its match cards. Enter or change them there."))


def _finished_games(report: Report) -> Counter[object]:
    """Count a part's finished games by round and day. When one is added, the part is dated again."""
    games, schedule = report.games.values_list("round", "result") if report.part else [], report.schedule
    return Counter(
        (number, schedule.get(number or 0)) for number, result in games if RESULTS[result].how != UNFINISHED
    )


def draft_to_be_discarded(event: Event, *, for_upload: bool = False) -> Report | None:
    """Return the draft that a new one would discard, or None if an upload replaces an unedited upload."""
    draft = event.reports.filter(state=State.DRAFT).first()
    return None if draft and for_upload and _is_as_uploaded(draft) else draft


def _is_as_uploaded(draft: Report) -> bool:
    """Identifying players does not count as an edit, because the next version remembers it."""
    if not draft.upload_id or not draft.dated_on or draft.winners_named:
        return False
    in_file = as_played(draft.event, read_back(draft.stated))
    return (
        all(getattr(draft, name) == in_file[name] for name in ("kind", "rounds", "clock"))
        and not draft.games.exclude(result_in_file="").exists()
        and draft.event.reports.filter(upload=draft.upload_id).count() == 1
    )


def shown_to_be_discarded(draft: Report | None) -> Shown:
    return Shown(rest=draft and [draft.pk, sorted(contents(draft).elements())])


def set_aside(event: Event, seen: Seen, *, for_upload: bool = False) -> None:
    """Make room for a new draft. `seen` is the draft that the user agreed to discard."""
    if seen is not None and (draft := draft_to_be_discarded(event, for_upload=for_upload)):
        confirm(seen, lambda: shown_to_be_discarded(draft))
    event.reports.filter(state=State.DRAFT).update(state=State.REPLACED)


def draft_from(report: Report, seen: Seen) -> Report:
    """Copy this version into a new draft. Call this with the event locked."""
    set_aside(report.event, seen)
    refresh(
        draft := copy_report(
            report, state=State.DRAFT, sent_by=None, sent_on=None, note="", reason="", month=None
        )
    )
    return draft


@transaction.atomic
def discard_draft(by: Actor, report: Report, seen: Seen = None) -> None:
    report = open_draft(by, report)
    confirm(seen, lambda: shown_to_be_discarded(report))
    # The next version remembers who is who, but not from drafts that were thrown away.
    unsent = report.event.reports.filter(Q(pk=report.pk) | Q(state=State.REPLACED, sent_on=None, month=None))
    chosen = Participant.objects.filter(report__in=unsent, identity__in=Participant.BY_HAND)
    chosen.update(identity=Participant.Identity.DOUBTFUL)
    change(by, gettext_noop("Draft discarded"), report, state=State.REPLACED)
