import pytest

from federation.acts import SYSTEM
from ratings.release.acts import hold_list
from tests import cast
from tests.pages import shown_text


@pytest.mark.parametrize("page", ["/", "/rules/"])
def test_no_page_names_the_day_of_a_list_on_hold(office, client, page):
    cast.publish(cast.FEBRUARY)
    assert "5 March 2025" in shown_text(client.get(page))
    hold_list(SYSTEM, cast.standard(), cast.MARCH, True)
    text = shown_text(client.get(page))
    assert "5 March" not in text and "is on hold, and has no date yet" in text
