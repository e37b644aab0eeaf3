import re
from datetime import date

import pytest

from federation.rulebooks.rules import Rules, Version
from ratings.public.calculator import Asker, calculate, what_decides_k
from tests.pages import fields_of

DAY = date(2025, 2, 20)
FSAA, FIDE = Rules.always("fsaa"), Rules.always("fide-2014")
WIN, DRAW, LOSS = "1-0", "1/2-1/2", "0-1"


def test_a_rated_player_gets_each_line_and_the_new_rating():
    answer = calculate(FSAA, DAY, Asker(1700), [(1600, WIN), (2300, DRAW), (None, WIN)])
    assert [game.change for game in answer.games] == [1080, 1260, None]
    assert (answer.rating, answer.change, answer.games[2].left_out.article) == (1723, 23, "S1.7-8")


@pytest.mark.parametrize(("winner", "rating"), [(False, 1687), (True, 1700)])
def test_only_a_winner_is_protected(winner, rating):
    games = [(1300, DRAW), (1300, WIN), (1300, DRAW), (1600, WIN), (1700, DRAW)]
    assert calculate(FSAA, DAY, Asker(1700, k=32, winner=winner), games).rating == rating


@pytest.mark.parametrize(
    ("known", "k"),
    [({}, 20), ({"total_games": 0}, 40), ({"junior": True}, 40), ({"peak": 2400}, 10), ({"k": 15}, 15)],
)
def test_k_is_given_or_worked_out(known, k):
    assert calculate(FIDE, DAY, Asker(1800, **known), [(1800, WIN)]).calculation.k == k


def test_only_what_decides_k_is_asked():
    assert what_decides_k(FSAA.on(DAY)) == set()
    assert what_decides_k(FIDE.on(DAY)) == {"total_games", "peak", "junior"}


def test_a_newcomer_gets_a_first_rating():
    assert calculate(FSAA, DAY, Asker(), [(1500, WIN)] * 3 + [(1500, LOSS)] * 2).rating == 1520


def test_rules_still_to_come_are_not_used():
    rules = Rules([Version(date.min, "fsaa"), Version(date(2025, 3, 1), "fsaa", {"floor": 1400})])
    assert calculate(rules, DAY, Asker(1200), [(1200, WIN)]).rating == 1215


def test_a_newcomer_is_told_what_is_missing(office, client):
    page = client.get("/calculator/", {"rating": "", "opponent1": "1500", "result1": LOSS}).text
    assert "You would have 1 of the 5 games" in page
    assert "You need at least half a point" in page


def test_persian_digits_are_read(office, client):
    page = client.get("/calculator/", {"rating": "۱۵۰۰", "opponent1": " ۱۵۰۰", "result1": WIN})
    assert page.context["answer"].rating == 1515


def test_more_games_keeps_what_was_typed(office, client):
    page = client.get(
        "/calculator/", {"rating": "17x", "winner": "on", "opponent5": "1650", "result5": DRAW, "more": 1}
    )
    form = page.context["form"]
    assert (len(form.rows()), form.errors) == (10, {})
    # The form is sent by GET, and fields_of reads only forms that post.
    fields = fields_of(re.sub("<form[^>]*>", '<form method="post">', page.text[page.text.index("<main") :]))
    kept = {name: values for name, values in fields.items() if any(values)}
    assert kept == {"rating": ["17x"], "winner": ["on"], "opponent5": ["1650"], "result5": [DRAW]}


def test_rows_end_at_fifty(office, client):
    assert "More games" in client.get("/calculator/").text
    page = client.get("/calculator/", {"opponent50": "", "opponent9999": "1", "more": 1})
    assert (len(page.context["form"].rows()), "More games" in page.text) == (50, False)


@pytest.mark.parametrize(
    ("query", "errors"),
    [
        ({}, {"__all__": ["Enter at least one game."]}),
        ({"opponent2": "1500"}, {"result2": ["Choose the result."]}),
        ({"opponent1": "abc", "result1": WIN}, {"opponent1": ["Enter a whole number."]}),
    ],
)
def test_a_fault_is_named(office, client, query, errors):
    page = client.get("/calculator/", {"rating": "1500"} | query)
    assert (page.context["form"].errors, page.context["answer"]) == (errors, None)
