"""People who are only in past lists come after their namesakes, and can be told from them."""

import pytest

from federation.acts import SYSTEM, VISITOR
from players.models import Membership, Player
from players.register.writing import Edit, write_players
from players.search import public
from players.search.suggestions import player_suggestions
from tests.ratings.history import past


def add_namesakes(count):
    """The member is the newest of them all."""
    past.load("".join(f'2004-01,{100 + n},"Quince, Quirin",{1900 + n},1500\n' for n in range(count)))
    member = Player()
    write_players(
        SYSTEM, None, [Edit(member, {"national_id": "500", "last_name": "Quince", "first_name": "Quirin"})]
    )
    Membership.objects.create(player=member)


@pytest.mark.parametrize("large_from", [0, 1_000_000_000])
@pytest.mark.parametrize("count", [2, 70])
def test_the_member_comes_first_however_many_namesakes_there_were(office, monkeypatch, count, large_from):
    monkeypatch.setattr(public, "LARGE_REGISTER_PLAYERS", large_from)
    add_namesakes(count)
    for text in ("Quirin Quince", "quince"):
        found = public.search_public(text, 3)
        assert (found[0].national_id, len(found)) == ("500", 3)


def test_suggestions_and_the_search_page_mark_them(officer, client):
    add_namesakes(1)
    assert [each.details for each in player_suggestions("quince", VISITOR)] == [
        ["id 500"],
        ["id 100", "only in past lists"],
    ]
    assert player_suggestions("quince", officer)[1].details == ["id 100", "only in past lists", "born 1900"]
    page = client.get("/search/?q=quince").text
    assert ("<bdi>100</bdi> · only in past lists" in page, page.count("only in past lists")) == (True, 1)
