import pytest
from django.core.management import CommandError, call_command

from federation.acts import ActError
from federation.background.running import run_waiting_jobs
from players.models import Club
from ratings.exports import pdf, rows, views
from ratings.exports.formats import FORMATS
from tests.ratings.exports.test_files import fetch, lines
from tests.ratings.history.past import take_back
from tests.ratings.lists import past_lists

JULY = "/lists/standard/2004-07/list."


@pytest.fixture(autouse=True)
def loaded(office):
    past_lists.load_all()


def test_the_command_gives_everybody_who_was_on_the_list(capsysbinary):
    call_command("export_list", "--list=standard", "--month=2004-07")
    assert capsysbinary.readouterr().out.decode().splitlines() == [
        "rank,id,name,rating,change,games,k,club,title,federation,fide_id",
        '1,1,"Aster, Alma",2150,1510,9,25,NORTH TOWER,,,9001',
        '2,2,"Birch, Bruno",1790,,4,,North Tower,,,9002',
        '2,90,"Quince, Quirin",1790,-10,0,10,Old Mill,,,',
        '4,5,"Elm, Edda",1200,,,,,,,9005',
    ]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--month=2004-04"], "no past list of that month is published"),
        (["--month=2004-07", "--edition=1"], "was imported, so it has no editions"),
    ],
)
def test_the_command_refuses_an_unpublished_list_and_an_edition(arguments, cause):
    with pytest.raises(CommandError, match=cause):
        call_command("export_list", "--list=standard", *arguments)


@pytest.mark.parametrize("kind", FORMATS)
def test_every_file_is_named_as_imported_and_never_cached(client, kind):
    response = client.get(JULY + kind)
    assert f"standard-2004-07-imported{FORMATS[kind].ending}" in response["Content-Disposition"]
    assert "no-store" in response["Cache-Control"]
    assert response.getvalue()


def test_the_pdf_says_that_it_is_imported(client, monkeypatch):
    texts = []
    monkeypatch.setattr(pdf.Pdf, "cell", lambda sheet, width, height, text, **options: texts.append(text))
    fetch(client, JULY + "pdf")
    assert {"Standard list of July 2004, imported", "Quince, Quirin", "+1510"} <= set(texts)


def test_a_pairing_file_has_only_the_people_of_its_own_time(client):
    north = Club.objects.get(name="North Tower").pk
    then = [(line[0], line[4]) for line in lines(client, JULY + "swiss-manager")[1:]]
    assert then == [("1", north), ("2", north), ("90", ""), ("5", "")]
    for address in ("/lists/standard/latest/list.vega", "/lists/all.csv"):
        now = fetch(client, address)
        assert (b"Aster" in now, b"Quince" in now) == (True, False)


def test_a_prepared_workbook_goes_stale_when_the_list_is_loaded_again(client, monkeypatch):
    monkeypatch.setattr(views, "MOST_IN_WORKBOOK_AT_ONCE", 3)
    for rating in (2150, 2160):
        past_lists.load(past_lists.ROWS.replace("2150", str(rating)))
        assert client.get(JULY + "xlsx").status_code == 202
        run_waiting_jobs()
        assert lines(client, JULY + "xlsx")[1][3] == rating


def test_a_file_whose_list_is_taken_back_meanwhile_fails_rather_than_ending_early(client, monkeypatch):
    def then_take_back(*arguments, read=rows.entries_after):
        monkeypatch.undo()
        batch = read(*arguments)
        take_back()
        return batch[:2]

    for kind in ("csv", "xlsx"):
        past_lists.load()
        monkeypatch.setattr(rows, "entries_after", then_take_back)
        if kind == "xlsx":
            response = client.get(JULY + kind)
            assert (response.status_code, "loaded again or taken back" in response.text) == (503, True)
        else:
            with pytest.raises(ActError, match="loaded again or taken back"):
                client.get(JULY + kind).getvalue()
