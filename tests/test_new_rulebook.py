"""An office under the invented rulebook of docs/rulebooks/adding.md, whose code is taken from that page."""

import re
import sys
from datetime import date
from pathlib import Path

import pytest

from federation import rulebooks as package
from federation.acts import SYSTEM, ActError
from ratings.release.verify import verify
from tests import cast
from tournaments.admission.verdicts import judge_report
from tournaments.reports.preview import Preview
from tournaments.review.acts.reports import approve_report

PAGE = Path(__file__).parents[1] / "docs" / "rulebooks" / "adding.md"
SIX_PLAYERS = [(1, 1, 2, "1-0"), (1, 3, 4, "1-0"), (1, 5, 6, "1-0")]
SIX_PLAYERS += [(2, 3, 1, "0-1"), (2, 2, 5, "1-0"), (2, 4, 6, "1/2-1/2")]


@pytest.fixture
def rulebook(tmp_path, monkeypatch):
    (code,) = re.findall(r"```python\n(.*?)```", PAGE.read_text("utf-8"), re.DOTALL)
    (tmp_path / "lakeland.py").write_text(code, "utf-8")
    monkeypatch.setattr(package, "__path__", [*package.__path__, str(tmp_path)])
    package.rulebooks.cache_clear()
    yield "lakeland"
    package.rulebooks.cache_clear()
    sys.modules.pop(f"{package.__name__}.lakeland", None)
    vars(package).pop("lakeland", None)


def test_its_own_check_keeps_an_event_out(office):
    report = cast.submitted(cast.register())
    blocking = [verdict.finding for verdict in judge_report(Preview(report)) if verdict.blocks]
    assert [(each.article, str(each.message)) for each in blocking] == [
        ("L3", "Players: 4; an event needs 6.")
    ]
    with pytest.raises(ActError, match="Players: 4; an event needs 6"):
        approve_report(SYSTEM, report)


def test_a_list_is_released_with_its_k_and_its_floor(office, clock):
    cast.approved(cast.register(rounds=2), ids=(1, 2, 3, 4, 5, 6), games=SIX_PLAYERS)
    clock(date(2025, 3, 2))
    ratings = cast.ratings(cast.publish(cast.MARCH)[-1])
    # Aster: 24 x (2 - 0.64 - 0.85). Fern: 24 x (0.5 - 0.36 - 0.24), and so below FIDE's floor.
    assert (ratings[1], ratings[6]) == (2012, 1398)
    assert verify(cast.standard()) == []


def test_the_public_rules_page_tells_its_figures_and_articles(office, client):
    page = client.get("/rules/")
    assert "Lakeland, 2025" in page.text
    assert "Whoever falls below 1200 is unrated" in page.text
    own = [figure for figure in page.context["figures"] if figure.article.startswith("L")]
    assert own == [
        ("Lowest rating", 1200, "L2"),
        ("K for most players", 24, "L1"),
        ("Least number of players", 6, "L3"),
    ]
    assert "K for top players" not in page.text
