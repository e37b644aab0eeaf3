"""Time controls: how much time a clock gives, and parsing a clock that a person typed."""

import re
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple, Self

from federation.rulebooks.clock.spellings import Amount, Unit, Wording, read_wording
from federation.rulebooks.text import Message, gettext_noop

GAME_MOVES = 60  # the length of game by which clocks are compared
MAX_TEXT_LENGTH = 300
MAX_CODE_LENGTH = 5 * MAX_TEXT_LENGTH  # A code has every time in seconds, and repeats the increment.
# A bare number in this range is a long game in minutes, or a blitz game in seconds.
AMBIGUOUS_TIMES = range(180, 361)
MAX_INCREMENT_SECONDS = 120
MAX_PERIOD_SECONDS = 24 * 3600

_PERIOD = r"(?:[1-9][0-9]{0,2}/)?[1-9][0-9]{0,4}(?:\+[0-9]{1,3})?"
_SIDE = re.compile(rf"{_PERIOD}(?::{_PERIOD})*")
_UNEQUAL = re.compile(r"W\s*([0-9].*)-\s*B\s*([0-9].*)", re.IGNORECASE)

UNREADABLE = gettext_noop(
    "“%(text)s” could not be read as a time control. Type it like “90 min + 30 sec”, or with "
    "two periods like “40/90 min, 30 min + 30 sec”."
)
MINUTES_OR_SECONDS = gettext_noop(
    "“%(text)s” could mean %(number)s minutes or %(number)s seconds. Type “%(minutes)s” or “%(seconds)s”."
)
PERIOD_OR_INCREMENT = gettext_noop(
    "In “%(text)s”, the last %(number)s could be minutes for the rest of the game or seconds "
    "added per move. Type “%(number)s min” or “%(number)s sec” in its place."
)


class ClockError(ValueError):
    """A time control that is unreadable or ambiguous."""

    def __init__(self, message: Message) -> None:
        super().__init__(str(message))
        self.message = message


class ClockPeriod(NamedTuple):
    moves: int | None  # None: all the remaining moves
    seconds: int
    increment: int = 0


@dataclass(frozen=True, slots=True)
class Clock:
    periods: tuple[ClockPeriod, ...]
    black_periods: tuple[ClockPeriod, ...] = ()  # only where Black's differ from White's

    @classmethod
    def from_code(cls, text: str) -> Self:
        """Read the form of TRF record 222, in which every time is in seconds."""
        _check_length(text, MAX_CODE_LENGTH)
        unequal = _UNEQUAL.fullmatch(text)
        sides = [_side_from_code(side) for side in (unequal.groups() if unequal else [text])]
        if not all(sides):
            raise ClockError(Message(UNREADABLE, {"text": text}))
        return cls(*dict.fromkeys(sides))

    def __str__(self) -> str:
        sides = [":".join(map(_code, side)) for side in self._sides]
        return sides[0] if self.is_equal else "W{}-B{}".format(*sides)

    @property
    def _sides(self) -> list[tuple[ClockPeriod, ...]]:
        return [self.periods] if self.is_equal else [self.periods, self.black_periods]

    @property
    def is_equal(self) -> bool:
        return self.black_periods in ((), self.periods)

    @property
    def minutes(self) -> Fraction:
        """The time for a game of 60 moves; with unequal clocks, the lesser."""
        return Fraction(min(map(_game_seconds, self._sides)), 60)

    @property
    def first_control(self) -> int | None:
        """The move by which the first period must be played, if there is one."""
        return min((side[0].moves for side in self._sides if side[0].moves), default=None)

    def as_typed(self) -> str:
        """The clock written with units, which `parse_clock` reads back as the same clock."""
        sides = [_typed(side) for side in self._sides]
        return sides[0] if self.is_equal else "W {} - B {}".format(*sides)

    def in_words(self) -> list[Message]:
        """A message for each period; unequal clocks have a heading before each side's."""
        words = []
        headings = gettext_noop("White:"), gettext_noop("Black:")
        for heading, side in zip(headings, self._sides, strict=False):
            if not self.is_equal:
                words.append(Message(heading))
            words += [_words(period, is_first=not n) for n, period in enumerate(side)]
        return words


def parse_clock(text: str) -> Clock:
    """Read a time control as people write it. Raises ClockError rather than guess."""
    text = " ".join(text.split())
    _check_length(text, MAX_TEXT_LENGTH)
    unequal = _UNEQUAL.fullmatch(text)
    if unequal and re.fullmatch(r"W\d{3,}[\d+:]*-B\d{3,}[\d+:]*", text):
        return Clock.from_code(text)  # only record 222 has this form
    sides = [_parse_side(side, text) for side in (unequal.groups() if unequal else [text])]
    return Clock(*dict.fromkeys(sides))


def _check_length(text: str, longest: int) -> None:
    if len(text) > longest:
        raise ClockError(Message(UNREADABLE, {"text": text[:40] + "…"}))


def _side_from_code(text: str) -> tuple[ClockPeriod, ...]:
    """Return the periods, or () if the text is not a valid clock in the form of TRF record 222."""
    if not _SIDE.fullmatch(text):
        return ()
    periods = tuple(
        ClockPeriod(int(moves) if moves else None, int(seconds), int(increment or 0))
        for moves, seconds, increment in re.findall(r"(?:(\d+)/)?(\d+)(?:\+(\d+))?", text)
    )
    return periods if _is_valid(periods) else ()


def _is_valid(periods: tuple[ClockPeriod, ...]) -> bool:
    return all(period.moves for period in periods[:-1]) and all(
        period.increment <= MAX_INCREMENT_SECONDS and 60 <= period.seconds <= MAX_PERIOD_SECONDS
        for period in periods
    )


def _parse_side(side: str, text: str) -> tuple[ClockPeriod, ...]:
    coded = _side_from_code(side.replace(" ", ""))
    if coded and " " not in re.sub(r" ?([+:/]) ?", r"\1", side):
        times = [period.seconds for period in coded]
        if max(times) > AMBIGUOUS_TIMES[-1] and min(times) >= AMBIGUOUS_TIMES[0]:
            return coded
    wording = read_wording(side)
    periods = _periods(wording, text) if wording else ()
    if not periods or not _is_valid(periods):
        raise ClockError(Message(UNREADABLE, {"text": text}))
    return periods


def _periods(wording: Wording, text: str) -> tuple[ClockPeriod, ...]:
    times, increments = _times_and_increments(wording, text)
    if len(times) - len(wording.moves) not in (0, 1) or len(dict(increments)) < len(increments):
        return ()
    moves = [*wording.moves, None][: len(times)]
    added = dict(increments)
    if len(added) == 1 and (len(times) - 1 in added or wording.increment_from):
        # A single increment written at the end applies from move 1, unless another move is named.
        starts = [1 + sum(wording.moves[:n]) for n in range(len(times))]
        first = wording.increment_from or 1
        if first not in starts:
            return ()
        (increment,) = added.values()
        added = {n: increment for n, start in enumerate(starts) if start >= first}

    def with_unit(bare: Unit) -> tuple[ClockPeriod, ...]:
        return tuple(
            ClockPeriod(moves[n], time.number * (time.unit or bare), added.get(n, 0))
            for n, time in enumerate(times)
        )

    bare = [time.number for time in times if not time.unit]
    if bare and max(bare) > AMBIGUOUS_TIMES[-1]:
        return with_unit(Unit.SECONDS) if min(bare) >= AMBIGUOUS_TIMES[0] else ()
    if bare and max(bare) in AMBIGUOUS_TIMES and not wording.moves:
        values = {"text": text, "number": max(bare)}
        values["minutes"] = _typed(with_unit(Unit.MINUTES))
        values["seconds"] = _typed(with_unit(Unit.SECONDS))
        raise ClockError(Message(MINUTES_OR_SECONDS, values))
    return with_unit(Unit.MINUTES)


def _times_and_increments(wording: Wording, text: str) -> tuple[list[Amount], list[tuple[int, int]]]:
    """The periods' times, and each increment with the index of the period before it."""

    def may_be_increment(amount: Amount) -> bool:
        is_added = amount.unit == Unit.SECONDS or (amount.is_added and not amount.unit)
        return is_added and amount.number <= MAX_INCREMENT_SECONDS

    times: list[Amount] = []
    increments = []
    for n, amount in enumerate(wording.amounts):
        rest = wording.amounts[n + 1 :]
        if not times or not may_be_increment(amount):
            times.append(amount)
        elif amount.unit or len(times) > len(wording.moves) or not all(map(may_be_increment, rest)):
            increments.append((len(times) - 1, amount.number))
        elif rest:  # "40/90+30+30": the period for the rest of the game is still missing
            times.append(amount)
        else:
            raise ClockError(Message(PERIOD_OR_INCREMENT, {"text": text, "number": amount.number}))
    return times, increments


def _game_seconds(periods: tuple[ClockPeriod, ...]) -> int:
    total, left = 0, GAME_MOVES
    for n, period in enumerate(periods, 1):
        if left:
            moves = left if n == len(periods) else min(left, period.moves or left)
            total += period.seconds + moves * period.increment
            left -= moves
    return total


def _code(period: ClockPeriod) -> str:
    moves = f"{period.moves}/" if period.moves else ""
    return f"{moves}{period.seconds}" + (f"+{period.increment}" if period.increment else "")


def _typed(periods: tuple[ClockPeriod, ...]) -> str:
    has_increment = any(period.increment for period in periods)
    return ", ".join(
        (f"{moves}/" if moves else "")
        + (f"{seconds} sec" if seconds % 60 else f"{seconds // 60} min")
        + (f" + {increment} sec" if has_increment else "")
        for moves, seconds, increment in periods
    )


def _words(period: ClockPeriod, is_first: bool) -> Message:
    if period.moves:
        plain = gettext_noop("%(moves)s moves in %(minutes)s min")
        added = gettext_noop("%(moves)s moves in %(minutes)s min, plus %(increment)s s a move")
    elif is_first:
        plain = gettext_noop("%(minutes)s min for the game")
        added = gettext_noop("%(minutes)s min for the game, plus %(increment)s s a move")
    else:
        plain = gettext_noop("%(minutes)s min for the rest")
        added = gettext_noop("%(minutes)s min for the rest, plus %(increment)s s a move")
    minutes = f"{round(period.seconds / 60, 2):g}"
    values = {"moves": period.moves, "minutes": minutes, "increment": period.increment}
    return Message(added if period.increment else plain, values)
