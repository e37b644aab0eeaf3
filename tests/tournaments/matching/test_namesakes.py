"""Among a crowd of namesakes a line is compared with a few, and is decided as if with all."""

from datetime import date
from random import Random

import pytest

from federation.acts import SYSTEM, ActError
from federation.rulebooks.terms import UNRATED
from players.models import Player
from players.search import comparing, finding
from players.search.names import fold
from players.standings import store_standings
from tests.cast import JANUARY, register, standard
from tournaments import readers
from tournaments.events.entry_list import set_entry_list
from tournaments.matching import entered_guests, matcher
from tournaments.matching.entered_guests import EnteredGuests
from tournaments.matching.matcher import match_players

pytestmark = pytest.mark.usefixtures("office")
NAME = {"last_name": "Rossi", "first_name": "Mario", "search_name": fold("Rossi, Mario")}


def count_calls(monkeypatch, module):
    calls, real = [], module.likeness
    monkeypatch.setattr(module, "likeness", lambda *names: calls.append(names) or real(*names))
    return calls


def details(random):
    year = random.choice([None, 1970, 1971, 1972])
    born = year and random.choice(
        [None, date(year, 1, 1), date(year, 3, 4), date(year, 4, 3), date(year, 5, 6)]
    )
    return {"birth_year": year, "birth_date": born, "sex": random.choice(["", "m", "m", "f"])}


def rating(random):
    return random.choice([None, random.randint(1000, 2400), random.randint(1000, 2400)])


@pytest.mark.parametrize("seed", range(4))
def test_a_crowd_gives_the_same_decisions_as_comparing_everybody(monkeypatch, seed):
    random = Random(seed)
    keys = [str(key) for key in random.sample(range(1000, 3000), 150)]
    crowd = Player.objects.bulk_create(Player(national_id=key, **NAME, **details(random)) for key in keys)
    store_standings(standard(), JANUARY, {each.pk: UNRATED._replace(rating=rating(random)) for each in crowd})
    lines = [
        readers.Player(0, "Mario Rossi", rating(random), national_id=key, **details(random))
        for key in [*keys, *[""] * 30]
    ]

    def decisions():
        return [(each.identity, each.player, each.doubt) for each in match_players(lines)]

    thinned = decisions()
    monkeypatch.setattr(matcher, "MOST_COMPARED", 1000)
    assert thinned == decisions()
    assert {identity for identity, _player, _doubt in thinned} == {"id", "doubtful"}


def test_a_misspelt_name_finds_the_same_namesakes_in_a_crowd(monkeypatch):
    crowd = Player.objects.bulk_create(
        Player(national_id=str(1000 + n), birth_year=1900 + n // 3, **NAME) for n in range(300)
    )
    sought = [("Rosi, Mario", year) for year in (None, *range(1890, 2000))]
    thinned = finding.shortlists(sought, 16)
    assert thinned[-1][:4] == [player.pk for player in (*crowd[-3:], crowd[0])]
    monkeypatch.setattr(finding, "MOST_COMPARED", 1000)
    assert thinned == finding.shortlists(sought, 16)


def test_800_namesakes_with_ids_take_a_few_comparisons_each(monkeypatch):
    keys = [str(1000 + n) for n in range(800)]
    Player.objects.bulk_create(Player(national_id=key, **NAME) for key in keys)
    calls = count_calls(monkeypatch, comparing)
    matches = match_players([readers.Player(0, "Rossi, Mario", national_id=key) for key in keys])
    assert [match.candidates[0].player.national_id for match in matches] == keys
    assert len(calls) < 800 * 10


def test_a_guest_with_a_typo_is_found_among_many_of_one_first_name(monkeypatch):
    random, event = Random(1), register()
    surnames = ["".join(random.choices("abcdefghilmnoprstuv", k=8)) for _ in range(400)]
    set_entry_list(SYSTEM, event, "\n".join(f"{name}, Mario {1000 + n}" for n, name in enumerate(surnames)))
    entered, calls = EnteredGuests(event), count_calls(monkeypatch, entered_guests)
    for n, name in enumerate(surnames):
        at = n % len(name)
        assert 1000 + n in {guest.rating for guest in entered.like(f"Mario {name[:at]}z{name[at + 1 :]}")}
    assert len(calls) < 400 * 10


def test_an_entry_list_counts_the_faulty_lines_that_it_does_not_name():
    with pytest.raises(ActError, match=r"ids: 100, 101, .*, 149, and 250 more\.$"):
        set_entry_list(SYSTEM, register(), "\n".join(map(str, range(100, 400))))
