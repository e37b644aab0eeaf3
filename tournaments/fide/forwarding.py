"""An approved report as a clean TRF, and the duty to send it on to FIDE."""

from datetime import date
from typing import NamedTuple

from federation.acts import VISITOR, Actor
from federation.models import RatingList
from federation.rulebooks.results import PLAYED, RESULTS
from players.models import Player
from players.privacy.publication import may_see
from tournaments import readers
from tournaments.fide.trf_writer import write_trf
from tournaments.models import Game, Participant, Report
from tournaments.reports.preview import Preview, key_of


def clean_trf(report: Report, by: Actor = VISITOR) -> bytes:
    """Write a TRF with the register's names and ids, the start ratings, and the particulars as played."""
    preview, event, clock = Preview(report), report.event, report.parsed_clock
    games = report.games.filter(in_other_part=False).order_by("round", "pk")
    players = [_player(by, entry, preview.start_ratings.get(key_of(entry))) for entry in preview.participants]
    return write_trf(
        readers.Report(
            players=players,
            games=[
                readers.Game(g.round, g.white, g.black, _result(g), g.colours_known) for g in games if g.black
            ],
            byes=[readers.Bye(game.round, game.white, game.result) for game in games if not game.black],
            name=report.name,
            city=event.city,
            federation=report.stated.get("federation", ""),
            first_day=(report.first_day,),
            last_day=(report.last_day,),
            round_days=report.schedule,
            kind=report.kind,
            rounds=report.rounds,
            clock=clock.as_typed() if clock else "",
            chief_arbiter=str(event.chief or event.other_arbiters),
            deputy_arbiters=[str(official) for official in event.deputies.all()],
        )
    )


def _result(game: Game) -> str:
    """A game that the officer left out keeps its points, in TRF's letters for a game that is not rated."""
    result = RESULTS[game.result]
    if game.left_out and result.how == PLAYED:
        return f"{'LDW'[result.white]}-{'LDW'[result.black]}"
    return game.result


def _player(by: Actor, entry: Participant, rating: int | None) -> readers.Player:
    known: Player | Participant = entry.player or entry
    if entry.player and not may_see(by, entry.player):
        known, rating = entry, entry.rating
    return readers.Player(
        entry.number,
        known.name,
        rating,
        federation=known.federation or entry.federation,
        fide_id=known.fide_id,
        national_id=known.national_id,
        sex=known.sex,
        title=known.title,
        birth_year=known.birth_year,  # Arbiters can fetch this file, and they get no more than the year.
        teams=entry.teams,
    )


class DueReport(NamedTuple):
    day: date
    report: Report


def due_to_forward() -> list[DueReport]:
    """Return the reports to forward, by deadline. An archive's reports were forwarded long ago."""
    due = []
    for rating_list in RatingList.objects.all():
        reports = Report.objects.approved().filter(event__rating_list=rating_list, forwarded_on=None)
        for report in reports.exclude(sent_on=None):
            if day := rating_list.rules.on(report.first_day).forward_due(report.last_day):
                due.append(DueReport(day, report))
    return sorted(due, key=lambda each: each.day)
