"""The world outside the office: who enters an event, and the file that its arbiter saves."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date, timedelta
from random import Random
from typing import NamedTuple

from federation.rulebooks.terms import MATCH, ROUND_ROBIN, SWISS, TEAM
from ratings.demo.invented import CLUBS, InventedClub, InventedPlayer
from ratings.demo.play import Hall
from tournaments import readers
from tournaments.fide.trf_writer import write_trf

CLOCK = "90 min + 30 sec"
FEDERATION = "ITA"
ARBITERS = ("Verena Kofler", "Paolo Endrizzi", "Klaus Amort", "Silvia Zeni", "Georg Walder", "Mina Rahimi")
BOARDS = 4


class Plan(NamedTuple):
    name: str
    club: InventedClub
    kind: str
    rounds: int
    last_day: date
    days: int = 3

    @property
    def first_day(self) -> date:
        return self.last_day - timedelta(days=self.days - 1)

    @property
    def arbiter(self) -> str:
        return ARBITERS[CLUBS.index(self.club) % len(ARBITERS)]

    @property
    def file_name(self) -> str:
        return f"{'-'.join(self.name.lower().split())}.trf"


@dataclass
class World:
    random: Random
    opening: date
    players: list[InventedPlayer]
    ratings: dict[str, int | None] = field(default_factory=dict)  # by id, on the latest list

    def rating(self, player: InventedPlayer) -> int:
        return self.ratings.get(player.id) or 0

    def playing(self, day: date) -> list[InventedPlayer]:
        return [player for player in self.players if player.starts <= day < player.stops]

    def enter(self, plan: Plan, among: Iterable[InventedPlayer], places: int) -> list[InventedPlayer]:
        """Choose the entrants. Keen players and the host's own members are the likeliest to come."""

        def wait(player: InventedPlayer) -> float:
            return self.random.expovariate(player.keenness * (3 if player.club == plan.club else 1))

        return sorted(among, key=wait)[:places]

    def open_swiss(self, month: date, host: InventedClub) -> tuple[Plan, list[InventedPlayer]]:
        title = "Open" if month.month <= len(CLUBS) else "Trophy"
        plan = Plan(f"{host.town} {title} {month.year}", host, SWISS, 5, _sunday(month, 0))
        among = [player for player in self.playing(plan.first_day) if player.age_on(month) >= 11]
        return plan, self.enter(plan, among, self.random.randint(29, 42))

    def youth_swiss(self, month: date, host: InventedClub) -> tuple[Plan, list[InventedPlayer]]:
        plan = Plan(f"{host.town} Youth Cup {month.year}", host, SWISS, 5, _sunday(month, 1))
        among = [player for player in self.playing(plan.first_day) if player.age_on(month) < 17]
        return plan, self.enter(plan, among, self.random.randint(22, 31))

    def club_championship(self, month: date, host: InventedClub) -> tuple[Plan, list[InventedPlayer]]:
        plan = Plan(f"{host.town} Club Championship {month.year}", host, ROUND_ROBIN, 7, _sunday(month, 2), 4)
        members = [player for player in self.playing(plan.first_day) if player.club == host]
        unrated = self.enter(plan, (player for player in members if not self.rating(player)), 2)
        return plan, unrated + self.enter(plan, filter(self.rating, members), 8 - len(unrated))

    def team_cup(self, month: date, host: InventedClub) -> tuple[Plan, list[InventedPlayer]]:
        plan = Plan(f"{host.town} Team Cup {month.year}", host, TEAM, 5, _sunday(month, 1))
        rated = list(filter(self.rating, self.playing(plan.first_day)))
        clubs = [host, *self.random.sample([club for club in CLUBS if club != host], 5)]
        teams = (self.enter(plan, (p for p in rated if p.club == club), BOARDS) for club in clubs)
        return plan, [player for team in teams for player in team]

    def match(self, month: date, host: InventedClub) -> tuple[Plan, list[InventedPlayer]]:
        best = sorted(self.playing(month), key=self.rating)[-8:]
        plan = Plan(f"{host.town} Challenge Match {month.year}", host, MATCH, 4, _sunday(month, 1))
        return plan, self.random.sample(best, 2)

    def month_of_events(self, month: date) -> list[tuple[Plan, list[InventedPlayer]]]:
        """The hosts take turns so that no name comes twice in a year."""
        second = (self.youth_swiss, self.team_cup, self.youth_swiss, self.match)[month.month % 4]
        turn = month.month // 2
        events = [self.open_swiss(month, CLUBS[month.month % len(CLUBS)]), second(month, CLUBS[turn])]
        if month.month % 2:
            events.append(self.club_championship(month, CLUBS[(turn + month.year) % len(CLUBS)]))
        return events

    def play(self, plan: Plan, entrants: list[InventedPlayer], clock: str = CLOCK) -> bytes:
        entrants = sorted(entrants, key=self.rating, reverse=True)
        years = (plan.first_day - self.opening).days / 365
        hall = Hall(self.random, [round(player.strength + player.growth * years) for player in entrants])
        if plan.kind == SWISS:
            hall.swiss(plan.rounds)
        elif plan.kind == ROUND_ROBIN:
            hall.round_robin()
        elif plan.kind == MATCH:
            hall.match(plan.rounds)
        else:
            teams = ([n for n, player in enumerate(entrants, 1) if player.club == club] for club in CLUBS)
            hall.league([team for team in teams if team])
        report = readers.Report(
            [self._entry(plan, number, player) for number, player in enumerate(entrants, 1)],
            hall.games,
            hall.byes,
            name=plan.name,
            city=plan.club.town,
            federation=FEDERATION,
            first_day=(plan.first_day,),
            last_day=(plan.last_day,),
            round_days={
                n: plan.last_day - timedelta(days=(plan.rounds - n) * plan.days // plan.rounds)
                for n in range(1, plan.rounds + 1)
            },
            kind=plan.kind,
            rounds=plan.rounds,
            clock=clock,
            chief_arbiter=plan.arbiter,
        )
        return write_trf(report)

    def _entry(self, plan: Plan, number: int, player: InventedPlayer) -> readers.Player:
        return readers.Player(
            number,
            player.name,
            rating=self.rating(player) or None,
            federation=FEDERATION,
            national_id=player.id,
            sex=player.sex,
            title=player.title,
            birth_year=player.born.year,
            teams=[player.club.name] if plan.kind == TEAM else [],
        )


def _sunday(month: date, week: int) -> date:
    """The month's first, second or third Sunday from the 8th: after its list is out."""
    eighth = month.replace(day=8)
    return eighth + timedelta(days=6 - eighth.weekday(), weeks=week)
