"""An event as the public sees it: how far its reports have got, and the crosstables of the published ones."""

from collections import defaultdict
from collections.abc import Mapping
from datetime import date
from typing import NamedTuple

from django.utils.translation import gettext_noop as _

from federation.rulebooks.calculation.tables import dp, half_up
from federation.rulebooks.results import PLAYED, RESULTS
from federation.rulebooks.terms import ACTIVITY, PlayedEvent
from federation.rulebooks.text import Message
from players.privacy.publication import PublicName, is_public, may_be_minor, public_name
from ratings.models import Calculation, Period
from tournaments.history.past import is_past
from tournaments.models import Event, Report
from tournaments.reports.crosstable import Cell, crosstable
from tournaments.reports.preview import Preview, key_of

State = Report.State
STEPS = (_("Registered"), _("Reported"), _("Approved"), _("Rated"))
LOWEST_PERFORMANCE = 100


class Stage(NamedTuple):
    words: Message
    steps: int = 0  # how many of STEPS are done; none for an event that will not be rated
    part: int = 0
    is_history: bool = False


class ResultRow(NamedTuple):
    place: int | None
    number: int
    who: PublicName
    start_rating: int | None
    cells: list[list[Cell]]
    half_points: int
    change: int | None  # in hundredths
    performance: int | None


class Results(NamedTuple):
    report: Report
    columns: list[int]
    by_opponent: bool
    has_places: bool
    rows: list[ResultRow]
    may_hold_minor: bool


def stages(event: Event, reports: list[Report], today: date) -> list[Stage]:
    """A stage for each part, and one more for unreported games or a corrected report that is waiting."""
    if event.state == Event.State.CANCELLED and reports and is_past(event.rating_list, event.last_day):
        return [Stage(Message(_("The rating office has taken this event out of its records.")))]
    if event.state == Event.State.CANCELLED:
        return [Stage(Message(_("This event was cancelled.")))]
    if event.state == Event.State.REFUSED:
        return [Stage(Message(_("This event was refused. Its games are not rated.")))]
    newest: dict[int, Report] = {}
    for report in sorted(reports, key=lambda each: (each.state in Report.PUBLISHED, each.version)):
        if report.state not in (State.REPLACED, State.DRAFT):
            newest[report.part] = report
    found = [_stage_of(report)._replace(part=part) for part, report in sorted(newest.items())]
    if not any(report.ends_event for report in newest.values()):
        found.append(_unreported(event, reports, today, is_begun=bool(newest)))
    elif any(each.state == State.SUBMITTED and each not in newest.values() for each in reports):
        found.append(Stage(Message(_("A corrected report is waiting for the rating officer.")), 2))
    return found


def _stage_of(report: Report) -> Stage:
    if report.state == State.HISTORY:
        text = _("The old system rated this event. Its games are shown, and are not rated again.")
        return Stage(Message(text), is_history=True)
    if report.state == State.SUBMITTED:
        return Stage(Message(_("The report is waiting for the rating officer.")), 2)
    if report.state == State.RETURNED:
        return Stage(Message(_("The report was returned to the arbiter for correction.")), 1)
    if report.state == State.REFUSED:
        return Stage(Message(_("The report was refused. Its games are not rated.")))
    if report.state == State.WITHDRAWN:
        return Stage(Message(_("The report was withdrawn. Its games are not rated.")))
    if report.scope == ACTIVITY:
        return Stage(
            Message(_("These games keep their players active. They are rated when the league ends.")), 3
        )
    if report.month:
        return Stage(Message(_("Rated in the list of %(month)s."), {"month": report.month}), 4)
    return Stage(Message(_("Approved for the list of %(month)s."), {"month": report.counts_for}), 3)


def _unreported(event: Event, reports: list[Report], today: date, *, is_begun: bool) -> Stage:
    if any(report.state == State.DRAFT for report in reports):
        return Stage(Message(_("The results are with the arbiter, who has not sent them yet.")), 1)
    if today < event.first_day:
        return Stage(Message(_("The event has not begun.")), 1)
    if is_begun:
        return Stage(Message(_("The remaining games have not been reported yet.")), 1)
    if not event.category_rules.owes_report or is_past(event.rating_list, event.last_day):
        return Stage(Message(_("The results have not been reported yet.")), 1)
    text = (
        _("The results have not been reported yet. They were due by %(day)s.")
        if today > event.report_due
        else _("The results have not been reported yet. They are due by %(day)s.")
    )
    return Stage(Message(text, {"day": event.report_due}), 1)


def performances(event: PlayedEvent, ratings: Mapping[int, int]) -> dict[int, int]:
    """Each player's performance: the mean rating of the rated opponents played, plus dp for that score."""
    met = defaultdict(list)
    for game in event.games:
        white, black, how = RESULTS[game.result]
        if how == PLAYED and game.black and not game.left_out:
            for own, other, score in ((game.white, game.black, white), (game.black, game.white, black)):
                if other in ratings:
                    met[own].append((ratings[other], score))
    found = {
        player: half_up(sum(rating for rating, _score in games), len(games))
        + dp(sum(score for _rating, score in games), len(games))
        for player, games in met.items()
    }
    # A beginner who loses every game would get a figure near zero, or below it.
    return {player: each for player, each in found.items() if each >= LOWEST_PERFORMANCE}


def results_of(report: Report, today: date) -> Results:
    preview, is_history = Preview(report), report.state == State.HISTORY
    table, changes = crosstable(preview, as_history=is_history), {} if is_history else _changes(preview)
    ratings = {key_of(row.participant): row.start_rating for row in table.rows if row.start_rating}
    performed = performances(preview.played, ratings)
    rows = []
    for row in table.by_place:
        participant, key = row.participant, key_of(row.participant)
        is_withheld = participant.player and not is_public(participant.player)
        values = (None, None) if is_withheld else (changes.get(key), performed.get(key))
        who = public_name(participant.player, participant.name)
        rows.append(
            ResultRow(
                row.place, participant.number, who, row.start_rating, row.cells, row.half_points, *values
            )
        )
    may_hold_minor = any(
        participant.is_guest or not participant.player or may_be_minor(participant.player, today)
        for participant in preview.participants
    )
    return Results(report, table.columns, table.by_opponent, table.has_places, rows, may_hold_minor)


def _changes(preview: Preview) -> dict[int, int]:
    report = preview.report
    if report.month is None:
        return {
            each.player: each.change for each in preview.result.calculations if each.rating and each.games
        }
    run = Period.objects.filter(rating_list=report.event.rating_list_id, month=report.month).values("run")
    released = Calculation.objects.filter(run__in=run, player__in=preview.played.players, report=report)
    return dict(released.filter(games__gt=0).exclude(rating=None).values_list("player", "change"))
