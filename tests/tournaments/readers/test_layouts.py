"""Each reader gives back the games that were written, however the file was saved."""

from datetime import date
from itertools import combinations
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.tournaments.readers.layouts import LANGUAGES, NAMES, PERSIAN, SCORES, cells, encoded, event, saved
from tournaments.readers import UnreadableError, read_report

TURNED = {"1-0": "0-1", "0-1": "1-0", "+-": "-+", "-+": "+-"}


def crosstable(random):
    names, games = event(random)
    number, rank, name, rating, round_, colours, _words = random.choice(LANGUAGES)
    table = cells(names, games, lambda other, side, score: f"{other}{colours[side]}{score}", "-½")
    rounds = [round_.format(n + 1) for n in range(games[-1][0])]
    shuffled = random.sample(range(1, len(names) + 1), len(names))
    if random.random() < 0.5:
        rows = [[n + 1, "", each, 1500, *table[each], shuffled[n]] for n, each in enumerate(names)]
        random.shuffle(rows)
        return saved(random, [[number, "", name, rating, *rounds, rank], *rows]), games
    rows = [["" if n % 2 else n + 1, shuffled[n], each, *table[each]] for n, each in enumerate(names)]
    return saved(random, [[rank, number, name, *rounds], *rows]), games


def grid(random):
    names, cycles = NAMES[: random.randint(3, 8)], random.randint(1, 2)
    pairs = list(combinations(names, 2)) * cycles
    games = [(None, *pair, random.choice(list(SCORES)) if n else "1-0") for n, pair in enumerate(pairs)]
    scores = {(one, other): [] for one in names for other in names}
    for _round, one, other, result in games:
        scores[one, other].append(SCORES[result][0])
        scores[other, one].append(SCORES[result][1])
    rows = [[n, a, *(" ".join(scores[a, b]) or "*" for b in names)] for n, a in enumerate(names, 1)]
    return saved(random, [["No.", "Name", *range(1, len(names) + 1)], *rows]), games


def pairing_list(random):
    _names, games = event(random)
    rows = []
    for round_ in range(1, games[-1][0] + 1):
        rows += [[f"Round {round_} on 2025/03/1{round_}"], ["Bo.", "Rtg", "Name", "Result", "Name", "Rtg"]]
        rows += [[1, 0, w, " - ".join(SCORES[result]), b, 0] for n, w, b, result in games if n == round_]
        rows += [[9, 0, "Idle, Ivy", 1, "bye", ""]]
    return saved(random, rows), games


def sheet(random):
    _names, games = event(random)
    headings = random.choice([PERSIAN, *(language[-1] for language in LANGUAGES)])
    day = random.choice(["2025-03-2{}", "2{}.3.2025", "3/2{}/2025", "2{} March 2025", "1404/01/0{}"])
    rows = [[n, day.format(n), white, black, "-".join(SCORES[result])] for n, white, black, result in games]
    return saved(random, [headings, *rows]), games


def vega(random):
    def write(other, side, score):
        return f"{score}F{other}" if score in "+-" else f"{'+=-'['1½0'.index(score)]}{'WB'[side]}{other}"

    names, games = event(random)
    rounds = "     ".join(str(n + 1) for n in range(games[-1][0]))
    lines = ["Spring Open", f"Pos NAME        Rtg  T  Fed  Pts |  {rounds}  | User", "-" * 60]
    for n, (name, row) in enumerate(cells(names, games, write, "+BYE").items(), 1):
        lines.append(f"{n:3} {name:20} (W) 1500 FM ITA  2.0 | {'  '.join(row)} | 0.0")
    return encoded(random, "\n".join(lines)), games


def swiss_perfect(random):
    names, games = event(random)
    letters = str.maketrans("1½0", "WDL")
    table = cells(names, games, lambda other, _side, score: f"{other:2}:{score.translate(letters)}", " : ")
    rows = [[n, name, 100 + n, *table[name]] for n, name in enumerate(names, 1)]
    rows.insert(0, ["No", "Name", "Loc Id", *range(1, games[-1][0] + 1)])
    if random.random() < 0.7:
        return saved(random, rows), games
    return encoded(random, "\n".join("".join(f"{cell:<16}" for cell in row) for row in rows)), games


def pgn(random):
    _names, games = event(random)
    game = '[Round "{}.1"]\n[White "{}"]\n[Black "{}"]\n[Result "{}"]\n\n1. e4 {{\n[%clk 0:10:00]}} e5 *\n\n'
    return encoded(random, "".join(game.format(*each) for each in games)), games


LAYOUTS = [crosstable, grid, pairing_list, sheet, vega, swiss_perfect, pgn]


def has_colours(layout, result):
    return layout not in (grid, swiss_perfect) and not (layout is vega and SCORES[result][0] in "+-")


def in_order(round_, white, black, result, colours_known):
    if colours_known or white < black:
        return round_, white, black, result, colours_known
    return round_, black, white, TURNED.get(result, result), colours_known


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_games_come_back_and_no_colour_is_invented(layout):
    for seed in range(60):
        data, games = layout(Random(seed))
        report = read_report(data)
        names = {player.number: player.name for player in report.players}
        read = [
            in_order(game.round, names[game.white], names[game.black], *game[3:]) for game in report.games
        ]
        assert sorted(read) == sorted(in_order(*game, has_colours(layout, game[3])) for game in games), seed
        assert report.is_grid == (layout is grid)
        first_day = {sheet: (date(2025, 3, 21),), pairing_list: (date(2025, 3, 11),)}.get(layout, ())
        assert report.first_day == first_day, seed


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_damaged_file_is_read_or_refused_but_never_crashes(layout):
    refused = 0
    for seed in range(80):
        random = Random(seed)
        data = bytearray(layout(random)[0])
        for _ in range(random.randint(1, 6)):
            at = random.randrange(len(data))
            data[at : at + random.randint(0, 9)] = random.choice(
                [b"", b"0", b"\n", b'"', random.randbytes(2)]
            )
        try:
            report = read_report(bytes(data))
        except UnreadableError:
            refused += 1
        else:
            assert {n for game in report.games for n in game[1:3]} <= {each.number for each in report.players}
    assert refused > 30


@settings(derandomize=True, deadline=None, max_examples=60)
@given(
    st.sampled_from([b"", b"", b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b'[White "', b"No;Name;1\n"]), st.binary()
)
def test_arbitrary_bytes_are_refused(start, rest):
    with pytest.raises(UnreadableError):
        read_report(start + rest)
