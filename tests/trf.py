"""Write a TRF file from plain values."""

from datetime import date

from federation.rulebooks.results import RESULTS

PLAYERS = [
    ("Ambler, Nora", "1001", 1900),
    ("Brill, Otto", "1002", 1800),
    ("Corvo, Pia", "1003", 1700),
    ("Dastan, Ramin", "1004", None),
]
GAMES = [
    (1, 1, 4, "1-0"),
    (1, 2, 3, "1/2-1/2"),
    (2, 4, 3, "0-1"),
    (2, 1, 2, "1-0"),
    (3, 2, 4, "1-0"),
    (3, 3, 1, "1/2-1/2"),
]
BYE_LETTERS = {"bye-1": "U", "bye-1/2": "H", "bye-0": "Z", "+": "+", "-": "-"}


def trf(
    name="Linden Open",
    first_day=date(2025, 3, 7),
    last_day=date(2025, 3, 9),
    players=PLAYERS,
    games=GAMES,
    byes=(),
    type="Individual: Swiss-System",  # noqa: A002
    clock="90 min + 30 sec",
    city="Linden",
    arbiter="Quill, Ada",
    rounds=None,
    round_days=(),
    extra=(),
    encoding="utf-8",
):
    """The file's bytes. Players are numbered from 1, in their order.

    A player is (name, id, rating), then optionally a birth date or year, and a sex.
    A game is (round, white, black, result) and a bye (round, player, result), in the words of
    RESULTS. A day is a date or its spelling; None leaves a record out. Extra lines go last.
    """
    cells = {number: {} for number in range(1, len(players) + 1)}
    points = dict.fromkeys(cells, 0)
    for round_, white, black, result in games:
        letters = "  " if result == "*" else result.replace("1/2", "=")
        cells[white][round_] = f"{black:>4} w {letters[0]}"
        cells[black][round_] = f"{white:>4} b {letters[-1]}"
        points[white] += RESULTS[result].white / 2
        points[black] += RESULTS[result].black / 2
    for round_, player, result in byes:
        cells[player][round_] = f"0000 - {BYE_LETTERS[result]}"
        points[player] += RESULTS[result].white / 2
    header = {
        "012": name,
        "022": city,
        "042": _spelled(first_day),
        "052": _spelled(last_day),
        "062": len(players),
        "092": type,
        "102": arbiter,
        "122": clock,
        "142": rounds,
    }
    lines = [f"{code} {value}" for code, value in header.items() if value]
    if round_days:
        lines.append("132".ljust(91) + "  ".join(_spelled(day, "%y/%m/%d") for day in round_days))
    lines += [_player(n, cells[n], points[n], *player) for n, player in enumerate(players, 1)]
    return "\n".join([*lines, *extra, ""]).encode(encoding)


def _spelled(day, form="%Y/%m/%d"):
    return day.strftime(form) if isinstance(day, date) else day


def _player(number, cells, points, name, id_, rating, birth="", sex=""):
    rounds = "  ".join(cells.get(n, " " * 8) for n in range(1, max(cells, default=0) + 1))
    return (
        f"001 {number:>4} {sex:1}    {name:<33.33} {rating or '':>4}     {id_ or '':>11} "
        f"{_spelled(birth) or '':<10} {points:>4.1f}       {rounds}"
    ).rstrip()
