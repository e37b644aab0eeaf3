"""Long events report in parts. A cumulative file adds only the games not yet reported."""

from datetime import date, timedelta
from typing import Any

from django.db.models import Max, Q, QuerySet
from django.utils.translation import gettext as _

from federation.acts import ActError
from federation.office.current import today
from federation.rulebooks.results import RESULTS, UNFINISHED
from federation.rulebooks.terms import ACTIVITY, PART, TEAM, WHOLE
from tournaments.models import Event, Game, Report
from tournaments.reports import particulars
from tournaments.reports.overlap import Overlap, overlap
from tournaments.reports.same_games import Compared
from tournaments.reports.versions import sent_before

LAST_PART = "last_part"
MIN_LENGTH_FOR_PARTS = timedelta(days=28)
State = Report.State
LIVE = (State.SUBMITTED, State.RETURNED, *Report.PUBLISHED)


def cover_choices(event: Event) -> list[tuple[str, str]]:
    """Return the choices of what a new report covers. A numeric key is a part that is sent again."""
    live = list(event.reports.filter(state__in=LIVE).order_by("part"))
    scopes = {report.scope for report in live if report.state != State.RETURNED}
    again = {
        str(report.part): _("Corrected version of part %(number)s") % {"number": report.part}
        for report in live
        if report.part
    }
    choices = [] if PART in scopes else [(WHOLE, _("The whole event"))]
    if (
        event.last_day - event.first_day >= MIN_LENGTH_FOR_PARTS
        and WHOLE not in scopes
        and not event.elsewhere
    ):
        choices.append((PART, _("A new part, to be rated now")))
        if any(report.scope == PART for report in live):
            choices.append((LAST_PART, _("The last part")))
        elif event.rulebook.team_play_is_activity and (event.kind == TEAM or event.is_league):
            choices.append((ACTIVITY, _("The games so far, only to keep their players active")))
    return [*again.items(), *choices]


def scope_fields(event: Event, covers: str) -> dict[str, Any]:
    if covers not in dict(cover_choices(event)):
        raise ActError(_("Choose what this report covers."))
    if covers == WHOLE:
        return {}
    if covers.isdecimal():
        return dict(
            event.reports.filter(part=int(covers), state__in=LIVE).values("scope", "part", "ends_event")[0]
        )
    sent = event.reports.filter(Q(sent_on__isnull=False) | Q(state__in=Report.PUBLISHED))
    latest = sent.aggregate(latest=Max("part"))["latest"] or 0
    return {
        "scope": ACTIVITY if covers == ACTIVITY else PART,
        "part": latest + 1,
        "ends_event": covers == LAST_PART,
    }


def mixes_whole_and_parts(report: Report) -> bool:
    opposite = {WHOLE: PART, PART: WHOLE}.get(report.scope, "")
    states = [State.SUBMITTED, *Report.PUBLISHED]
    return report.event.reports.filter(scope=opposite, state__in=states).exists()


def replace_returned(report: Report) -> None:
    """A returned part can be sent again as the whole event, and a returned whole as a part."""
    returned = report.event.reports.filter(state=State.RETURNED)
    if report.scope != ACTIVITY:
        (returned.filter(part=0) if report.part else returned).update(state=State.REPLACED)


def _earlier_versions(report: Report) -> list[Report]:
    """Return this part's sent versions, from the published one onwards, or all if none is published."""
    published = report.approved_version or report.history_version
    return [each for each in sent_before(report) if not published or each.version >= published.version]


def other_parts(report: Report, *, is_sent_again: bool) -> QuerySet[Report]:
    """A game belongs to the first part that has it. A part that is sent again takes none from a later one."""
    parts = report.event.reports.filter(state__in=LIVE, scope=report.scope).exclude(part=report.part)
    return parts if is_sent_again else parts.filter(Q(state__in=Report.PUBLISHED) | Q(part__lt=report.part))


def _last_day_to_gain(report: Report, versions: list[Report]) -> date:
    """A part that is sent again gains no game played after its last day, unless it is the open last part."""
    rated = report.rated_version
    if rated:
        return rated.last_day
    if report.ends_event or not versions:
        return date.max
    return max(version.last_day for version in [*versions, *([] if report.dated_on else [report])])


def overlap_of(report: Report) -> Overlap:
    if not report.part:
        return Overlap()
    if (
        report.from_cards
    ):  # Cards are shared out exactly, but a part that came as a file may have their games.
        files = other_parts(report, is_sent_again=True).filter(from_cards=False).order_by("part", "version")
        return overlap(report, list(files), [], lambda _game: True, leaves_postponed=False)
    versions = _earlier_versions(report)
    last_day = _last_day_to_gain(report, versions)
    earlier_games = Game.objects.filter(report__in=versions, in_other_part=False)
    last_round = earlier_games.aggregate(last=Max("round"))["last"] or 0

    def may_gain(game: Compared) -> bool:
        if game.day:
            return game.day <= last_day
        begins, ends = _days_in_file(report)
        return ends <= last_day or (begins <= last_day and 0 < game.round <= last_round)

    others = other_parts(report, is_sent_again=bool(versions)).order_by("part", "version")
    return overlap(report, list(others), versions, may_gain, leaves_postponed=last_day < date.max)


def assign_games_and_days(report: Report) -> None:
    """Mark the games that belong to other parts, and date this part by its own games.

    Only `drafts.refresh` calls this.
    """
    if not report.part:
        return
    found = overlap_of(report)
    unfinished = [
        code for code, result in RESULTS.items() if result.how == UNFINISHED and not report.ends_event
    ]
    not_own = Q(pk__in=found.not_own) | Q(result__in=unfinished)
    report.games.filter(not_own, in_other_part=False).update(in_other_part=True)
    report.games.filter(~not_own, in_other_part=True).update(in_other_part=False)
    if report.dated_on and not report.from_cards:
        own = report.games.filter(in_other_part=False).exclude(black=None).exclude(pk__in=found.moved)
        _set_days(report, set(own.values_list("round", "day")))


def _days_in_file(report: Report) -> tuple[date, date]:
    """The first and last day, from the file or the registration. The last is capped at the day of entry."""
    played = particulars.as_played(report.event, particulars.read_back(report.stated))
    return played["first_day"], min(played["last_day"], report.dated_on or today())


def _set_days(report: Report, games: set[tuple[int | None, date | None]]) -> None:
    """A cumulative file's header gives the whole event's days; a part's are those of its own rounds."""
    assert report.dated_on
    before = other_parts(report, is_sent_again=False).filter(part__lt=report.part)
    previous = before.aggregate(last=Max("last_day"))["last"]
    after_previous = previous + timedelta(days=1) if previous else date.min
    versions, (first_in_file, last_in_file) = _earlier_versions(report), _days_in_file(report)
    latest = _last_day_to_gain(report, versions)
    # A postponed game keeps its round's day in the file, though it was played after the previous part.
    schedule, last_round = report.schedule, max((number or 0 for number, _day in games), default=0)
    days = [(number or 0, day or schedule.get(number or 0) or date.min) for number, day in games]
    dated = [day for _number, day in days if day > date.min and day >= after_previous]
    first_day = min(dated, default=max(first_in_file, after_previous))
    last_day = max([first_day, *dated])
    ends = [day for number, day in days if number == last_round]
    if date.min in ends or not any(day in dated for day in ends):
        last_day = max(last_day, min(last_in_file, latest))
    report.last_day = min(last_day, report.dated_on, latest if report.rated_version else date.max)
    report.first_day = min(
        first_day if report.event.rulebook.parts_start_afresh else report.event.first_day, report.last_day
    )
    report.save(update_fields=["first_day", "last_day"])
