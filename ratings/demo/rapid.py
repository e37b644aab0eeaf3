"""The demo's rapid list. It opens empty, and its players bring their standard ratings."""

from dataclasses import replace
from datetime import date, timedelta
from random import Random

from federation.models import RatingList, User
from federation.office.acts import add_list
from federation.office.current import today
from federation.rulebooks.months import add_months, months_from
from federation.rulebooks.terms import SWISS
from players.models import Club
from ratings.archives.acts.all_or_nothing import import_reports
from ratings.demo.invented import CLUBS
from ratings.demo.world import Plan, World
from ratings.importing.acts.opening import import_register
from ratings.release.acts import release_list

MONTHS_RATED = 12
CLOCK = "15 min + 10 sec"


def add_rapid_list(world: World, officer: User) -> None:
    world = replace(world, random=Random(MONTHS_RATED))
    rapid = add_list(officer, "rapid", "Rapid", "fide-rapid")
    in_force = rapid.rules.month_in_force(today())
    opening = max(add_months(in_force, -MONTHS_RATED), add_months(world.opening, 1))
    anybody = world.players[0]
    import_register(
        officer,
        rapid,
        opening,
        f"id,last_name,first_name\n{anybody.id},{anybody.last_name},{anybody.first_name}".encode(),
    )
    for month in months_from(opening, add_months(in_force, -1)):
        plan = _plan(month)
        among = [player for player in world.playing(plan.first_day) if world.rating(player) >= 1500]
        rate_and_release(officer, rapid, plan, world.play(plan, world.enter(plan, among, 26), CLOCK))


def rate_and_release(officer: User, rating_list: RatingList, plan: Plan, file: bytes) -> None:
    import_reports(officer, rating_list, [(plan.file_name, file)])
    rating_list.events.filter(club=None).update(club=Club.objects.get(name=plan.club.name))
    release_list(officer, rating_list, rating_list.rules.month_for(plan.last_day))


def _plan(month: date) -> Plan:
    host = CLUBS[month.month % len(CLUBS)]
    tuesday = month + timedelta(days=7 + (1 - month.weekday()) % 7)
    return Plan(f"{host.town} Rapid Evening {month.month}-{month.year}", host, SWISS, 5, tuesday, days=1)
