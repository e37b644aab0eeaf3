"""The arbiter's acts on a report: from the upload to sending it."""

from collections.abc import Collection, Mapping
from dataclasses import asdict
from hashlib import sha256
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import Max
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.acts import Actor, Refusal, audit, change
from federation.database import insert_rows
from federation.office import the_office, today
from federation.wording import say
from players.models import Player
from tournaments import admission, particulars, readers
from tournaments.events import open_event
from tournaments.guests import mark_guests
from tournaments.matching import match_players
from tournaments.models import Event, Game, Participant, Report, Upload

State = Report.State


class Choice(NamedTuple):
    """Who a participant is: a player of the register or, with none, a guest."""

    player: Player | None
    guest_rating: int | None = None


def read(data: bytes) -> readers.Report:
    try:
        return readers.read_report(data, the_office().code_page)
    except readers.UnreadableError as error:
        raise Refusal(*map(str, error.faults)) from error


def keep(name: str, data: bytes) -> Upload:
    return Upload.objects.create(name=name[-200:], sha256=sha256(data).hexdigest(), data=data)


@transaction.atomic
def upload_report(by: Actor, event: Event, file_name: str, data: bytes) -> Report:
    """Read a file into a draft, in place of any earlier draft. A refused file stores nothing."""
    event = open_event(by, event)
    report = store_draft(event, read(data), keep(file_name, data))
    audit(by, gettext_noop("Report uploaded"), report, event=event.pk, version=report.version)
    return report


def store_draft(event: Event, read: readers.Report, upload: Upload | None) -> Report:
    event.reports.filter(state=State.DRAFT).update(state=State.REPLACED)
    stated = particulars.stated_in(read)
    report = Report.objects.create(
        event=event,
        name=event.name,
        version=(event.reports.aggregate(latest=Max("version"))["latest"] or 0) + 1,
        upload=upload,
        stated=stated,
        warnings=read.warnings,
        **particulars.as_played(event, stated),
    )
    Participant.objects.bulk_create(
        Participant(
            report=report,
            identity=match.identity,
            player=match.player,
            guest_rating=entry.rating,
            **asdict(entry),
        )
        for entry, match in zip(read.players, match_players(read.players), strict=True)
    )
    games = [(report.pk, *game, False) for game in read.games]
    byes = [(report.pk, bye.round, bye.player, None, bye.result, False, False) for bye in read.byes]
    insert_rows(
        Game, ("report_id", "round", "white", "black", "result", "colours_known", "left_out"), games + byes
    )
    mark_guests(report)
    return report


def open_draft(by: Actor, report: Report) -> Report:
    event = open_event(by, report.event)
    report = event.reports.get(pk=report.pk)
    if report.state != State.DRAFT:
        raise Refusal(_("This version has already been sent or replaced."))
    return report


@transaction.atomic
def identify_players(by: Actor, report: Report, choices: Mapping[int, Choice]) -> None:
    report = open_draft(by, report)
    for number, (player, rating) in choices.items():
        identity = Participant.Identity.CHOSEN if player else Participant.Identity.GUEST
        report.participants.filter(number=number).update(
            identity=identity, player=player, guest_rating=rating
        )
    mark_guests(report)
    players = {number: choice.player and choice.player.pk for number, choice in choices.items()}
    audit(by, gettext_noop("Players identified"), report, players=players)


@transaction.atomic
def declare_played(by: Actor, report: Report, **played: Any) -> None:
    """The arbiter says what was really played, where file and registration differ."""
    report = open_draft(by, report)
    if played["last_day"] < played["first_day"]:
        raise Refusal(_("The last day is before the first."))
    change(by, gettext_noop("Particulars declared"), report, **played)


@transaction.atomic
def name_winners(by: Actor, report: Report, numbers: Collection[int]) -> None:
    report = open_draft(by, report)
    report.participants.update(is_winner=False)
    report.participants.filter(number__in=numbers).update(is_winner=True)
    Report.objects.filter(pk=report.pk).update(winners_named=True)
    audit(by, gettext_noop("Winners named"), report, numbers=sorted(numbers))


@transaction.atomic
def submit_report(by: Actor, report: Report) -> None:
    """A report that fails a check can still be sent, for the officer's exception. An unready one cannot."""
    report = open_draft(by, report)
    if unready := admission.unready(report):
        raise Refusal(*(say(finding.message) for finding in unready))
    others = report.event.reports.filter(part=report.part)
    if others.approved().exclude(month=None).exists():
        raise Refusal(_("This event has been rated. Ask the rating officer for a correction."))
    others.filter(state__in=[State.SUBMITTED, State.RETURNED]).update(state=State.REPLACED)
    change(by, gettext_noop("Report sent"), report, state=State.SUBMITTED, sent_by=by, sent_on=today())
