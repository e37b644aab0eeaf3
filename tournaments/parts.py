"""Long events report in parts. A cumulative file adds only the games not yet reported."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date, timedelta
from typing import Any, NamedTuple

from django.db.models import Max, Q, QuerySet
from django.utils.translation import gettext as _

from federation.acts import Refusal
from federation.office import today
from federation.rulebooks.results import RESULTS, UNFINISHED
from federation.rulebooks.terms import ACTIVITY, PART, TEAM, WHOLE
from players.names import fold
from tournaments.models import Event, Game, Report

LAST_PART = "last_part"
LONG_EVENT = timedelta(days=28)
State = Report.State
LIVE = (State.SUBMITTED, State.RETURNED, State.APPROVED)


def offered(event: Event) -> list[tuple[str, str]]:
    """What a new report can cover. A number is a part that is sent again."""
    live = list(event.reports.filter(state__in=LIVE).order_by("part"))
    scopes = {report.scope for report in live}
    again = {
        str(report.part): _("Part %(number)s again, mended") % {"number": report.part}
        for report in live
        if report.part and not report.month
    }
    choices = [] if PART in scopes else [(WHOLE, _("The whole event"))]
    if event.last_day - event.first_day >= LONG_EVENT and WHOLE not in scopes and not event.elsewhere:
        choices.append((PART, _("A new part, to be rated now")))
        if PART in scopes:
            choices.append((LAST_PART, _("The last part")))
        elif event.rulebook.team_play_is_activity and (event.kind == TEAM or event.is_league):
            choices.append((ACTIVITY, _("The games so far, only to keep their players active")))
    return [*again.items(), *choices]


def placing(event: Event, covers: str) -> dict[str, Any]:
    if covers not in dict(offered(event)):
        raise Refusal(_("Choose what this report covers."))
    if covers == WHOLE:
        return {}
    if covers.isdecimal():
        return dict(
            event.reports.filter(part=int(covers), state__in=LIVE).values("scope", "part", "ends_event")[0]
        )
    latest = event.reports.exclude(sent_on=None).aggregate(latest=Max("part"))["latest"] or 0
    return {
        "scope": ACTIVITY if covers == ACTIVITY else PART,
        "part": latest + 1,
        "ends_event": covers == LAST_PART,
    }


def mixes_whole_and_parts(report: Report) -> bool:
    opposite = {WHOLE: PART, PART: WHOLE}.get(report.scope, "")
    return report.event.reports.filter(scope=opposite, state__in=[State.SUBMITTED, State.APPROVED]).exists()


class _Seen(NamedTuple):
    """A game in terms that hold from one file to the next."""

    game: Game
    pairing: tuple[int | None, frozenset[object]]
    outcome: frozenset[tuple[object, ...]]
    day: date | None
    words: str


def _games(report: Report) -> Iterator[_Seen]:
    participants = {entry.number: entry for entry in report.participants.all()}
    who: dict[int | None, object] = {
        number: entry.player_id or fold(entry.name) for number, entry in participants.items()
    }
    schedule = report.schedule
    for game in report.games.order_by("pk"):
        white, black, result = who[game.white], who.get(game.black), RESULTS[game.result]
        outcome = frozenset([(white, result.white, result.how), (black, result.black, result.how)])
        words = " – ".join(participants[number].name for number in (game.white, game.black) if number)
        yield _Seen(
            game, (game.round, frozenset([white, black])), outcome, schedule.get(game.round or 0), words
        )


def _other_parts(report: Report) -> QuerySet[Report]:
    before = Q(state=State.APPROVED) | Q(state__in=LIVE, part__lt=report.part)
    return report.event.reports.filter(before, scope=report.scope).exclude(part=report.part)


def _compare(report: Report) -> tuple[list[int], list[str]]:
    """The games that are not this part's, and those whose result an earlier part gives otherwise."""
    earlier = defaultdict(list)
    for other in _other_parts(report):
        for seen in _games(other):
            if not seen.game.in_other_part:
                earlier[seen.pairing].append(seen)
    elsewhere, changed = [], []
    for seen in _games(report):
        # Parts that each count their rounds from 1 are told apart by their days.
        same = [
            old
            for old in earlier[seen.pairing]
            if not (old.day and seen.day) or abs(old.day - seen.day) < LONG_EVENT
        ]
        if equal := next((old for old in same if old.outcome == seen.outcome), None):
            earlier[seen.pairing].remove(equal)
        elif same and seen.game.round and seen.game.black:
            changed.append(seen.words)
        is_to_come = RESULTS[seen.game.result].how == UNFINISHED and not report.ends_event
        if equal or is_to_come:
            elsewhere.append(seen.game.pk)
    return elsewhere, changed


def mark_games(report: Report) -> None:
    if report.part:
        report.games.update(in_other_part=False)
        report.games.filter(pk__in=_compare(report)[0]).update(in_other_part=True)


def contradictions(report: Report) -> list[str]:
    return _compare(report)[1] if report.part else []


def set_days(report: Report) -> None:
    """A cumulative file's header gives the whole event's days; a part's are those of its own rounds."""
    if not report.part:
        return
    rounds = set(report.games.filter(in_other_part=False).exclude(black=None).values_list("round", flat=True))
    days = sorted(day for number, day in report.schedule.items() if number in rounds)
    previous = _other_parts(report).aggregate(last=Max("last_day"))["last"]
    after_previous = previous + timedelta(days=1) if previous else date.min
    report.last_day = min(days[-1] if days else report.last_day, today())
    # A postponed game keeps its round's day in the file, though it was played after the previous part.
    first_day = next((day for day in days if day >= after_previous), max(report.first_day, after_previous))
    report.last_day = max(report.last_day, min(first_day, today()))
    report.first_day = min(
        first_day if report.event.rulebook.parts_start_afresh else report.event.first_day, report.last_day
    )
    report.save(update_fields=["first_day", "last_day"])
