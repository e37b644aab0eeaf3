"""Loading twenty years of past lists from one long sheet."""

import csv
from collections.abc import Iterator
from io import StringIO
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from django.core.management import call_command
from django.db import connection, transaction

from benchmarks import world
from benchmarks.measuring import Measurement, in_child, peak_megabytes, ratio, timed
from benchmarks.names import Population
from federation.rulebooks.months import add_months, label
from players.models import PastEntry, Player

LISTS, PLAYERS, GONE = 240, 5000, 1000  # The last are on the lists, but not in the register.
HEADINGS = ("month", "id", "last_name", "first_name", "birth_year", "club", "rating", "k", "games")


def measure() -> Iterator[Measurement]:
    world.create_office(PLAYERS - GONE)
    with TemporaryDirectory() as folder:
        whole, tenth = Path(folder, "whole.csv"), Path(folder, "tenth.csv")
        write_sheet(whole, LISTS)
        write_sheet(tenth, LISTS // 10)
        _seconds, least, _rows = in_child(load, tenth)
        floor = median(in_child(read_and_copy, whole) for _each in range(3))
        seconds, megabytes, rows = in_child(load, whole)
    work = f"Loading {LISTS} past lists, {rows:,} rows"
    yield ratio(work, seconds, "reading the file and a raw COPY", floor, 10)
    measured = f"{megabytes} MB, and {least} MB for {LISTS // 10} lists"
    yield Measurement("Its peak memory", measured, "at most 1.2 times", megabytes <= 1.2 * least)


def write_sheet(path: Path, lists: int) -> None:
    """Player by player, so that no list is complete before the file's end."""
    random = Random(1)
    people = list(Player.objects.order_by("pk").values_list("last_name", "first_name", "birth_year"))
    people += [(each.last, each.first, each.year - 40) for each in Population(Random(2)).register(GONE)]
    months = [label(add_months(world.OPENING, -count)) for count in range(lists, 0, -1)]
    with path.open("w", newline="") as file:
        sheet = csv.writer(file)
        sheet.writerow(HEADINGS)
        for key, person in enumerate(people, 1):
            rating = int(random.gauss(1700, 280))
            for month in months:
                rating = min(2800, max(700, rating + random.randint(-15, 15)))
                sheet.writerow((month, key, *person, f"Club {key % 40}", rating, 20, random.randrange(10)))


def load(path: Path) -> tuple[float, int, int]:
    """The whole command. It is rolled back, so that each load meets the same office."""
    with transaction.atomic():
        seconds = timed(lambda: call_command("import_history", path, "--list=standard", stdout=StringIO()))
        rows = PastEntry.objects.count()
        transaction.set_rollback(True)
    connection.cursor().execute("VACUUM")
    return seconds, peak_megabytes(), rows


def read_and_copy(path: Path) -> float:
    def work() -> None:
        with path.open(newline="") as file, cursor.copy("COPY floor FROM STDIN") as copy:
            for month, key, _last, _first, _year, *figures in csv.reader(file):
                copy.write_row((month, key, *figures))

    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("CREATE TABLE floor (month text, id text, club text, rating text, k text, games text)")
        seconds = timed(work)
        transaction.set_rollback(True)
    return seconds
