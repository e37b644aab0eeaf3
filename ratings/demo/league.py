"""The demo's league, in mid-season. Its captain has one card to confirm, and one to enter."""

from datetime import datetime, time, timedelta
from random import Random

from django.utils import timezone

from federation.models import RatingList, User
from federation.office.current import today
from federation.rulebooks.clock.controls import parse_clock
from players.models import Club, Official, Player
from ratings.demo.invented import CLUBS, InventedPlayer
from ratings.demo.play import Hall
from ratings.demo.world import BOARDS, CLOCK, World
from tournaments.leagues.acts.cards import Entered, confirm_card, enter_card
from tournaments.leagues.acts.fixtures import draw_fixtures, move_fixture
from tournaments.leagues.acts.leagues import save_division, start_league
from tournaments.leagues.acts.teams import Entry, save_team
from tournaments.models import Card, Fixture, Seat

CAPTAINS = ("Greta Moser", "Luca Tomasi", "Peter Rieder", "Sara Fabbri", "Jonas Fink", "Elena Galli")
ROUNDS, TODAYS_ROUND, ROSTER = 10, 4, 7
Rosters = dict[int, list[InventedPlayer]]  # by the team's key


def add_league(world: World, rating_list: RatingList, organiser: User, password: str) -> User:
    """Returns the captain whose account can be tried."""
    days = [today() + timedelta(weeks=2 * (number - TODAYS_ROUND)) for number in range(1, ROUNDS + 1)]
    details = {"name": "Valleys Team League", "first_day": days[0], "last_day": days[-1]}
    details |= {
        "clock": str(parse_clock(CLOCK)),
        "chief": Official.objects.get(user=organiser),
        "city": CLUBS[0].town,
    }
    details["club"] = Club.objects.get(name=CLUBS[0].name)
    season = "/".join(dict.fromkeys(str(day.year) for day in days))
    league = start_league(organiser, rating_list, details, {"season": season, "boards": BOARDS})
    division = save_division(organiser, league, league.divisions.get(), "First division", is_double=True)
    teams, rosters = [], {}
    for number, (club, captain) in enumerate(zip(CLUBS, CAPTAINS, strict=False)):
        members = (each for each in world.playing(days[0]) if each.club == club and each.stops > today())
        roster = sorted(members, key=world.rating, reverse=True)[:ROSTER]
        entry = Entry(division, Club.objects.get(name=club.name), club.town, 1, list(map(_player, roster)))
        email = f"captain{number or ''}@example.org"
        teams.append(save_team(organiser, None, entry._replace(captain_email=email, captain_name=captain)))
        rosters[teams[-1].pk] = roster
    draw_fixtures(organiser, division, teams, days)
    event = division.league.event
    event.registered_on = event.entry_list_on = days[0] - timedelta(days=45)
    event.save(update_fields=["registered_on", "entry_list_on"])

    own, random = teams[0], Random(ROUNDS)
    for fixture in league.fixtures.filter(round__lte=TODAYS_ROUND):
        if own not in (fixture.home, fixture.away) or fixture.round < TODAYS_ROUND - 1:
            card = _enter(random, rosters, fixture, fixture.home.captain)
            if fixture.round < TODAYS_ROUND:
                _confirm_on_its_day(card, fixture.away.captain)
        elif fixture.round < TODAYS_ROUND:
            fixture.day = today() - timedelta(days=1)
            move_fixture(organiser, fixture, fixture.day)
            _enter(random, rosters, fixture, (fixture.away if own == fixture.home else fixture.home).captain)
    assert own.captain
    own.captain.set_password(password)
    own.captain.save()
    return own.captain


def _player(invented: InventedPlayer) -> Player:
    return Player.objects.get(national_id=invented.id)


def _enter(random: Random, rosters: Rosters, fixture: Fixture, captain: User | None) -> Card:
    home, away = (
        [rosters[team][place] for place in sorted(random.sample(range(ROSTER), BOARDS))]
        for team in (fixture.home_id, fixture.away_id)
    )
    boards = []
    for pair in zip(home, away, strict=True):
        hall = Hall(random, [round(each.strength) for each in pair])
        hall.match(rounds=1)
        one, other = (Seat(player=_player(each)) for each in pair)
        boards.append(Entered(one, other, hall.games[0].result))
    assert captain
    return enter_card(captain, fixture, fixture.day, boards)


def _confirm_on_its_day(card: Card, captain: User | None) -> None:
    assert captain
    confirm_card(captain, card.fixture, card.version)
    evening = timezone.make_aware(datetime.combine(card.day, time(19)))
    Card.objects.filter(pk=card.pk).update(entered_at=evening, answered_at=evening + timedelta(minutes=20))
