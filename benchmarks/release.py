"""Releasing and correcting a month on PostgreSQL."""

from collections.abc import Iterator
from datetime import timedelta
from statistics import median
from typing import NamedTuple

from django.db import connection, transaction

from benchmarks import world
from benchmarks.measuring import Measurement, in_child, peak_megabytes, ratio, timed
from benchmarks.scratch import scratch_database
from federation.acts import SYSTEM
from ratings.corrections.acts.corrections import correct_report
from ratings.models import Edition
from ratings.release.acts import next_month, release_list
from ratings.release.replay import apply_corrections
from tournaments.by_hand.acts import correct_result, reopen_report
from tournaments.models import Report
from tournaments.reports.acts import declare_played

PLAYERS, GAMES, MONTHS_RUN = 1_000_000, 400_000, 24
CORRECTED_GAMES, MONTHS_BACK = 60_000, 12


class ReleaseCost(NamedTuple):
    seconds: float
    megabytes: int


def time_raw_copy() -> float:
    """The baseline for a release: the seconds to read the games and COPY a row for each side, in raw SQL."""

    def read_and_copy() -> None:
        cursor.execute("SELECT report_id, white, black, result FROM tournaments_game")
        games = cursor.fetchall()
        with cursor.copy("COPY floor FROM STDIN") as copy:
            for report, white, black, result in games:
                copy.write_row((report, white, black, result))
                copy.write_row((report, black, white, result))

    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("CREATE TABLE floor (report bigint, player bigint, opponent bigint, result text)")
        seconds = median(timed(read_and_copy) for _ in range(3))
        transaction.set_rollback(True)
    return seconds


def release() -> ReleaseCost:
    rating_list = world.the_list()
    seconds = timed(lambda: release_list(SYSTEM, rating_list, next_month(rating_list)))
    return ReleaseCost(seconds, peak_megabytes())


def prepare(players: int, games: int) -> None:
    world.create_office(players)
    world.add_events(players, games, 0)
    world.vacuum()


def measure_release() -> Iterator[Measurement]:
    """Call it in a scratch database, which it leaves at the full size."""
    in_child(prepare, PLAYERS, GAMES)
    baseline, (seconds, megabytes) = in_child(time_raw_copy), in_child(release)
    yield ratio(f"Releasing {GAMES:,} games among {PLAYERS:,} players", seconds, "the floor", baseline, 15)
    yield Measurement("Its peak memory", f"{megabytes} MB", "under 1,500 MB", megabytes < 1500)
    yield ratio(
        "The same", seconds, "ten releases of a tenth the size", 10 * in_child(_time_a_tenth_the_size), 1.5
    )


def _time_a_tenth_the_size() -> float:
    with scratch_database():
        in_child(prepare, PLAYERS // 10, GAMES // 10)
        return in_child(release).seconds


def measure_years() -> Iterator[Measurement]:
    """Call it in a scratch database, which it leaves with two years of lists at the full size."""
    in_child(prepare, PLAYERS, GAMES)
    first, _megabytes = in_child(release)
    for month in range(1, MONTHS_RUN + 1):
        in_child(world.add_events, PLAYERS, GAMES, month)
        world.vacuum()
        seconds, megabytes = in_child(release)
    measured = f"{seconds:.3g} s and {megabytes} MB, {seconds / first:.1f} times the first at {first:.3g} s"
    yield Measurement(f"Releasing after {MONTHS_RUN} such months", measured)


def measure_correction() -> Iterator[Measurement]:
    players, releases = CORRECTED_GAMES * PLAYERS // GAMES, []
    world.create_office(players)
    for month in range(MONTHS_BACK):
        world.add_events(players, CORRECTED_GAMES, month)
        world.vacuum()
        releases.append(release().seconds)
    draft = draft_with_a_reversed_game()
    editions: list[Edition] = []
    seconds = timed(lambda: editions.extend(_correct(draft)))
    work = f"Correcting a game {MONTHS_BACK} months back ({len(editions)} new editions), by the month"
    yield ratio(work, seconds / MONTHS_BACK, "a release", median(releases), 1.5)

    draft = reopen_report(SYSTEM, draft)
    declare_played(SYSTEM, draft, first_day=draft.first_day, last_day=draft.last_day + timedelta(days=1))
    written = len(_correct(draft))
    yield Measurement("A correction that moves nobody", f"{written} editions", "none", not written)


def draft_with_a_reversed_game() -> Report:
    draft = reopen_report(SYSTEM, Report.objects.earliest("pk"))
    rated = [entry.number for entry in draft.participants.all() if (entry.player_id or 1) % 2 == 0]
    game = draft.games.filter(white__in=rated, black__in=rated, result="1-0").earliest("pk")
    correct_result(SYSTEM, draft, game.pk, "0-1")
    return draft


def _correct(draft: Report) -> list[Edition]:
    correct_report(SYSTEM, draft, "Benchmark")
    return apply_corrections(SYSTEM)
