"""Games that another event's report has too."""

from datetime import date

import pytest
import time_machine

from federation.acts import SYSTEM, ActError
from federation.office.acts import add_list
from ratings.archives.acts.all_or_nothing import import_reports
from ratings.importing.acts.opening import import_register
from tests import cast
from tests.cast import JANUARY, REGISTER, results, standard
from tests.tournaments.admission.findings import findings, said
from tournaments.by_hand.acts import correct_result
from tournaments.elsewhere.acts import announce_event, hand_in_games
from tournaments.elsewhere.own_games import OwnGame
from tournaments.matching.acts import Choice, identify_players
from tournaments.models import Event, Participant
from tournaments.reports.acts import submit_report
from tournaments.review.acts.refusals import refuse_event
from tournaments.review.acts.reports import approve_report, return_report, rule_on_games

pytestmark = pytest.mark.usefixtures("office")

DAYS = [date(2025, 2, 14), date(2025, 2, 15), date(2025, 2, 16)]
MUTUAL_MATCH = [(2, 1, 3, "1-0"), (2, 4, 2, "1/2-1/2")]


def guests(prefix):
    return [(f"{prefix}{name}, Gus", None, 1500) for name in ("ash", "bury", "cott", "dale")]


def club_report(name, ids, games, **file):
    """A club's own matches, on two boards: against guests, against the other club, and guests again."""
    event = cast.register(name=name, kind="team")
    report = cast.draft(event, ids=ids, games=games, name=name, type="Team Swiss", **file)
    identify_players(SYSTEM, report, {number: Choice(None, 1500) for number in range(5, 9)})
    submit_report(SYSTEM, report)
    return report


def north(**file):
    games = [(1, 1, 5, "1-0"), (1, 6, 2, "0-1"), *MUTUAL_MATCH, (3, 7, 1, "0-1"), (3, 2, 8, "1-0")]
    return club_report("North's matches", (1, 2, 3, 4, *guests("Nor")), games, **file)


def south(mutual=MUTUAL_MATCH, **file):
    games = [(1, 3, 5, "0-1"), (1, 6, 4, "1-0"), *mutual, (3, 7, 3, "1-0"), (3, 4, 8, "0-1")]
    return club_report("South's matches", (1, 2, 3, 4, *guests("Sou")), games, **file)


def test_a_match_that_both_clubs_report_fails_in_the_second_report():
    first, second = north(round_days=DAYS), south(round_days=DAYS)
    assert said(first, "already_reported")[0] == "warning"
    assert said(second, "already_reported") == (
        "failed",
        "2 of these games are already reported in “North's matches” of 14 February 2025.",
        "A game is rated once. If these are the same games, take them out of one report: "
        "Round 2: Aster, Alma – Cedar, Carla: Aster, Alma won; Round 2: Dahl, Dario – Birch, Bruno: Draw.",
    )
    approve_report(SYSTEM, first)
    with pytest.raises(ActError, match="2 of these games"):
        approve_report(SYSTEM, second)
    rule_on_games(SYSTEM, second, second.games.filter(round=2).values_list("pk", flat=True), "In North's")
    assert "already_reported" not in findings(second)


def test_shared_games_fail_between_two_events_elsewhere_too():
    north(round_days=DAYS)
    second = south(round_days=DAYS)
    Event.objects.update(elsewhere=True)
    Participant.objects.update(rating=None, guest_rating=None)
    assert findings(second)["already_reported"].outcome == "failed"


def test_shared_games_with_no_days_warn():
    north()
    assert said(south(), "already_reported")[:2] == (
        "warning",
        "“North's matches” of 14 February 2025 has games with the same players and results.",
    )


@pytest.mark.parametrize(
    ("mutual", "days"),
    [(MUTUAL_MATCH, [DAYS[0], DAYS[0], DAYS[2]]), ([(2, 3, 1, "0-1"), (2, 2, 4, "1/2-1/2")], DAYS)],
    ids=["another day", "other colours"],
)
def test_the_same_pairs_may_meet_in_two_events(mutual, days):
    north(round_days=DAYS)
    assert "already_reported" not in findings(south(mutual, round_days=days))


@pytest.mark.parametrize("returned_first", [False, True])
def test_a_refused_event_is_not_loaded_under_another_title(event, returned_first):
    report = cast.submitted(event)
    if returned_first:
        return_report(SYSTEM, report, "Explain round 1")
    refuse_event(SYSTEM, event, "The games were arranged")
    with pytest.raises(ActError, match="These games were refused with “Winter Open”"):
        import_reports(SYSTEM, standard(), [("a.trf", results(name="Winter Open 2025"))], exception="Old")


def test_a_refused_event_may_go_to_another_list(event):
    cast.submitted(event)
    refuse_event(SYSTEM, event, "Not for this list")
    other = add_list(SYSTEM, "second", "Second", "fsaa")
    import_register(SYSTEM, other, JANUARY, REGISTER.encode())
    assert said(cast.draft(cast.register(rating_list=other)), "already_reported")[0] == "warning"


def test_a_returned_report_is_known_under_another_event(event):
    return_report(SYSTEM, cast.submitted(event), "Round 1 is wrong")
    assert said(cast.draft(cast.register(name="Club Cup")), "already_reported")[:2] == (
        "warning",
        "These games were returned with “Winter Open”, to be corrected there.",
    )


def handed_in(first_day, opponents):
    days = {"first_day": date(2025, 2, first_day), "last_day": date(2025, 2, first_day + 2)}
    alma = cast.player(1)
    with time_machine.travel(date(2025, 2, 1)):
        event = announce_event(standard(), [alma], "alma@example.org", **cast.EVENT | days)
    games = [OwnGame(alma, n, "", "1-0", f"{name}, Gus", 1800) for n, name in enumerate(opponents, 1)]
    return hand_in_games(event, games)


@pytest.mark.parametrize(
    ("again", "outcome"),
    [(["Ash", "Box", "Yew"], "failed"), (["Ash", "Box", "Oak"], "warning"), (["Fir", "Bay", "Oak"], None)],
)
def test_an_event_elsewhere_is_known_again_under_other_days(again, outcome):
    approve_report(SYSTEM, handed_in(10, ["Ash", "Box", "Yew"]))
    finding = findings(handed_in(14, again)).get("already_reported")
    assert (finding and finding.outcome) == outcome


@pytest.mark.parametrize(("middle", "clashes"), [(date(2025, 2, 8), True), (date(2025, 2, 12), False)])
def test_an_event_elsewhere_clashes_only_with_days_of_play(middle, clashes):
    days = {"first_day": date(2025, 2, 2), "last_day": date(2025, 2, 16)}
    cast.submitted(
        cast.register(name="League", **days), round_days=[days["first_day"], middle, days["last_day"]], **days
    )
    assert ("two_places" in findings(handed_in(7, ["Ash"]))) == clashes


@pytest.mark.parametrize(
    ("ratings", "outcome"), [((1700, 1650, 1600), "failed"), ((1700, 1655, 1605), "warning")]
)
def test_an_event_elsewhere_is_known_again_under_other_names(ratings, outcome):
    def hand_in(title, opponents, ratings, last_result):
        alma = cast.player(1)
        with time_machine.travel(date(2025, 2, 1)):
            event = announce_event(standard(), [alma], "alma@example.org", **cast.EVENT | {"name": title})
        games = zip(("1-0", "1-0", last_result), opponents, ratings, strict=True)
        return hand_in_games(event, [OwnGame(alma, n, "", *game) for n, game in enumerate(games, 1)])

    first = hand_in("Lake Open", ["Carlo Ferri", "Anna Galli", "Paolo Riva"], (1700, 1650, 1600), "1/2-1/2")
    approve_report(SYSTEM, first)
    again = hand_in("Open del Lago", ["Ferri C.", "Galli A.", "Riva P."], ratings, "1-0")
    assert findings(again)["already_reported"].outcome == outcome


@pytest.mark.parametrize(("day", "warns"), [(15, True), (20, True), (21, False)])
def test_a_short_match_is_known_again_a_few_days_apart(office, clock, day, warns):
    def match(name, day, ids, games):
        days = {"first_day": date(2025, 2, day), "last_day": date(2025, 2, day)}
        return cast.register(name=name, kind="match", rounds=2, **days), {"ids": ids, "games": games}

    clock(date(2025, 2, 25))
    event, file = match("Aster - Birch", 14, (1, 2), [(1, 1, 2, "1-0"), (2, 2, 1, "1/2-1/2")])
    cast.submitted(event, **file)
    event, file = match("Birch v Aster", day, (2, 1), [(1, 2, 1, "1/2-1/2"), (2, 1, 2, "0-1")])
    assert ("near_copy" in findings(cast.draft(event, **file))) == warns


@pytest.mark.parametrize(("second_game", "warns"), [("1/2-1/2", True), ("1-0", False)])
def test_a_short_match_is_known_again_under_its_name_in_another_month(office, second_game, warns):
    def match(month):
        days = {"first_day": date(2025, month, 14), "last_day": date(2025, month, 14)}
        return cast.register(name="Aster - Birch", kind="match", rounds=2, **days)

    cast.submitted(match(1), ids=(1, 2), games=[(1, 1, 2, "1-0"), (2, 2, 1, "1/2-1/2")])
    again = cast.draft(match(2), ids=(1, 2), games=[(1, 1, 2, "1-0"), (2, 2, 1, second_game)])
    assert ("near_copy" in findings(again)) == warns


@pytest.mark.parametrize(
    ("day", "games", "warns"),
    [
        (14, [(1, 2, 1, "0-1"), (1, 4, 3, "1-0")], True),
        (15, [(1, 2, 1, "1-0"), (1, 4, 3, "1-0")], True),
        (16, [(1, 2, 1, "0-1"), (1, 4, 3, "1-0")], False),
        (14, [(1, 1, 3, "1-0"), (1, 2, 4, "1-0")], False),
    ],
)
def test_two_clubs_sheets_of_one_match_may_differ_in_colours_and_results(office, day, games, warns):
    def match(name, day):
        return cast.register(name=name, rounds=1, first_day=date(2025, 2, day), last_day=date(2025, 2, day))

    cast.submitted(match("North v South", 14), games=[(1, 1, 2, "1-0"), (1, 3, 4, "1-0")])
    assert ("near_copy" in findings(cast.draft(match("Cup, away", day), games=games))) == warns


@pytest.mark.parametrize(("result", "warns"), [("1/2-0", True), ("0-0", True), ("1/2-1/2", False)])
def test_a_result_short_of_a_point_warns(event, result, warns):
    report = cast.draft(event)
    correct_result(SYSTEM, report, report.games.get(white=1, black=4).pk, result)
    assert ("short_of_a_point" in findings(report)) == warns
