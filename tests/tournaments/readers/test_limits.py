"""A small file cannot make a large report, a large refusal or a large page."""

from random import Random

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.cast import register
from tests.pages import notices
from tests.tournaments.readers.test_layouts import LAYOUTS
from tests.trf import trf
from tournaments.readers import UnreadableError, read_report
from tournaments.readers.tables import aligned

SHEET = "Round;White;Black;Result;White ID;Black ID;White FIDE ID;Black FIDE ID\n"
GAME = '[White "Ann"]\n[Black "Bob"]\n[Result "1-0"]\n'
ACCENTS = "a" + "\u0301" * 30_000 + "\u0316" * 30_000
RUNS = ["\r", "\n", " ", "\t", ";", '"', "9", "a", "\u0301\u0316", "[a\n", '[a"', "1;x\n", "001 1\n", "1 |"]

seeded = settings(derandomize=True, deadline=None)


def causes(text):
    with pytest.raises(UnreadableError) as raised:
        read_report(text if isinstance(text, bytes) else text.encode())
    return raised.value.causes


@settings(seeded, max_examples=250)
@given(
    st.sampled_from([*LAYOUTS, lambda random: (trf(), [])]),
    st.integers(0, 1000),
    st.sampled_from(RUNS),
    st.sampled_from([70, 5000]),
)
def test_a_long_run_anywhere_gives_a_modest_report_or_a_short_refusal(layout, seed, run, times):
    random = Random(seed)
    data, _games = layout(random)
    at = random.randrange(len(data))
    try:
        report = read_report(data[:at] + run.encode() * times + data[at:])
    except UnreadableError as error:
        assert 0 < len(error.causes) <= 51 and max(map(len, error.causes)) <= 3000  # noqa: PT017
    else:
        assert len(report.warnings) <= 51 and len(report.name) <= 1000
        assert all(0 < len(player.name) <= 100 for player in report.players)
        assert {n for game in report.games for n in game[1:3]} <= {each.number for each in report.players}


@pytest.mark.parametrize("data", [GAME.encode(), trf()], ids=["PGN", "TRF"])
def test_a_run_of_carriage_returns_changes_nothing(data):
    assert read_report(data + b"\r" * 300_000) == read_report(data)


REFUSED = [
    (SHEET + "\r" * 300_000, "more than 65000 rows"),
    (GAME + "\r" * 500_000, "more than 500000 lines"),
    (f"{SHEET}1;{ACCENTS};Bob;1-0", "the limit is 100 characters"),
    (trf(name=ACCENTS), "the limit is 12000 characters"),
    (trf(extra=["ITA 1"] * 65_000), "more than 65000 lines"),
    (trf(extra=["013 Rooks"] * 2001), "more than 2000 teams"),
    ("".join(f'[TimeControl "{n}"]\n{GAME}' for n in range(501)), "more than 500 different time controls"),
]


@pytest.mark.parametrize(("data", "cause"), REFUSED, ids=[cause for _data, cause in REFUSED])
def test_what_is_past_a_limit_is_refused_with_the_limit(data, cause):
    [found] = causes(data)
    assert cause in found


def test_a_game_whose_moves_are_one_long_line_is_whole():
    assert len(read_report(f"{GAME}\n1. e4 {'{a remark} ' * 1000} 1-0".encode()).games) == 1


@pytest.mark.parametrize("tag", ['[Event "Open', f'[Event "{"a" * 301}"]'])
def test_a_tag_without_an_end_in_sight_is_a_fault(tag):
    assert causes(f"{tag}\n{GAME}") == ["Line 1: This tag is not closed, or the file is cut off."]


def test_remarks_are_cut_like_faults():
    report = read_report((SHEET + ";Ann;Bob;0-0\n" * 200).encode())
    assert (len(report.games), report.warnings[50:]) == (200, ["Further remarks: 150."])


def test_a_short_line_under_many_headings_gets_no_cell_for_each():
    assert aligned.columns("No Name 1" + " x" * 400 + "\n1  Ann")[1] == ["1", "Ann"]


def namesakes_by_the_rule(sides):
    """Each side's player by order of appearance, found the slow way. None if a side fits two."""
    players, numbers = [], []
    for ids in sides:
        fitting = [
            each for each in players if not any(a and b and a != b for a, b in zip(each, ids, strict=True))
        ]
        if len(fitting) > 1:
            return None
        if not fitting:
            players.append(list(ids))
        [player] = fitting or players[-1:]
        player[:] = [a or b for a, b in zip(player, ids, strict=True)]
        numbers.append(players.index(player))
    return numbers


@settings(seeded, max_examples=300)
@given(st.lists(st.tuples(*[st.sampled_from(["", "1", "2", "3"])] * 2), min_size=1, max_size=7))
def test_namesakes_are_one_player_until_an_id_tells_them_apart(sides):
    text = SHEET + "".join(f";Bob;Ann;1-0;;{national};;{fide}\n" for national, fide in sides)
    if expected := namesakes_by_the_rule(sides):
        assert [game.black - 2 for game in read_report(text.encode()).games] == expected
    else:
        assert "Several players are called Ann" in causes(text)[0]


@pytest.mark.parametrize(
    "text", [SHEET + ";Ann;Bob;won\n" * 3000, GAME + "[a\n" * 3000], ids=["sheet", "PGN"]
)
def test_a_refusal_page_has_the_first_faults_and_the_number_of_the_rest(client, officer, text):
    client.force_login(officer)
    form = {"file": SimpleUploadedFile("results", text.encode()), "covers": "whole"}
    page = client.post(f"/my-events/{register().pk}/upload/", form)
    shown = " ".join(notices(page))
    assert shown.count("Line ") == 50 and shown.endswith("More errors, not shown: 2950.")
    assert len(page.content) < 20_000
