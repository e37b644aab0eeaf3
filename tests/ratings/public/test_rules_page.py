from datetime import date

import pytest

from federation.models import RatingList
from federation.rulebooks import rulebooks
from ratings.public.views.rules import in_short, what_applied_when


def told(code, **figures):
    rulebook = rulebooks()[code](**figures)
    return {text: article for _, remarks in in_short(rulebook, rulebook) for text, article in remarks}


def test_the_summary_follows_the_rulebook_and_its_amended_figures():
    fsaa, fide = told("fsaa", floor=1100), told("fide-2014")
    assert fsaa["No rating falls below 1100."] == "S7.6, 8.7"
    assert fide["Whoever falls below 1000 is unrated, and starts afresh."] == "F7.21"
    winner = "A winner of an event loses no points in it."
    assert (fsaa.get(winner), fide.get(winner)) == ("S7.5", None)


def test_each_version_shows_its_day_rulebook_and_amended_figures():
    amended, replaced = date(2024, 7, 1), date(2026, 1, 1)
    resolutions = [
        {"since": str(amended), "rulebook": "fsaa", "figures": {"floor": 1100}, "text": "No. 1"},
        {"since": str(replaced), "rulebook": "fide-2014", "figures": {}, "text": "No. 2"},
    ]
    rating_list = RatingList(rulebook="fsaa", resolutions=resolutions)
    assert list(what_applied_when(rating_list, date(2025, 2, 20))) == [
        (None, "South Tyrol (FSAA), 2015", [], False, "", None),
        (amended, "South Tyrol (FSAA), 2015", [("Lowest rating", 1100, "S7.6, 8.7")], True, "No. 1", None),
        (replaced, "FIDE, 2014", [], False, "No. 2", None),
    ]


@pytest.mark.parametrize("rulebook", rulebooks())
def test_every_rulebook_has_its_pages(office, client, rulebook):
    rule = (
        "Each game changes your rating by K times the difference between your score and your expected score."
    )
    article = rulebooks()[rulebook].articles["change"]
    assert f'<li>{rule} <bdi class="article">{article}</bdi></li>' in client.get("/rules/").text
    page = client.get("/calculator/standard/", {"rating": 1800, "k": 20, "opponent1": 1800, "result1": "1-0"})
    assert page.context["answer"].rating == 1810


def test_an_unknown_list_is_not_found(office, client):
    assert [client.get(f"/rules/{code}/").status_code for code in ("standard", "bullet")] == [200, 404]


@pytest.mark.parametrize(
    ("code", "said", "unsaid"),
    [
        ("fsaa", {"K is 30 below 1800": "S7.2", "at least 60 minutes": "S1.5"}, ["700", "90 minutes"]),
        ("fide-2014", {"1600 or more, each player needs 90": "F1.1", "needs 120": "F1.1"}, ["700", "2650"]),
        ("fide-2024", {"with 90": "N1.1", "with 120": "N1.1", "2650": "N8.3.1", "700": "N8.3.3"}, ["2600"]),
        (
            "fide-rapid",
            {"under 60": "R1.1.1", "same time": "R1.2", "15 rounds": "R3.1.1", "above 2600": "R7.3.1"},
            ["2650", "120", "at least 60"],
        ),
        ("fide-blitz", {"up to 10": "R1.1.2", "30 rounds": "R3.1.2", "standard one": "R7.2.1"}, ["under 60"]),
    ],
)
def test_each_rulebook_tells_what_is_particular_to_it(code, said, unsaid):
    rules = told(code)
    assert {words: rules[text] for words in said for text in rules if words in text} == said
    assert [words for words in unsaid if any(words in text for text in rules)] == []
