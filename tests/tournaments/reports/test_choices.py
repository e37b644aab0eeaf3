"""Where a file gives two results or two clocks, nothing is rated until somebody has chosen."""

from datetime import date
from html import unescape

import pytest

from federation.acts import SYSTEM, ActError
from ratings.archives.acts.all_or_nothing import import_reports
from ratings.archives.forms import AnswersForm
from tests import cast
from tests.ratings.archives.zipped import event, file_named, say, sorted_archive, states
from tournaments.admission.verdicts import obstacles_to_sending
from tournaments.models import Report
from tournaments.reports.acts import declare_played, submit_report, upload_report

pytestmark = pytest.mark.usefixtures("office")
REASON = "Cedar, Carla – Dahl, Dario ends after White's first move"


def pgn(day=cast.EVENT["first_day"]):
    game = '[Event "Cup"]\n[Date "{}"]\n[Round "1"]\n[TimeControl "5400+30"]\n[White "{}"]\n[Black "{}"]\n'
    game += '[WhiteFideId "{}"]\n[BlackFideId "{}"]\n[Result "1-0"]\n\n{} 1-0\n\n'
    games = [
        ("Aster, Alma", "Birch, Bruno", 1, 2, "1. e4 e5"),
        ("Cedar, Carla", "Dahl, Dario", 3, 4, "1. e4"),
    ]
    return "".join(game.format(day, *each) for each in games).encode()


def open_checks(report):
    return {finding.check for finding in obstacles_to_sending(Report.objects.get(pk=report.pk))}


def test_the_page_leads_the_arbiter_to_choose_the_result(client, officer):
    client.force_login(officer)
    report = upload_report(SYSTEM, cast.register(), "games.pgn", pgn())
    with pytest.raises(ActError, match=REASON):
        submit_report(SYSTEM, report)
    address = f"/my-events/reports/{report.pk}/games/{report.games.get(result='*').pk}/"
    for page in (f"/my-events/reports/{report.pk}/", address):
        text = unescape(client.get(page).text)
        assert REASON in text
        assert "“Cedar, Carla won” if both players moved, or else “Cedar, Carla won by forfeit”" in text
    client.post(address, {"result": "+-"})
    submit_report(SYSTEM, report)
    assert sorted(report.games.values_list("result", flat=True)) == ["+-", "1-0"]


def test_a_part_does_not_leave_the_game_for_later():
    report = upload_report(SYSTEM, cast.register(), "games.pgn", pgn())
    report.games.filter(result="*").update(in_other_part=True)
    assert open_checks(report) == {"doubtful_result"}


@pytest.mark.parametrize("day", [cast.EVENT["first_day"], date(2024, 6, 14)], ids=["rated", "history"])
def test_neither_the_command_nor_an_archive_takes_such_a_game(day):
    with pytest.raises(ActError, match=REASON):
        import_reports(SYSTEM, cast.standard(), [("cup.pgn", pgn(day))], exception="archive")
    sorted_archive(cup=pgn(day))
    assert (states(), Report.objects.count()) == ({"cup": "asking"}, 0)
    assert REASON in file_named("cup").faults[0]


def test_the_arbiter_chooses_between_two_clocks_unless_one_is_the_registered():
    registered = cast.register()
    assert open_checks(cast.draft(registered, extra=["122 2 hours"])) == set()
    report = cast.draft(registered, clock="100 min", extra=["122 2 hours"])
    assert open_checks(report) == {"two_clocks"}
    declare_played(SYSTEM, report, first_day=report.first_day, last_day=report.last_day, clock="7200")
    assert open_checks(report) == set()


@pytest.mark.parametrize(
    ("line", "cause"), [("122 2 hours", "more than one time control"), ("042 2025/01/20", "once each")]
)
def test_the_command_refuses_two_clocks_or_first_days(line, cause):
    with pytest.raises(ActError, match=cause):
        import_reports(SYSTEM, cast.standard(), [("a", event(1, extra=[line]))], exception="archive")


def test_the_command_prints_the_remarks_on_a_file():
    lines = import_reports(
        SYSTEM, cast.standard(), [("a", event(1, extra=["022 Weir"]))], exception="archive"
    )
    assert "different values: Linden | Weir" in str(list(lines))


def test_an_archive_asks_which_clock_and_the_answer_for_all_does_not_settle_it():
    archive = sorted_archive(a=event(1, extra=["122 2 hours"]))
    say(archive, clock="6000+30")
    file = file_named("a")
    choices = AnswersForm(archive, [file]).fields[f"file{file.pk}-clock"].choices
    assert (file.state, [code for code, _words in choices]) == ("asking", ["", "5400+30", "7200"])
    say(archive, {"a": {"clock": "7200"}})
    assert (file_named("a").details["clock"], states()) == ("7200", {"a": "rated"})
