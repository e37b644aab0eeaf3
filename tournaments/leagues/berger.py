"""The Berger tables (FIDE's General Regulations for Competitions, annex 1). Teams are numbered from 1."""

Round = list[tuple[int, int]]  # home and away


def berger_rounds(teams: int, *, is_double: bool = False) -> list[Round]:
    """In an odd field, whoever would meet the next higher number is free."""
    last = teams + teams % 2
    rounds = [[pair for pair in _round(last, index) if max(pair) <= teams] for index in range(last - 1)]
    if not is_double:
        return rounds
    # As the annex recommends, the first cycle's last two rounds change places.
    # Otherwise a team would be at home three times in a row.
    returns = [[(away, home) for home, away in pairs] for pairs in rounds]
    return [*rounds[:-2], *reversed(rounds[-2:]), *returns]


def _round(last: int, index: int) -> Round:
    circle, half = last - 1, last // 2
    first = index * half % circle
    against_last = (last, first + 1) if index % 2 else (first + 1, last)
    others = (((first + step) % circle + 1, (first - step) % circle + 1) for step in range(1, half))
    return [against_last, *others]
