"""The arbiter's acts on a report: from the upload to sending it."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import fields
from datetime import date
from hashlib import sha256
from typing import Any

from django.db import transaction
from django.db.models import Max, Q
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.acts import ActError, Actor, account_of, audit, change, is_officer, require, require_officer
from federation.background.plans import Outdated, Store, plan_and_store
from federation.background.progress import progress
from federation.database.bulk import among, insert_rows
from federation.models import RatingList
from federation.office.current import the_office, today
from federation.rulebooks.terms import MATCH, WHOLE
from federation.web.shown import Seen, confirm
from federation.web.wording import say
from players.models import Player
from tournaments import letters, readers
from tournaments.admission import verdicts
from tournaments.events.acts import lock_event, other_event_named, register_event
from tournaments.events.rights import may_act_on
from tournaments.history.past import is_left_to_history, is_past
from tournaments.leagues import coverage
from tournaments.matching.matcher import Identification, match_players
from tournaments.matching.new_members import entered_since
from tournaments.models import Event, Game, Participant, Report, Upload, stored_schedule
from tournaments.readers.titles import speeds_in, years_in
from tournaments.reports import particulars, parts
from tournaments.reports.doubtful_results import stored_doubts
from tournaments.reports.drafts import editing, open_draft, refresh, set_aside
from tournaments.reports.preview import Preview
from tournaments.review.acts.reports import open_submitted

State = Report.State


def read_file(data: bytes) -> readers.Report:
    progress(gettext_noop("Reading the file"), 0)
    try:
        return readers.read_report(data, the_office().code_page)
    except readers.UnreadableError as error:
        raise ActError(*error.causes) from error


def store_upload(name: str, data: bytes) -> Upload:
    return Upload.objects.create(name=name[-200:], sha256=sha256(data).hexdigest(), data=data)


def upload_report(
    by: Actor,
    event: Event,
    file_name: str,
    data: bytes,
    covers: str = WHOLE,
    seen: Seen = None,
    lock: Callable[[Actor, Event], Event] = lock_event,
) -> Report:
    """Read a file into a draft, replacing any earlier draft. An unreadable file is not stored.

    A caller with checks of its own to make under the event's lock passes them as `lock`.
    """
    require(may_act_on(by, event))
    read, is_history = read_file(data), is_left_to_history(event)
    return _upload(by, read, lambda: lock(by, event), is_history, file_name, data, covers, seen)


def _upload(
    by: Actor,
    read: readers.Report,
    locked_event: Callable[[], Event],
    is_history: bool,
    file_name: str,
    data: bytes,
    covers: str = WHOLE,
    seen: Seen = None,
) -> Report:
    def plan() -> Store[Report]:
        progress(gettext_noop("Finding the players in the register"), 30)
        matches = match_players(read.players, is_past=is_history)
        matched = [match.player for match in matches if match.player]
        present = {player.pk for player in matched if not player.merged_into_id and not player.erased}

        def store() -> Report:
            event = locked_event()
            if Player.objects.filter(among("pk", present)).exclude(merged_into=None, erased=False).exists():
                raise Outdated
            report = store_draft(event, read, store_upload(file_name, data), covers, seen, matches)
            audit(by, gettext_noop("Report uploaded"), report, event=event.pk, version=report.version)
            return report

        return store

    return plan_and_store(plan)


def store_draft(
    event: Event,
    read_file: readers.Report,
    upload: Upload | None,
    covers: str = WHOLE,
    seen: Seen = None,
    matches: Sequence[Identification] | None = None,
    *,
    from_cards: bool = False,
) -> Report:
    """`covers` is a key from `parts.cover_choices`. `seen` is the draft that the user agreed to discard.

    A caller that has matched the file's players already can pass its `matches`.
    """
    if not from_cards and coverage.belongs_to_cards(event, covers):
        raise ActError(_("This event's results come from its match cards. Enter or change them there."))
    scope = parts.scope_fields(event, covers)
    is_kept = Q(state=State.DRAFT) | Q(sent_on__isnull=False) | Q(state__in=Report.PUBLISHED)
    before = event.reports.filter(is_kept, part=scope.get("part", 0)).order_by("version").last()
    set_aside(event, seen, for_upload=upload is not None)
    latest = event.reports.aggregate(latest=Max("version"))["latest"] or 0
    stated = particulars.stated_in(read_file)
    if event.kind == MATCH and not read_file.rounds_stated and read_file.rounds < event.rounds:
        # The match ended early. Keep its scheduled length, which determines when it was decided.
        stated["rounds"] = []
    declared = particulars.still_declared(before, stated)
    played = particulars.as_played(event, stated) | declared
    report = Report.objects.create(
        event=event,
        name=event.name,
        version=latest + 1,
        upload=upload,
        from_cards=from_cards,
        stated=stated
        | {
            "federation": read_file.federation,
            "dates_rounds": bool(read_file.round_days),
            "unfit_rounds": read_file.unfit_rounds,
            "other_event": other_event_named(read_file.name, event),
            "speeds": speeds_in(read_file.titles),
            "years": years_in(read_file.titles),
            "events": read_file.events,
            "doubts": stored_doubts(read_file),
            "declared": list(declared),
        },
        warnings=read_file.warnings,
        dated_on=None if "last_day" in declared else today(),
        round_days=stored_schedule(read_file.round_days or particulars.planned_days(event, played)),
        **scope,
        **played,
    )
    matches = matches or match_players(read_file.players, is_past=is_left_to_history(event))
    _add_participants(report, read_file.players, matches)
    if report.version > 1:
        _recall_identities(report)
    games = [
        (report.pk, *game, read_file.game_days.get(index), False)
        for index, game in enumerate(read_file.games)
    ]
    byes = [
        (report.pk, bye.round, bye.player, None, bye.result, False, None, False) for bye in read_file.byes
    ]
    insert_rows(
        Game,
        ("report_id", "round", "white", "black", "result", "colours_known", "day", "left_out"),
        games + byes,
    )
    refresh(report)
    return report


def _add_participants(
    report: Report, entries: list[readers.Player], matches: Sequence[Identification]
) -> None:
    written = [field.name for field in fields(readers.Player)]
    fresh = {
        "report_id": report.pk,
        "is_guest": False,
        "is_bystander": False,
        "is_winner": False,
        "recognised": [],
    }
    rows = (
        (
            *(getattr(entry, name) for name in written),
            entry.rating,
            match.identity,
            match.player and match.player.pk,
            *fresh.values(),
        )
        for entry, match in zip(entries, matches, strict=True)
    )
    insert_rows(Participant, (*written, "guest_rating", "identity", "player_id", *fresh), list(rows))


def _recall_identities(report: Report) -> None:
    """What the arbiter settled in an earlier version or part of this event is not asked again."""
    earlier = Participant.objects.filter(
        report__event=report.event, identity__in=Participant.BY_HAND
    ).order_by("pk")
    settled = {entry.as_written: entry for entry in earlier}
    participants = list(report.participants.all()) if settled else []
    written = Counter(entry.as_written for entry in participants)
    for entry in participants:
        if (known := settled.get(entry.as_written)) and written[entry.as_written] == 1:
            if (
                known.identity == Participant.Identity.GUEST
                and entered_since(known)
                and not report.rated_version
            ):
                continue
            entry.not_up_to = known.not_up_to
            entry.identity, entry.player_id, entry.guest_rating = (
                known.identity,
                known.player_id,
                known.guest_rating,
            )
            entry.recognised = known.recognised
            entry.new_member, entry.is_cleared = known.new_member, known.is_cleared
            entry.save()


def declare_played(by: Actor, report: Report, **played: Any) -> None:
    """The arbiter says what was really played, where file and registration differ."""
    with editing(by, report) as report:
        if played["last_day"] < played["first_day"]:
            raise ActError(_("The last day is before the first day."))
        if report.from_cards and any(
            played[name] != getattr(report, name) for name in (*particulars.DAYS, "kind")
        ):
            raise ActError(_("This report's days and kind come from its match cards."))
        if any(played[name] != getattr(report, name) for name in particulars.DAYS):
            Report.objects.filter(pk=report.pk).update(dated_on=None)
            report.dated_on = None
        changed = {name for name, value in played.items() if value != getattr(report, name)}
        report.stated["declared"] = sorted(changed.union(report.stated.get("declared", ())))
        report.save(update_fields=["stated"])
        change(by, "Particulars declared", report, **played)


@transaction.atomic
def name_winners(by: Actor, report: Report, numbers: Collection[int]) -> None:
    """The arbiter names them if the points are in doubt, the officer for an event elsewhere (S5.2.5)."""
    report = open_submitted(by, report) if report.state == State.SUBMITTED else open_draft(by, report)
    require(is_officer(by) or not report.event.elsewhere)
    report.participants.update(is_winner=False)
    report.participants.filter(number__in=numbers).update(is_winner=True)
    Report.objects.filter(pk=report.pk).update(winners_named=True)
    audit(by, gettext_noop("Winners named"), report, numbers=sorted(numbers))


@transaction.atomic
def submit_report(by: Actor, report: Report, arrived_on: date | None = None, seen: Seen = None) -> None:
    """Send the draft, even with failed checks, unless one of them allows no exception.

    For a report that came on paper, the officer passes the day it arrived.
    """
    report = open_draft(by, report)
    refresh(report)
    confirm(seen, lambda: Preview(report).shown)
    if arrived_on:
        require_officer(by)
        if not report.last_day <= arrived_on <= today():
            raise ActError(_("The day of arrival must lie between the event's last day and today."))
    if unready := verdicts.obstacles_to_sending(report):
        raise ActError(*(say(finding.message) for finding in unready))
    others = report.event.reports.filter(part=report.part)
    others.filter(state__in=[State.SUBMITTED, State.RETURNED]).update(state=State.REPLACED)
    parts.replace_returned(report)
    change(
        by,
        gettext_noop("Report sent"),
        report,
        state=State.SUBMITTED,
        sent_by=account_of(by),
        sent_on=arrived_on or today(),
    )
    letters.received(report)


def report_unregistered(
    by: Actor, rating_list: RatingList, file_name: str, data: bytes, **given: Any
) -> Report:
    """Register an event from its file's header, in one step. `given` adds to the header, or overrides it."""
    stated = particulars.from_header(found := read_file(data))
    header = {name: value for name, value in (*stated.items(), *given.items()) if value}
    is_history = is_past(rating_list, header.get("last_day") or date.max)
    if is_officer(by) and is_history:
        header.setdefault("clock", "")  # History needs none.
    if missing := [name for name in ("name", *Event.PARTICULARS) if name not in header]:
        labels = ", ".join(map(particulars.label_of, missing))
        raise ActError(
            _("The file does not say this clearly, so please fill it in: %(fields)s.") % {"fields": labels}
        )
    return _upload(by, found, lambda: register_event(by, rating_list, **header), is_history, file_name, data)
