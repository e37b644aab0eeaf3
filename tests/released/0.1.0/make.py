"""Makes this folder's files. It runs only with the code of release 0.1.0: see README.md."""

import gzip
import sqlite3
from datetime import UTC, date, datetime
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import time_machine
from django.core.management import call_command
from django.db import connection
from federation.resolutions import enter_resolution
from players.recognised.loading import load_waiting, receive_list
from players.roster.memberships import transfer
from ratings.backups.writing import write_backup
from ratings.editions import find_edition
from ratings.erasure import erase_player
from ratings.listing import Selection
from ratings.merging import merge_players
from ratings.newcomers import import_newcomers
from ratings.opening import import_earlier_list, import_register
from ratings.pending import preview_import
from ratings.replay import apply_corrections
from ratings.schedule import do_what_is_due
from tournaments.entry_list import set_entry_list

from federation.models import RatingList
from federation.office import found_office
from players.models import Club, Player
from players.officials import appoint_official
from ratings.complaints.acts import decide, file_complaint
from ratings.corrections import correct_report
from ratings.exports.formats import ListFile
from ratings.exports.rows import Extract
from ratings.models import Complaint, Edition
from ratings.release import publish_through
from tests.trf import trf
from tournaments.by_hand.acts import add_players, enter_games, start_by_hand
from tournaments.events import register_event
from tournaments.models import Game, Report
from tournaments.reports import Choice, identify_players, submit_report, upload_report
from tournaments.review import approve_report, grant_exception, return_report, rule_on_games

HERE = Path(__file__).parent
PASSWORD = "rook-takes-pawn"
REGISTER = """id,fide_id,last_name,first_name,sex,birth_date,club,title,rating
1,9001,Aster,Alma,f,1980-03-17,North Tower,WFM,2000
2,9002,Birch,Bruno,m,1975-07-23,North Tower,,1900
3,9003,Cedar,Carla,f,2012-11-29,North Tower,,1700
4,9004,Dahl,Dario,m,1990-05-13,South Bank,,1600
5,9005,Elm,Edda,f,1968,South Bank,,1500
6,9006,Fern,Falk,m,2014-08-19,South Bank,,1400
7,9007,Gorse,Greta,f,2015-04-27,North Tower,,
8,9008,Hazel,Hugo,m,,South Bank,CM,
9,9009,Ivy,Ines,f,1999-09-09,South Bank,,1750
10,9010,Jünger,Jörg,m,1961-01-30,North Tower,,1820
11,9011,Kale,Kian,m,2001-12-05,South Bank,,1650
12,9012,Elm,Eda,f,1968,South Bank,,
"""
ROWS = {int(cells[0]): cells for cells in (line.split(",") for line in REGISTER.splitlines()[1:])}
FSI = "Nominativo;Elo;Anno Nascita;ID FSI;FIN;Elo FIDE Std\n"
FSI_2024 = FSI + "QUINCE Quentin;999;1970;78;501;0\nSORREL Sam;1399;1988;77;503;0\n"
FSI_2025 = (
    FSI
    + "QUINCE Quentin;1399;1970;78;501;0\nSORREL Sam;1544;1988;77;503;0\nTEASEL Tom;1399;1960;79;504;1710\n"
)
QUINCE, SORREL, TEASEL = (
    ("Quince, Quentin", 501, None, "1970"),
    ("Sorrel, Sam", 503, None, "1988"),
    ("Teasel, Tom", 504, None, "1960"),
)
GAMES = [
    (1, 1, 4, "1-0"),
    (1, 2, 3, "1-0"),
    (2, 3, 1, "0-1"),
    (2, 4, 2, "1/2-1/2"),
    (3, 1, 2, "1/2-1/2"),
    (3, 3, 4, "1/2-1/2"),
]
# The first player has won it after three games.
MATCH = [(1, 1, 2, "1-0"), (2, 2, 1, "0-1"), (3, 1, 2, "1-0"), (4, 2, 1, "1-0")]
CLOCKS = {"5400+30": "90 min + 30 sec", "3300": "55 min", "900+10": "15 min + 10 sec"}


def day(month, number):
    return date(2025, month, number)


def go(to):
    clock.move_to(datetime(to.year, to.month, to.day, 12, tzinfo=UTC))


def listed(code="standard"):
    return RatingList.objects.get(code=code)


def player(key):
    return Player.objects.get(national_id=str(key))


def register(name, first_day, last_day, code="standard", **details):
    details = {"kind": "swiss", "rounds": 3, "clock": "5400+30"} | details
    with time_machine.travel(datetime.fromordinal(first_day.toordinal() - 10).replace(tzinfo=UTC)):
        event = register_event(
            arbiter, listed(code), name=name, first_day=first_day, last_day=last_day, **details
        )
        set_entry_list(arbiter, event, "1\n2")
    return event


def send(event, seats, games=GAMES, covers="whole", upload_only=False, **header):
    written = [
        (f"{ROWS[key][2]}, {ROWS[key][3]}", ROWS[key][1], ROWS[key][8]) if key in ROWS else key
        for key in seats
    ]
    kind = {"match": "Match", "team": "Team"}.get(event.kind, "Individual: Swiss-System")
    header |= {"type": kind, "clock": CLOCKS[event.clock], "rounds": event.rounds}
    data = trf(event.name, event.first_day, event.last_day, written, games, **header)
    report = upload_report(arbiter, event, "results.trf", data, covers)
    if guests := report.participants.filter(player=None):
        identify_players(arbiter, report, {each.number: Choice(None, each.guest_rating) for each in guests})
    if not upload_only:
        submit_report(arbiter, report)
    return Report.objects.get(pk=report.pk)


def leave_out_a_game(report, reason):
    rule_on_games(officer, report, [report.games.get(round=2, white=3).pk], reason)


def release(month):
    go(day(month, 5))
    for code in ("standard", "rapid"):
        list(publish_through(officer, listed(code), day(month, 1)))


def load_fsi(text, month):
    receive_list(officer, BytesIO(text.encode()), "allin.csv", month)
    load_waiting()


def open_the_office():
    import_register(officer, listed(), day(1, 1), REGISTER.encode())
    import_register(officer, listed("rapid"), day(1, 1), REGISTER.replace(",2000", ",1950").encode())
    earlier = REGISTER.replace(",2000", ",1980").replace(",1700", ",1640")
    import_earlier_list(officer, listed(), date(2024, 12, 1), earlier.encode())
    brought = "id;date;event;opponent_rating;score\n7;2024-11;Autumn Cup;1500;1\n7;2024-11;Autumn Cup;1400;½"
    import_newcomers(officer, listed(), brought.encode())
    load_fsi(FSI_2024, date(2024, 2, 1))


def january():
    approve_report(officer, send(register("New Year Open", day(1, 2), day(1, 4)), (1, 2, 3, QUINCE)))
    go(day(1, 20))
    approve_report(officer, send(register("Frost Cup", day(1, 17), day(1, 19)), (9, 12, 10, 11)))
    release(2)


def february():
    load_fsi(FSI_2025, day(2, 1))
    go(day(2, 17))
    report = send(register("Winter Open", day(2, 14), day(2, 16)), (7, 2, 3, 4))
    approve_report(officer, report)
    event = register("Aster v Ivy", day(2, 10), day(2, 13), kind="match", rounds=4)
    match = send(event, (1, 9), MATCH)
    rule_on_games(
        officer, match, [], "Aster and Ivy asked beforehand to play all four.", late_games_count=True
    )
    approve_report(officer, match)
    league = register("Valley League", day(2, 8), day(3, 22), kind="team", is_league=True)
    grant_exception(officer, league, "parts", "It lasts two months.")
    rounds = [day(2, 8), day(2, 15), day(3, 22)]
    approve_report(officer, send(league, (10, 11, 5, 6), GAMES[:4], "part", round_days=rounds[:2]))
    rapid = register("Rapid Evening", day(2, 17), day(2, 17), "rapid", clock="900+10")
    approve_report(officer, send(rapid, (4, 3, 2, 1)))
    enter_resolution(officer, listed(), day(3, 10), "Board meeting of 12 February", "fsaa", {"k_lower": 32})
    release(3)
    return report, league, rounds


def march(winter_open, league, rounds):
    go(day(3, 8))
    details = {"rating_list": listed(), "sender": "player", "email": "dario@example.org"}
    text = "I won in round 3."
    complaint = Complaint(
        kind="calculation", player=player(4), edition=find_edition(listed()), text=text, **details
    )
    file_complaint(None, complaint)
    mended = send(winter_open.event, (7, 2, 3, 4), [*GAMES[:5], (3, 3, 4, "0-1")], upload_only=True)
    correct_report(officer, mended, "The scoresheet says 0-1.")
    apply_corrections(officer)
    decide(officer, complaint, True, "The scoresheet agrees with you.")
    go(day(3, 23))
    transfer(officer, player(3), Club.objects.get(name="South Bank"), day(3, 15))
    approve_report(officer, send(league, (10, 11, 5, 6), GAMES, "last_part", round_days=rounds))
    event = register("Spring Open", day(3, 14), day(3, 16), clock="3300")
    report = send(event, (2, 4, 6, QUINCE))
    grant_exception(officer, event, "minutes", "The hall closed early.", by_board=True)
    leave_out_a_game(report, "The lights failed.")
    approve_report(officer, report)
    release(4)


def april():
    go(day(4, 14))
    merge_players(officer, player(5), player(12), "Entered twice.")
    apply_corrections(officer)
    approve_report(officer, send(register("Easter Open", day(4, 11), day(4, 13)), (6, 5, 9, SORREL)))
    erase_player(officer, player(11))
    release(5)


def may():
    """What is left unfinished."""
    go(day(5, 20))
    approve_report(officer, send(register("Town Hall Cup", day(5, 9), day(5, 11)), (2, 1, 10, 9)))
    event = register("Lakeside Open", day(5, 16), day(5, 18), clock="3300")
    report = send(event, (1, 2, 3, 4))
    grant_exception(officer, event, "minutes", "The clocks could not be set otherwise.")
    leave_out_a_game(report, "A telephone rang.")
    send(register("Bridge Open", day(5, 13), day(5, 15)), (5, 6, 7, TEASEL))
    match = send(register("Birch v Jünger", day(5, 12), day(5, 15), kind="match", rounds=4), (2, 10), MATCH)
    rule_on_games(officer, match, [], "Agreed before the first game.", late_games_count=True)
    report = send(register("Old Mill Trophy", day(5, 17), day(5, 19)), (9, 10, 6, 5))
    return_report(officer, report, "Please check round 3.")
    draft = start_by_hand(arbiter, register("Club Evening", day(5, 18), day(5, 19)))
    add_players(arbiter, draft, [player(7), player(8)])
    enter_games(arbiter, draft, [Game(round=1, white=1, black=3, result="1-0")], 1)
    event = register("Summer Open", day(5, 28), day(5, 30), clock="3300")
    grant_exception(officer, event, "minutes", "An evening event.")
    details = {"rating_list": listed(), "sender": "player", "email": "falk@example.org"}
    edition = find_edition(listed())
    file_complaint(
        None, Complaint(kind="calculation", player=player(6), edition=edition, text="K?", **details)
    )
    do_what_is_due()
    newcomer = b"id,last_name,first_name,birth_date,club\n13,Larch,Lia,2016-04-02,North Tower\n"
    preview_import(officer, "register", listed(), day(1, 1), newcomer)


def keep():
    call_command("verify")
    write_backup(HERE / "backup.zip")
    with ZipFile(HERE / "exports.zip", "w", ZIP_DEFLATED) as archive:
        for edition in Edition.objects.order_by("pk"):
            period = edition.period
            for kind in ("csv", "vega", "fide", "xlsx", "swiss-manager"):
                wanted, file = ListFile(kind, Extract(edition, Selection(inactive=True), True)), BytesIO()
                wanted.write(wanted.table(), file)
                name = f"{period.rating_list.code}/{period.month:%Y-%m}/{edition.number}/{kind}"
                archive.writestr(name, file.getvalue())
    connection.close()
    path = Path(connection.settings_dict["NAME"])
    sqlite3.connect(path).execute("VACUUM").connection.close()
    (HERE / "office.sqlite3.gz").write_bytes(gzip.compress(path.read_bytes()))


with time_machine.travel(datetime(2025, 1, 6, 12, tzinfo=UTC)) as clock:
    found_office("Valley Chess Federation", [("standard", "fsaa"), ("rapid", "fide-rapid")], "Europe/Rome")
    officer = appoint_official(None, "olga@example.org", "Olga Orme", ["officer"], None, PASSWORD).user
    open_the_office()
    club = Club.objects.get(name="North Tower")
    official = appoint_official(None, "arno@example.org", "Arno Ash", ["arbiter"], club, PASSWORD)
    arbiter = official.user
    january()
    march(*february())
    april()
    may()
    keep()
