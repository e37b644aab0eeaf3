from datetime import date

import pytest

from federation.acts import SYSTEM, ActError
from players.standings import standings_on
from ratings.corrections.acts.corrections import correct_opening_rating
from ratings.corrections.acts.merging import merge_players, undo_merge
from ratings.importing.acts.newcomers import import_newcomers
from ratings.importing.acts.opening import import_register
from ratings.release.inputs import Inputs
from ratings.release.ledger import Ledger
from ratings.release.replay import apply_corrections
from ratings.release.verify import verify
from tests import cast
from tests.cast import FEBRUARY, JANUARY, MARCH, REGISTER, player, publish, ratings, standard
from tests.ratings.pages import rows
from tests.tournaments.admission.findings import findings

pytestmark = pytest.mark.usefixtures("office")

HEADING = "id;date;event;opponent's rating;score\n"
# The first game is still in the pool on the opening list, and has left it by March.
GAMES = "7;2023-03;Old Cup;2200;1\n7;30.11.2024;Autumn Cup;1500;1\n7;01.12.2024;Autumn Cup;1400;½\n"


def bring(games):
    return import_newcomers(SYSTEM, standard(), (HEADING + games).encode())


def pool():
    held = standings_on(standard(), standard().opening_month)[player(7).pk]
    return [entry[2:6] for entry in held.pool]


def test_brought_games_count_towards_the_first_rating_and_are_shown_with_it(clock, client):
    bring(GAMES)
    import_register(SYSTEM, standard(), JANUARY, REGISTER.encode())
    assert pool() == [(date(2023, 3, 1), 1, 2, 2200), (JANUARY, 2, 3, 2900)]
    cast.approved(cast.register(), ids=(7, 2, 3, 4))
    clock(date(2025, 3, 5))
    editions = publish(MARCH)
    # 4 of 5 against (1500 + 1400 + 1600 + 1700 + 1900) / 5, and 20 for each half point above half.
    assert ratings(editions[-1])[7] == 1680
    ledger = Ledger(standard(), JANUARY)
    replayed = [ledger.advance(Inputs.from_json(edition.run.inputs)) for edition in editions]
    assert replayed[-1].after[player(7).pk][:3] == (1680, 30, 5)
    shown = [row for row in rows(client.get("/players/7/standard/2025-03/")) if "Cup" in row]
    assert shown == ["January 2025 Autumn Cup 1500 1", "January 2025 Autumn Cup 1400 ½"]


def test_games_that_cannot_count_are_left_out_and_named():
    lines = bring(GAMES + "7;2023-01;Older;1500;1\n7;2024-05;Spring;;1\n1;2024-05;Spring;1500;1").lines
    assert lines[:4] == [
        "Games that count towards a first rating: 3. Players: 1.",
        "Games left out because they are too old: 1.",
        "Games left out because the player has a rating: 1.",
        "Games left out because the opponent had no rating: 1.",
    ]


@pytest.mark.parametrize(("rulebook", "scores"), [("fsaa", [0, 2]), ("fide-2014", [2])])
def test_the_rulebook_decides_on_a_scoreless_first_event(scores):
    bring("7;2024-06;Summer;1500;1\n7;2024-05;Spring;1600;0")
    assert [entry[2] for entry in pool()] == scores


def test_another_file_names_those_who_lose_their_games():
    bring(GAMES)
    lost = "These players are not in this file, and lose their brought games: Gorse, Greta (7)."
    assert lost not in bring("7;2024-05;Spring;1600;1").lines
    assert lost in bring("8;2024-05;Spring;1600;1").lines


def test_another_file_replaces_the_games_and_a_faulty_one_changes_nothing():
    bring(GAMES)
    bring("7;2024-05;Spring;1600;0,5")
    with pytest.raises(ActError) as error:
        bring("70;2024-05;Spring;1600;1\n7;2025-01-13;New Year;1600;1")
    assert error.value.causes == (
        "Line 2: nobody in the register has the id 70.",
        "Line 3: this game belongs to a list after the opening list; report its event.",
    )
    assert pool() == [(date(2024, 5, 1), 1, 1, 1600)]


def test_after_the_first_release_only_the_page_takes_a_file():
    publish(FEBRUARY)
    with pytest.raises(ActError, match="this is a correction"):
        bring(GAMES)


def pooled_games(national_id):
    standing = standings_on(standard(), JANUARY).get(player(national_id).pk)
    return [(entry.games, entry.total_value) for entry in standing.pool] if standing else []


@pytest.mark.parametrize(("kept", "duplicate"), [(7, 8), (8, 7)])
def test_a_merge_joins_the_brought_games_and_undoing_it_parts_them(clock, client, kept, duplicate):
    bring("7;2024-10;Autumn Cup;1500;1\n7;2024-10;Autumn Cup;1400;½\n8;2024-11;Winter Cup;1300;½")
    cast.approved(cast.register(), ids=(("Gorse, Greta", 9007, None), 2, 3, 4))
    clock(date(2025, 3, 5))
    assert ratings(publish(MARCH)[-1])[7] == 1680
    merge_players(SYSTEM, player(kept), player(duplicate), "One child")
    # 4½ of 6 against (1500 + 1400 + 1300 + 1600 + 1700 + 1900) / 6, and 20 for each half point above half.
    assert ratings(apply_corrections(SYSTEM)[-1])[kept] == 1627
    shown = [row for row in rows(client.get(f"/players/{kept}/standard/2025-03/")) if "Cup" in row]
    assert (len(shown), verify(standard())) == (3, [])
    undo_merge(SYSTEM, player(duplicate), "Two children")
    assert ratings(apply_corrections(SYSTEM)[-1])[7] == 1680
    assert (pooled_games(7), pooled_games(8), verify(standard())) == ([(2, 2900)], [(1, 1300)], [])


@pytest.mark.parametrize("rulebook", ["fide-2014"])
def test_a_duplicates_scoreless_event_counts_after_the_kept_players_score():
    bring("7;2024-10;Autumn Cup;1500;1\n8;2024-11;Winter Cup;1300;0")
    merge_players(SYSTEM, player(7), player(8), "One child")
    assert pooled_games(7) == [(1, 1500), (1, 1300)]
    import_register(SYSTEM, standard(), JANUARY, "\n".join(REGISTER.splitlines()[:7]).encode())
    assert pooled_games(7) == [(1, 1500), (1, 1300)]


def test_an_event_that_both_entries_brought_counts_once_after_a_merge():
    bring("7;2024-10;Autumn Cup;1500;1\n8;2024-10;Autumn cup;1500;1")
    merge_players(SYSTEM, player(7), player(8), "One child")
    assert pooled_games(7) == [(1, 1500)]


def test_a_row_that_stands_twice_is_refused_unless_a_round_tells_the_games_apart():
    game = "7;30.11.2024;Autumn Cup;1500;1"
    with pytest.raises(ActError, match=r"3: this is line 2 again"):
        bring(f"{game}\n{game}\n")
    import_newcomers(SYSTEM, standard(), f"{HEADING.strip()};round\n{game};1\n{game};2\n".encode())
    assert [(games, half_points) for _month, games, half_points, _sum in pool()] == [(2, 4)]


@pytest.mark.parametrize(
    "again",
    [
        "7;2024-11-30;Autumn Cup;1500;½",
        "7;30.11.2024;autumn  cup;1.500;0,5",
        "7;30.11.24;Autumn Cup;1500.0;=",
    ],
)
def test_a_row_that_stands_twice_is_refused_however_it_is_spelt(again):
    with pytest.raises(ActError, match="3: this is line 2 again"):
        bring(f"7;30.11.2024;Autumn Cup;1500;½\n{again}\n")


def test_a_rating_that_a_report_would_fail_as_mistyped_is_refused():
    with pytest.raises(ActError) as error:
        bring("".join(f"7;2024-05;Spring;{rating};1\n" for rating in (299, 300, 2900, 2901)))
    assert error.value.causes == (
        "Line 2: the opponent's rating, 299, looks mistyped.",
        "Line 5: the opponent's rating, 2901, looks mistyped.",
    )


def test_doubtful_ratings_are_named_and_the_preview_has_every_rating():
    imported = bring(
        "7;2024-05;Spring;950;1\n7;2024-05;Spring;1399;0\n7;2024-05;Spring;1000;0\n"
        "8;2024-01;Winter;999;1\n8;2024-01;Winter;1399;1\n"
    )
    assert imported.lines[1:3] == [
        "Opponents below this list's lowest rating, 1000: line 2 (950).",
        "Opponents at the FSI's figure for “unrated” (if they had no rating, empty the cell): "
        "line 3 (1399); line 5 (999).",
    ]
    assert "7 | Gorse, Greta | Spring | 2024-05 | 3 | 1 | 950, 1399, 1000" in imported.in_full()


@pytest.mark.parametrize(
    ("columns", "fitting", "other"),
    [
        ("last_name;first_name", "Gorse;Gretta", "Hazel;Hugo"),
        ("Cognome;Nome", "GORSE;G.", "Gorse;Paul"),
        ("name", "Greta Gorse", "Hugo Hazel"),
        ("surname", "Gorse", "Hazel"),
    ],
)
def test_a_name_must_fit_its_id(columns, fitting, other):
    file = f"{HEADING.strip()};{columns}\n7;2024-05;Spring;1500;1;{fitting}\n7;2024-05;Spring;1600;1\n"
    assert import_newcomers(SYSTEM, standard(), file.encode()).added == 2
    with pytest.raises(ActError) as error:
        import_newcomers(SYSTEM, standard(), f"{file}7;2024-05;Spring;1700;1;{other}".encode())
    assert error.value.causes == (
        f"Line 4: the id 7 is that of Gorse, Greta, not of {other.replace(';', ' ')}.",
    )


def test_a_player_who_turns_out_unrated_gets_the_games_that_they_brought():
    bring(GAMES)
    before = pool()
    for rating in (1500, None):
        correct_opening_rating(SYSTEM, standard(), player(7), rating, "A slip")
    apply_corrections(SYSTEM)
    assert (pool(), verify(standard())) == (before, [])


@pytest.mark.parametrize(("second", "warns"), [("1710;1", True), ("1710;0", False), ("1810;1", False)])
def test_a_report_of_games_that_were_brought_already_warns(second, warns):
    bring(f"7;2025-01;Winter;1600;1\n7;2025-01;Winter;{second}\n7;2025-01;Winter;1900;½\n")
    assert ("near_copy" in findings(cast.draft(cast.register(), ids=(7, 2, 3, 4)))) == warns


def test_one_event_under_two_names_is_refused():
    games = "7;30.11.2024;{0};1500;1\n7;01.12.2024;{0};1400;½\n"
    with pytest.raises(
        ActError, match="“Herbstpokal” has the same date, opponents and results as “Autumn Cup”"
    ):
        bring(games.format("Autumn Cup") + games.format("Herbstpokal"))


def test_the_first_games_of_an_event_that_was_under_way_are_found_in_its_report():
    bring("7;06.12.2024;Club Championship;1600;1\n7;13.12.2024;Club Championship;1700;1\n")
    under_way = cast.register(first_day=date(2024, 12, 6))
    assert "near_copy" in findings(cast.draft(under_way, ids=(7, 2, 3, 4)))
    assert "near_copy" not in findings(cast.draft(cast.register(name="Later"), ids=(7, 2, 3, 4)))
