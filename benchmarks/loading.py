"""The bulk load of an archive: reading, matching, checking and approving each file."""

from collections.abc import Iterator
from datetime import date, timedelta
from random import Random

from benchmarks import world
from benchmarks.measuring import Measurement, timed
from federation.acts import SYSTEM
from players.models import Player
from ratings.archives.acts.all_or_nothing import import_reports
from tournaments import readers
from tournaments.fide.trf_writer import write_trf
from tournaments.models import Report

FILES, PLAYERS = 1000, 20_000


def measure() -> Iterator[Measurement]:
    world.create_office(PLAYERS)
    world.vacuum()
    random, register = Random(1), list(Player.objects.order_by("pk"))
    files = [
        (f"{number}.trf", results_file(random, number, random.sample(register, world.EVENT_SIZE)))
        for number in range(FILES)
    ]
    reading = timed(lambda: [readers.read_report(data) for _name, data in files])
    seconds = timed(lambda: import_reports(SYSTEM, world.the_list(), files))
    loaded = Report.objects.approved().count()
    measured = f"{seconds:.3g} s, {seconds / reading:.1f} times reading them alone at {reading:.3g} s"
    yield Measurement(
        f"Loading {loaded:,} TRF files of {world.EVENT_SIZE} players", measured, "under 60 s", seconds < 60
    )


def results_file(random: Random, number: int, players: list[Player]) -> bytes:
    day = date(2020, 1, 10) + timedelta(days=number // 2)
    entries = [
        readers.Player(place, player.name, fide_id=player.fide_id, birth_year=player.birth_year)
        for place, player in enumerate(players, 1)
    ]
    games = [readers.Game(*pairing) for pairing in world.pairings(random)]
    return write_trf(
        readers.Report(
            entries,
            games,
            name=f"Open {number}",
            first_day=(day,),
            last_day=(day + timedelta(days=2),),
            clock="90 min + 30 sec",
        )
    )
