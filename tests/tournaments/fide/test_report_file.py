from datetime import date

import pytest
from django.urls import reverse

from federation.acts import SYSTEM
from federation.office.acts import change_office
from players.register.acts.players import change_player
from ratings.privacy.acts.withholding import withhold_player
from tests import cast
from tests.cast import FEBRUARY, JANUARY, player
from tests.pages import shown_text
from tests.tournaments.fide import fide
from tournaments.events.acts import set_schedule
from tournaments.fide.acts.players import confirm_guests_id
from tournaments.fide.report_file import ReportFile
from tournaments.matching.acts import Choice, identify_players
from tournaments.models import Report
from tournaments.readers import read_report
from tournaments.reports.acts import submit_report
from tournaments.review.acts.reports import approve_report


@pytest.fixture
def event(arbiter):
    change_office(SYSTEM, fide_federation="ITA")
    set_schedule(
        SYSTEM,
        event := fide.registered(arbiter, city="Oberfirn", other_arbiters="Klaus Amort"),
        fide.ROUND_DAYS,
    )
    event.refresh_from_db()
    return event


def lines(report, by=SYSTEM):
    return ReportFile(by, Report.objects.get(pk=report.pk)).as_bytes().decode().splitlines()


def gaps(report, by=SYSTEM):
    return [gap.text for gap in ReportFile(by, Report.objects.get(pk=report.pk)).gaps()]


def columns(report, by=SYSTEM, code="001"):
    """Each player's rating, federation, id and birth."""
    return [line[48:79].split() for line in lines(report, by) if line.startswith(code)]


def with_guest(event, guest, ids=(1, 2, 3)):
    report = cast.draft(event, ids=(*ids, guest))
    identify_players(SYSTEM, report, {4: Choice(None, 1600)})
    submit_report(SYSTEM, report)
    approve_report(SYSTEM, report)
    return report


def test_a_whole_file_has_fides_ratings_in_fides_columns_and_ours_in_the_national_records(event):
    fide.load(FEBRUARY)
    report = cast.approved(event)
    assert gaps(report) == []
    assert columns(report)[0] == ["2100", "ITA", "9001", "1980/00/00"]
    assert columns(report, code="ITA")[0] == ["2000", "ITA", "1", "1980/00/00"]
    codes = {line[:3] for line in lines(report)}
    assert codes >= {"012", "022", "032", "042", "052", "102", "132", "222"} and "172 ITA OTHER" in lines(
        report
    )


def test_an_event_that_fide_does_not_rate_keeps_the_offices_ratings(office):
    fide.load(FEBRUARY)
    assert columns(cast.approved(cast.register()))[0] == ["2000", "9001", "1980/00/00"]


def test_only_the_officers_copy_has_a_date_of_birth_and_only_for_a_new_id(event, client, request):
    change_player(SYSTEM, player(8), birth_date=date(2016, 6, 9))
    report = cast.approved(event, ids=(1, 2, 3, 8))
    for role, born in [("officer", ["2016/06/09"]), ("arbiter", []), ("secretary", []), ("board", [])]:
        client.force_login(request.getfixturevalue(role))
        read = read_report(client.get(reverse("events:trf", args=[report.pk])).content)
        assert [f"{each.birth_date:%Y/%m/%d}" for each in read.players if each.birth_date] == born


def test_what_is_missing_is_named_before_the_download(arbiter, client):
    event = fide.marked(arbiter)
    report = cast.approved(event, ids=(1, 2, 3, 8))
    assert gaps(report) == [
        "The event is not registered with FIDE yet.",
        "The office has no federation code at FIDE.",
        "The town is missing.",
        "The chief arbiter is missing.",
        "These rounds have no day: 1, 2, 3.",
        "FIDE's list of February 2025 is not loaded, so the file has no FIDE ratings.",
        "Players without a FIDE id: Hazel, Hugo.",
        "For a new id, the date of birth or the sex is missing: Hazel, Hugo.",
    ]
    assert columns(report)[0] == ["9001", "1980/00/00"]
    client.force_login(arbiter)
    assert reverse("events:for_fide", args=[report.pk]) in client.get(f"/my-events/reports/{report.pk}/").text
    assert "The town is missing." in shown_text(client.get(reverse("events:for_fide", args=[report.pk])))
    assert client.post(reverse("events:for_fide", args=[report.pk])).status_code == 403


def test_an_older_list_and_a_mistyped_id_are_named(event):
    fide.load(JANUARY, {9004: ("Other, Otto", 1990, 2300, 20)})
    report = cast.approved(event)
    assert gaps(report) == [
        "FIDE's list of February 2025 is not loaded, so the ratings are from an older one.",
        "FIDE's list has their id with another name or year of birth, so check it: Dahl, Dario.",
    ]
    assert columns(report)[3] == ["ITA", "9004", "1990/00/00"]


@pytest.mark.parametrize(
    ("written", "expected"),
    [(700100, ["1650", "ITA", "700100"]), (700200, []), (700300, ["700300"]), (77, [])],
    ids=["theirs", "a stranger's", "not on the list", "a national one"],
)
def test_a_guests_id_goes_to_fide_only_if_it_can_be_theirs(event, written, expected):
    fide.load(FEBRUARY, {700100: ("Visitor, Vera", 1999, 1650, 20), 700200: ("Other, Otto", 1950, 2300, 20)})
    assert columns(with_guest(event, ("Visitor, Vera", written, 1600)))[3] == expected


def test_the_id_that_the_officer_gives_a_guest_holds_for_the_next_version(event):
    first = with_guest(event, ("Visitor, Vera", None, 1600))
    confirm_guests_id(SYSTEM, first.participants.get(number=4), "700100")
    assert columns(with_guest(event, ("Visitor, Vera", None, 1610)))[3] == ["700100"]


def test_a_withheld_player_is_named_to_the_officer_and_stays_as_written_for_the_arbiter(event, other_arbiter):
    fide.load(FEBRUARY)
    report = cast.approved(event)
    withhold_player(SYSTEM, player(3))
    assert gaps(report) == ["The office withholds these names, but FIDE will publish them: Cedar, Carla."]
    assert gaps(report, other_arbiter) == []
    assert columns(report, other_arbiter)[2] == ["9003"]
    assert len(columns(report, other_arbiter, "ITA")) == 3


def test_a_reserve_for_two_teams_is_one_player_with_each_game_in_its_round(event):
    fide.load(FEBRUARY)
    report = cast.approved(event)
    second = report.participants.get(number=4)
    second.pk, second.number, second.teams = None, 5, ["Second"]
    second.save()
    report.games.filter(round=3, black=4).update(black=5)
    for number, line in [(1, 5), (2, 5), (3, 4)]:
        report.games.create(round=number, white=line, result="bye-0")
    read = read_report("\n".join(lines(report)).encode())
    assert (sorted(game[:4] for game in read.games), read.byes) == (sorted(cast.GAMES), [])
    assert (len(read.players), read.rounds, gaps(report)) == (4, 3, [])
    report.games.create(round=1, white=5, black=3, result="1-0")
    assert gaps(report)[0].startswith("Second games of a player in one round: 2.")


def test_the_page_has_fides_warnings_and_says_when_it_is_too_late(event, client, officer, clock):
    fide.load(FEBRUARY)
    report = cast.approved(fide.registered(name="Quick Cup", code="5", clock="3600"), clock="60 min")
    clock(date(2025, 4, 29))
    client.force_login(officer)
    page = shown_text(client.get(reverse("events:for_fide", args=[report.pk])))
    assert "After 28 April 2025, FIDE no longer rates it." in page and "will not be rated: 6." in page
