"""Building the demo, one function for each step. It uses the office's own acts, and only backdates them."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta
from pathlib import Path
from random import Random
from zoneinfo import ZoneInfo

from django.db import transaction

from federation.acts import SYSTEM, VISITOR
from federation.models import RatingList, User
from federation.office.acts import found_office
from federation.office.current import today
from federation.rulebooks.clock.controls import parse_clock
from federation.rulebooks.findings import ORDINARY
from federation.rulebooks.months import add_months, months_from
from federation.rulebooks.terms import ROUND_ROBIN, SWISS
from players.models import Club, Official, Player
from players.officials.acts import appoint_official
from players.standings import standings_on
from ratings.archives.acts.all_or_nothing import import_reports
from ratings.complaints.acts import file_complaint
from ratings.complaints.games import copy_games
from ratings.demo.invented import CLUBS, InventedPlayer, invent_players, register_file
from ratings.demo.league import add_league
from ratings.demo.rapid import add_rapid_list
from ratings.demo.schools import add_schools_list
from ratings.demo.world import ARBITERS, CLOCK, Plan, World
from ratings.importing.acts.opening import import_register
from ratings.lists.editions import find_edition
from ratings.models import Complaint, Edition
from ratings.release.acts import release_list
from ratings.release.digests import seal
from ratings.statistics.monthly import fill_statistics
from tournaments.events.acts import register_event
from tournaments.events.entry_list import set_entry_list
from tournaments.fide.acts.events import mark_as_fide_rated
from tournaments.models import Event, Report
from tournaments.reports.acts import submit_report, upload_report
from tournaments.review.acts.refusals import appeal_refusal, refuse_event
from tournaments.review.acts.reports import approve_report, return_report

SEED = 1851
MONTHS_RATED = 24
ZONE = "Europe/Rome"
HOME_CLUB, HOME_ARBITER = CLUBS[0], ARBITERS[0]  # The demo's arbiter account has this club and name.
NOTICE = timedelta(days=45)  # how long before its first day an event is registered


@dataclass
class Demo:
    officer: User
    arbiter: User
    board_member: User
    captain: User
    password: str
    sample: Path
    sample_event: Event


@transaction.atomic
def build_demo(home: Path, months: int = MONTHS_RATED) -> Demo:
    found_office("Silver Valleys Chess Federation", [("standard", "fsaa")], ZONE)
    in_force = standard().rules.month_in_force(today())
    world = load_register(add_months(in_force, -months))
    password = secrets.token_hex(6)
    officer, arbiter, board_member = appoint_officials(password)
    for month in months_from(world.opening, add_months(in_force, -1)):
        rate_month(world, officer, month)
    add_rapid_list(world, officer)
    add_schools_list(world, officer)
    backdate_lists()
    fill_statistics()
    free = [player for player in world.playing(today()) if player.age_on(today()) >= 11]
    plan_ahead(world, arbiter)
    send_reports(world, free, officer, arbiter)
    leave_overdue_and_refused_events(world, free, officer, arbiter)
    leave_complaints()
    sample, event = leave_sample(world, free, arbiter, home)
    captain = add_league(world, standard(), arbiter, password)
    return Demo(officer, arbiter, board_member, captain, password, sample, event)


def standard() -> RatingList:
    return RatingList.objects.get(code="standard")


def load_register(opening: date) -> World:
    random = Random(SEED)
    players = invent_players(random, opening)
    import_register(SYSTEM, standard(), opening, register_file(random, players, opening))
    for club in CLUBS:
        Club.objects.filter(name=club.name).update(city=club.town)
    return World(random, opening, players, {player.id: player.rating for player in players})


def appoint_officials(password: str) -> list[User]:
    cast = [
        ("officer", "Matthias Oberhofer", None),
        ("arbiter", HOME_ARBITER, Club.objects.get(name=HOME_CLUB.name)),
        ("board", "Chiara Bellini", None),
    ]
    officials = [
        appoint_official(SYSTEM, f"{role}@example.org", name, [role], club, password)
        for role, name, club in cast
    ]
    _officer, arbiter, _board_member = officials
    arbiter.licences.create(title="National Arbiter", first_day=date(today().year - 5, 1, 1))
    return [official.user for official in officials]


def register(
    by: User, plan: Plan, entrants: Sequence[InventedPlayer] = (), category: str = ORDINARY
) -> Event:
    event = register_event(
        by,
        standard(),
        name=plan.name,
        first_day=plan.first_day,
        last_day=plan.last_day,
        kind=plan.kind,
        rounds=plan.rounds,
        category=category,
        clock=str(parse_clock(CLOCK)),
        club=Club.objects.get(name=plan.club.name),
        city=plan.club.town,
        chief=Official.objects.filter(user__name=plan.arbiter).first(),
        other_arbiters="" if plan.arbiter == HOME_ARBITER else plan.arbiter,
    )
    if entrants:
        set_entry_list(by, event, "\n".join(player.id for player in entrants))
    event.registered_on = min(plan.first_day - NOTICE, today())
    event.entry_list_on = min(plan.first_day, today())
    event.save(update_fields=["registered_on", "entry_list_on"])
    return event


def rate_month(world: World, officer: User, month: date) -> None:
    """Play and load a month's events, and release the list that rates them."""
    files = []
    for plan, entrants in world.month_of_events(month):
        register(officer, plan)
        files.append((plan.file_name, world.play(plan, entrants)))
    import_reports(officer, standard(), files)
    release_list(officer, standard(), add_months(month, 1))
    ids = dict(Player.objects.values_list("pk", "national_id"))
    standings = standings_on(standard(), add_months(month, 1))
    world.ratings = {ids[pk]: standing.rating for pk, standing in standings.items()}


def backdate_lists() -> None:
    for edition in Edition.objects.all():
        edition.released_at = datetime.combine(edition.period.list_date, time.min, ZoneInfo(ZONE))
        edition.save(update_fields=["released_at"])
        seal(edition)


def plan_ahead(world: World, arbiter: User) -> None:
    day = today() + timedelta(days=35)
    plan = Plan("Castle Open", HOME_CLUB, SWISS, 5, day + timedelta(days=6 - day.weekday()))
    mark_as_fide_rated(arbiter, register(arbiter, plan, world.enter(plan, world.playing(today()), 12)), True)


def recent(name: str, days_ago: int, kind: str = SWISS) -> Plan:
    return Plan(name, HOME_CLUB, kind, 5, today() - timedelta(days=days_ago))


def take_entrants(world: World, free: list[InventedPlayer], plan: Plan, places: int) -> list[InventedPlayer]:
    """Choose entrants and remove them from `free`. The recent events overlap, so nobody may enter two."""
    entrants = world.enter(plan, filter(world.rating, free) if plan.kind == ROUND_ROBIN else free, places)
    free[:] = [player for player in free if player not in entrants]
    return entrants


def send_reports(world: World, free: list[InventedPlayer], officer: User, arbiter: User) -> None:
    """A report in each state."""

    def draft(plan: Plan, places: int) -> Report:
        entrants = take_entrants(world, free, plan, places)
        return upload_report(
            arbiter, register(arbiter, plan, entrants), plan.file_name, world.play(plan, entrants)
        )

    def sent(plan: Plan, places: int) -> Report:
        report = draft(plan, places)
        submit_report(arbiter, report)
        return report

    # Six days ago is never after the next list's closing day, even on the eve of its release.
    approve_report(officer, sent(recent("Town Hall Cup", 6), 24))
    note = "Please check round 3, board 1, against the scoresheets: both players say that it is wrong."
    return_report(officer, sent(recent("Old Mill Trophy", 5), 18), note)
    sent(recent("Bridge Tower Open", 17), 21)  # too late (S6.1)
    sent(recent("Lakeside Open", 4), 26)
    draft(recent("Larch Invitational", 3, ROUND_ROBIN), 6)


def leave_overdue_and_refused_events(
    world: World, free: list[InventedPlayer], officer: User, arbiter: User
) -> None:
    """An event that must be rated and has sent no report, and a refusal that waits for the board."""
    plan = recent("Valleys Senior Championship", 15)
    register(
        arbiter, plan, world.enter(plan, filter(lambda p: p.age_on(today()) >= 50, free), 10), "federation"
    )
    plan = recent("Vineyard Open", 8)
    event = register(arbiter, plan, world.enter(plan, free, 12))
    refuse_event(officer, event, "Two players say that the last round was played without an arbiter.")
    appeal_refusal(arbiter, event, "I was called away for an hour, and my deputy was in the hall throughout.")


def leave_complaints() -> None:
    """A complaint about the latest list, and a newcomer's request."""
    edition = find_edition(standard())
    common = {"rating_list": standard(), "sender": Complaint.Sender.PLAYER, "email": "player@example.org"}
    if entry := edition.entries.filter(games__gt=0).order_by("position").first():
        text = "The result of the marked game is not the one on my scoresheet."
        complaint = Complaint(
            kind=Complaint.Kind.CALCULATION, player=entry.player, edition=edition, text=text, **common
        )
        worst = min(copy_games(edition, entry.player), key=lambda game: game["score"])
        file_complaint(VISITOR, complaint, [worst["key"]])
    members = Player.objects.exclude(pk__in=Player.objects.unlisted_on(today()))
    rated = [
        key for key, standing in standings_on(standard(), edition.period.month).items() if standing.rating
    ]
    if newcomer := members.exclude(pk__in=rated).order_by("pk").first():
        text = "I had a national rating before I moved here."
        file_complaint(
            VISITOR,
            Complaint(kind=Complaint.Kind.ADOPTION, player=newcomer, rating=1640, text=text, **common),
        )


def leave_sample(world: World, free: list[InventedPlayer], arbiter: User, home: Path) -> tuple[Path, Event]:
    """An event that has just ended, and its file. One of its players is not in the register."""
    plan = recent("Market Square Open", 1)
    entrants = take_entrants(world, free, plan, 15)
    visitor = replace(entrants[0], id="", last_name="Castellani", first_name="Nora", sex="f", title="")
    path = home / plan.file_name
    path.write_bytes(world.play(plan, [*entrants, visitor]))
    return path, register(arbiter, plan, entrants)
