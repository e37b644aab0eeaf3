"""The demo's scholastic list. It opens with nobody rated, and most of its children have no other rating."""

from dataclasses import replace
from datetime import date, timedelta
from random import Random

from federation.models import User
from federation.office.acts import add_list
from federation.office.current import today
from federation.rulebooks.months import add_months, months_from
from federation.rulebooks.terms import SWISS
from ratings.demo.invented import CLUBS
from ratings.demo.rapid import rate_and_release
from ratings.demo.world import Plan, World
from ratings.importing.acts.empty_list import open_empty_list

MONTHS_RATED = 6
CLOCK = "15 min"
NAMES = {"de": "Schulschach", "it": "Scuole", "fa": "مدارس"}


def add_schools_list(world: World, officer: User) -> None:
    world = replace(world, random=Random(MONTHS_RATED))
    schools = add_list(officer, "schools", "Schools", "scholastic", names=NAMES)
    in_force = schools.rules.month_in_force(today())
    opening = max(add_months(in_force, -MONTHS_RATED), add_months(world.opening, 1))
    open_empty_list(officer, schools, opening)
    for month in months_from(opening, add_months(in_force, -1)):
        plan = _plan(month)
        children = [each for each in world.players if each.age_on(month) < 17 and not world.rating(each)]
        rate_and_release(officer, schools, plan, world.play(plan, world.enter(plan, children, 14), CLOCK))


def _plan(month: date) -> Plan:
    host = CLUBS[month.month % len(CLUBS)]
    wednesday = month + timedelta(days=7 + (2 - month.weekday()) % 7)
    return Plan(f"{host.town} School Cup {month.month}-{month.year}", host, SWISS, 5, wednesday, days=1)
