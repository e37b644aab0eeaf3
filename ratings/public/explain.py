"""A player's month in words: every game behind the change, or the article that left it out."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any, NamedTuple

from django.utils.translation import gettext

from federation.models import RatingList
from federation.rulebooks.base import Rulebook
from federation.rulebooks.months import add_months
from federation.rulebooks.rules import Rules
from federation.rulebooks.terms import Line
from players.models import Player, Standing
from players.privacy.publication import PublicName, is_public, public_name
from ratings.importing.pools import brought_by
from ratings.models import BroughtGame, Calculation, Edition, Period, Run
from tournaments.models import Participant, Report


class Remark(NamedTuple):
    text: str
    article: str


@dataclass
class ExplainedGame:
    line: Line
    opponent: Player | None
    guest: str  # empty for a member, and for a guest who is withheld in the register
    change: int | None  # in hundredths
    left_out: Remark | None
    public_name: PublicName  # the opponent, as the public may see them


@dataclass
class ExplainedEvent:
    report: Report
    calculation: Calculation
    games: list[ExplainedGame]
    remarks: list[Remark]
    article: str

    @property
    def half_points(self) -> int:
        return sum(game.line.score for game in self.games if not game.left_out)

    @property
    def expected(self) -> int:
        return sum(game.line.expected or 0 for game in self.games)


@dataclass
class ExplainedMonth:
    events: list[ExplainedEvent]
    remarks: list[Remark]
    earlier: list[ExplainedEvent]  # the games from earlier lists behind a first rating
    brought: list[BroughtGame]  # the same, from before the opening list

    @property
    def total(self) -> int:
        return sum(event.calculation.change for event in self.events)

    @property
    def is_rated(self) -> bool:
        return any(event.calculation.rating for event in self.events)


def before_and_after(
    player: Player, period: Period, edition: Edition | None
) -> tuple[int | None, int | None]:
    """The rating before and after a month: as it stands today, or as an edition had it."""
    if edition:
        entry = edition.entries.filter(player=player).first()
        if entry is None:
            return None, None
        return None if entry.change is None else entry.rating - entry.change, entry.rating
    standings = Standing.objects.filter(player=player, rating_list=period.rating_list_id)
    before, after = (
        standings.in_month(month).values_list("rating", flat=True).first()
        for month in (add_months(period.month, -1), period.month)
    )
    return before, after


def explain_month(rules: Rules, month: date, run: Run, player: Player) -> ExplainedMonth:
    stored = list(Calculation.objects.filter(run=run, player=player).select_related("report__event"))
    notes = [note for each in stored if each.report is None for note in json.loads(each.notes)]
    pooled = {report for _key, values in notes for report in values.get("reports", ())}
    runs = Period.objects.filter(rating_list=run.period.rating_list_id, month__lt=month).values("run")
    earlier = Calculation.objects.filter(run__in=runs, player=player, report__in=pooled).select_related(
        "report__event"
    )
    remarks = [_month_remark(rules, month, key, values) for key, values in notes]
    brought = brought_by(run.period.rating_list_id, player).filter(entry__in=pooled)
    events = explain_events(rules, month, stored)
    return ExplainedMonth(events, remarks, explain_events(rules, month, list(earlier)), list(brought))


def _month_remark(rules: Rules, month: date, key: str, values: dict[str, Any]) -> Remark:
    """A first number comes from an event, which may have been played under earlier rules."""
    earlier = [rules.on(each.since) for each in rules.versions] if values.get("is_entry") else []
    return remark([rules.of_list(month), *earlier], key, values)


def first_number(rating_list: RatingList, player: Player) -> Remark | None:
    """Where the player's entry rating came from, if they began from one."""
    rules = rating_list.rules
    if not any(rules.on(each.since).gives_entry_ratings for each in rules.versions):
        return None
    runs = Period.objects.filter(rating_list=rating_list).values("run")
    stored = Calculation.objects.filter(run__in=runs, player=player, report=None).order_by(
        "run__period__month"
    )
    for month, notes in stored.values_list("run__period__month", "notes"):
        for key, values in json.loads(notes):
            if values.get("is_entry"):
                return _month_remark(rules, month, key, values)
    return None


def explain_events(rules: Rules, month: date, calculations: list[Calculation]) -> list[ExplainedEvent]:
    stored = [
        (each, each.report, [Line(*line) for line in json.loads(each.lines)])
        for each in calculations
        if each.report
    ]
    members = Player.objects.in_bulk(
        {line.opponent for *_, lines in stored for line in lines if (line.opponent or 0) > 0}
    )
    participants = Participant.objects.filter(report__in=[report for _, report, _ in stored], is_guest=True)
    guests = {
        (participant.report_id, -participant.number): participant
        for participant in participants.select_related("player")
    }
    events = []
    for calculation, report, lines in sorted(stored, key=_in_order_played):
        # Events and lists can be under different rules, around the day that these change.
        event_rulebook = rules.on(report.first_day)
        rulebooks = [event_rulebook, rules.of_list(month)]
        games = []
        for line in lines:
            member, participant = members.get(line.opponent), guests.get((report.pk, line.opponent or 0))
            name = public_name(participant.player, participant.name).name if participant else ""
            guest = "" if participant and participant.player and not is_public(participant.player) else name
            change = line.change(calculation.k)
            left_out = remark(rulebooks, line.left_out, {}) if line.left_out else None
            games.append(ExplainedGame(line, member, guest, change, left_out, public_name(member, name)))
        remarks = [remark(rulebooks, key, values) for key, values in json.loads(calculation.notes or "[]")]
        article = event_rulebook.articles["change" if calculation.rating else "pool"]
        events.append(ExplainedEvent(report, calculation, games, remarks, article))
    return events


def _in_order_played(stored: tuple[Calculation, Report, list[Line]]) -> tuple[date, date, int, str]:
    _calculation, report, _lines = stored
    return report.last_day, report.first_day, report.place, report.name


def remark(rulebooks: Sequence[Rulebook], key: str, values: dict[str, Any]) -> Remark:
    rulebook = next((rulebook for rulebook in rulebooks if key in rulebook.articles), rulebooks[0])
    return Remark(gettext(rulebook.texts[key]) % values, rulebook.articles.get(key, ""))
