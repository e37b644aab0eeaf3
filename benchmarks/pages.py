"""Pages, readers during a release, and the export, in the full-size office. All traffic is on loopback."""

import socket
import subprocess
import sys
import time
import tracemalloc
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from os import environ
from random import Random
from statistics import quantiles
from threading import Event
from urllib.error import HTTPError
from urllib.parse import quote_plus, urlsplit
from urllib.request import ProxyHandler, build_opener

from django.db import connection
from django.test import Client

from benchmarks import release, world
from benchmarks.measuring import Measurement, child_process, in_child, timed
from benchmarks.names import with_typo
from players.models import Club, Player
from players.privacy.publication import AGE_CLASSES
from ratings.lists.editions import find_edition
from ratings.lists.leaders import find_leaders
from ratings.public.views.lists import ROWS_PER_PAGE

WARM_UP_REQUESTS, REQUESTS = 20, 200  # for each kind of page
READERS, MAX_READING_SECONDS = 32, 600
OPENER = build_opener(ProxyHandler({}))


def addresses() -> dict[str, list[str]]:
    random, edition = Random(1), find_edition(world.the_list())
    entries = edition.entries.filter(
        position__in=random.sample(range(1, edition.ranked), 10 * REQUESTS), games__gt=0
    )
    played = list(Player.objects.filter(pk__in=entries.values("player")).order_by("pk"))
    players = random.sample(played, WARM_UP_REQUESTS + REQUESTS)
    clubs, month = list(Club.objects.values_list("pk", flat=True)), f"{edition.period.month:%Y-%m}"

    def each(address: Callable[[Player], str]) -> list[str]:
        return [address(player) for player in players]

    def typed(player: Player) -> str:
        spellings = [
            player.last_name,
            player.name,
            f"{player.first_name} {with_typo(player.last_name, random)}",
            player.national_id,
        ]
        return quote_plus(random.choice(spellings))

    def chosen(_player: Player) -> str:
        club, age_class = f"club={random.choice(clubs)}", f"age_class={random.choice(list(AGE_CLASSES))}"
        return random.choice([club, "sex=f", "title=FM", age_class, age_class, f"{age_class}&sex=f"])

    latest, api = "/lists/standard/latest/", "/api/v1"
    return {
        "Home": each(lambda _: "/"),
        "A list's page": each(
            lambda _: f"{latest}?page={random.randint(1, edition.ranked // ROWS_PER_PAGE)}"
        ),
        "A filtered list": each(lambda player: f"{latest}?{chosen(player)}"),
        "A player": each(lambda player: f"/players/{player.national_id}/"),
        "A calculation": each(lambda player: f"/players/{player.national_id}/standard/{month}/"),
        "Search": each(lambda player: f"/search/?q={typed(player)}"),
        "API list": each(lambda _: f"{api}/lists/standard/latest?after={random.randrange(edition.ranked)}"),
        "API filtered list": each(lambda player: f"{api}/lists/standard/latest?{chosen(player)}"),
        "API player": each(lambda player: f"{api}/players/{player.national_id}"),
        "API calculation": each(lambda player: f"{api}/players/{player.national_id}/standard/{month}"),
        "API search": each(lambda player: f"{api}/players?q={typed(player)}"),
    }


def _get(address: str) -> int:
    with OPENER.open(address, timeout=60) as response:
        response.read()
        return int(response.status)


def _p95_milliseconds(site: str, paths: list[str]) -> float:
    return 1000 * quantiles([timed(partial(_get, site + address)) for address in paths], n=20)[-1]


def measure_pages(site: str) -> Iterator[Measurement]:
    kinds = addresses()
    for paths in kinds.values():  # Each process loads its templates.
        _p95_milliseconds(site, paths[:WARM_UP_REQUESTS])
    baseline = _p95_milliseconds(site, ["/empty/"] * REQUESTS)
    limit = max(5 * baseline, 50)
    for name, paths in kinds.items():
        slowest = _p95_milliseconds(site, paths[WARM_UP_REQUESTS:])
        measured = f"95% within {slowest:.0f} ms; an empty view {baseline:.1f} ms"
        yield Measurement(name, measured, f"{limit:.0f} ms", slowest <= limit)


def measure_export() -> Measurement:
    def peak(address: str) -> tuple[int, float]:
        tracemalloc.start()
        lines = sum(chunk.count(b"\n") for chunk in client.get(address))
        _current, peak_bytes = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return lines - 1, peak_bytes / 2**20

    client, address = Client(headers={"host": "localhost"}), "/lists/standard/latest/list"
    peak(f"{address}.csv?title=FM")  # The first request also loads the code.
    (few, small), (rows, large) = peak(f"{address}.csv?sex=f"), peak(f"{address}.csv")
    seconds = timed(lambda: sum(map(len, client.get(f"{address}.csv"))))
    heavy = [client.get(f"{address}.{kind}") for kind in ("xlsx", "pdf")]
    is_built = any("html" not in response["Content-Type"] for response in heavy)
    measured = f"{rows:,} rows in {seconds:.1f} s and {large:.0f} MB; {few:,} rows in {small:.0f} MB"
    measured += f"; workbook and PDF {'built' if is_built else 'not built'} by the request"
    return Measurement(
        "Exporting the full list", measured, "flat memory", large < 1.5 * small and not is_built
    )


@contextmanager
def served() -> Iterator[str]:
    find_leaders()  # The background tick does this after a release.
    world.vacuum()
    with socket.create_server(("127.0.0.1", 0)) as free:
        _host, port = free.getsockname()
    url = urlsplit(environ["DATABASE_URL"])._replace(path=connection.settings_dict["NAME"]).geturl()
    options = f"--bind=127.0.0.1:{port} --workers=2 --threads=8 --log-level=warning"
    options += " --config=python:federation.servers.gunicorn"
    command = [sys.executable, "-m", "gunicorn", "benchmarks.site", *options.split()]
    with subprocess.Popen(command, env=environ | {"DATABASE_URL": url}) as server:
        try:
            for _attempt in range(100):
                time.sleep(0.1)
                with socket.socket() as probe:
                    if not probe.connect_ex(("127.0.0.1", port)):
                        break
            yield f"http://127.0.0.1:{port}"
        finally:
            server.terminate()


def measure_readers(site: str) -> Measurement:
    paths, over = [address for group in addresses().values() for address in group], Event()
    in_child(world.add_events, release.PLAYERS, release.GAMES, 1)
    deadline = time.monotonic() + MAX_READING_SECONDS

    def read(seed: int) -> Counter[object]:
        random, answers = Random(seed), Counter[object]()
        while not over.is_set() and time.monotonic() < deadline:
            try:
                answers[_get(site + random.choice(paths))] += 1
            except OSError as error:
                answers[error.code if isinstance(error, HTTPError) else type(error).__name__] += 1
        return answers

    with ThreadPoolExecutor(READERS) as pool, child_process() as child:
        releasing = child.submit(release.release)  # Fork first, or it inherits the readers' sockets.
        readers = [pool.submit(read, seed) for seed in range(READERS)]
        try:
            seconds, _megabytes = releasing.result()
        finally:
            over.set()
        answers = sum((reader.result() for reader in readers), Counter[object]())
    errors = answers.total() - answers[200]
    measured = f"{errors} errors in {answers.total():,} requests over {seconds:.0f} s"
    return Measurement(
        f"{READERS} readers during a release", measured, "no errors", not errors and bool(answers)
    )


def measure() -> Iterator[Measurement]:
    with served() as site:
        yield from measure_pages(site)
        yield in_child(measure_export)
        yield measure_readers(site)
