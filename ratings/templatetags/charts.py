"""`{% line_chart points label="..." %}` and `{% bar_chart points label="..." %}`.

Points are (month or class, value or None). For several series, give a dict of points by name.
`across` heads the table's first column, and `name` the column of a single series.
"""

from collections.abc import Mapping

from django import template

from ratings.public import charts

register = template.Library()
Plotted = charts.Points | charts.Series


@register.inclusion_tag("ratings/public/chart.html")
def line_chart(
    points: Plotted, *, label: str, name: str = "", across: str = "", from_zero: bool = False
) -> dict[str, object]:
    chart = charts.line_chart(_series(points, name or label), from_zero=from_zero)
    return {"chart": chart, "label": label, "across": across}


@register.inclusion_tag("ratings/public/chart.html")
def bar_chart(points: Plotted, *, label: str, name: str = "", across: str = "") -> dict[str, object]:
    return {"chart": charts.bar_chart(_series(points, name or label)), "label": label, "across": across}


def _series(points: Plotted, name: str) -> charts.Series:
    return points if isinstance(points, Mapping) else {name: points}
