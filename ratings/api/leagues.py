"""Leagues: their tables, fixtures, cards and teams."""

from datetime import date

from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Router
from pydantic import BaseModel, Field

from ratings.api import answers, schemas
from ratings.api.parameters import Key
from tournaments import models
from tournaments.leagues.matches import Match, Progress, match_of, matches_of
from tournaments.leagues.names import Sitter, boards_of
from tournaments.leagues.public import matches_of_team, public_fixtures, public_leagues, public_teams
from tournaments.leagues.scores import scores_of
from tournaments.leagues.table import Row, tables_of

router = Router()


class League(BaseModel):
    id: int
    event: int
    name: str
    season: str
    code: str = Field(description="Of the rating list.")
    boards: int
    scoring: str = Field(description="`2-1-0`, `3-1-0`, or `boards` for board points first.")
    tie_breaks: list[str]


class Leagues(BaseModel):
    leagues: list[League]


class Team(BaseModel):
    id: int
    name: str
    club: int | None
    withdrawn: bool


class TableRow(BaseModel):
    rank: int | None = Field(description="Null for a withdrawn team whose results were taken out.")
    team: Team
    won: int
    drawn: int
    lost: int
    match_points: int = Field(description="After penalties, like `half_points`.")
    half_points: int = Field(description="Twice the board points.")
    penalty_match_points: int
    penalty_half_points: int
    unconfirmed: bool = Field(description="Whether an unconfirmed result is among them.")


class Fixture(BaseModel):
    id: int
    round: int
    day: date
    home: int
    away: int
    home_half_points: int | None
    away_half_points: int | None
    state: Progress
    in_table: bool


class Division(BaseModel):
    name: str
    table: list[TableRow]
    fixtures: list[Fixture]


class LeagueTables(League):
    divisions: list[Division]


class Board(BaseModel):
    number: int
    home: schemas.Person | None = Field(description="Null for an empty board.")
    away: schemas.Person | None
    home_has_white: bool | None
    result: str = Field(description="From the home team's side.")


class Card(Fixture):
    boards: list[Board]


class BoardScore(BaseModel):
    board: int
    games: int = Field(description="Forfeits included.")
    half_points: int


class TeamPlayer(schemas.Person):
    position: int | None = Field(description="On the roster.")
    boards: list[BoardScore]


class TeamScores(Team):
    league: int
    players: list[TeamPlayer]
    fixtures: list[Fixture]


@router.get("/leagues", response=Leagues)
def leagues(request: HttpRequest) -> Leagues:
    """All leagues, the newest first."""
    return Leagues(leagues=list(map(_league, public_leagues())))


@router.get("/leagues/{league}", response=LeagueTables)
def league(request: HttpRequest, league: Key) -> LeagueTables:
    """Each division's table, with its fixtures and results."""
    found = get_object_or_404(public_leagues(), pk=league)
    divisions = [
        Division(
            name=table.division.name,
            table=list(map(_row, table.rows)),
            fixtures=list(map(_fixture, table.matches)),
        )
        for table in tables_of(found, matches_of(found))
    ]
    return LeagueTables(**dict(_league(found)), divisions=divisions)


@router.get("/fixtures/{fixture}", response=Card)
def fixture(request: HttpRequest, fixture: Key) -> Card:
    """A team match with its card. A name that was typed is null until the officer has approved its report."""
    match = match_of(get_object_or_404(public_fixtures(), pk=fixture))
    boards = [
        Board(
            number=each.number,
            home=_person(each.home) if each.home else None,
            away=_person(each.away) if each.away else None,
            home_has_white={"w": True, "b": False}.get(each.home_colour),
            result=each.result,
        )
        for each in (boards_of([match.card])[match.card.pk] if match.card else [])
    ]
    return Card(**dict(_fixture(match)), boards=boards)


@router.get("/teams/{team}", response=TeamScores)
def team(request: HttpRequest, team: Key) -> TeamScores:
    """A league's team, with its players' scores by board."""
    found = get_object_or_404(public_teams(), pk=team)
    matches = matches_of_team(found)
    players = [
        TeamPlayer(
            **dict(_person(score.sitter)),
            position=score.position,
            boards=[
                BoardScore(board=board, games=games, half_points=score.half_points[board])
                for board, games in sorted(score.games.items())
            ],
        )
        for score in scores_of(found, matches)
    ]
    fixtures = list(map(_fixture, matches))
    return TeamScores(
        **dict(_team(found)), league=found.division.league_id, players=players, fixtures=fixtures
    )


def _league(row: models.League) -> League:
    rules = {name: getattr(row, name) for name in ("id", "season", "boards", "scoring", "tie_breaks")}
    return League(event=row.event_id, name=row.event.name, code=row.event.rating_list.code, **rules)


def _team(row: models.Team) -> Team:
    return Team(id=row.pk, name=row.name, club=row.club_id, withdrawn=bool(row.withdrawn_on))


def _row(row: Row) -> TableRow:
    return TableRow(
        **{
            name: getattr(row, name)
            for name in ("rank", "won", "drawn", "lost", "match_points", "half_points")
        },
        team=_team(row.team),
        penalty_match_points=sum(each.match_points for each in row.penalties),
        penalty_half_points=sum(each.half_points for each in row.penalties),
        unconfirmed=row.is_unconfirmed,
    )


def _fixture(match: Match) -> Fixture:
    row, (home, away) = match.fixture, match.score or (None, None)
    return Fixture(
        id=row.pk,
        round=row.round,
        day=match.day,
        home=row.home_id,
        away=row.away_id,
        home_half_points=home,
        away_half_points=away,
        state=match.state,
        in_table=match.is_in_table,
    )


def _person(sitter: Sitter) -> schemas.Person:
    return answers.person(sitter.player, "" if sitter.is_hidden else sitter.name)
