"""What one event costs, and who pays for it."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from decimal import Decimal

from django.utils.translation import gettext_lazy as _

from federation.models import User
from federation.rulebooks.results import PLAYED, RESULTS
from federation.rulebooks.terms import ACTIVITY, Line
from players.models import Club
from tournaments.models import Event, Item, Kind, Participant, Report, Tariff
from tournaments.reports.preview import Preview, key_of

Payer = Club | User
LEAGUE, MANDATORY = "league", "mandatory"
EXEMPTIONS = [*Kind.choices, (LEAGUE, _("League")), (MANDATORY, _("An event that must be rated"))]


def tariff_on(tariffs: Sequence[Tariff], day: date) -> Tariff | None:
    return next((each for each in reversed(tariffs) if each.first_day <= day), None)


def is_exempt(tariff: Tariff, event: Event) -> bool:
    """An event elsewhere has no organiser here."""
    applies = {event.kind: True, LEAGUE: event.is_league, MANDATORY: event.category_rules.mandatory}
    return event.elsewhere or any(applies.get(key) for key in tariff.exempt)


def payer_of(event: Event) -> Payer | None:
    """The event's club, or else who registered it. If that was the office, its chief arbiter."""
    by = event.registered_by
    organiser = by if by and (by.is_arbiter or by.is_secretary or not by.is_officer) else None
    return event.club or organiser or (event.chief.user if event.chief else None)


def quantities(tariff: Tariff, event: Event, previews: Iterable[Preview]) -> Counter[str]:
    """The reports are the whole event, or its parts. A player counts once, and only if they played a game."""
    players: dict[object, int | None] = {}
    counted: Counter[str] = Counter()
    for preview in (each for each in previews if each.report.scope != ACTIVITY):
        games = [each for each in preview.played.games if each.black and RESULTS[each.result].how == PLAYED]
        played = {side for game in games for side in (game.white, game.black)}
        for line in preview.participants:
            if key_of(line) in played:
                players[line.player_id or line.name.casefold()] = _birth_year(line)
        counted[Item.EVENT] |= bool(games)
        counted[Item.GAME] += _rated_games(preview)
    juniors = sum(tariff.is_junior(year, event.first_day) for year in players.values())
    return +(counted + Counter({Item.PLAYER: len(players) - juniors, Item.JUNIOR: juniors}))


def _birth_year(line: Participant) -> int | None:
    return (
        (line.player and line.player.birth_year)
        or (line.new_member or {}).get("birth_year")
        or line.birth_year
    )


def _rated_games(preview: Preview) -> int:
    """Those that count for at least one of the two players."""
    sides = Counter(
        (each.player, line.opponent or 0)
        for each in preview.result.calculations
        for line in map(Line._make, each.lines)
        if not line.left_out
    )
    pairs = {(min(pair), max(pair)) for pair in sides}
    return sum(max(sides[one, other], sides[other, one]) for one, other in pairs)


def added_by(tariff: Tariff, preview: Preview) -> Mapping[str, int]:
    """What a report adds to the event's other approved parts."""
    report = preview.report
    others = report.event.reports.approved().filter(scope=Report.Scope.PART).exclude(part=report.part)
    parts = [Preview(each) for each in others] if report.part else []
    return quantities(tariff, report.event, [*parts, preview]) - quantities(tariff, report.event, parts)


def total_of(tariff: Tariff, counted: Mapping[str, int]) -> Decimal:
    return sum((tariff.price(item) * quantity for item, quantity in counted.items()), Decimal(0))
