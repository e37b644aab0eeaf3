"""`{% line_chart points label="..." %}` and `{% bar_chart points label="..." %}`.

Points are (month or class, value or None). For several series, give a dict of points by name.
`across` heads the table's first column, and `name` the column of a single series.
`divide_at` is the month in which the office's own lists begin, for a line that starts before it.
"""

from collections.abc import Mapping
from datetime import date

from django import template

from ratings.public import charts

register = template.Library()
Plotted = charts.Points | charts.Series


@register.inclusion_tag("ratings/public/chart.html")
def line_chart(
    points: Plotted,
    *,
    label: str,
    name: str = "",
    across: str = "",
    from_zero: bool = False,
    divide_at: date | None = None,
) -> dict[str, object]:
    chart = charts.line_chart(_series(points, name or label), from_zero=from_zero, divide_at=divide_at)
    return {"chart": chart, "label": label, "across": across, "divide_at": divide_at}


@register.inclusion_tag("ratings/public/chart.html")
def bar_chart(points: Plotted, *, label: str, name: str = "", across: str = "") -> dict[str, object]:
    return {"chart": charts.bar_chart(_series(points, name or label)), "label": label, "across": across}


def _series(points: Plotted, name: str) -> charts.Series:
    return points if isinstance(points, Mapping) else {name: points}
