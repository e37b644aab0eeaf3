"""Two members who meet elsewhere may each report the game. Both reports must tell it alike (S5.2.5)."""

from bisect import insort
from collections import defaultdict
from collections.abc import Iterator
from itertools import permutations
from typing import NamedTuple

from django.db.models import QuerySet

from federation.database.bulk import among
from federation.rulebooks.findings import FAILED, Finding
from federation.rulebooks.outcomes import outcome
from federation.rulebooks.results import RESULTS
from federation.rulebooks.terms import Game
from federation.rulebooks.text import Listed, Message
from federation.rulebooks.text import gettext_noop as _
from tournaments.admission.disagreement import Disagreement, on_the_same_days, title_of
from tournaments.admission.listing import if_any
from tournaments.models import Event, Participant, Report
from tournaments.reports.played import played_events

State = Report.State
Pair = tuple[int, int]


class Meeting(NamedTuple):
    """The games between two members, as one report has them."""

    report: Report
    results: list[tuple[int, str, bool]]  # the first one's score, how it ended, and whether it is left out
    games: list[Message]
    is_one_sided: bool  # The report rates it for only one of the two.

    @property
    def counts_for_one_side(self) -> bool:
        return self.is_one_sided and not all(left_out for _score, _how, left_out in self.results)


def findings(report: Report) -> Iterator[Finding]:
    """A correction only warns, because one of the two reports must be corrected first."""
    if not report.event.elsewhere:
        return
    own, approved = _meetings_in(report), _meetings_in(report.approved_version)
    new: list[Message] = []
    corrected: list[Message] = []
    for pair, theirs in _opponents_meetings(report, {*own, *approved}):
        if pair not in own:
            if theirs.counts_for_one_side:
                corrected.append(_as_told(theirs))
        elif own[pair].results != theirs.results:
            (corrected if pair in approved else new).append(_as_told(theirs))
    text = _("The opponent's own report has another result, or another ruling: %(games)s.")
    remedy = Message(
        _(
            "Each report rates only its own member. Return or correct the one that is wrong. If these are "
            "different games, grant an exception."
        )
    )
    yield from if_any("both_sides", text, remedy, outcome=FAILED, grave=True, games=new)
    text = _("The opponent's own report differs from this version, and stays as it is: %(games)s.")
    remedy = Message(_("Correct that report too. While the approved reports disagree, the desk shows it."))
    yield from if_any("other_side", text, remedy, games=corrected)


def kept_by_opponents(event: Event) -> Listed:
    """The games of this event that other members' reports go on rating if it is withdrawn."""
    return Listed(
        _as_told(theirs)
        for report in (event.reports.approved() if event.elsewhere else ())
        for _pair, theirs in _opponents_meetings(report, set(_meetings_in(report)))
        if theirs.counts_for_one_side and theirs.report.state == State.APPROVED
    )


def disagreements() -> Iterator[Disagreement]:
    """Games that two approved reports tell differently, or that only one of the two still has."""
    met_a_member = Participant.objects.filter(report__event__elsewhere=True, is_bystander=True)
    decided = Report.objects.filter(
        event__in=met_a_member.values("report__event"), state__in=[State.APPROVED, State.WITHDRAWN]
    )
    latest = {each.event_id: each for each in decided.order_by("version")}
    versions = Report.objects.filter(
        among("event", latest), state__in=[State.APPROVED, State.WITHDRAWN, State.REPLACED]
    )
    for meetings in _meetings(versions).values():
        approved = [each for each in meetings if each.report.state == State.APPROVED]
        for one, other in permutations(approved, 2):
            is_once = one.report.event_id > other.report.event_id
            if is_once and on_the_same_days(one.report, other.report) and one.results != other.results:
                text = _("Two reports tell one game differently. %(one)s. %(other)s.")
                values = {"one": _as_told(one), "other": _as_told(other)}
                yield Disagreement(one.report, other.report, Message(text, values))
        for one in approved:
            others = [each.report for each in meetings if on_the_same_days(one.report, each.report)]
            if one.counts_for_one_side and others and all(each.state != State.APPROVED for each in others):
                text = _(
                    "A game counts for one side only, since the opponent's report %(other)s was withdrawn "
                    "or no longer has it. %(one)s."
                )
                last = latest[others[-1].event_id]
                values = {"one": _as_told(one), "other": title_of(last)}
                yield Disagreement(one.report, last, Message(text, values))


def _as_told(meeting: Meeting) -> Message:
    return Message(
        _("In %(report)s: %(games)s"), {"report": title_of(meeting.report), "games": Listed(meeting.games)}
    )


def _opponents_meetings(report: Report, pairs: set[Pair]) -> Iterator[tuple[Pair, Meeting]]:
    if not pairs:
        return
    others = Report.objects.elsewhere_during(report).filter(
        state__in=[State.SUBMITTED, State.APPROVED],
        participants__player__in={player for pair in pairs for player in pair},
    )
    for pair, meetings in _meetings(others.distinct()).items():
        yield from ((pair, each) for each in meetings if pair in pairs)


def _meetings_in(report: Report | None) -> dict[Pair, Meeting]:
    found = _meetings(Report.objects.filter(pk=report.pk)) if report else {}
    return {pair: meeting for pair, [meeting] in found.items()}


def _meetings(among_reports: QuerySet[Report]) -> dict[Pair, list[Meeting]]:
    reports = list(among_reports.select_related("event").order_by("event", "version"))
    lines = Participant.objects.filter(among("report", [each.pk for each in reports]), is_guest=False)
    names = {(key, player): name for key, player, name in lines.values_list("report", "player", "name")}
    found = defaultdict(list)
    for report, event in zip(reports, played_events(reports), strict=True):
        meetings: dict[Pair, Meeting] = {}
        for game in event.games:
            if game.black and min(game.white, game.black) > 0:
                pair, result = (
                    (min(game.white, game.black), max(game.white, game.black)),
                    RESULTS[game.result],
                )
                is_one_sided = not event.bystanders.isdisjoint(pair)
                meeting = meetings.setdefault(pair, Meeting(report, [], [], is_one_sided))
                score = result.white if game.white == pair[0] else result.black
                insort(meeting.results, (score, result.how, game.left_out))
                meeting.games.append(
                    _in_words(game, names[report.pk, game.white], names[report.pk, game.black])
                )
        for pair, meeting in meetings.items():
            found[pair].append(meeting)
    return found


def _in_words(game: Game, white: str, black: str) -> Message:
    """Each name is a value of its own, so that erasure finds a bare surname in a stored exception."""
    values = {"white": white, "black": black, "outcome": outcome(game.result, white, black)}
    words = Message("%(white)s – %(black)s: %(outcome)s", values)
    if game.round:
        words = Message(_("Round %(round)s: %(game)s"), {"round": game.round, "game": words})
    return Message(_("%(game)s, left out"), {"game": words}) if game.left_out else words
