"""People who are only in past lists, when a report's lines are matched."""

import pytest

from tests.ratings.history.past import load
from tournaments import readers
from tournaments.matching.matcher import match_players

LISTS = """2001-01,500,"Yew, Yara",1950,1500
2001-01,501,"Birch, Bruno",1930,1500
2001-01,502,"Hazel, Hugo",1940,1500"""


@pytest.mark.parametrize(
    ("line", "is_past", "expected"),
    [
        ({"name": "Yew, Yara"}, False, ("unknown", None)),  # It may be a child who wants to join.
        ({"name": "Yewe, Yara"}, False, ("unknown", None)),
        ({"name": "Oak, Otto", "national_id": "500"}, False, ("unknown", None)),
        ({"name": "Yew, Yara", "birth_year": 1950, "rating": 1480}, False, ("name", "500")),
        ({"name": "Yew, Yara", "national_id": "500"}, False, ("id", "500")),
        ({"name": "Yew, Yara"}, True, ("name", "500")),
        ({"name": "Yew, Yara", "birth_year": 1990}, True, ("unknown", None)),
        ({"name": "Birch, Bruno", "rating": 1900}, False, ("name", "2")),  # as without the history
        ({"name": "Birch, Bruno", "fide_id": "9002"}, True, ("id", "2")),
        ({"name": "Birch, Bruno"}, True, ("doubtful", None)),
        ({"name": "Birch, Bruno", "national_id": "501"}, False, ("doubtful", None)),  # his old id?
        ({"name": "Hazel, Hugo", "birth_year": 1940}, False, ("doubtful", None)),
    ],
)
def test_somebody_of_the_past_is_matched_only_on_clear_evidence(office, line, is_past, expected):
    load(LISTS)
    [match] = match_players([readers.Player(1, **line)], is_past=is_past)
    assert (match.identity, match.player and match.player.national_id) == expected
