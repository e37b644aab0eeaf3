"""Zips of results files, and what an archive makes of them."""

from datetime import date

from federation.acts import SYSTEM
from federation.files import zips
from ratings.archives.acts.answering import ForAll, Who, answer
from ratings.archives.acts.keeping import keep_archive, sort_archive
from ratings.models import ArchiveFile, ArchiveName
from tests.cast import GAMES, results, standard

VERA = ("Visitor, Vera", 555, 1600)
PAST = {"first_day": date(2024, 6, 14), "last_day": date(2024, 6, 16)}
# The cast's games, with no name, days, clock or kind.
CROSSTABLE = """No.,Name,Rtg,1.Rd,2.Rd,3.Rd
1,Aster Alma,2000,4w1,3b1,2w½
2,Birch Bruno,1900,3w1,4b½,1b½
3,Cedar Carla,1700,2b0,1w0,4w½
4,Dahl Dario,1600,1b0,2w½,3b½
""".encode()


def event(number, ids=(1, 2, 3, 4), year=2025, **header):
    """One of up to four events of a year, each on its own days and with its own results."""
    first_day = date(year, 2, 4 * number - 2)
    outcomes = ["1-0", "0-1", "1/2-1/2"]
    games = [(*game[:3], outcomes[(number * place + number // 3) % 3]) for place, game in enumerate(GAMES, 1)]
    days = {"first_day": first_day, "last_day": first_day.replace(day=first_day.day + 2)}
    return results(ids, games, **{"name": f"Open {number}"} | days | header)


def zipped(**files):
    return zips.packed(zips.file_of(name, data) for name, data in files.items())


def sorted_archive(**files):
    archive = keep_archive(SYSTEM, standard(), "old.zip", zipped(**files))
    sort_archive(SYSTEM, archive.pk)
    archive.refresh_from_db()
    return archive


def states():
    return dict(ArchiveFile.objects.values_list("name", "state"))


def file_named(name):
    return ArchiveFile.objects.get(name=name)


def open_names():
    return list(ArchiveName.objects.filter(is_open=True).order_by("pk"))


def say(archive, files=None, names=None, **for_all):
    """Answer, and sort again. `files` go by name, and `names` give a row a player or an identity."""
    who = {
        row.pk: Who(each) if isinstance(each, str) else Who("chosen", each)
        for row, each in (names or {}).items()
    }
    by_key = {file_named(name).pk: answers for name, answers in (files or {}).items()}
    answer(SYSTEM, archive.pk, by_key, who, ForAll(**for_all))
    sort_archive(SYSTEM, archive.pk)
