import pytest

from federation.acts import SYSTEM
from tests.cast import register
from tournaments.matching.acts import Choice, identify_players
from tournaments.models import Report
from tournaments.reports.acts import upload_report
from tournaments.reports.crosstable import NO_ROUND, crosstable
from tournaments.reports.preview import Preview


def drafted(rounds):
    """A game between two more players for each round that is given."""
    rows = [f"{round_};White{n}, Wim;Black{n}, Bo;1-0" for n, round_ in enumerate(rounds)]
    return upload_report(
        SYSTEM, register(), "games.csv", "\n".join(["Round;White;Black;Result", *rows]).encode()
    )


@pytest.mark.parametrize(
    ("rounds", "columns", "is_grid"),
    [
        (["", 2, 1], [1, 2, NO_ROUND], False),
        (["", ""], [1, 2, 3, 4], True),
        ([""] * 31, [NO_ROUND], False),
    ],
)
def test_only_a_small_event_without_rounds_has_a_column_for_each_player(office, rounds, columns, is_grid):
    table = crosstable(Preview(drafted(rounds)))
    assert (table.columns, table.by_opponent) == (columns, is_grid)
    assert [[cell.opponent for cells in row.cells for cell in cells] for row in table.rows[:2]] == [[2], [1]]


def test_one_blank_round_adds_one_column_to_the_arbiters_page_and_the_public_one(client, officer):
    report = drafted(["", *[1] * 199])
    identify_players(SYSTEM, report, dict.fromkeys(range(1, 401), Choice(None)))
    Report.objects.update(state=Report.State.APPROVED)
    client.force_login(officer)
    for address in (f"/my-events/reports/{report.pk}/", f"/events/{report.event_id}/"):
        page = client.get(address).text
        assert '<th class="num">1</th><th class="num">No round</th>' in page
        assert page.count('<td class="num" dir="ltr">') == 2 * 400
