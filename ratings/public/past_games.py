"""A player's games in the history. No calculation has them, so they are read from the reports."""

from typing import NamedTuple

from django.db.models import Case, F, OuterRef, Q, Subquery, When

from federation.database.bulk import among
from federation.rulebooks.results import PLAYED, RESULTS
from federation.rulebooks.terms import Line
from players.models import Player
from players.privacy.publication import PublicName, public_name
from tournaments.models import Game, Participant, Report


class PastGame(NamedTuple):
    report: Report
    line: Line  # Its value is the opponent's rating in the file.
    participant: int  # the key of the opponent's line


class NamedGame(NamedTuple):
    line: Line
    opponent: PublicName


def past_games(player: Player) -> list[PastGame]:
    """The games played over the board, round by round. Here a guest whom the register knows has them too."""
    own = Report.objects.history().filter(pk__in=player.participations.values("report"))
    if not (reports := own.select_related("event").in_bulk()):
        return []
    number = F("report__participants__number")
    games = Game.objects.filter(
        Q(white=number) | Q(black=number),
        among("report", reports),
        report__participants__player=player,
        result__in=[code for code, result in RESULTS.items() if result.how == PLAYED],
        in_other_part=False,
        left_out=False,
    ).annotate(own=number, other=Case(When(white=F("own"), then="black"), default="white"))
    opponent = Participant.objects.filter(report=OuterRef("report"), number=OuterRef("other"))
    details = (Subquery(opponent.values(name)) for name in ("pk", "player", "rating"))
    columns = ("report", "round", "white", "result", "colours_known", "own", "other")
    found = []
    for row in games.exclude(black=None).order_by("round", "day", "pk").values_list(*columns, *details):
        report, round_, white, result, colours_known, seat, other, participant, key, rating = row
        colour, score = ("w", RESULTS[result].white) if seat == white else ("b", RESULTS[result].black)
        line = Line(round_, key or -other, colour if colours_known else "", score, rating, None, "")
        found.append(PastGame(reports[report], line, participant))
    return found


def by_event(games: list[PastGame]) -> list[tuple[Report, list[PastGame]]]:
    """The newest event first."""
    events: dict[Report, list[PastGame]] = {}
    for game in games:
        events.setdefault(game.report, []).append(game)
    return sorted(events.items(), key=lambda each: (each[0].last_day, each[0].pk), reverse=True)


def with_names(events: list[tuple[Report, list[PastGame]]]) -> list[tuple[Report, list[NamedGame]]]:
    keys = [game.participant for _report, games in events for game in games]
    lines = Participant.objects.filter(among("pk", keys)).select_related("player")
    names = {line.pk: public_name(line.player, line.name) for line in lines}
    return [
        (report, [NamedGame(game.line, names[game.participant]) for game in games])
        for report, games in events
    ]
