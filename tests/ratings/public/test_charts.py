from datetime import date

import pytest
from django.template import Context, Template
from django.utils import translation

from federation.rulebooks.months import add_months
from ratings.public.charts import bar_chart, line_chart, scale
from tests.cast import APRIL, FEBRUARY, JANUARY, MARCH


def draw(points, tag="line_chart", label="Rating"):
    template = Template("{% load charts %}{% " + tag + " points label=label %}")
    return template.render(Context({"points": points, "label": label}))


@pytest.mark.parametrize(
    ("low", "high", "levels"),
    [
        (1512, 1688, [1500, 1550, 1600, 1650, 1700]),
        (0, 0, [0, 1]),
        (1500, 1500, [1499, 1500, 1501]),
        (-7, 12, [-10, -5, 0, 5, 10, 15]),
    ],
)
def test_the_scale_is_round_and_encloses_the_values(low, high, levels):
    assert list(scale(low, high)) == levels


def test_a_missing_value_breaks_the_line_and_months_are_put_in_order():
    chart = line_chart({"Rating": [(APRIL, 1550), (JANUARY, 1500), (FEBRUARY, 1600), (MARCH, None)]})
    assert chart.series[0].path == "M12.50 100.00L37.50 0.00M87.50 50.00"
    assert [values for _, values in chart.rows] == [["1500"], ["1600"], [""], ["1550"]]


def test_bars_stand_side_by_side_and_hang_below_zero():
    chart = bar_chart({"a": [("x", 10)], "b": [("x", -10)]})
    assert [each.bars for each in chart.series] == [
        [("10.00%", "0.00%", "x: 10", "40.00%", "50.00%")],
        [("50.00%", "50.00%", "x: −10", "40.00%", "50.00%")],
    ]


@pytest.mark.parametrize("tag", ["line_chart", "bar_chart"])
@pytest.mark.parametrize("points", [[], [(JANUARY, None)]])
def test_without_a_value_there_is_an_empty_state(tag, points):
    assert draw(points, tag).strip() == '<p class="empty">There is nothing to draw yet.</p>'


def test_one_point_is_a_dot_in_the_middle_in_german_too():
    with translation.override("de"):
        assert '<circle cx="50.00%" cy="50.00%"' in draw([(JANUARY, 1500)])


def test_400_months_are_labelled_by_a_few_years():
    chart = line_chart({"Rating": [(add_months(date(1990, 1, 1), n), 1500 + n) for n in range(400)]})
    assert [tick.text for tick in chart.across] == ["1995", "2002", "2009", "2016", "2023"]
    assert (len(chart.rows), len(chart.series[0].dots)) == (400, 1)


def test_markup_in_names_and_labels_is_escaped():
    page = draw({"<b>": [("<i>", 1)], "c": []}, "bar_chart", label='"<u>')
    assert [tag for tag in ("<b>", "<i>", "<u>", "style=") if tag in page] == []
    assert [name for name in ("&lt;b&gt;", "&lt;i&gt;") if name not in page] == []
    assert 'role="img" aria-label="&quot;&lt;u&gt;"' in page
