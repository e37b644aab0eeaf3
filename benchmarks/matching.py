"""How well and how fast players are matched. docs/developer/matching.md has the method and the figures."""

import argparse
import os
import sys
import tempfile
from collections import Counter
from collections.abc import Callable
from datetime import date
from random import Random
from statistics import median
from time import perf_counter

import django

from benchmarks.names import Person, Population, WidePopulation, misspelt
from benchmarks.scratch import scratch_database
from players.search.names import fold, read_name, word_likeness
from tournaments import readers

EVENT_SIZE = 300
POPULATIONS = {"crowded": Population, "wide": WidePopulation}
Case = tuple[Person, str, readers.Player]  # who it is, the kind of misspelling, and the line


def fill_register(people: list[Person]) -> None:
    from django.db import connection, transaction

    from federation.models import RatingList
    from federation.office.acts import found_office
    from federation.rulebooks.terms import UNRATED
    from players.models import Player
    from players.standings import store_standings

    found_office("Benchmark", [("standard", "fsaa")], "UTC")
    players = [
        Player(
            national_id=each.id,
            last_name=each.last,
            first_name=each.first,
            search_name=fold(each.name),
            sex=each.sex,
            birth_year=each.year if int(each.id) % 10 else None,
        )
        for each in people
    ]
    with transaction.atomic():
        Player.objects.bulk_create(players, batch_size=2000)
        rated = zip(players, people, strict=True)
        standings = {player.pk: UNRATED._replace(rating=each.rating) for player, each in rated}
        store_standings(RatingList.objects.get(), date(2025, 1, 1), standings)
    connection.cursor().execute("ANALYZE")


def line_for(person: Person, name: str, random: Random) -> readers.Player:
    """Three lines in ten have an id, and one id in twenty has two digits swapped."""
    key = person.id if random.random() < 0.3 else ""
    if key and random.random() < 0.05:
        at = random.randrange(len(key) - 1)
        key = key[:at] + key[at + 1] + key[at] + key[at + 2 :]
    drift = random.gauss(0, 40) + (150 if random.random() < 0.1 else 0)
    return readers.Player(
        0,
        name,
        rating=round(person.rating + drift) if person.rating and random.random() < 0.8 else None,
        fide_id=key,
        sex=person.sex if random.random() < 0.5 else "",
        birth_year=person.year if random.random() < 0.6 else None,
    )


def make_cases(population: Population, people: list[Person], size: int) -> list[Case]:
    """Make `size` misspelt lines and a quarter as many correct ones. One person in ten is not registered."""
    random, cases = population.random, []
    for n, person in enumerate(random.sample(people, size + size // 4)):
        if random.random() < 0.1:
            person = population.relative(person) if random.random() < 0.4 else population.person()
        kind, name = misspelt(person, random) if n < size else ("correct", person.name)
        cases.append((person, kind, line_for(person, name, random)))
    random.shuffle(cases)
    return cases


def measure(people: list[Person], cases: list[Case]) -> bool:
    from tournaments.matching.matcher import match_players

    name_counts = Counter(fold(each.name) for each in people)
    tried, met, wrong, automatic = Counter[str](), Counter[str](), Counter[str](), 0
    for start in range(0, len(cases), EVENT_SIZE):
        event = cases[start : start + EVENT_SIZE]
        matches = match_players([line for *_, line in event])
        for (person, kind, line), match in zip(event, matches, strict=True):
            automatic += bool(match.player)
            if match.player and match.player.national_id != person.id:
                is_namesake = not person.id and match.player.search_name == fold(person.name)
                who = "unregistered namesake" if is_namesake else "member" if person.id else "stranger"
                wrong[f"{who}, {'with' if line.birth_year else 'without'} a year"] += 1
                print(f"wrong: {person} as {line.name!r}, rating {line.rating}, year {line.birth_year}")
            offered = [each.player.national_id for each in match.candidates]
            is_first, is_unique = offered[:1] == [person.id], name_counts[fold(person.name)] == 1
            scores = {}
            if person.id and kind != "correct":
                scores = {"right person first": is_first, f"right person first: {kind}": is_first}
                scores["right person offered"] = person.id in offered
                first = match.candidates[0].player.search_name if offered else ""
                scores["right person or an exact namesake first"] = first == fold(person.name)
                if is_unique:
                    scores["right person first, of unique names"] = is_first
                if line.birth_year or line.fide_id:
                    scores["right person first, of lines with a year or an id"] = is_first
            elif person.id and is_unique:
                scores = {"correct unique names matched unasked": bool(match.player)}
            tried.update(scores.keys())
            met.update(label for label, good in scores.items() if good)
    shared = sum(times for times in name_counts.values() if times > 1)
    print(f"{len(people)} players, {shared / len(people):.1%} with a namesake; {len(cases)} lines")
    print(f"wrong automatic matches: {wrong.total()} of {automatic} {dict(wrong)}")
    share = {label: met[label] / tried[label] for label in sorted(tried)}
    for label in share:
        print(f"{label}: {share[label]:.1%} of {tried[label]}")
    targets = {"correct unique names matched unasked": 0.9, "right person first": 0.98}
    return not wrong and all(share[label] >= target for label, target in targets.items())


def time_events(cases: list[Case]) -> bool:
    from players.models import Player
    from players.search.finding import search_players
    from tournaments.matching.matcher import match_players

    def seconds(work: Callable[[list[readers.Player]], object]) -> float:
        times = []
        for start in range(0, 3 * EVENT_SIZE, EVENT_SIZE):
            read_name.cache_clear()
            word_likeness.cache_clear()
            began = perf_counter()
            work([line for *_, line in cases[start : start + EVENT_SIZE]])
            times.append(perf_counter() - began)
        return median(times)

    matching = seconds(match_players)
    exact = seconds(lambda lines: [list(Player.objects.filter(search_name=fold(x.name))) for x in lines])
    print(
        f"an event of {EVENT_SIZE}: {matching:.2f} s (baseline, an exact query for each line: {exact:.2f} s)"
    )
    print(f"one search: {seconds(lambda lines: search_players(lines[0].name, 20)):.3f} s")
    return matching < 2


def run(label: str, seed: int, players: int, entries: int) -> bool:
    print(f"The {label} set, seed {seed}")
    population = POPULATIONS[label](Random(seed))
    people = population.register(players)
    with scratch_database():
        fill_register(people)
        cases = make_cases(population, people, entries)
        return all([time_events(cases), measure(people, cases)])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--database", default="", help="a PostgreSQL URL; a scratch database is made there")
    parser.add_argument("--seed", type=int, default=2, help="the rules were tuned on seed 1")
    parser.add_argument("--set", choices=POPULATIONS, help="only this one")
    parser.add_argument("--players", type=int, default=100_000)
    parser.add_argument("--entries", type=int, default=10_000)
    options = parser.parse_args()
    labels = [options.set] if options.set else POPULATIONS
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(
            DJANGO_SETTINGS_MODULE="federation.settings",
            RATING_OFFICE_HOME=home,
            DATABASE_URL=options.database,
        )
        django.setup()
        missed = [label for label in labels if not run(label, options.seed, options.players, options.entries)]
    print(f"A target is missed on: {', '.join(missed)}." if missed else "Every target is met.")
    return bool(missed)


if __name__ == "__main__":
    sys.exit(main())
