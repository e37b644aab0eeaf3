import unicodedata
from contextlib import suppress
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from federation.rulebooks.clock.controls import parse_clock
from federation.rulebooks.results import PAIRED_RESULTS, UNPAIRED_RESULTS
from tests.trf import GAMES, PLAYERS, trf
from tournaments.readers import MAX_BYTES, Bye, Game, Player, UnreadableError, read_report

seeded = settings(derandomize=True, deadline=None)
ACCENTED = [("Größ, Zoë", "1001", 1900), *PLAYERS[1:]]


def faults(data):
    with pytest.raises(UnreadableError) as error:
        read_report(data)
    return [str(fault) for fault in error.value.faults]


def test_a_clean_file_is_read_in_full():
    players = [("Ambler, Nora", "1001", 1900, date(2001, 2, 3), "w"), *PLAYERS[1:]]
    report = read_report(trf(players=players, extra=["112 Reed, Al", "112 Stone, Bo"]))
    assert report.players[0] == Player(
        1, "Ambler, Nora", 1900, "", "1001", "", "f", "", 2001, date(2001, 2, 3), 5
    )
    assert report.players[3].rating is None
    assert report.games == sorted(Game(*game) for game in GAMES)
    assert (report.name, report.city, report.rounds) == ("Linden Open", "Linden", 3)
    assert report.chief_arbiter == "Quill, Ada"
    assert report.deputy_arbiters == ["Reed, Al", "Stone, Bo"]
    assert report.warnings == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "   \r\n\r\n"])
def test_encoding_and_line_ends_change_nothing(encoding, line_end):
    text = trf(players=ACCENTED).decode()
    report = read_report(text.replace("\n", line_end).encode(encoding))
    assert report.players[0].name == "Größ, Zoë"
    assert report == read_report(text.encode())


def test_the_offices_code_page_is_used():
    data = trf(players=[("رستم, سهراب", "1", 1900), *PLAYERS[1:]], encoding="cp1256")
    assert read_report(data, "cp1256").players[0].name == "رستم, سهراب"


@pytest.mark.parametrize("name", ["Zoë", "Größ, Zoë", "Αλφας, Βητας", "Αλφαβητας, Γαμμας"])
def test_names_padded_by_byte_are_read_like_those_padded_by_character(name):
    data = trf(players=[(name, "1001", 1900), *PLAYERS[1:]])
    by_byte = data.replace(name.ljust(33).encode(), name.encode().ljust(33))
    assert by_byte != data
    assert read_report(by_byte) == read_report(data)


def test_accents_stored_apart_from_their_letters_change_nothing():
    data = trf(players=ACCENTED)
    assert read_report(unicodedata.normalize("NFD", data.decode()).encode()) == read_report(data)


@pytest.mark.parametrize("result", PAIRED_RESULTS)
def test_every_result_of_a_pairing_is_read(result):
    assert read_report(trf(games=[(2, 3, 1, result)])).games == [Game(2, 3, 1, result)]


@pytest.mark.parametrize("result", UNPAIRED_RESULTS)
def test_every_round_without_an_opponent_is_read(result):
    assert read_report(trf(byes=[(4, 2, result)])).byes == [Bye(4, 2, result)]


def test_a_forfeit_without_colours_is_one_game():
    data = trf(games=[(1, 2, 1, "+-")]).replace(b"w +", b"- +").replace(b"b -", b"- -")
    assert read_report(data).games == [Game(1, 1, 2, "-+", colours_known=False)]


@pytest.mark.parametrize(
    ("written", "year", "day"),
    [
        ("1981", 1981, None),
        ("2014/00/00", 2014, None),
        ("1975.  .", 1975, None),
        ("02.01.1987", 1987, date(1987, 1, 2)),
        ("02/01/1987", 1987, None),
        ("0000/00/00", None, None),
    ],
)
def test_a_birth_date_is_kept_as_far_as_it_is_certain(written, year, day):
    player = read_report(trf(players=[(*PLAYERS[0], written), *PLAYERS[1:]])).players[0]
    assert (player.birth_year, player.birth_date) == (year, day)


@pytest.mark.parametrize(
    ("changes", "kind", "stated"),
    [
        ({}, "swiss", True),
        ({"type": None}, "swiss", False),
        ({"type": None, "extra": ["192 BERGER_ROUNDROBIN"]}, "round_robin", True),
        ({"type": "Team: Round-Robin"}, "team", True),
        ({"type": "Round Robin", "players": PLAYERS[:2], "games": [GAMES[3]]}, "match", True),
    ],
)
def test_the_kind_comes_from_teams_then_two_players_then_the_type(changes, kind, stated):
    report = read_report(trf(**changes))
    assert (report.kind, report.kind_stated) == (kind, stated)


@pytest.mark.parametrize(
    "line",
    [
        "013 " + "Türme 1".ljust(32) + "   1    3",
        "013 " + "Türme 1".encode().ljust(32).decode() + "   1    3",
        "310   1 " + "Türme 1".ljust(65) + "   1    3",
    ],
)
def test_a_team_record_names_its_players_team(line):
    report = read_report(trf(extra=[line]))
    assert report.kind == "team"
    assert [player.teams for player in report.players] == [["Türme 1"], [], ["Türme 1"], []]


def test_a_national_record_gives_an_id_and_leaves_the_rating():
    line = "ITA    2".ljust(48) + "1555".ljust(9) + "A77".rjust(11)
    player = read_report(trf(extra=[line])).players[1]
    assert (player.national_id, player.fide_id, player.rating) == ("A77", "1002", 1800)


@pytest.mark.parametrize("code", ["180+2", "120", "300", "40/5400:1800+30", "W300-B240"])
def test_record_222_is_preferred_and_can_only_mean_seconds(code):
    assert str(parse_clock(read_report(trf(extra=[f"222 {code}"])).clock)) == code


def test_scheduled_rounds_are_preferred_to_those_reported():
    assert read_report(trf(rounds=9)).rounds == 9
    assert read_report(trf(extra=["XXR 7"])).rounds == 7


def test_wrong_totals_and_a_short_result_only_warn():
    data = trf(games=[(1, 1, 2, "1/2-0")]).replace(b"062 4", b"062 5").replace(b" 0.5", b" 2.0")
    assert read_report(data).warnings == [
        "In round 1, Ambler, Nora (no. 1) against Brill, Otto (no. 2) ended ½-0. "
        "Each is rated on their own score.",
        "The file gives 5 as its number of players, but lists 4.",
        "The file gives Ambler, Nora (no. 1) a total of 2, but the results add up to 0.5. "
        "The results are used.",
    ]


def test_points_of_another_scoring_system_are_not_compared():
    data = trf(games=[(1, 1, 2, "1-0")], extra=["162  W 3.0    D 1.0"])
    assert read_report(data.replace(b" 1.0  ", b" 3.0  ")).warnings == []


@pytest.mark.parametrize(
    ("right", "wrong", "line", "cause"),
    [
        (b"1 b 0", b"1 b 1", 9, "both Ambler, Nora (no. 1) and Brill, Otto (no. 2) won"),
        (b"1 b 0", b"1 b =", 9, "cannot be the result of one game"),
        (b"1 b 0", b"1 b", 9, "only one of"),
        (b"1 b 0", b"1 b x", 10, "Round 1 reads “1 B X”"),
        (b"1 b 0", b"9 b 0", 10, "meets no. 9, who is not in the file"),
        (b"1 b 0", b"3 b 0", 9, "who meets no. 3 instead on line 10"),
        (b"1 b 0", b"2 b 0", 10, "against themself"),
        (b"001    4", b"001    3", 12, "Start number 3 is already used on line 11"),
        (b"1800", b"18o0", 10, "should hold a rating, not “18o0”"),
        (b"Brill, Otto", b" " * 11, 10, "No. 2 has no name"),
    ],
)
def test_a_contradiction_is_refused_with_its_line_and_cause(right, wrong, line, cause):
    found = faults(trf(games=[(1, 1, 2, "1-0")]).replace(right, wrong))
    assert [fault.split(":")[0] for fault in found if cause in fault] == [f"Line {line}"]


def test_all_faults_are_told_at_once():
    data = trf().replace(b"1 b 0", b"1 b 1").replace(b"1700", b"17oo")
    assert [fault.split(":")[0] for fault in faults(data)] == ["Line 9", "Line 9", "Line 11"]


def test_a_file_cut_off_anywhere_is_refused():
    data = trf().rstrip()
    assert all(faults(data[:length]) for length in range(len(data)))


def test_what_is_past_a_limit_or_no_report_is_refused():
    assert "at most 5 MB" in faults(b" " * (MAX_BYTES + 1))[0]
    assert "2001 players; the limit is 2000" in faults(trf(players=[PLAYERS[0]] * 2001))[0]
    assert "61 rounds; the limit is 60" in faults(trf(games=[(61, 1, 2, "1-0")]))[0]
    assert read_report(trf(games=[(60, 1, 2, "1-0")])).rounds == 60
    assert faults(b"") == ["This file is empty."]
    assert faults(trf(games=[])) == ["This file lists players, but no games."]
    assert "not a tournament report" in faults(b"Dear officer,\n")[0]


@seeded
@given(st.permutations(trf(byes=[(4, 1, "+"), (4, 3, "bye-0")]).splitlines()))
def test_the_order_of_the_lines_changes_nothing(lines):
    expected = read_report(trf(byes=[(4, 1, "+"), (4, 3, "bye-0")]))
    assert read_report(b"\n".join(lines)) == expected


@settings(seeded, max_examples=500)
@given(
    st.integers(0, 900),
    st.integers(0, 9),
    st.binary(max_size=9) | st.text("0159 /.-wb=²۳\t\n", max_size=9).map(str.encode),
)
def test_a_damaged_file_is_refused_or_has_games_between_its_own_players(start, cut, noise):
    data = trf(round_days=["25/03/07"], extra=["222 5400+30", "013 Rooks".ljust(39) + "1"])
    with suppress(UnreadableError):
        report = read_report(data[:start] + noise + data[start + cut :])
        numbers = {player.number for player in report.players}
        assert all({game.white, game.black} <= numbers for game in report.games)
