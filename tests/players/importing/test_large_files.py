"""Seeded files of any content, and registers in which very many share a name."""

import csv
from dataclasses import replace
from datetime import date
from io import StringIO
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from federation.acts import ActError
from federation.files.formulas import escape_formula
from players.importing import matching
from players.importing.matching import find_players
from players.importing.questions import Answers, Unanswered
from players.importing.register_file import RegisterRow, read_register
from players.models import Player
from players.search.comparing import Birth, compare_births
from players.search.names import fold

TODAY = date(2025, 2, 20)
HEADINGS = ["id", "fide_id", "last_name", "first_name", "sex", "birth_date", "rating", "email", "note"]
PIECES = [
    "",
    "1",
    "1500",
    "Ann",
    "m",
    "1980-03-17",
    "02/03/80",
    "a@b.org",
    "-",
    "²",
    "۳",
    '"',
    ",",
    "\r",
    "\u0301",
]

seeded = settings(derandomize=True, deadline=None, max_examples=200)
cells = st.builds(str.__mul__, st.sampled_from(PIECES), st.sampled_from([1, 1, 1, 2, 5000]))
names = st.text("abcÖéی'-,;\"", min_size=2, max_size=80).filter(lambda name: name.strip("-'\",;"))


def saved(rows, separator=","):
    text = StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue().encode()


@seeded
@given(st.lists(st.sampled_from(HEADINGS), unique=True, max_size=3), st.data())
def test_any_cells_give_rows_that_can_be_stored_or_a_short_refusal(headings, data):
    headings = list(dict.fromkeys(["last_name", *headings]))
    rows = data.draw(st.lists(st.lists(cells, max_size=len(headings)), max_size=3))
    try:
        read = read_register(saved([headings, *rows * data.draw(st.sampled_from([1, 60]))]), "cp1252", TODAY)
    except ActError as error:
        assert 0 < len(error.causes) <= 51 and max(map(len, error.causes)) < 300  # noqa: PT017
    else:
        for row in read.rows:
            assert (
                0 < len(row.last_name) <= 80 and len(row.first_name or "") <= 80 and len(row.id or "") <= 20
            )
            assert 100 <= (row.rating or 100) <= 3500 and (row.birth_date or TODAY) <= TODAY


@seeded
@given(
    st.lists(st.tuples(names, st.dates(date(1900, 1, 1), TODAY), st.integers(100, 3500)), min_size=1),
    st.sampled_from(",;\t"),
)
def test_what_is_written_comes_back(people, separator):
    rows = [(n, *person) for n, person in enumerate(people, 1)]
    written = [(n, escape_formula(name), *rest) for n, name, *rest in rows]
    read = read_register(
        saved([["id", "last_name", "birth_date", "rating"], *written], separator), "cp1252", TODAY
    )
    assert [(int(row.id), row.last_name, row.birth_date, row.rating) for row in read.rows] == rows


def test_many_ignored_columns_are_counted():
    remarks = read_register(saved([["name", *["x"] * 500], ["Ann"]]), "cp1252", TODAY).remarks
    assert remarks[1] == "Columns ignored: " + "x, " * 50 + "and 450 more."


def birth(random):
    year = random.choice([None, 1970, 1970, 1971])
    born = year and random.choice(
        [None, date(year, 1, 1), date(year, 3, 4), date(year, 4, 3), date(year, 5, 6)]
    )
    return {"birth_year": year, "birth_date": born}


def namesake(random, line):
    ids = {"id": random.choice([None, f"new{line}"]), "fide_id": random.choice([None, str(90_000 + line)])}
    sex = random.choice([None, "m", "f"])
    return RegisterRow(line, last_name="Rossi", first_name="Mario", sex=sex, **ids, **birth(random))


def outcome(rows):
    try:
        return [player for _row, player in find_players(rows, Answers()).rows]
    except Unanswered as error:
        return {each.row.line: (bool(each.players), each.earlier_row) for each in error.questions}
    except ActError as error:
        return error.causes


def may_be_twice(row, other):
    is_alike = compare_births(row, other) >= Birth.SAME_YEAR or replace(row, line=other.line) == other
    return is_alike and not (row.id and other.id) and not (row.fide_id and other.fide_id)


@pytest.mark.parametrize("seed", range(10))
def test_a_row_is_asked_about_with_the_first_earlier_row_that_may_be_the_same_person(db, seed):
    random = Random(seed)
    rows = [namesake(random, line) for line in range(60)]
    earlier = {row.line: [other for other in rows[: row.line] if may_be_twice(row, other)] for row in rows}
    assert outcome(rows) == {line: (False, others[0]) for line, others in earlier.items() if others}


def add_players(details):
    name = {"last_name": "Rossi", "first_name": "Mario"}
    players = [Player(national_id=str(n), **name | each) for n, each in enumerate(details, 1)]
    for player in players:
        player.search_name = fold(player.name)
    return Player.objects.bulk_create(players)


def test_a_crowd_gives_the_same_outcome_as_comparing_everybody(db, monkeypatch):
    random = Random(1)
    others = [{"birth_year": 1900 + n % 50, "sex": "m", "fide_id": str(n + 1)} for n in range(200)]
    add_players(others + [{"sex": "f", "fide_id": str(500 + n), **birth(random)} for n in range(4)])
    rows = [namesake(random, line) for line in range(150)]
    thinned = [outcome([row]) for row in rows]
    monkeypatch.setattr(matching, "MOST_COMPARED", 1000)
    assert thinned == [outcome([row]) for row in rows]
    assert set(map(type, thinned)) == {list, dict, tuple}


def test_a_typo_is_asked_about_among_many_of_one_first_name_and_year(db):
    random = Random(1)
    surnames = ["".join(random.choices("abcdefghilmnoprstuv", k=8)) for _ in range(300)]
    players = add_players({"last_name": name, "birth_year": 1980} for name in surnames)
    typed = [f"{name[: n % 8]}z{name[n % 8 + 1 :]}" for n, name in enumerate(surnames)]
    rows = [
        RegisterRow(n, last_name=name, first_name="Mario", birth_year=1980) for n, name in enumerate(typed)
    ]
    with pytest.raises(Unanswered) as raised:
        find_players(rows, Answers())
    assert [each.players for each in raised.value.questions] == [[player] for player in players]
    assert raised.value.causes[50] == "More errors, not shown: 250."
    assert raised.value.causes[51].startswith("Rows in doubt: 300.")


def test_a_question_offers_a_few_of_very_many_namesakes(db):
    add_players([{"birth_year": 1980}] * 1000)
    rows = [
        RegisterRow(n, f"new{n}", last_name="Rossi", first_name="Mario", birth_year=1980) for n in range(300)
    ]
    with pytest.raises(Unanswered) as raised:
        find_players(rows, Answers())
    assert [len(each.players) for each in raised.value.questions] == [3] * 300
