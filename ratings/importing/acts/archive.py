"""The officer's bulk load: each file is registered from its own header, and approved. All files or none."""

from collections.abc import Iterable, Iterator
from hashlib import sha256

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.acts import ActError, Actor, audit, lock_and_invalidate, require_officer
from federation.database.upkeep import refresh_statistics
from federation.models import RatingList
from federation.rulebooks.calculation import counting
from federation.rulebooks.calculation.collector import collector_paused
from federation.rulebooks.findings import FAILED, Finding
from federation.rulebooks.text import Message
from players.search.names import fold
from ratings.corrections.acts.corrections import record_replacement
from tournaments import readers
from tournaments.admission.duplicates import NEAR_COPY
from tournaments.admission.readiness import points_disagree
from tournaments.admission.version_findings import UNCHANGED_SINCE_RETURN
from tournaments.events.acts import find_event, lock_event, register_event
from tournaments.matching.matcher import match_players
from tournaments.models import Event, Game, Participant, Report, Upload
from tournaments.reports import acts, particulars
from tournaments.reports.drafts import draft_to_be_discarded
from tournaments.reports.preview import Preview, key_of
from tournaments.review.acts.exceptions import record_exception
from tournaments.review.acts.reports import admit, with_article


@transaction.atomic
def import_reports(
    by: Actor,
    rating_list: RatingList,
    files: Iterable[tuple[str, bytes]],
    exception: str = "",
    correct: str = "",
) -> list[str]:
    """Return lines that say what was done. Deadlines do not apply, and no mail is sent."""
    require_officer(by)
    rating_list = lock_and_invalidate(rating_list)
    done, faults = [], []
    files_of: dict[int, tuple[str, str]] = {}  # by event, the name and checksum of its file in this load
    for count, (name, data) in enumerate(files, 1):
        if count in (50, 400):
            refresh_statistics(Event, Report, Participant, Game, Upload)
        try:
            with transaction.atomic(), collector_paused():
                done += [
                    f"{name}: {line}"
                    for line in _load(
                        by, rating_list, name, data, exception.strip(), correct.strip(), files_of
                    )
                ]
        except ActError as error:
            faults += [f"{name}: {cause}" for cause in error.causes]
    if faults:
        raise ActError(*faults, closing=_("Nothing was loaded."))
    return done


def _load(
    by: Actor,
    rating_list: RatingList,
    name: str,
    data: bytes,
    exception: str,
    correct: str,
    files_of: dict[int, tuple[str, str]],
) -> Iterator[str]:
    checksum = sha256(data).hexdigest()

    def claim(event: int) -> None:
        first, its_checksum = files_of.setdefault(event, (name, checksum))
        if its_checksum != checksum:
            text = _(
                "%(file)s is for the same event. "
                "Load only the right one or, for two sections, give each its own name."
            )
            raise ActError(text % {"file": first})

    if known := _loaded_before(rating_list, checksum):
        claim(known.event_id)
        yield _("already loaded") if known.state == Report.State.APPROVED else _("withdrawn, so left out")
        return
    read = acts.read_file(data)
    event = _event_of(by, rating_list, read)
    claim(event.pk)
    live = list(event.reports.filter(state__in=[Report.State.SUBMITTED, Report.State.APPROVED]))
    if any(report.state == Report.State.SUBMITTED for report in live):
        raise ActError(_("“%(name)s” has a report that is waiting for the officer.") % {"name": event.name})
    earlier = live[0] if live else None
    if any(report.part for report in live):
        raise ActError(_("“%(name)s” was reported in parts. Correct it in the admin.") % {"name": event.name})
    if earlier and not _has_most_players(read, earlier):
        text = _(
            "“%(name)s” already has a report, with mostly other players. Give another section its own name."
        )
        raise ActError(text % {"name": event.name})
    if earlier and not correct:
        text = _("“%(name)s” already has another report. To replace it, add --correct and a reason.")
        raise ActError(text % {"name": event.name})
    if correct and not earlier and _namesakes(event).exists():
        text = _(
            "“%(name)s” has no report to correct with this first day, but one with another. "
            "To change its days, correct the report in the admin. "
            "If this is another event, load it without --correct."
        )
        raise ActError(text % {"name": event.name})
    if draft_to_be_discarded(event, for_upload=True):
        text = _("“%(name)s” has a draft that somebody is working on. Send or discard it first.")
        raise ActError(text % {"name": event.name})
    event.reports.filter(state=Report.State.RETURNED, part=0).update(state=Report.State.REPLACED)
    report = acts.store_draft(event, read, acts.store_upload(name, data))
    report.state, report.reason = Report.State.SUBMITTED, correct if earlier else ""
    report.save(update_fields=["state", "reason"])
    preview = Preview(report)
    doubts = _settle_winners(preview) if points_disagree(preview) else []
    if earlier and event.reports.filter(upload__sha256=checksum).exclude(pk=report.pk).exists():
        text = gettext_noop("This file is an earlier version, which had been replaced.")
        doubts.append(Finding("earlier_version", FAILED, "", Message(text)))
    findings = admit(by, report, blanket=exception)
    if unchanged := [each for each in findings if each.check == UNCHANGED_SINCE_RETURN]:
        raise ActError(*map(with_article, unchanged))
    # On a page the officer weighs this warning before approving. Here nobody would.
    doubts += [each._replace(outcome=FAILED) for each in findings if each.check == NEAR_COPY]
    findings = [each for each in findings if each.check != NEAR_COPY]
    if doubts and not exception:
        raise ActError(*map(with_article, doubts))
    report.admitted_by.add(*(record_exception(by, event, finding, exception) for finding in doubts))
    audit(by, gettext_noop("Report loaded and approved"), report)
    for finding in findings + doubts:
        text = _("exception granted: %(finding)s") if finding.outcome == FAILED else _("warning: %(finding)s")
        yield text % {"finding": with_article(finding)}
    by_name = report.participants.filter(identity=Participant.Identity.NAME)
    for written, key in by_name.values_list("name", "player__national_id"):
        yield _("matched by name alone: %(name)s is the player %(id)s") % {"name": written, "id": key}
    if earlier:
        record_replacement(by, earlier, report, correct)
    yield (_("corrected: %(name)s") if earlier else _("approved: %(name)s")) % {"name": event.name}


def _loaded_before(rating_list: RatingList, checksum: str) -> Report | None:
    same = list(Upload.objects.filter(sha256=checksum).values_list("pk", flat=True))
    decided = Report.objects.filter(state__in=[Report.State.APPROVED, Report.State.WITHDRAWN])
    return (
        decided.filter(event__rating_list=rating_list, upload__in=same).order_by("state").first()
        if same
        else None
    )


def _has_most_players(read: readers.Report, earlier: Report) -> bool:
    players = {match.player and match.player.pk for match in match_players(read.players)} - {None}
    names = {fold(player.name) for player in read.players}
    kept = [
        key in players or fold(name) in names
        for key, name in earlier.participants.values_list("player", "name")
    ]
    return 2 * sum(kept) >= len(kept)


def _namesakes(event: Event) -> QuerySet[Report]:
    return Report.objects.approved().filter(event__rating_list=event.rating_list, name__iexact=event.name)


def _event_of(by: Actor, rating_list: RatingList, read: readers.Report) -> Event:
    stated = particulars.stated_in(read)
    if not read.name or not stated["first_day"] or not stated["last_day"]:
        raise ActError(
            _("The file must give the event's name, first day and last day (records 012, 042 and 052).")
        )
    for days in (stated["first_day"], stated["last_day"]):
        if len(days) > 1:
            text = _("A date can be read as %(days)s. Write records 042 and 052 as YYYY/MM/DD.")
            raise ActError(text % {"days": " / ".join(map(str, days))})
    if event := find_event(rating_list, read.name[:160], stated["first_day"][0]):
        return lock_event(by, event)
    return register_event(by, rating_list, **particulars.from_header(read), registered_on=None)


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
