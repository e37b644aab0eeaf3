from datetime import date

from hypothesis import given, settings
from hypothesis import strategies as st

from federation.acts import ActError
from ratings.importing.newcomers_file import read_games

TODAY = date(2025, 2, 20)
HEADINGS = "id;date;event;opponent_rating;score\n"
GAME = ["7", "2024-12-01", "Open", "1500", "½"]
PIECES = ["", "1", "9", "2024-13", "12/2024", "0.5", "²", "۳", '"', ";", "\r", "\u0301\u0316"]


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.integers(0, 4), st.sampled_from(PIECES), st.sampled_from([1, 2, 5000]), st.sampled_from([1, 80]))
def test_any_cell_gives_games_that_can_be_stored_or_a_short_refusal(column, piece, length, rows):
    line = ";".join([*GAME[:column], piece * length, *GAME[column + 1 :]]) + "\n"
    try:
        games, _remarks = read_games((HEADINGS + line * rows).encode(), "cp1252", TODAY)
    except ActError as error:
        assert 0 < len(error.causes) <= 51 and max(map(len, error.causes)) < 300  # noqa: PT017
    else:
        [game] = games
        assert 0 < len(game.id) <= 20 and 0 < len(game.event) <= 200 and game.score in (0, 1, 2)
        assert 100 <= (game.opponent_rating or 100) <= 3500 and (game.day or game.month) <= TODAY
