"""A guest's rating: where it comes from, and the slips in it that are noticed."""

from datetime import date
from io import BytesIO

import pytest

from federation.acts import SYSTEM, ActError
from players.recognised.acts import load_list
from players.recognised.rows import RecognisedRow
from players.register.acts.players import add_player
from tests import cast
from tests.players.recognised.test_recognised import text
from tests.tournaments.admission.findings import findings
from tournaments.admission.verdicts import judge_report
from tournaments.by_hand.acts import add_players, enter_games, reopen_report, start_by_hand
from tournaments.elsewhere.acts import announce_event, hand_in_games
from tournaments.elsewhere.own_games import OwnGame
from tournaments.events.entry_list import set_entry_list
from tournaments.matching.acts import Choice, identify_players
from tournaments.matching.forms import IdentityForm
from tournaments.models import Game, Report
from tournaments.reports.acts import declare_played, submit_report
from tournaments.reports.drafts import refresh_if_open
from tournaments.reports.preview import Preview
from tournaments.review.acts.exceptions import grant_exception
from tournaments.review.acts.reports import approve_report

CHECKS = ("entered_rating", "other_part_rating", "low_rating", "mistyped_rating", "maybe_unrated")
CHECKS += ("entered_otherwise", "rated_new_member", "guest_before", "typed_before", "team_mates_rating")
CHECKS += ("old_recognised_list", "guest_in_other_part")


def with_a_guest(event, rating, name="Quince, Quirin"):
    """The guest is number 4, and is confirmed on "Who is who?" as the page proposes."""
    report = cast.draft(event, ids=(1, 2, 3, (name, None, rating)))
    proposed = IdentityForm(SYSTEM, report)["rating_4"].initial
    form = IdentityForm(SYSTEM, report, data={"rest": "guest", "rating_4": proposed or ""})
    assert form.is_valid()
    identify_players(SYSTEM, report, form.choices)
    return report


def doubts(report):
    found = [each.finding for each in judge_report(Preview(Report.objects.get(pk=report.pk)))]
    return {
        each.check: (each.outcome, *each.message.values["names"]) for each in found if each.check in CHECKS
    }


def guest_of(report):
    guest = refresh_if_open(report).participants.get(is_guest=True)
    return guest.guest_rating, guest.rating_origin


@pytest.mark.parametrize("written", ["Quince, Quirin", "Quirin QUINCE"])
def test_a_guest_without_a_rating_in_the_file_counts_at_the_entry_lists(event, clock, written):
    set_entry_list(SYSTEM, event, "1\n2\n3\nQuince, Quirin 2000")
    report = with_a_guest(event, None, written)
    assert (guest_of(report), doubts(report)) == ((2000, "from the entry list"), {})
    submit_report(SYSTEM, report)
    approve_report(SYSTEM, report)
    clock(date(2025, 3, 5))
    # Alma (2000, K 15) scores 2.5 against 2000, 1700 and 1900: 15 * (2.5 - 0.50 - 0.85 - 0.64) = 7.65.
    assert cast.ratings(cast.publish(cast.MARCH)[-1])[1] == 2008


def test_a_draft_by_hand_follows_a_corrected_entry_list(event):
    set_entry_list(SYSTEM, event, "1\nQuince, Quirin 1480")
    report = start_by_hand(SYSTEM, event)
    identify_players(SYSTEM, report, {2: Choice(None, 1480)})
    set_entry_list(SYSTEM, event, "1\nQuince, Quirin 1840")
    assert guest_of(report) == (1840, "from the entry list")
    set_entry_list(SYSTEM, event, "1")
    assert guest_of(report) == (1840, "from the entry list")
    set_entry_list(SYSTEM, event, "1\nQuince, Quirin")
    assert guest_of(report)[0] is None


def test_namesakes_on_the_entry_list_keep_their_own_ratings_in_a_draft_by_hand(event):
    set_entry_list(SYSTEM, event, "Quince, Quirin 1480\nQuince, Quirin 1840")
    report = start_by_hand(SYSTEM, event)
    assert [each.guest_rating for each in report.participants.all()] == [1480, 1840]


def test_an_entry_list_cannot_change_after_approval(event):
    set_entry_list(SYSTEM, event, "1\n2\n3\nQuince, Quirin 2000")
    report = with_a_guest(event, None)
    submit_report(SYSTEM, report)
    approve_report(SYSTEM, report)
    with pytest.raises(ActError, match="To change a guest's rating, correct the report"):
        set_entry_list(SYSTEM, event, "1\n2\n3\nQuince, Quirin 1500")
    assert event.entrants.get(player=None).rating == 2000


@pytest.mark.parametrize(
    ("line", "rating"),
    [
        ("Moor, Al 1610 FIDE", 1610),
        ("Moor, Al (FIDE 1610)", 1610),
        ("Moor, Al, Elo: 1610", 1610),
        ("Moor, Al 1.610", 1610),
        ("Moor, Al 1'610", 1610),
        ("Moor, Al 1 610", 1610),
        ("Moor, Al ۱۶۱۰", 1610),
        ("17. Moor, Al\t1610\tITA\tNorth Tower", 1610),
        ("12345678 Moor, Al 1610", 1610),
        ("17 Moor, Al", None),
        ("Moor, Al 0", None),
    ],
)
def test_a_rating_on_an_entry_list_is_read_as_people_write_it(event, line, rating):
    set_entry_list(SYSTEM, event, line)
    assert list(event.entrants.values_list("name", "rating")) == [("Moor, Al", rating)]


@pytest.mark.parametrize("line", ["1650 Moor, Al", "Moor, Al 1985 1650", "Moor, Al 16500", "Moor, Al1650"])
def test_an_entry_list_with_an_unclear_rating_is_refused(event, line):
    with pytest.raises(ActError, match=f"unclear in these lines: {line}. Write"):
        set_entry_list(SYSTEM, event, f"1 Aster, Alma 1980 2000\n{line}")
    assert not event.entrants.exists()


@pytest.mark.parametrize(
    ("entered", "is_named"),
    [("Vogt, Lena 1480", True), ("Vogt, Lena", False), ("Vogt, Lena 1480\nVogt, Magdalena", False)],
)
def test_an_unrated_guest_is_named_when_a_rated_entrant_is_missing(event, entered, is_named):
    set_entry_list(SYSTEM, event, f"1\n2\n3\n{entered}")
    found = doubts(with_a_guest(event, None, "Magdalena Vogt"))
    assert found == ({"entered_otherwise": ("warning", "Magdalena Vogt")} if is_named else {})


@pytest.mark.parametrize(("entered", "in_file"), [("1790", None), ("", 1790), ("", None)])
def test_a_new_member_who_was_given_a_rating_is_named(event, entered, in_file):
    set_entry_list(SYSTEM, event, f"1\n2\n3\nKuhn, Berta {entered}")
    report = cast.draft(event, ids=(1, 2, 3, ("Kuhn, Berta", None, in_file)))
    form = IdentityForm(SYSTEM, report, data={"rest": "new"})
    assert form.is_valid()
    identify_players(SYSTEM, report, form.choices)
    named = {"rated_new_member": ("warning", "Kuhn, Berta (1790)")}
    assert doubts(report) == (named if entered or in_file else {})


@pytest.mark.parametrize(
    ("entered", "in_file", "used", "shown"),
    [
        ("Quince, Quirin 1950", 1590, 1590, "1590 / 1950"),
        ("Quince, Qirin 1950", None, None, "– / 1950"),
        ("Quince, Quirin 1950\nQuince, Quirin 1400", None, None, "– / 1400, 1950"),
        ("Quince, Quirin 1950", 1950, 1950, None),
        ("Quince, Quirin", 1950, 1950, None),
        ("Quince, Dorothea 1950", 1500, 1500, None),
    ],
)
def test_a_rating_that_differs_from_the_entry_list_is_named(event, entered, in_file, used, shown):
    set_entry_list(SYSTEM, event, f"1\n2\n3\n{entered}")
    report = with_a_guest(event, in_file)
    assert guest_of(report)[0] == used
    assert doubts(report) == ({"entered_rating": ("warning", f"Quince, Quirin ({shown})")} if shown else {})


def test_the_fsis_figure_for_unrated_is_doubted_on_an_entry_list_too(event):
    set_entry_list(SYSTEM, event, "1\n2\n3\nQuince, Quirin 1399")
    assert doubts(with_a_guest(event, None)) == {"maybe_unrated": ("warning", "Quince, Quirin")}


@pytest.mark.parametrize(
    ("rating", "check", "outcome"),
    [
        (299, "mistyped_rating", "failed"),
        (300, "low_rating", "warning"),
        (999, "low_rating", "warning"),
        (1000, None, None),
        (2900, None, None),
        (2901, "mistyped_rating", "failed"),
    ],
)
def test_an_unlikely_rating_is_named(event, rating, check, outcome):
    report = with_a_guest(event, 1900)
    identify_players(SYSTEM, report, {4: Choice(None, rating)})
    assert doubts(report) == ({check: (outcome, f"Quince, Quirin ({rating})")} if check else {})


def test_a_rating_that_lost_a_digit_is_rated_only_by_exception(event):
    report = with_a_guest(event, 190)
    submit_report(SYSTEM, report)
    with pytest.raises(ActError, match=r"look mistyped: Quince, Quirin \(190\)"):
        approve_report(SYSTEM, report)
    grant_exception(SYSTEM, event, "mistyped_rating", "His federation's ratings begin at 100.", report=report)
    approve_report(SYSTEM, report)
    assert Report.objects.get(pk=report.pk).state == "approved"


@pytest.mark.parametrize(("later", "shown"), [(None, "– / 1950"), (1930, "1930 / 1950"), (1950, None)])
def test_a_rating_that_differs_between_parts_with_one_start_list_is_named(office, later, shown):
    league = cast.register(first_day=date(2025, 1, 18), last_day=date(2025, 2, 16), kind="team")
    for covers, rating, number in (("part", 1950, 1), ("last_part", later, 2)):
        report = start_by_hand(SYSTEM, league, covers)
        add_players(SYSTEM, report, [cast.player(1)], [("Thyme, Tim", rating)])
        identify_players(SYSTEM, report, {2: Choice(None, rating)})
        enter_games(SYSTEM, report, [Game(round=number, white=1, black=2, result="1-0")], number)
        submit_report(SYSTEM, report)
    assert doubts(report) == ({"other_part_rating": ("warning", f"Thyme, Tim ({shown})")} if shown else {})


@pytest.fixture
def rated(event, clock):
    """The event with Quince as a guest at 1900, in the list of March."""
    report = with_a_guest(event, 1900)
    submit_report(SYSTEM, report)
    approve_report(SYSTEM, report)
    clock(date(2025, 3, 6))
    cast.publish(cast.MARCH)
    return Report.objects.get(pk=report.pk)


def joins(first_day):
    return add_player(SYSTEM, None, first_day, last_name="Quince", first_name="Quirin", fide_id="777")


@pytest.mark.parametrize(
    ("line", "rating"),
    [(("Quince, Quirin Karl", 777, 1900), 1900), (("Quince, Quirin", 777, 1910), 1910)],
)
def test_a_rated_guest_who_has_joined_stays_a_guest_though_the_line_changes(event, rated, line, rating):
    joins(date(2025, 3, 6))
    corrected = cast.draft(event, ids=(1, 2, 3, line))
    assert (guest_of(corrected)[0], doubts(corrected)) == (rating, {})


def test_a_rated_guest_who_was_a_member_all_along_is_named(event, rated):
    joins(date(2025, 1, 1))
    corrected = cast.draft(event, ids=(1, 2, 3, ("Quince, Quirin", 777, 1900)))
    assert not corrected.participants.filter(is_guest=True).exists()
    assert doubts(corrected) == {"guest_before": ("warning", "Quince, Quirin")}


def test_a_typed_rating_that_a_new_spelling_drops_is_named(event):
    first = with_a_guest(event, 1750, "Kowalski, Jan")
    identify_players(SYSTEM, first, {4: Choice(None, 1900)})
    submit_report(SYSTEM, first)
    second = with_a_guest(event, 1750, "Kowalsky, Jan")
    assert doubts(second) == {"typed_before": ("warning", "Kowalsky, Jan (1750 / 1900)")}


@pytest.mark.parametrize(("month", "is_named"), [(cast.JANUARY, True), (cast.FEBRUARY, False)])
def test_a_rating_from_an_old_recognised_list_is_named(event, month, is_named):
    load_list(SYSTEM, BytesIO(text([RecognisedRow(777, "Quince, Quirin", 1970, 1700)])), "list.txt", month)
    report = cast.draft(event, ids=(1, 2, 3, ("Quince, Quirin", 777, 1870)))
    named = {"old_recognised_list": ("warning", "Quince, Quirin (1700 / 1870)")}
    assert doubts(report) == (named if is_named else {})


def test_one_opponent_elsewhere_with_two_ratings_is_named(office, clock):
    reports = []
    for key, rating in ((1, 1500), (2, 1950)):
        member = cast.player(key)
        clock(date(2025, 2, 10))
        announced = announce_event(cast.standard(), [member], "member@example.org", **cast.EVENT)
        clock(date(2025, 2, 20))
        reports.append(hand_in_games(announced, [OwnGame(member, key, "", "1-0", "Gallo, Ida", rating)]))
    assert doubts(reports[1]) == {"team_mates_rating": ("warning", "Gallo, Ida (1950 / 1500)")}


@pytest.mark.parametrize(
    ("first", "last", "outcome"),
    [
        (date(2025, 2, 20), date(2025, 2, 22), None),
        (date(2025, 2, 28), date(2025, 3, 2), "warning"),
        (date(2025, 3, 5), date(2025, 3, 6), "failed"),
    ],
)
def test_a_correction_that_moves_an_event_past_its_list_is_named(rated, first, last, outcome):
    draft = reopen_report(SYSTEM, rated)
    declare_played(SYSTEM, draft, first_day=first, last_day=last)
    found = findings(draft).get("after_its_list")
    assert (found and found.outcome) == outcome
