"""Loading one file of an archive: its event is registered, and its report approved or kept as history.

Deadlines do not apply, and no mail is sent.
"""

from collections.abc import Callable, Sequence
from hashlib import sha256
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.acts import ActError, Actor, audit
from federation.models import RatingList
from federation.rulebooks.calculation import counting
from federation.rulebooks.findings import FAILED, Finding
from federation.rulebooks.text import Message
from players.search.names import fold
from ratings.corrections.acts.corrections import record_replacement
from tournaments import readers
from tournaments.admission.duplicates import NEAR_COPY
from tournaments.admission.readiness import points_disagree
from tournaments.admission.version_findings import UNCHANGED_SINCE_RETURN
from tournaments.events.acts import find_event, lock_event, register_event
from tournaments.history.acts import keep_as_history
from tournaments.history.past import is_past
from tournaments.matching.matcher import Identification, match_players
from tournaments.models import Event, Participant, Report, Upload
from tournaments.reports import acts, particulars
from tournaments.reports.drafts import draft_to_be_discarded
from tournaments.reports.preview import Preview, key_of
from tournaments.review.acts.exceptions import record_exception
from tournaments.review.acts.reports import admit, with_article

State = Report.State


class Loaded(NamedTuple):
    report: Report
    findings: list[Finding]  # the warnings, and the failures that the exception admitted
    is_correction: bool


class HasReport(ActError):
    """The file's event has a report already."""

    def __init__(self, cause: str, report: Report) -> None:
        super().__init__(cause % {"name": report.event.name})
        self.report = report


def loaded_before(rating_list: RatingList, checksum: str) -> Report | None:
    same = list(Upload.objects.filter(sha256=checksum).values_list("pk", flat=True))
    decided = Report.objects.filter(state__in=[*Report.PUBLISHED, State.WITHDRAWN])
    return (
        decided.filter(event__rating_list=rating_list, upload__in=same).order_by("state").first()
        if same
        else None
    )


def load_file(
    by: Actor,
    rating_list: RatingList,
    name: str,
    data: bytes,
    read: readers.Report,
    settle: Callable[[Report], None],
    *,
    matches: Sequence[Identification] | None = None,
    exception: str = "",
    correct: str = "",
) -> Loaded:
    """Call this in a transaction, with the lists locked. `read` must have a name and unambiguous days.

    `settle` gets the draft, to say who is who. `exception` and `correct` are reasons: for admitting failed
    checks, and for replacing an earlier report.
    """
    header = particulars.from_header(read)
    if known := find_event(rating_list, header["name"], header["first_day"]):
        event = lock_event(by, known)
    else:
        event = register_event(by, rating_list, **header, registered_on=None)
    earlier = _report_to_replace(event, read, correct)
    if draft_to_be_discarded(event, for_upload=True):
        text = _("“%(name)s” has a draft that somebody is working on. Send or discard it first.")
        raise ActError(text % {"name": event.name})
    event.reports.filter(state=State.RETURNED, part=0).update(state=State.REPLACED)
    report = acts.store_draft(event, read, acts.store_upload(name, data), matches=matches)
    settle(report)
    report.state, report.reason = State.SUBMITTED, correct if earlier else ""
    report.save(update_fields=["state", "reason"])
    findings: list[Finding] = []
    doubts = []
    versions = event.reports.exclude(pk=report.pk)
    if earlier and versions.filter(upload__sha256=sha256(data).hexdigest()).exists():
        text = gettext_noop("This file is an earlier version, which had been replaced.")
        doubts.append(Finding("earlier_version", FAILED, "", Message(text)))
    if is_past(rating_list, report.last_day):
        keep_as_history(by, report)
        report.state = State.HISTORY
    else:
        findings, more_doubts = _approve(by, report, exception)
        doubts += more_doubts
    if doubts and not exception:
        raise ActError(*map(with_article, doubts))
    report.admitted_by.add(*(record_exception(by, event, finding, exception) for finding in doubts))
    if earlier:
        record_replacement(by, earlier, report, correct)
    return Loaded(report, findings + doubts, earlier is not None)


def matched_by_name(report: Report) -> list[str]:
    by_name = report.participants.filter(identity=Participant.Identity.NAME)
    return [
        _("matched by name alone: %(name)s is the player %(id)s") % {"name": written, "id": key}
        for written, key in by_name.values_list("name", "player__national_id")
    ]


def _report_to_replace(event: Event, read: readers.Report, correct: str) -> Report | None:
    live = list(event.reports.filter(state__in=[State.SUBMITTED, *Report.PUBLISHED]))
    if any(report.state == State.SUBMITTED for report in live):
        raise ActError(_("“%(name)s” has a report that is waiting for the officer.") % {"name": event.name})
    earlier = live[0] if live else None
    if earlier and any(report.part for report in live):
        raise HasReport(_("“%(name)s” was reported in parts. Correct it in the admin."), earlier)
    if earlier and not _has_most_players(read, earlier):
        text = _(
            "“%(name)s” already has a report, with mostly other players. Give another section its own name."
        )
        raise HasReport(text, earlier)
    if earlier and not correct:
        text = _("“%(name)s” already has another report. To replace it, add --correct and a reason.")
        raise HasReport(text, earlier)
    if correct and not earlier and _namesakes(event).exists():
        text = _(
            "“%(name)s” has no report to correct with this first day, but one with another. "
            "To change its days, correct the report in the admin. "
            "If this is another event, load it without --correct."
        )
        raise ActError(text % {"name": event.name})
    return earlier


def _approve(by: Actor, report: Report, exception: str) -> tuple[list[Finding], list[Finding]]:
    """Return the admission's findings, and the doubts that need an exception because nobody weighs them."""
    preview = Preview(report)
    doubts = _settle_winners(preview) if points_disagree(preview) else []
    findings = admit(by, report, blanket=exception)
    if unchanged := [each for each in findings if each.check == UNCHANGED_SINCE_RETURN]:
        raise ActError(*map(with_article, unchanged))
    doubts += [each._replace(outcome=FAILED) for each in findings if each.check == NEAR_COPY]
    audit(by, gettext_noop("Report loaded and approved"), report)
    return [each for each in findings if each.check != NEAR_COPY], doubts


def _has_most_players(read: readers.Report, earlier: Report) -> bool:
    players = {match.player and match.player.pk for match in match_players(read.players)} - {None}
    names = {fold(player.name) for player in read.players}
    kept = [
        key in players or fold(name) in names
        for key, name in earlier.participants.values_list("player", "name")
    ]
    return 2 * sum(kept) >= len(kept)


def _namesakes(event: Event) -> QuerySet[Report]:
    return Report.objects.published().filter(event__rating_list=event.rating_list, name__iexact=event.name)


def _settle_winners(preview: Preview) -> list[Finding]:
    """Take the winners from the results, since there is no arbiter to ask.

    If the points column names other winners, return a failed finding, which needs an exception.
    """
    report = preview.report
    winners = counting.winners(preview.played)
    report.participants.filter(
        number__in=[p.number for p in preview.participants if key_of(p) in winners]
    ).update(is_winner=True)
    report.winners_named = True
    report.save(update_fields=["winners_named"])
    most = max(entry.half_points or 0 for entry in preview.participants)
    if winners == {key_of(entry) for entry in preview.participants if entry.half_points == most}:
        return []
    text = gettext_noop(
        "The points column names other winners than the results do. The results would decide."
    )
    return [Finding("winners", FAILED, preview.rulebook.articles["winner"], Message(text))]
