"""A large office of invented players and games, written straight into an empty database."""

from collections.abc import Iterator
from datetime import date, timedelta
from random import Random

from django.db import connection, transaction

from benchmarks.names import Population
from federation.acts import SYSTEM
from federation.database.bulk import insert_rows
from federation.models import RatingList
from federation.office.acts import found_office
from federation.rulebooks.base import Rulebook
from federation.rulebooks.months import add_months
from federation.rulebooks.terms import MonthResult, Standing
from players.models import Club, Membership, Player
from players.search.names import fold
from players.standings import juniors_on, store_standings
from ratings.release.acts import period_of
from ratings.release.inputs import gather
from ratings.release.ledger import Computed
from ratings.release.storing import store_edition, store_run
from tournaments.models import Event, Game, Participant, Report

OPENING = date(2020, 1, 1)
YEARS_AGO = 7  # so that the population's youngest are 8 on the opening list
EVENT_SIZE, ROUNDS = 50, 4  # 100 games an event
RESULTS = ["1-0"] * 19 + ["0-1"] * 17 + ["1/2-1/2"] * 13 + ["+-"]


def the_list() -> RatingList:
    return RatingList.objects.get()


def standings(random: Random, players: int) -> dict[int, Standing]:
    """Every other player is rated, and active."""
    ratings = {key: min(2800, max(1000, int(random.gauss(1700, 280)))) for key in range(2, players + 1, 2)}
    return {
        key: Standing(each, 10 if each >= 2400 else 20, 60, each, OPENING) for key, each in ratings.items()
    }


def _at_age(standing: Standing, age: int, rulebook: Rulebook, is_junior: bool) -> Standing:
    """Lower a child's rating. Children far down a list are the slow case for a page filtered by age."""
    rating = max(1000, (standing.rating or 0) - 60 * max(0, 18 - age))
    k = rulebook.k(rating, rating, standing.total_games, is_junior)
    return standing._replace(rating=rating, peak=rating, k=k)


def event_players(random: Random, players: int, games: int) -> Iterator[list[int]]:
    """The players' keys for each event of a month. A tenth are unrated, and nobody plays in two events."""
    seats = games * 2 // ROUNDS
    entered = random.sample(range(2, players + 1, 2), seats - seats // 10)
    entered += random.sample(range(1, players + 1, 2), seats // 10)
    random.shuffle(entered)
    return (entered[start : start + EVENT_SIZE] for start in range(0, seats, EVENT_SIZE))


def pairings(random: Random) -> Iterator[tuple[int, int, int, str]]:
    numbers = list(range(1, EVENT_SIZE + 1))
    for round_ in range(1, ROUNDS + 1):
        random.shuffle(numbers)
        for white, black in zip(numbers[::2], numbers[1::2], strict=True):
            yield round_, white, black, random.choice(RESULTS)


@transaction.atomic
def create_office(players: int) -> None:
    random = Random(1)
    found_office("Benchmark Federation", [("standard", "fide-2014")], "UTC")
    clubs = Club.objects.bulk_create(Club(name=f"Club {number}") for number in range(players // 200))
    names = ("national_id", "fide_id", "last_name", "first_name", "search_name", "sex", "birth_year", "title")
    blank = {"federation": "", "email": "", "excluded": False, "admitted": False}
    people = dict(enumerate(Population(random).register(players), 1))
    rows = (
        (
            str(key),
            str(10**7 + key),
            each.last,
            each.first,
            fold(each.name),
            each.sex,
            each.year - YEARS_AGO,
            "" if key % 100 else "FM",
        )
        for key, each in people.items()
    )
    insert_rows(Player, (*names, *blank), ((*row, *blank.values()) for row in rows))
    members = ((key, random.choice(clubs).pk) for key in range(1, players + 1))
    insert_rows(Membership, ("player_id", "club_id"), members)
    RatingList.objects.update(earliest_month=OPENING, opening_month=OPENING, latest_month=OPENING)
    connection.cursor().execute("ANALYZE")
    rating_list = the_list()
    rulebook, juniors = rating_list.rules.of_list(OPENING), juniors_on(rating_list, OPENING)
    held = {
        key: _at_age(standing, OPENING.year - people[key].year + YEARS_AGO, rulebook, key in juniors)
        for key, standing in standings(random, players).items()
    }
    store_standings(rating_list, OPENING, held)
    opening = Computed(OPENING, gather(rating_list, OPENING, []), MonthResult(held), {}, held)
    period = period_of(rating_list, OPENING)
    store_edition(SYSTEM, period, store_run(period, opening), opening)


@transaction.atomic
def add_events(players: int, games: int, months_after_opening: int) -> None:
    """Add a month's events, each with an approved report."""
    random, rating_list = Random(months_after_opening), the_list()
    day = add_months(OPENING, months_after_opening) + timedelta(days=9)
    entered = list(event_players(random, players, games))
    played = {
        "first_day": day,
        "last_day": day + timedelta(3),
        "kind": "swiss",
        "rounds": ROUNDS,
        "clock": "5400+30",
    }
    events = [
        Event(rating_list=rating_list, name=f"Open {number}", **played) for number in range(len(entered))
    ]
    Event.objects.bulk_create(events)
    reports = [
        Report(event=event, name=event.name, version=1, state="approved", **played) for event in events
    ]
    Report.objects.bulk_create(reports)
    seats = (
        Participant(report=report, number=number, name=f"Player {key}", player_id=key, identity="id")
        for report, keys in zip(reports, entered, strict=True)
        for number, key in enumerate(keys, 1)
    )
    Participant.objects.bulk_create(seats, batch_size=2000)
    rows = ((report.pk, *pairing, True, False) for report in reports for pairing in pairings(random))
    insert_rows(Game, ("report_id", "round", "white", "black", "result", "colours_known", "left_out"), rows)


def vacuum() -> None:
    """Vacuum and checkpoint, as a real office's database has done long before a release."""
    with connection.cursor() as cursor:
        cursor.execute("VACUUM ANALYZE")
        cursor.execute("CHECKPOINT")
