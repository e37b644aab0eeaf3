"""Laying out charts. Coordinates are percentages of the plot, so that text keeps its size at any width."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from itertools import count, groupby
from math import ceil, floor
from typing import NamedTuple

from django.utils.formats import date_format, number_format

from federation.web.wording import month_in_words

Key = date | str | int  # a month, or the name of a class
Points = Sequence[tuple[Key, float | None]]
Series = Mapping[str, Points]

MOST_AXIS_STEPS = 5
MOST_LABELS = 5  # what fits under the plot on a phone
MOST_DOTS = 30
TONES = 4  # as in charts.css


class Tick(NamedTuple):
    at: str
    text: str


class Mark(NamedTuple):
    x: str
    y: str
    title: str
    width: str = ""
    height: str = ""


@dataclass
class Drawn:
    name: str
    tone: int
    path: str = ""
    dots: list[Mark] = field(default_factory=list)
    bars: list[Mark] = field(default_factory=list)


@dataclass
class Chart:
    series: list[Drawn]
    across: list[Tick]
    up: list[Tick]
    rows: list[tuple[str, list[str]]]
    divider: str = ""  # where an upright line crosses the plot


def line_chart(series: Series, *, from_zero: bool = False, divide_at: date | None = None) -> Chart | None:
    """A missing value breaks the line. None if there is nothing to draw."""
    if not (plot := _Plot.of(series, from_zero)):
        return None
    if divide_at and plot.first < _month_number(divide_at) <= plot.last:
        plot.chart.divider = _percent(plot.middle(_month_number(divide_at)))
    for drawn, values in zip(plot.chart.series, plot.values, strict=True):
        steps = []
        for known, run in groupby(plot.keys, lambda key: values.get(key) is not None):  # noqa: B023
            if not known:
                continue
            stretch = [(key, plot.x(key), plot.y(values[key] or 0)) for key in run]
            steps.append("M" + "L".join(f"{x:.2f} {y:.2f}" for _, x, y in stretch))
            dotted = stretch if len(plot.keys) <= MOST_DOTS else stretch[-1:]
            for key, x, y in dotted:
                drawn.dots.append(Mark(_percent(x), _percent(y), _title(key, values[key])))
        drawn.path = "".join(steps)
    return plot.chart


def bar_chart(series: Series) -> Chart | None:
    """Bars start at zero, and several series are drawn side by side. None if there is nothing to draw."""
    if not (plot := _Plot.of(series, from_zero=True)):
        return None
    width = 0.8 * plot.slot / len(series)
    for number, (drawn, values) in enumerate(zip(plot.chart.series, plot.values, strict=True)):
        for key, value in values.items():
            if value is not None:
                x = plot.x(key) - 0.4 * plot.slot + number * width
                top, bottom = sorted([plot.y(value), plot.y(0)])
                title = _title(key, value)
                drawn.bars.append(
                    Mark(_percent(x), _percent(top), title, _percent(width), _percent(bottom - top))
                )
    return plot.chart


def scale(low: float, high: float) -> range:
    """The ticks of an axis: round whole numbers that enclose `low` and `high`."""
    if low == high:
        low, high = (low - 1 if low else 0), high + 1
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(step for step in steps if ceil(high / step) - floor(low / step) <= MOST_AXIS_STEPS)
    return range(floor(low / step) * step, ceil(high / step) * step + 1, step)


class _Plot:
    @classmethod
    def of(cls, series: Series, from_zero: bool) -> "_Plot | None":
        known = [value for points in series.values() for _, value in points if value is not None]
        if not known:
            return None
        known += [0] if from_zero else []
        return cls(series, scale(min(known), max(known)))

    def __init__(self, series: Series, levels: range) -> None:
        self.levels = levels
        self.values = [dict(points) for points in series.values()]
        self.keys = list(dict.fromkeys(key for values in self.values for key in values))
        months = {key: _month_number(key) for key in self.keys if isinstance(key, date)}
        self.places: dict[Key, int] = {key: place for place, key in enumerate(self.keys)}
        self.places.update(months.items())
        self.keys.sort(key=self.places.__getitem__)
        self.first, self.last = self.places[self.keys[0]], self.places[self.keys[-1]]
        self.slot = 100 / (self.last - self.first + 1)
        self.chart = Chart(
            [Drawn(name, number % TONES) for number, name in enumerate(series)],
            self._months() if months else self._classes(),
            [Tick(_percent(self.y(level)), _axis_label(level, levels)) for level in levels],
            [(_name(key), [_number(values.get(key)) for values in self.values]) for key in self.keys],
        )

    def x(self, key: Key) -> float:
        return self.middle(self.places[key])

    def y(self, value: float) -> float:
        return 100 * (self.levels[-1] - value) / (self.levels[-1] - self.levels[0])

    def middle(self, place: int) -> float:
        return (place - self.first + 0.5) * self.slot

    def _classes(self) -> list[Tick]:
        step = ceil(len(self.keys) / MOST_LABELS)
        start = (len(self.keys) - 1) % step // 2
        return [Tick(_percent(self.x(key)), str(key)) for key in self.keys[start::step]]

    def _months(self) -> list[Tick]:
        span = self.last - self.first + 1
        step = next((step for step in (1, 2, 3, 6) if span <= 4 * step), 12 * ceil(span / 12 / MOST_LABELS))
        form = "Y" if step >= 12 else "m/Y"
        return [
            Tick(_percent(self.middle(place)), date_format(date(place // 12, place % 12 + 1, 1), form))
            for place in range(self.first, self.last + 1)
            if place % step == 0
        ]


def _month_number(month: date) -> int:
    return 12 * month.year + month.month - 1


def _percent(place: float) -> str:
    return f"{place:.2f}%"


def _name(key: Key) -> str:
    return month_in_words(key) if isinstance(key, date) else str(key)


def _number(value: float | None) -> str:
    return "" if value is None else number_format(value).replace("-", "−")


def _axis_label(level: int, levels: range) -> str:
    """Large numbers are written in thousands, because six digits do not fit beside the plot."""
    in_thousands = level and levels[-1] >= 100_000 and levels.step % 1000 == 0
    return f"{_number(level // 1000)}k" if in_thousands else _number(level)


def _title(key: Key, value: float | None) -> str:
    return f"{_name(key)}: {_number(value)}"
