import re

import pytest

from federation.acts import SYSTEM
from players.models import Player
from tests.cast import approved, register
from tests.ratings.pages import rows
from tournaments.matching.acts import Choice, identify_players
from tournaments.models import Event, Report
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
        (["", ""], [1, 3, 2, 4], True),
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
        assert '<th class="num round">Rd. 1</th><th class="num round">No round</th>' in page
        assert page.count('<td class="num round" dir="ltr">') == 2 * 400


# The second and the fourth by start number lead, with 2½ each.
GAMES = [(1, 1, 2, "0-1"), (1, 3, 4, "0-1"), (2, 2, 4, "1/2-1/2"), (2, 3, 1, "1-0")]
GAMES += [(3, 2, 3, "1-0"), (3, 4, 1, "1-0")]


def addresses(report):
    return f"/my-events/reports/{report.pk}/", f"/events/{report.event_id}/"


def test_the_leaders_come_first_and_share_their_place_and_games_name_start_numbers(client, event, arbiter):
    officials, public = addresses(approved(event, games=GAMES))
    client.force_login(arbiter)
    assert rows(client.get(officials))[-4:] == [
        "1 Birch, Bruno 2 2½ 1b 1 4w ½ 3w 1",
        "1 Dahl, Dario 4 2½ 3b 1 2b ½ 1w 1",
        "3 Cedar, Carla 3 1 4w 0 1w 1 2b 0",
        "4 Aster, Alma 1 0 2w 0 3b 0 4b 0",
    ]
    places = [row.split(",")[0] for row in rows(client.get(public))]
    assert places == ["1 Birch", "1 Dahl", "3 Cedar", "4 Aster"]


def test_an_event_elsewhere_has_no_places(client, event, arbiter):
    report = approved(event, games=GAMES)
    Event.objects.update(elsewhere=True)
    client.force_login(arbiter)
    for address in addresses(report):
        response = client.get(address)
        assert [row.split(",")[0] for row in rows(response)[-4:]] == ["Aster", "Birch", "Cedar", "Dahl"]
        assert ">Place<" not in response.text


def test_the_officials_crosstable_links_the_players_who_have_a_page(client, event, arbiter):
    officials, _public = addresses(approved(event, games=GAMES))
    Player.objects.filter(national_id="3").update(withheld=True)
    client.force_login(arbiter)
    table = client.get(officials).text.partition('class="data crosstable"')[2]
    assert re.findall(r'href="/players/(\d+)/"', table) == ["2", "4", "1"]
