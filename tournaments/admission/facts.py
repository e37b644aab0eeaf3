"""Turn a stored event or report into the plain facts that a rulebook checks."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from datetime import date

from django.db.models import Min

from federation.office.current import today
from federation.rulebooks.findings import Arbiter, Entrant, Facts, Reported, scheduled_cycles
from federation.rulebooks.results import PLAYED, RESULTS
from federation.rulebooks.terms import ROUND_ROBIN, UNRATED, WHOLE
from players.models import Official
from players.standings import standings_on
from tournaments import models
from tournaments.models import Event, Report
from tournaments.reports.preview import Preview, key_of


def entry_list(event: Event) -> list[tuple[models.Entrant, Entrant]]:
    """Return each entrant with their start rating, according to the lists released so far."""
    entrants = list(event.entrants.select_related("player")) if event.pk else []
    if not entrants:
        return []
    month = event.rating_list.rules.month_in_force(event.first_day)
    standings = standings_on(
        event.rating_list, month, [entry.player_id for entry in entrants if entry.player_id]
    )
    return [
        (
            entry,
            Entrant(standings.get(entry.player.pk, UNRATED).rating, entry.player.sex)
            if entry.player
            else Entrant(entry.rating),
        )
        for entry in entrants
    ]


def registered_facts(event: Event, deputies: Iterable[Official] | None = None) -> Facts:
    officials = [*filter(None, [event.chief]), *(event.deputies.all() if deputies is None else deputies)]
    arbiters = [Arbiter(str(each), each.is_licensed(event.first_day, event.last_day)) for each in officials]
    arbiters += [Arbiter(event.other_arbiters, False)] if event.other_arbiters else []
    return Facts(
        event.kind,
        event.first_day,
        event.last_day,
        event.rounds,
        event.parsed_clock,
        today=today(),
        category=event.category,
        is_norm=event.is_norm,
        is_league=event.is_league,
        elsewhere=event.elsewhere,
        round_days=list(event.schedule.values()),
        arbiters=arbiters if event.registered_on else None,
        entrants=[entrant for _line, entrant in entry_list(event)],
        expected_top_rating=event.expected_top_rating or 0,
        registered_on=event.registered_on,
        entry_list_on=event.entry_list_on,
    )


def first_sent_on(report: Report) -> date | None:
    """Deadlines go by the day of the first version, even if it was returned and corrected."""
    first: date | None = report.event.reports.filter(part=report.part).aggregate(first=Min("sent_on"))[
        "first"
    ]
    return first


def reported_facts(preview: Preview) -> Facts:
    report, played, start = preview.report, preview.played, preview.start_ratings
    registered = registered_facts(report.event)
    sexes = {key_of(entry): entry.player.sex if entry.player else entry.sex for entry in preview.participants}
    rounds, first_sent = {game.round for game in played.games}, first_sent_on(report)
    # No deadline applies to a correction, or to the officer's bulk load, which has no `sent_on`.
    has_no_deadline = (report.state != Report.State.DRAFT and report.sent_on is None) or report.rated_version
    return replace(
        registered,
        kind=report.kind,
        first_day=report.first_day,
        last_day=report.last_day,
        rounds=report.rounds,
        clock=report.parsed_clock,
        round_days=[day for number, day in report.schedule.items() if number in rounds],
        entrants=[Entrant(start.get(player), sexes[player]) for player in played.players],
        registered_on=None if has_no_deadline else registered.registered_on,
        sent_on=None if has_no_deadline else first_sent or today(),
        is_sent=first_sent is not None,
        report=_reported(preview, bool(registered.entrants)),
    )


def _reported(preview: Preview, has_entry_list: bool) -> Reported:
    report, played, start = preview.report, preview.played, preview.start_ratings
    pairings = [(game.white, game.black, game.result) for game in played.games if game.black is not None]
    players = len(played.players)
    cycles, missing, extra = scheduled_cycles(players, report.rounds), 0, 0
    if (report.kind, report.scope) == (ROUND_ROBIN, WHOLE):
        meetings = Counter(frozenset((white, black)) for white, black, _result in pairings).values()
        missing = players * (players - 1) // 2 * cycles - sum(min(times, cycles) for times in meetings)
        extra = sum(max(0, times - cycles) for times in meetings)
    appearances = Counter(player for white, black, _result in pairings for player in (white, black))
    entered = report.event.entrants.select_related("player") if has_entry_list else []
    seated = {entry.player_id for entry in preview.participants}
    span = report if report.scope == WHOLE else report.event
    return Reported(
        span.first_day,
        span.last_day,
        report.scope,
        has_rounds=all(game.round for game in played.games),
        missing_games=max(0, missing),
        extra_games=extra,
        missing_players=[str(entry) for entry in entered if entry.player and entry.player.pk not in seated],
        lone_players=sum(times == 1 for times in appearances.values())
        if report.rounds > 1 and report.scope == WHOLE
        else 0,
        ratings_shown=not start
        or report.upload_id is None
        or any(entry.rating for entry in preview.participants),
        start_ratings=[
            (start.get(white), start.get(black))
            for white, black, result in pairings
            if RESULTS[result].how == PLAYED
        ],
    )
