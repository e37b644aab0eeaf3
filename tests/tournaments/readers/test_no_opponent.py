"""The many ways to write that there was no opponent, and to end a PGN game's moves."""

import pytest

from tests.cast import results
from tournaments.readers import read_report

NO_OPPONENT = "names no opponent, so it is read as a bye"


def pgn(*games):
    tags = '[White "{}"]\n[Black "{}"]\n[Result "1-0"]\n\n{}\n\n'
    return "".join(tags.format(*game) for game in games).encode()


PLAYED = ("Aster, Alma", "Birch, Bruno", "1. e4 e5 1-0")


@pytest.mark.parametrize("is_last", [False, True])
@pytest.mark.parametrize(
    ("ending", "other"),
    [("1:0", None), ("+-", None), ("0:1", "0-1"), ("0.5-0.5", "1/2-1/2"), ("1/2", "1/2-1/2"), ("-/+", "-+")],
)
def test_moves_may_end_in_any_spelling_of_a_result(ending, other, is_last):
    games = [("Cedar, Carla", "Dahl, Dario", f"1. e4 e5 2. Nf3 -/+ Nc6 {ending}"), PLAYED]
    read = read_report(pgn(*(games[::-1] if is_last else games)))
    assert [doubt.other for doubt in read.doubts.values()] == ([other] if other else [])


@pytest.mark.parametrize("name", ["N.N.", "NN", "?, ?", "no player", "Brett nicht besetzt", "non schierato"])
def test_a_placeholder_is_no_player(name):
    sheet = f'White,Black,Result\n"Aster, Alma","Birch, Bruno",1-0\n"Cedar, Carla","{name}",1-0\n'
    for data in (sheet.encode(), pgn(PLAYED, ("Cedar, Carla", name, "1-0"))):
        read = read_report(data)
        assert (len(read.players), len(read.games), len(read.byes)) == (3, 1, 1)
        assert NO_OPPONENT in " ".join(read.warnings)


def test_an_unnamed_opponent_who_has_moved_stays_for_the_arbiter_to_name():
    assert len(read_report(pgn(PLAYED, ("Cedar, Carla", "NN", "1. d4 d5 1-0"))).games) == 2


def test_a_question_mark_is_a_bye_in_a_trf_and_in_a_crosstable():
    trf = results((1, 2, 3), [(1, 1, 2, "1-0"), (2, 1, 3, "1-0")]).decode().splitlines()
    trf = [line[:91] + "   ? - 1" + line[99:] if line.startswith("001    3") else line for line in trf]
    table = "No.,Name,1.Rd,2.Rd\n1,Aster,2w1,3w1\n2,Birch,1b0,0\n3,Cedar,?w1,1b0\n"
    for text in ("\n".join(trf), table):
        read = read_report(text.encode())
        assert len(read.games) == 2 and (1, 3, "bye-1") in read.byes
        assert NO_OPPONENT in " ".join(read.warnings)


@pytest.mark.parametrize(("letters", "titles"), [("gm", ["GM", "IM"]), ("fm", ["", ""])])
def test_single_letters_before_the_names_are_titles_unless_all_are_sexes(letters, titles):
    table = f"No.,,Name,1.Rd\n1,{letters[0]},Aster,2w1\n2,{letters[1]},Birch,1b0\n"
    assert [each.title for each in read_report(table.encode()).players] == titles
