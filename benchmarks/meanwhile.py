"""Sign-ins and small uploads while the officer does long work, under `serve`. All traffic is on loopback."""

import os
import re
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import date, timedelta
from random import Random
from statistics import quantiles
from urllib.parse import urlsplit

from django.core.files.base import ContentFile
from django.db import connection

from benchmarks import loading, release, world
from benchmarks.measuring import Measurement
from benchmarks.names import Population
from benchmarks.visitor import Answer, Visitor
from federation.acts import SYSTEM
from federation.models import Job, RatingList
from federation.office.acts import add_list
from federation.office.current import today
from players.models import Player
from players.officials.acts import appoint_official
from ratings.models import Edition
from ratings.runtime.schedule import do_what_is_due
from tournaments.models import Event

IMPORTED, PLAYERS, GAMES, MONTHS = 200_000, 50_000, 20_000, 12
SECONDS_AT_REST, PAUSE_SECONDS, MOST_TRIES = 30, 0.1, 1000
OFFICER, PASSWORD = "officer@example.org", "rook-takes-pawn"
Times = dict[str, list[float | None]]  # by kind of request; None for one that failed


def measure() -> Iterator[Measurement]:
    correction, second_list, register = _prepare(), RatingList.objects.get(code="second"), _register_file()
    with _served() as port, ThreadPoolExecutor() as officer:
        users = Users(port)
        end_of_rest = time.monotonic() + SECONDS_AT_REST
        at_rest = users.try_while(lambda: time.monotonic() < end_of_rest)
        work = [
            officer.submit(_import, users.signed_in(), second_list.pk, today(), register),
            officer.submit(_correct, users.signed_in(), correction),
        ]
        start = time.monotonic()
        meanwhile = users.try_while(lambda: not all(each.done() for each in work))
        seconds = time.monotonic() - start
        for each in work:
            each.result()
    added, editions = Player.objects.count() - PLAYERS, Edition.objects.filter(number=2).count()
    did = f"{added:,} players imported and {editions} lists corrected, in {seconds:.0f} s"
    yield Measurement(
        f"Long work on {connection.display_name}", did, "done", added == IMPORTED and editions > 0
    )
    for kind, times in meanwhile.items():
        yield _compared(kind, times, at_rest[kind], seconds)


def _compared(
    kind: str, times: list[float | None], at_rest: list[float | None], seconds: float
) -> Measurement:
    busy, rest = ([each for each in side if each] for side in (times, at_rest))
    p95, baseline = (quantiles(side, n=20, method="inclusive")[-1] for side in (busy, rest))
    slow = sum(each for each in busy if each > 3 * baseline)
    failed = (times + at_rest).count(None)
    measured = (
        f"95% of {len(times)} within {p95:.2f} s, {p95 / baseline:.1f} times {baseline:.2f} s at rest; "
        f"the slowest {max(busy):.1f} s; slower ones filled {slow / seconds:.0%} of the time; {failed} failed"
    )
    return Measurement(kind, measured, "3 times, and none fails", p95 <= 3 * baseline and not failed)


class Users:
    """One signs in and one uploads, again and again. Each waits for the answer, and then pauses."""

    def __init__(self, port: int) -> None:
        self.port, self.random = port, Random(1)
        self.register = list(Player.objects.order_by("pk")[:2000])
        self.events = iter(Event.objects.filter(reports=None).values_list("pk", flat=True))
        self.arbiter = self.signed_in()

    def signed_in(self) -> Visitor:
        visitor = Visitor(self.port)
        visitor.send(visitor.ask("/accounts/login/"), username=OFFICER, password=PASSWORD)
        return visitor

    def sign_in(self) -> float | None:
        visitor = Visitor(self.port)
        page, start = visitor.ask("/accounts/login/"), time.monotonic()
        answer = visitor.send(page, username=OFFICER, password=PASSWORD)
        return time.monotonic() - start if answer.status == 302 else None

    def upload(self) -> float | None:
        """From sending the file to the draft's page."""
        event, players = next(self.events), self.random.sample(self.register, world.EVENT_SIZE)
        data = loading.results_file(self.random, 0, players)
        page, start = self.arbiter.ask(f"/my-events/{event}/upload/"), time.monotonic()
        answer = self.arbiter.follow(
            self.arbiter.send(page, file=ContentFile(data, "open.trf"), covers="whole")
        )
        return time.monotonic() - start if answer.status == 200 and "/reports/" in answer.address else None

    def try_while(self, goes_on: Callable[[], bool]) -> Times:
        def repeat(request: Callable[[], float | None]) -> list[float | None]:
            times: list[float | None] = []
            while goes_on() and len(times) < MOST_TRIES:
                times.append(request())
                time.sleep(PAUSE_SECONDS)
            return times

        with ThreadPoolExecutor() as users:
            sign_ins, uploads = users.map(repeat, [self.sign_in, self.upload])
        return {"Sign-ins meanwhile": sign_ins, "Small uploads meanwhile": uploads}


def _prepare() -> int:
    """Found an office with a year of lists. Return the key of a draft that corrects its first month."""
    world.create_office(PLAYERS)
    for month in range(MONTHS):
        world.add_events(PLAYERS, GAMES, month)
        release.release()
    draft, rating_list = release.draft_with_a_reversed_game(), world.the_list()
    RatingList.objects.update(release_by_hand=True)
    add_list(SYSTEM, "second", "Second", "fide-2014")
    appoint_official(SYSTEM, OFFICER, "Olga Orme", ["officer"], None, PASSWORD)
    days = {"first_day": today() - timedelta(3), "last_day": today()}
    played = days | {"kind": "swiss", "rounds": world.ROUNDS, "clock": "5400+30"}
    Event.objects.bulk_create(
        Event(rating_list=rating_list, name=f"Cup {number}", **played) for number in range(2 * MOST_TRIES)
    )
    do_what_is_due()  # Or the first ticks would check the whole year, and spoil the baseline.
    assert not Job.objects.exclude(error="").exists()
    return draft.pk


def _register_file() -> bytes:
    random, lines = Random(2), ["id,last_name,first_name,sex,birth_year,club,rating"]
    for key, each in enumerate(Population(random).register(IMPORTED), PLAYERS + 1):
        club, rating = random.randrange(IMPORTED // 200), "" if key % 2 else random.randint(1000, 2400)
        lines.append(
            f"{key},{each.last},{each.first},{each.sex},{each.year - world.YEARS_AGO},Club {club},{rating}"
        )
    # The players who are there already. Without their rows, the import would ask about every namesake.
    lines += [f"{each.national_id},{each.last_name},{each.first_name},,,," for each in Player.objects.all()]
    return "\n".join(lines).encode()


def _import(officer: Visitor, rating_list: int, month: date, data: bytes) -> None:
    given = {"rating_list": rating_list, "month": f"{month:%Y-%m}", "kind": "register"}
    page = officer.ask("/admin/register/import/")
    preview = officer.follow(officer.send(page, file=ContentFile(data, "register.csv"), **given))
    _require("This is what the import will do", preview)
    [address] = re.findall(r'action="(/admin/register/import/\d+/)"', preview.text)
    _require("Players added", officer.follow(officer.send(preview, address)))


def _correct(officer: Visitor, draft: int) -> None:
    consequences = officer.follow(officer.ask(f"/admin/corrections/report/{draft}/"))
    _require("The correction is made", officer.follow(officer.send(consequences, reason="Benchmark")))


def _require(words: str, page: Answer) -> None:
    if words not in page.text:
        raise RuntimeError(
            f"{page.address} does not say “{words}”: {re.sub(r'<[^>]*>| {2,}', '', page.text)}"
        )


@contextmanager
def _served() -> Iterator[int]:
    with socket.create_server(("127.0.0.1", 0)) as free:
        _host, port = free.getsockname()
    name = connection.settings_dict["NAME"]
    url = os.environ.get("DATABASE_URL")
    url = urlsplit(url)._replace(path=name).geturl() if url else f"sqlite:///{name}"
    command = [sys.executable, "manage.py", "serve", "--port", str(port)]
    with subprocess.Popen(command, env=os.environ | {"DATABASE_URL": url}, stdout=subprocess.PIPE) as server:
        try:
            assert server.stdout and server.stdout.readline()
            yield port
        finally:
            server.terminate()
