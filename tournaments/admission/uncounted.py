"""The warning that an event's games would count for nobody, with the reason that the calculation gives."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from itertools import combinations

from federation.rulebooks.base import Rulebook
from federation.rulebooks.calculation import counting
from federation.rulebooks.calculation.event import rate_event
from federation.rulebooks.clock.controls import Clock
from federation.rulebooks.findings import WARNING, Facts, Finding
from federation.rulebooks.results import PLAYED, RESULTS
from federation.rulebooks.terms import (
    ACTIVITY,
    MATCH,
    SWISS,
    Calculation,
    Game,
    PlayedEvent,
    Standing,
    left_out_of,
)
from federation.rulebooks.text import Message
from federation.rulebooks.text import gettext_noop as _
from players import models
from players.recognised.adoptions import adoptions_for, adopts_from
from tournaments.events.suited_lists import list_for_beginners
from tournaments.models import Event
from tournaments.reports.preview import Preview

CHECK = "counts_for_nobody"
UNRATED_OPPONENT = "unrated_opponent"
NOT_PLAYED = {result.how for result in RESULTS.values()} - {PLAYED}
NO_MEMBER = _("All the players are guests, and only members get a rating.")
NO_RATED_OPPONENT = _("No member meets a player who has a rating, and only such games count.")


def of_report(preview: Preview) -> Iterator[Finding]:
    played, start = preview.played, preview.start_ratings
    if played.scope == ACTIVITY or not all(each.is_identified for each in preview.participants):
        return
    reasons = counting.reasons_left_out(preview.rulebook, played, start)
    games = [
        (game, reason)
        for game, reason in zip(played.games, reasons, strict=True)
        if game.black and RESULTS[game.result].how == PLAYED
    ]
    rated_members = start.keys() - played.guests.keys() - played.bystanders
    # Nearly every report ends here, without being calculated.
    if not games or any(
        not reason and {game.white, game.black} <= start.keys() and {game.white, game.black} & rated_members
        for game, reason in games
    ):
        return
    calculations = preview.result.calculations
    if not any(each.games or "waiting" in map(left_out_of, each.lines) for each in calculations):
        text = _("The games of this report count for nobody. %(why)s")
        report = preview.report
        yield _finding(text, preview.rulebook, calculations, report.parsed_clock, report.first_day)


def of_event(event: Event, facts: Facts) -> Iterator[Finding]:
    """Tries a few games among the entrants or, with no entry list, among the club's own members."""
    if event.elsewhere or not event.rating_list.opening_month or (event.pk and event.reports.exists()):
        return
    if len(facts.entrants) > 1:
        text = _("With this entry list, the games would count for nobody. %(why)s")
        ratings = _entrants_ratings(event, facts)
    elif _has_a_rated_member(event):
        text = _("The games of this event would count for nobody. %(why)s")
        ratings = [event.rulebook.floor] * 2
    else:
        text = (
            _("Nobody in your club has a rating. Among yourselves, the games would count for nobody. %(why)s")
            if event.club_id
            else _("Nobody on this list has a rating, so the games would count for nobody. %(why)s")
        )
        ratings = [None, None]
    calculations = _tried(event, facts, ratings)
    if not any(each.games for each in calculations):
        yield _finding(text, event.rulebook, calculations, facts.clock, facts.first_day)


def _entrants_ratings(event: Event, facts: Facts) -> list[int | None]:
    """The two lowest, and up to two of the unrated: if their games do not count, nobody's do."""
    rated = [each.rating for each in facts.entrants if each.rating]
    if len(rated) < min(2, len(facts.entrants)):
        members = list(event.entrants.exclude(player=None).values_list("player", flat=True))
        rated += adoptions_for(event.rating_list, event.first_day, members).values()
    return [*sorted(rated)[:2], *[None] * min(2, len(facts.entrants) - len(rated))]


def _has_a_rated_member(event: Event) -> bool:
    lists = [event.rating_list, *filter(None, [adopts_from(event.rating_list, event.first_day)])]
    rated = models.Standing.objects.filter(rating_list__in=lists, until=None).exclude(rating=None)
    members = models.Membership.objects.on(event.first_day).filter(club=event.club_id or 0)
    return (rated.filter(player__in=members.values("player")) if event.club_id else rated).exists()


def _tried(event: Event, facts: Facts, ratings: Sequence[int | None]) -> list[Calculation]:
    standings = {number: Standing(rating, 1) for number, rating in enumerate(ratings, 1)}
    trial = PlayedEvent(
        report=0,
        event=0,
        name="",
        first_day=facts.first_day,
        last_day=facts.last_day,
        kind=MATCH if facts.kind == MATCH else SWISS,
        rounds=facts.rounds,
        minutes=facts.clock.minutes if facts.clock else None,
        equal_clocks=facts.clock.is_equal if facts.clock else True,
        players=list(standings),
        games=[Game(1, white, black, "1/2-1/2") for white, black in combinations(standings, 2)],
    )
    return list(rate_event(event.rulebook, trial, standings, standings, frozenset()).calculations.values())


def _finding(
    text: str, rulebook: Rulebook, calculations: Iterable[Calculation], clock: Clock | None, day: date
) -> Finding:
    reasons = Counter(
        reason for each in calculations for reason in map(left_out_of, each.lines) if reason not in NOT_PLAYED
    )
    # A rated player's games against newcomers never count, so that says least about why theirs do not.
    reason = max(reasons, key=lambda each: (each != UNRATED_OPPONENT, reasons[each]), default="")
    why = {"": NO_MEMBER, UNRATED_OPPONENT: NO_RATED_OPPONENT}.get(reason) or rulebook.texts[reason]
    message = Message(text, {"why": Message(why)})
    return Finding(CHECK, WARNING, rulebook.article(reason), message, _remedy(reason, rulebook, clock, day))


def _remedy(reason: str, rulebook: Rulebook, clock: Clock | None, day: date) -> Message | None:
    if not reason:
        return Message(_("Those who belong to your club can be entered as new members."))
    if reason == "officer" or rulebook.gives_entry_ratings or not (other := list_for_beginners(clock, day)):
        return None
    return Message(_("On the list “%(list)s” every game counts, and nobody needs a rating."), {"list": other})
