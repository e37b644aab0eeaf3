"""Two children with unmistakable names, named wherever a name can stand. One is withheld, and one erased.

The erased one has a sister, and a namesake who played as a guest. Their surnames are written in
capitals, so that a search can tell them from hers.
"""

from datetime import date

import pytest
from django.db import transaction
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from federation.acts import SYSTEM, VISITOR
from federation.models import AuditEntry, Job
from federation.rulebooks.findings import Finding
from federation.rulebooks.text import Listed, Message
from players.eligibility.acts import suspend_player
from players.models import Club, RecognisedEntry, RecognisedList
from players.officials.acts import appoint_official
from players.recognised.lookup import name_key
from players.register.acts.memberships import end_membership
from players.register.acts.players import change_player, exclude_player, readmit_player
from players.register.acts.taking_in import take_in
from players.renewals.acts import open_season
from ratings.complaints import acts
from ratings.complaints.settling import waive_correction
from ratings.corrections.acts.corrections import correct_opening_rating, withdraw_event
from ratings.importing.acts.newcomers import import_newcomers
from ratings.importing.acts.opening import import_register
from ratings.models import Archive, Complaint, Follower, PendingImport, Scoresheet
from ratings.release.replay import apply_corrections
from tests import cast
from tests.cast import player, standard
from tests.pages import OpenForm
from tests.ratings.history import past
from tests.tournaments.leagues import season
from tournaments.by_hand.acts import add_players, start_by_hand
from tournaments.elsewhere.acts import announce_event, hand_in_games
from tournaments.elsewhere.own_games import OwnGame
from tournaments.events.entry_list import set_entry_list
from tournaments.fees.acts import issue_statements, save_tariff
from tournaments.fide.acts.events import mark_as_fide_rated, mark_forwarded, record_answer
from tournaments.fide.acts.players import confirm_guests_id
from tournaments.history.acts import keep_as_history
from tournaments.leagues.acts.cards import dispute_card
from tournaments.leagues.acts.fixtures import draw_fixtures, set_score
from tournaments.leagues.acts.leagues import save_division
from tournaments.leagues.acts.reports import make_report
from tournaments.leagues.acts.teams import Entry, impose_penalty, save_team
from tournaments.leagues.links import link_for
from tournaments.matching.acts import Choice, identify_players
from tournaments.matching.new_members import NewMember
from tournaments.models import Report
from tournaments.programs.acts.tokens import make_token
from tournaments.reports.acts import submit_report, upload_report
from tournaments.review.acts import refusals
from tournaments.review.acts.exceptions import record_exception
from tournaments.review.acts.reports import admit, return_report, rule_on_games

WITHHELD, ERASED, SISTER = "41", "42", "43"
SISTERS_NAME, NAMESAKE = "VRUMBLE, Ilsabet", "VRUMBLE, OTTOKARINE"
REGISTER = """id,fide_id,last_name,first_name,sex,birth_date,club,rating,email
41,77004116,Zyxwold,Quillabeth Nerissa,f,2011-03-19,South Bank,1733,zyxhome@example.org
42,77004229,Vrumble,Ottokarine,f,2013-10-23,South Bank,1644,vrumhome@example.org
43,,VRUMBLE,Ilsabet,f,2016-06-08,South Bank,1455,
44,,Juniper,Jana,f,2016-06-09,South Bank,,
"""
# As the organiser's files give them.
LINES = [
    ("Zyxwold, Quillabeth", 77004116, 1700),
    ("Vrumble, Ottokarine", 77004229, 1600, date(2013, 10, 23), "w"),
]
PAST_LISTS = """2024-07,41,"Zyxwold, Quillabeth Nerissa",2011,Old Mill,1710
2024-07,42,"Vrumble, Ottokarine",2013,South Bank,1620
2024-07,1,"Aster, Alma",1980,North Tower,1990
2024-12,41,"Zyxwold, Quillabeth Nerissa",2011,South Bank,1720
2024-12,42,"Vrumble, Ottokarine",2013,South Bank,1630
2024-12,1,"Aster, Alma",1980,North Tower,1995
"""
BOTH = "Quillabeth Zyxwold and Ottokarine Vrumble"
DUEL = [(1, 1, 2, "1-0"), (2, 2, 1, "1/2-1/2")]


def event_of(organiser, name, day, **details):
    return cast.register(
        organiser, name=name, first_day=date(2025, 2, day), last_day=date(2025, 2, day + 2), **details
    )


def sent(event, organiser, ids, games=cast.GAMES, choices=None, file_name="results.trf"):
    header = {"name": event.name, "first_day": event.first_day, "last_day": event.last_day}
    report = upload_report(organiser, event, file_name, cast.results(ids, games, **header))
    unknown = report.participants.filter(identity__in=["unknown", "doubtful"])
    identify_players(
        organiser, report, {each.number: Choice(None, each.rating) for each in unknown} | (choices or {})
    )
    submit_report(organiser, report)
    return Report.objects.get(pk=report.pk)


@transaction.atomic
def approve(report):
    admit(SYSTEM, Report.objects.get(pk=report.pk), blanket="Sent late")


def as_guests(organiser):
    event = event_of(
        organiser, "Guest Cup", 1, festival="Zyxwold and Vrumble Days", other_arbiters="Ottokarine Vrumble"
    )
    set_entry_list(organiser, event, "Zyxwold, Quillabeth 1700\nVrumble, Ottokarine 1600")
    new_member = Choice(None, new_member=NewMember("Vrumble", "Ottokarine"))
    first = sent(event, organiser, (1, 2, *LINES), choices={4: new_member}, file_name="vrumble.trf")
    Report.objects.update(warnings=["Vrumble, Ottokarine has no title."])
    return_report(SYSTEM, first, f"{BOTH} are guests.")
    guests = {4: Choice(None, 1600)}
    approve(second := sent(event, organiser, (1, 2, *LINES), choices=guests))
    mark_as_fide_rated(organiser, event, True)
    confirm_guests_id(SYSTEM, second.participants.get(number=4), "77004229")
    record_answer(SYSTEM, mark_forwarded(SYSTEM, second), "sent_back", cast.MARCH, f"{BOTH} have no ids.")
    namesake = (NAMESAKE, None, 1900, date(1961, 1, 14), "w")
    approve(sent(event_of(organiser, "Seniors' Cup", 4), organiser, (4, 5, 6, namesake)))


def as_members(organiser):
    event = event_of(organiser, "Junior Open", 7, fide_rated=True)
    make_token(organiser, event, "Ottokarine Vrumble's laptop")
    set_entry_list(organiser, event, "41\n42 Vrumble\n43")
    report = sent(event, organiser, ((SISTERS_NAME, 43, 1455), 5, *LINES))
    rule_on_games(SYSTEM, report, [report.games.last().pk], f"{BOTH} were ill. Ilsabet Vrumble was not.")
    games = Listed([Message("%(game)s", {"game": "Vrumble, Ottokarine – Elm, Edda"})])
    record_exception(
        SYSTEM, event, Finding("repeated", "failed", "", Message("%(games)s", {"games": games})), BOTH
    )
    approve(report)
    refusals.record_sanction(SYSTEM, event, date(2025, 2, 19), f"For seating {BOTH} late")
    for day, line in zip((10, 13), LINES, strict=True):
        match = event_of(organiser, f"Match {line[0].split(',')[0]} - Aster", day, kind="match", rounds=2)
        approve(sent(match, organiser, (line, 1), DUEL))
    # As release 0.1.0 wrote it.
    AuditEntry.objects.create(
        act="Registration changed",
        subject=f"event {match.pk}",
        before={"name": "Vrumble's duel"},
        after={"name": match.name},
    )
    withdrawn = event_of(organiser, "Frost Cup", 16)
    approve(sent(withdrawn, organiser, (2, 3, *LINES)))
    withdraw_event(SYSTEM, withdrawn, f"{BOTH} were not there")
    event_of(organiser, "Match Zyxwold - Vrumble", 25, kind="match")
    by_hand = event_of(organiser, "Club Evening", 17)
    add_players(
        organiser,
        start_by_hand(organiser, by_hand),
        others=[("41 Zyxwold", None), ("Vrumble, Ottokarine", None)],
    )


def in_the_history(organiser):
    """They are guests, since they enter the register later."""
    days = {"first_day": date(2024, 11, 8), "last_day": date(2024, 11, 10)}
    event = cast.register(organiser, name="Autumn Cup", **days)
    keep_as_history(SYSTEM, sent(event, organiser, (5, 1, *LINES), file_name="vrumble-2024.trf"))


def refused(organiser, board):
    event = event_of(organiser, "Spring Cup", 22)
    refusals.refuse_event(SYSTEM, event, f"{BOTH} are too young")
    refusals.appeal_refusal(organiser, event, f"{BOTH} are not")
    refusals.decide_appeal(board, event, False, f"{BOTH} are")


def elsewhere():
    details = cast.EVENT | {
        "name": "Lakeside Open",
        "first_day": date(2025, 2, 20),
        "last_day": date(2025, 2, 20),
    }
    for key, email in ((WITHHELD, "zyxhome@example.org"), (ERASED, "vrumhome@example.org")):
        event = announce_event(standard(), [player(key)], email, **details | {"name": f"Lakeside Open {key}"})
        hand_in_games(event, [OwnGame(player(key), 1, "", "1-0", "North, Nils", 1500)])


def in_a_league(organiser):
    """They are on a roster and a card. On a later card a captain has typed their names."""
    league = season.start(organiser, "Youth League")
    division = save_division(organiser, league, league.divisions.get(), "Vrumble Division", True)
    north, south = (
        save_team(
            SYSTEM, None, Entry(division, Club.objects.get(name=club), name, 1, list(map(player, keys)), *who)
        )
        for club, name, keys, who in (
            ("North Tower", "North", (1, 2), ("captain1@example.org", "Cai")),
            ("South Bank", "Vrumble's Four", (WITHHELD, ERASED), ("captain2@example.org", "Cem")),
        )
    )
    draw_fixtures(organiser, division, [north, south], [date(2025, 2, 18), date(2025, 2, 19)])
    first, second = league.fixtures.all()
    season.play(first, "1-0", "0-1", home=[1, 2], away=[WITHHELD, ERASED])
    season.enter(second, "1-0", "0-1", home=[WITHHELD, ("Vrumble, Ottokarine", None)], away=[1, 2])
    dispute_card(north.captain, second, 1, "Ottokarine Vrumble lost")
    set_score(organiser, second, (0, 4), "Ottokarine Vrumble came late")
    impose_penalty(organiser, south, 1, 0, "For fielding Ottokarine Vrumble")
    link_for(first, north)
    submit_report(organiser, report := make_report(organiser, league, "activity"))
    approve(report)


@pytest.fixture
def other_captain(children):
    return season.captain(1)


def in_the_office(officer, board, edition):
    for key, email in (
        (WITHHELD, "zyxhome@example.org"),
        (ERASED, "vrumhome@example.org"),
        ("1", "alma@example.org"),
        (None, "aunt@example.org"),
    ):
        filed = {
            "text": BOTH,
            "missing": BOTH,
            "email": email,
            "written_for": "" if key else "Ottokarine Vrumble",
        }
        complaint = Complaint(
            kind="calculation", player=key and player(key), rating_list=standard(), edition=edition, **filed
        )
        sheet = Scoresheet(suffix="png", data=b"Ottokarine Vrumble") if key == ERASED else None
        acts.file_complaint(VISITOR, complaint, scoresheet=sheet)
        acts.decide(officer, complaint, False, f"{BOTH} lost.")
        acts.appeal(officer, complaint, f"{BOTH} won.")
        acts.decide_appeal(board, complaint, False, f"{BOTH} did lose.")
        if key:
            upheld = Complaint(kind="decision", player=player(key), rating_list=standard(), edition=edition)
            acts.decide(officer, acts.file_complaint(VISITOR, upheld), True, "Yes")
            waive_correction(officer, upheld, f"{BOTH} agreed.")
    correct_opening_rating(officer, standard(), player(ERASED), 1650, "Ottokarine Vrumble's mother rang")
    apply_corrections(SYSTEM)
    for key in (WITHHELD, ERASED, "6"):
        suspend_player(officer, player(key), cast.MARCH, cast.MAY, f"A quarrel of {BOTH}'s mother")
    save_tariff(
        officer,
        None,
        {"first_day": cast.JANUARY, "currency": "EUR", "event": 5, "junior_member": 2, "member": 2},
    )
    issue_statements(officer, cast.MARCH, 30, "In cash")
    open_season(officer, cast.APRIL)
    exclude_player(officer, player(6), "A slip")
    readmit_player(officer, player(6), f"He did not hit {BOTH}")
    change_player(officer, player(ERASED), first_name="Ottokarine Lu", latin_name="Vrumble, Ottokarina")
    end_membership(officer, player(ERASED).memberships.get(), date(2025, 3, 5))
    take_in(officer, Club.objects.get(name="South Bank"), player(ERASED), date(2013, 10, 23))
    listed = RecognisedList.objects.create(source="fsi", month=cast.MARCH, state="ready")
    for fide_id, year in ((77004229, 2013), (None, 2013), (None, None)):
        name = "Vrumble Ottokarine"
        RecognisedEntry.objects.create(
            listed_in=listed, fide_id=fide_id, name=name, name_key=name_key(name), birth_year=year
        )
    PendingImport.objects.create(by=officer, rating_list=standard(), kind="register", data=REGISTER.encode())
    follower = Follower.objects.create(email="vrumhome@example.org", language="en")
    follower.followings.create(club=Club.objects.get(name="South Bank"), confirmed_at=timezone.now())
    Job.objects.create(key="old", error="KeyError('Vrumble, Ottokarine')")
    name = "Vrumble, Ottokarine"
    archive = Archive.objects.create(rating_list=standard(), name=name)
    archive.names.create(name=name, fide_id="77004229")
    archive.files.create(
        name=name,
        data=REGISTER.encode(),
        **{each: {"name": name} for each in ("given", "exceptions", "details")},
        **{each: [name] for each in ("faults", "remarks")},
        failures=[{"key": "name", "check": "mistyped_rating", "text": name}],
    )
    named = {"about": name, "arguments": {"name": name}, "typed": {"pasted": [name]}}
    Job.objects.create(key="waiting", kind="work", title="Saving", owner=officer, **named)
    ended = {"state": "done", "refusal": [name], "result": {"lines": [name]}}
    Job.objects.create(key="ended", kind="work", title="Saving", owner=officer, **named, **ended)


@pytest.fixture
def own_secretary(office):
    club = Club.objects.get(name="South Bank")
    return appoint_official(SYSTEM, "selma@example.org", "Selma Sorrel", ["secretary"], club).user


@pytest.fixture
def children(officer, board, other_arbiter, clock):
    """Both are still public."""
    as_guests(other_arbiter)
    in_the_history(other_arbiter)
    import_register(SYSTEM, standard(), cast.JANUARY, REGISTER.encode())
    brought = "id;date;event;opponent's rating;score\n44;2024-11;Zyxwold v Vrumble v Juniper;1500;1\n"
    import_newcomers(SYSTEM, standard(), brought.encode())
    past.load(PAST_LISTS, "month,id,name,birth_year,club,rating\n")
    as_members(other_arbiter)
    refused(other_arbiter, board)
    elsewhere()
    in_a_league(other_arbiter)
    clock(date(2025, 3, 6))
    in_the_office(officer, board, cast.publish(cast.MARCH)[-1])


def all_but_the_namesake(page):
    return {offer.key: "" if NAMESAKE in offer.value else "on" for offer in page.context["form"].offers}


def withhold_and_erase(officer):
    """On the pages, as the officer would."""
    (desk := Client()).force_login(officer)
    page = desk.post(reverse("withhold", args=[player(WITHHELD).pk]), {"withhold": ""}, follow=True)
    assert OpenForm(desk, page).send(**all_but_the_namesake(page)).status_code == 302
    asked = {"kind": "erase", "email": "vrumhome@example.org", "text": "Please erase Ottokarine"}
    request = acts.file_complaint(VISITOR, Complaint(player=player(ERASED), rating_list=standard(), **asked))
    decision = OpenForm(desk, reverse("desk_complaint", args=[request.pk]))
    page = decision.send(upheld="yes", reasons="Ottokarine Vrumble's mother has asked.", follow=True)
    assert OpenForm(desk, page).send(**all_but_the_namesake(page), national_id=ERASED).status_code == 302
