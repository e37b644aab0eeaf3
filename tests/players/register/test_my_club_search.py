import pytest

from tests.pages import texts_of


@pytest.mark.parametrize(
    ("query", "found"),
    [("", ["Aster", "Birch", "Cedar", "Gorse"]), ("carla CED", ["Cedar"]), ("2", ["Birch"]), ("Dahl", [])],
)
def test_a_secretary_searches_among_the_clubs_own_members(client, secretary, query, found):
    client.force_login(secretary)
    rows = texts_of(client.get("/my-club/", {"q": query}), "tr")[1:]
    assert [row.split(",")[0] for row in rows] == found
