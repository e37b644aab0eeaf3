"""A complaint's own copy of the games. Names are joined on display, so an erased name disappears here too."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple, TypedDict

from django.db.models import Q

from players.models import Player
from players.privacy import publication
from ratings.models import Edition
from ratings.public.explain import explain_month
from tournaments.models import Game, Participant, Report


class Copy(TypedDict):
    key: str
    report: int
    first_day: str
    last_day: str
    round: int | None
    opponent: int | None  # a member's key, or minus a guest's number in the report
    colour: str
    rating: int | None
    score: int
    marked: bool


class NamedGame(NamedTuple):
    copy: Copy
    event: str
    first_day: date
    last_day: date
    opponent: str


def copy_games(edition: Edition, player: Player) -> list[Copy]:
    period = edition.period
    run_id = period.run_id if period.run_id and period.edition_id == edition.pk else edition.run_id
    run = period.runs.defer("inputs").get(pk=run_id)
    month = explain_month(period.rating_list.rules, period.month, run, player)
    games = []
    for event in month.events + month.earlier:
        report = event.report
        for index, game in enumerate(event.games):
            line, day = game.line, report.schedule.get(game.line.round or 0)
            copy = Copy(
                key=f"{report.pk}-{index}",
                report=report.pk,
                first_day=(day or report.first_day).isoformat(),
                last_day=(day or report.last_day).isoformat(),
                round=line.round,
                opponent=line.opponent,
                colour=line.colour,
                rating=line.value,
                score=line.score,
                marked=False,
            )
            games.append(copy)
    return games


def with_names(games: Sequence[Copy]) -> list[NamedGame]:
    events = dict(Report.objects.filter(pk__in={game["report"] for game in games}).values_list("pk", "name"))
    members = Player.objects.in_bulk({game["opponent"] for game in games if (game["opponent"] or 0) > 0})
    participants = Participant.objects.filter(report__in=events, is_guest=True)
    guests = {
        (guest.report_id, -guest.number): publication.public_name(guest.player, guest.name).name
        for guest in participants.select_related("player")
    }
    shown = []
    for game in games:
        member = members.get(game["opponent"])
        name = publication.public_name(member, guests.get((game["report"], game["opponent"] or 0), "")).name
        first_day, last_day = date.fromisoformat(game["first_day"]), date.fromisoformat(game["last_day"])
        shown.append(NamedGame(game, events[game["report"]], first_day, last_day, name))
    return shown


def find_game(report: Report, player: Player, copy: Copy) -> Game | None:
    """The same game in a later version of the report, if there is no doubt which it is."""

    def numbers(key: int) -> list[int]:
        participants = report.participants.filter(Q(player=key) | Q(player__merged_into=key))
        return list(participants.values_list("number", flat=True))

    own, opponent = numbers(player.pk), copy["opponent"]
    games = report.games.filter(round=copy["round"]) if copy["round"] else report.games.all()
    as_white, as_black = games.filter(white__in=own), games.filter(black__in=own)
    if opponent:
        other = numbers(opponent) if opponent > 0 else [-opponent]
        as_white, as_black = as_white.filter(black__in=other), as_black.filter(white__in=other)
    found = [*as_white, *as_black]
    if len(found) > 1:
        found = list({"w": as_white, "b": as_black}.get(copy["colour"], found))
    return found[0] if len(found) == 1 else None
