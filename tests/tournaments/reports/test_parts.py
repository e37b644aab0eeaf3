"""However a long event's files are cut, each game is rated once."""

from datetime import date
from importlib import import_module

import pytest
from django.apps import apps
from django.utils import translation

from federation.acts import SYSTEM, ActError
from federation.web.wording import say
from players.models import Player
from ratings.corrections.acts.corrections import correct_report
from ratings.models import Edition
from ratings.release.replay import apply_corrections
from ratings.release.verify import verify
from tests.cast import APRIL, FEBRUARY, GAMES, MARCH, PLAYERS, publish, ratings, register, results, standard
from tests.tournaments.admission.findings import findings
from tournaments.admission.verdicts import judge_report
from tournaments.by_hand.acts import correct_result, reopen_report
from tournaments.events.acts import set_schedule
from tournaments.matching.acts import Choice, identify_players
from tournaments.models import Event, Game, Report
from tournaments.next_step import next_step
from tournaments.reports.acts import declare_played, submit_report, upload_report
from tournaments.reports.drafts import refresh_if_open
from tournaments.reports.parts import cover_choices
from tournaments.reports.preview import Preview
from tournaments.review.acts.exceptions import excusable_failures, grant_exception
from tournaments.review.acts.reports import approve_report, return_report, rule_on_games

DAYS = [date(2025, 2, 8), date(2025, 2, 15), date(2025, 3, 8)]
FIRST, LAST = DAYS[0], date(2025, 3, 22)
# From the list of January, K 15, 15, 30 and 30: 2000 scores 2.5 of an expected 0.92 + 0.85 + 0.64.
AFTER_ALL = {1: 2001, 2: 1900, 3: 1684, 4: 1612}


@pytest.fixture
def league(office):
    publish(FEBRUARY)
    return register(first_day=FIRST, last_day=LAST, is_league=True)


def upload(event, covers, games, **file):
    header = {"first_day": FIRST, "last_day": LAST} | file
    return upload_report(SYSTEM, event, "part.trf", results(games=games, **header), covers)


def send(event, covers, games, **file):
    report = upload(event, covers, games, **file)
    unknown = report.participants.filter(identity__in=["unknown", "doubtful"])
    identify_players(SYSTEM, report, {entry.number: Choice(None, entry.rating) for entry in unknown})
    submit_report(SYSTEM, report)
    return Report.objects.get(pk=report.pk)


def excused(report):
    """The officer allows parts, whenever they come."""
    for check in ("parts", "report_sent", "round_by_round"):
        if excusable_failures(report.event, check, report):
            grant_exception(SYSTEM, report.event, check, "A long event", report=report)
    return report


def approve(event, covers, games, **file):
    approve_report(SYSTEM, report := excused(send(event, covers, games, **file)))
    return Report.objects.get(pk=report.pk)


def games_by_part():
    reports = Report.objects.approved().order_by("part")
    return [Game.objects.filter(report=each, in_other_part=False).count() for each in reports]


def april(clock):
    clock(date(2025, 4, 5))
    publish(APRIL)
    rated = ratings(Edition.objects.get(period__month=APRIL))
    return {key: rated[key] for key in (1, 2, 3, 4)}


def from_one(games):
    return [(1, *game[1:]) for game in games]


@pytest.mark.parametrize(
    ("games", "file"),
    [
        (GAMES, {}),
        (GAMES, {"round_days": DAYS}),
        (GAMES, {"round_days": [DAYS[0], date(2025, 3, 20), DAYS[2]]}),
        (GAMES, {"first_day": date(2025, 3, 1)}),
        (GAMES[4:], {}),
        (from_one(GAMES[4:]), {"round_days": DAYS[2:]}),
    ],
)
def test_the_second_part_adds_only_its_own_games(league, clock, games, file):
    approve(league, "part", GAMES[:4], round_days=DAYS[:2])
    clock(LAST)
    publish(MARCH)
    last = approve(league, "last_part", games, **file)
    assert (games_by_part(), last.first_day) == ([4, 2], FIRST)
    assert april(clock) == AFTER_ALL


@pytest.mark.parametrize("file", [{"round_days": [date(2025, 2, 22)]}, {"first_day": date(2025, 2, 22)}])
def test_a_return_game_with_the_same_round_number_and_result_is_a_new_game(league, clock, file):
    set_schedule(SYSTEM, league, dict(enumerate(DAYS, 1)))
    approve(league, "part", GAMES[:2])
    clock(date(2025, 2, 23))
    second = approve(league, "part", GAMES[:2], **file)
    assert games_by_part() == [2, 2]
    assert second.last_day >= date(2025, 2, 22)


def test_a_cumulative_file_knows_a_part_that_counted_its_rounds_from_one(league, clock):
    approve(league, "part", GAMES[:2], round_days=DAYS[:1])
    approve(league, "part", from_one(GAMES[2:4]), round_days=DAYS[1:2])
    clock(LAST)
    approve(league, "last_part", GAMES, round_days=DAYS)
    assert (games_by_part(), april(clock)) == ([2, 2, 2], AFTER_ALL)


def test_a_file_that_repeats_only_a_few_games_is_shown_to_the_officer(league):
    approve(league, "part", GAMES[:4])
    report = upload(league, "part", [GAMES[0], *GAMES[4:]])
    assert {v.finding.check: v.outcome for v in judge_report(Preview(report))}["partly_repeated"] == "failed"


@pytest.mark.parametrize("later", ["Quince, Quirin", "Quinze, Q."])
def test_a_guest_who_joins_or_is_spelled_anew_does_not_bring_old_games_back(league, clock, later):
    approve(league, "part", GAMES[:4], ids=(1, 2, 3, ("Quince, Quirin", None, 1600)))
    Player.objects.filter(national_id="8").update(fide_id="9008")
    clock(LAST)
    report = upload(league, "last_part", GAMES, ids=(1, 2, 3, (later, None, 1610)))
    joined = Player.objects.get(national_id="8") if later == "Quince, Quirin" else None
    identify_players(SYSTEM, report, {4: Choice(joined)})
    submit_report(SYSTEM, report)
    approve_report(SYSTEM, excused(report))
    assert games_by_part() == [4, 2]


def test_a_postponed_game_is_rated_with_the_part_that_has_its_result(league, clock):
    clock(DAYS[2])
    approve(league, "part", [(1, 1, 4, "*"), *GAMES[1:]], round_days=DAYS)
    clock(date(2025, 3, 25))
    last = approve(league, "last_part", GAMES, round_days=DAYS)
    assert (games_by_part(), last.last_day, april(clock)) == ([5, 1], LAST, AFTER_ALL)


def test_a_changed_earlier_result_cannot_be_sent(league, clock):
    approve(league, "part", GAMES[:4])
    clock(LAST)
    with pytest.raises(
        ActError,
        match=r"differs from part 1.*1: Aster.* Dario: Aster, Alma won → Round 1: .* Dario won",
    ):
        send(league, "last_part", [(1, 1, 4, "0-1"), *GAMES[1:]])


def test_a_returned_part_sent_again_after_the_next_keeps_its_days_and_games(league, clock):
    return_report(SYSTEM, send(league, "part", GAMES[:4], round_days=DAYS[:2]), "Check round 2")
    clock(date(2025, 3, 10))
    approve(league, "part", GAMES, round_days=DAYS)
    corrected = approve(league, "1", GAMES, round_days=DAYS)
    assert (games_by_part(), corrected.last_day, april(clock)) == ([4, 2], DAYS[1], AFTER_ALL)


def test_a_returned_part_can_be_corrected_as_the_whole_event(league, clock):
    return_report(SYSTEM, send(league, "part", GAMES[:4]), "Report it when it ends")
    clock(LAST)
    whole = approve(league, "whole", GAMES)
    assert (next_step(SYSTEM, league, may_act=True).of, games_by_part()) == (whole, [6])
    assert [key for key, _label in cover_choices(league)] == ["whole"]


def test_a_returned_whole_can_be_corrected_in_parts(league, clock):
    clock(LAST)
    return_report(SYSTEM, send(league, "whole", GAMES), "In parts, please")
    send(league, "part", GAMES[:4])
    assert list(league.reports.order_by("version").values_list("state", flat=True)) == [
        "replaced",
        "submitted",
    ]


@pytest.mark.parametrize("rulebook", ["fide-2014"])
def test_under_fide_a_part_begins_with_its_first_round(office, clock):
    event = register(first_day=FIRST, last_day=date(2025, 6, 1), is_league=True)
    first = approve(event, "part", GAMES[:4], round_days=DAYS[:2])
    clock(date(2025, 3, 10))
    second = approve(event, "part", GAMES, round_days=DAYS)
    assert [(each.first_day, each.last_day) for each in (first, second)] == [tuple(DAYS[:2]), (DAYS[2],) * 2]


def test_a_league_reported_for_activity_is_rated_once_and_so_is_a_reserve_of_two_teams(office, clock):
    publish(FEBRUARY)
    event = register(first_day=FIRST, last_day=LAST, kind="team")
    approve(event, "activity", GAMES[:4])
    clock(LAST)
    assert ratings(publish(MARCH)[0])[4] == 1600
    approve(event, "whole", [*GAMES[:5], (3, 3, 5, "1/2-1/2")], ids=(1, 2, 3, 4, 4))
    assert april(clock) == AFTER_ALL


def test_a_part_that_was_never_corrected_is_overdue_though_the_last_is_in(league, clock, client, officer):
    return_report(SYSTEM, send(league, "part", GAMES[:4]), "Check round 2")
    clock(LAST)
    approve(league, "last_part", GAMES)
    clock(date(2025, 4, 2))
    client.force_login(officer)
    assert list(dict(client.get("/admin/").context["overdue"])) == [league]


def outcomes(report):
    return {
        each.finding.check: each.outcome for each in judge_report(Preview(report)) if each.outcome != "passed"
    }


IDS = (1, 2, 3, 4, 5, 6)
# Each in place of round 1's game of players 1 and 4.
CHANGED = {
    "a reserve": (1, 1, 5, "1-0"),
    "two reserves": (1, 6, 5, "0-1"),
    "another round": (4, 1, 4, "1-0"),
    "another result": (1, 1, 4, "1/2-1/2"),
}


@pytest.mark.parametrize(
    "file", [{}, {"round_days": [*DAYS, date(2025, 3, 15)]}, {"first_day": date(2025, 3, 1)}]
)
@pytest.mark.parametrize("game", CHANGED.values(), ids=CHANGED)
def test_a_changed_earlier_game_is_a_correction_to_its_part(league, clock, game, file):
    approve(league, "part", GAMES[:4], round_days=DAYS[:2])
    clock(LAST)
    publish(MARCH)
    games = [game, *GAMES[1:]]
    with pytest.raises(ActError, match=r"differs from part 1.*: Round 1: Aster.* Dario: Aster, Alma won → "):
        send(league, "last_part", games, ids=IDS, **file)

    correct_report(SYSTEM, excused(upload(league, "1", games, ids=IDS, **file)), "The captain's slip")
    apply_corrections(SYSTEM)
    approve(league, "last_part", games, ids=IDS, **file)
    april(clock)
    assert (games_by_part(), verify(standard())) == ([4, 2], [])
    assert Report.objects.approved().get(part=1).last_day == DAYS[1]


def test_a_second_game_in_a_reported_round_fails_though_the_file_has_only_new_games(league, clock):
    approve(league, "part", GAMES[:4])
    clock(LAST)
    report = upload(league, "last_part", [CHANGED["a reserve"], *GAMES[4:]], ids=IDS)
    assert outcomes(report)["round_twice"] == "failed"


@pytest.mark.parametrize("file", [{}, {"round_days": DAYS}])
@pytest.mark.parametrize("state", ["returned", "approved", "rated"])
def test_a_part_sent_again_gains_no_later_game(league, clock, state, file):
    first = excused(send(league, "part", GAMES[:4], round_days=DAYS[:2]))
    return_report(SYSTEM, first, "Look again") if state == "returned" else approve_report(SYSTEM, first)
    clock(LAST)
    if state == "rated":
        publish(MARCH)
    again = send(league, "1", GAMES, **file)
    assert (again.last_day, outcomes(again)["later_games"]) == (DAYS[1], "warning")
    correct_report(SYSTEM, excused(again), "Again") if state == "rated" else approve_report(
        SYSTEM, excused(again)
    )
    approve(league, "last_part", GAMES, **file)
    assert (games_by_part(), april(clock)) == ([4, 2], AFTER_ALL)


def test_a_part_sent_again_gains_a_forgotten_game_but_not_a_postponed_one(league, clock):
    approve(league, "part", [(1, 1, 4, "*"), *GAMES[1:3]], round_days=DAYS[:2])
    clock(LAST)
    approve(league, "1", GAMES, round_days=DAYS)
    approve(league, "1", GAMES, round_days=DAYS)
    approve(league, "last_part", GAMES, round_days=DAYS)
    assert games_by_part() == [3, 3]


def test_an_open_last_part_can_gain_its_forgotten_round(league, clock):
    approve(league, "part", GAMES[:2], round_days=DAYS[:1])
    clock(LAST)
    return_report(SYSTEM, send(league, "last_part", GAMES[:4], round_days=DAYS[:2]), "Round 3 is missing")
    assert (approve(league, "2", GAMES, round_days=DAYS).last_day, games_by_part()) == (DAYS[2], [2, 4])


def test_a_round_that_is_filled_in_by_hand_moves_the_last_day(league, clock):
    clock(DAYS[2])
    report = upload(league, "part", [*GAMES[:4], *((*game[:3], "*") for game in GAMES[4:])], round_days=DAYS)
    assert (report.last_day, report.own_month) == (DAYS[1], MARCH)
    correct_result(SYSTEM, report, report.games.filter(round=3).first().pk, "1-0")
    report.refresh_from_db()
    assert (report.last_day, report.own_month) == (DAYS[2], APRIL)


def test_an_undated_part_keeps_its_days_while_it_waits_and_declared_days_stand(league, clock):
    clock(date(2025, 2, 27))
    report = upload(league, "part", GAMES[:4])
    clock(date(2025, 3, 2))
    correct_result(SYSTEM, report, report.games.first().pk, "0-1")
    report.refresh_from_db()
    assert report.last_day == date(2025, 2, 27)
    declare_played(SYSTEM, report, first_day=FIRST, last_day=DAYS[1])
    submit_report(SYSTEM, report)
    approve_report(SYSTEM, excused(report))
    assert Report.objects.approved().get().last_day == DAYS[1]


RETURN_GAMES = [
    (number, black, white, "-".join(result.split("-")[::-1])) for number, white, black, result in GAMES
]


def upload_sheet(event, covers, games, days=("", "", "")):
    """A sheet of games with no rounds. `days` are those of the rounds that it does not name."""
    rows = [f"{PLAYERS[w][0]};{PLAYERS[b][0]};{result};{w};{b};{days[n - 1]}" for n, w, b, result in games]
    data = "\n".join(["White;Black;Result;White id;Black id;Date", *rows]).encode()
    return upload_report(SYSTEM, event, "games.csv", data, covers)


def sheet(event, covers, games, **days):
    submit_report(SYSTEM, report := upload_sheet(event, covers, games, **days))
    approve_report(SYSTEM, excused(report))


@pytest.mark.parametrize(("first", "last"), [(approve, sheet), (sheet, approve), (sheet, sheet)])
def test_a_sheet_without_rounds_adds_only_its_new_games(league, clock, first, last):
    first(league, "part", GAMES[:4])
    clock(LAST)
    with pytest.raises(ActError, match=r"differs from part 1.*Aster.* Dario: Aster, Alma won → \?"):
        last(
            league, "last_part", [CHANGED["a reserve"], *GAMES[1:]], **({} if last is sheet else {"ids": IDS})
        )
    last(league, "last_part", GAMES)
    assert (games_by_part(), april(clock)) == ([4, 2], AFTER_ALL)


def test_return_games_in_a_sheet_without_rounds_are_told_by_their_colours(league, clock):
    Event.objects.update(rounds=6)
    sheet(league, "part", GAMES)
    clock(LAST)
    sheet(league, "last_part", [*RETURN_GAMES[:2], *((*game[:3], "1-0") for game in RETURN_GAMES[3:])])
    assert games_by_part() == [6, 5]


def test_a_sheets_days_tell_a_return_leg_with_mostly_the_same_results(league, clock):
    Event.objects.update(rounds=6)
    sheet(league, "part", GAMES, days=[DAYS[1]] * 3)
    clock(LAST)
    sheet(league, "last_part", [CHANGED["another result"], *GAMES[1:]], days=[DAYS[2]] * 3)
    assert games_by_part() == [6, 6]


@pytest.mark.parametrize("game", [CHANGED[name] for name in ("another result", "a reserve", "two reserves")])
def test_a_dated_sheet_corrects_a_part_without_a_game_changing_its_month(league, clock, game):
    Event.objects.update(rounds=6)
    sheet(league, "part", GAMES[:4], days=DAYS)
    clock(LAST)
    publish(MARCH)
    games = [*GAMES[4:], (3, 1, 4, "1-0"), game, *GAMES[1:4]]
    with pytest.raises(ActError, match=r"differs from part 1.*Alma won → 8 February 2025"):
        sheet(league, "last_part", games, days=DAYS)
    correct_report(SYSTEM, excused(upload_sheet(league, "1", games, DAYS)), "A slip")
    sheet(league, "last_part", games, days=DAYS)
    own = Game.objects.filter(report__state="approved", in_other_part=False).order_by("day")
    assert list(own.values_list("report__last_day", "day")) == [
        *[(DAYS[1], DAYS[0])] * 2,
        *[(DAYS[1], DAYS[1])] * 2,
        *[(DAYS[2], DAYS[2])] * 3,
    ]


@pytest.mark.parametrize("game", [(1, 4, 1, "1-0"), CHANGED["a reserve"]])
def test_a_row_dated_within_an_earlier_part_is_not_taken_for_a_new_game(league, clock, game):
    approve(league, "part", GAMES[:4], round_days=DAYS[:2])
    clock(LAST)
    assert outcomes(upload_sheet(league, "last_part", [game, *GAMES[4:]], DAYS))["met_before"] == "failed"


def test_a_sheet_that_names_the_players_the_other_way_round_adds_only_its_new_games(league, clock):
    approve(league, "part", GAMES[:4])
    clock(LAST)
    sheet(league, "last_part", RETURN_GAMES)
    assert (games_by_part(), april(clock)) == ([4, 2], AFTER_ALL)


def test_an_old_game_with_another_result_among_a_sheets_new_games_fails(league, clock):
    approve(league, "part", GAMES[:4])
    clock(LAST)
    with pytest.raises(ActError, match="may be reported already: Aster, Alma – Dahl, Dario: Draw"):
        sheet(league, "last_part", [CHANGED["another result"], *GAMES[4:]])


def test_a_round_that_no_part_has_fails_and_a_game_that_stays_postponed_warns(league, clock):
    approve(league, "part", [(1, 1, 4, "*"), GAMES[1]])
    clock(LAST)
    found = outcomes(upload(league, "last_part", GAMES[4:]))
    assert (found["missing_rounds"], found["never_played"]) == ("failed", "warning")
    assert outcomes(upload(league, "last_part", GAMES)).keys().isdisjoint({"missing_rounds", "never_played"})


def test_a_returned_part_cannot_come_back_with_its_corrected_game_alone(league):
    return_report(SYSTEM, send(league, "part", GAMES[:4]), "Check board 1")
    assert outcomes(upload(league, "1", [CHANGED["another result"]]))["another_file"] == "failed"


def test_rounds_counted_from_one_without_days_cannot_be_sent_if_games_would_be_dropped(league, clock):
    approve(league, "part", GAMES[:4])
    clock(LAST)
    with pytest.raises(ActError, match="would not be rated here: Round 1: Dahl, Dario – Aster, Alma"):
        send(league, "last_part", [RETURN_GAMES[0], (2, 1, 2, "1-0"), (2, 3, 4, "1-0")])


@pytest.mark.parametrize(
    "days", [{"round_days": [date(2025, 3, 1), DAYS[2]]}, {"first_day": date(2025, 3, 1)}]
)
def test_a_later_parts_file_is_no_corrected_version(league, clock, days):
    approve(league, "part", GAMES[:4], round_days=DAYS[:2])
    clock(LAST)
    publish(MARCH)
    found = outcomes(upload(league, "1", RETURN_GAMES[:4], **days))
    assert (found["another_file"], found["no_games"]) == ("failed", "failed")


def test_a_part_cannot_drop_games_that_a_later_part_left_to_it(league, clock):
    return_report(SYSTEM, send(league, "part", GAMES[:4]), "Check round 2")
    clock(LAST)
    approve(league, "last_part", GAMES)
    for _version in range(2):
        assert outcomes(send(league, "1", GAMES[:2]))["abandoned"] == "failed"
    assert "abandoned" not in outcomes(send(league, "1", GAMES[:4]))


@pytest.mark.parametrize("game", [GAMES[2], (4, 3, 1, "0-1"), (4, 3, 1, "1-0")])
def test_a_ruling_follows_its_game_into_another_part(league, clock, game):
    Event.objects.update(rounds=6)
    first = send(league, "part", GAMES[:4])
    rule_on_games(SYSTEM, first, [first.games.get(round=2, white=3).pk], "A fire")
    approve(league, "1", GAMES[:2])
    clock(LAST)
    last = approve(league, "last_part", [*GAMES[:2], game, *GAMES[3:], (4, 2, 4, "1-0"), (5, 1, 3, "1-0")])
    assert list(last.games.filter(left_out=True).values_list("round", "white", "black", "result")) == [game]


def test_a_ruling_does_not_reach_a_later_game_of_the_same_players(league, clock):
    first = send(league, "part", GAMES[:4])
    rule_on_games(SYSTEM, first, [first.games.get(round=2, white=3).pk], "A fire")
    approve_report(SYSTEM, excused(first))
    clock(LAST)
    last = approve(league, "last_part", [(3, 3, 1, "0-1")])
    assert list(last.games.values_list("round", "left_out")) == [(3, False)]


ROUND = [(1, 1, 4, "1-0"), (1, 2, 3, "1-0"), (1, 5, 6, "0-1")]


def test_a_round_that_is_repeated_under_the_next_number_fails(league, clock):
    approve(league, "part", ROUND, ids=IDS)
    clock(LAST)
    games = [*((2, *game[1:]) for game in ROUND), *GAMES[4:]]
    assert outcomes(upload(league, "last_part", games, ids=IDS, round_days=()))["repeated"] == "failed"


def test_a_sheet_that_repeats_earlier_games_under_its_last_day_fails(league, clock):
    sheet(league, "part", ROUND, days=DAYS)
    clock(LAST)
    assert (
        outcomes(upload_sheet(league, "last_part", [*ROUND, *GAMES[4:]], [DAYS[2]] * 3))["repeated"]
        == "failed"
    )


def test_the_whole_event_must_have_the_games_that_were_reported_for_activity(office, clock):
    event = register(first_day=FIRST, last_day=LAST, kind="team")
    approve(event, "activity", GAMES[:4])
    clock(LAST)
    assert outcomes(upload(event, "whole", GAMES[4:]))["only_active"] == "failed"
    assert outcomes(upload_sheet(event, "whole", GAMES[4:] * 2))["only_active"] == "failed"
    assert "only_active" not in outcomes(upload(event, "whole", [CHANGED["a reserve"], *GAMES[1:]], ids=IDS))


def test_a_dropped_game_and_a_missing_last_round_are_pointed_out(league, clock):
    return_report(SYSTEM, send(league, "part", GAMES[:2]), "Look again")
    assert outcomes(send(league, "1", GAMES[:1]))["dropped"] == "warning"
    clock(LAST)
    assert outcomes(upload(league, "last_part", GAMES[2:4]))["few_rounds"] == "warning"


def test_more_games_than_rounds_fail_whatever_the_rounds_are_called(league, clock):
    approve(league, "part", GAMES[:4])
    clock(LAST)
    report = upload(league, "last_part", [(3, 1, 4, "0-1"), *((4, *game[1:]) for game in GAMES[4:])])
    [finding] = excusable_failures(league, "too_many_games", report)
    assert say(finding.message).endswith("has rounds: Aster, Alma (4); Dahl, Dario (4).")


def test_an_exception_to_a_list_of_games_holds_in_every_language_and_for_exactly_those(league, clock):
    Event.objects.update(rounds=6)
    first = [(number, *game[1:]) for number in (1, 2, 3) for game in ROUND]
    approve(league, "part", first, ids=IDS)
    clock(LAST)
    again = [(number + 3, *rest) for number, *rest in first]
    with translation.override("de"):
        grant_exception(
            SYSTEM, league, "repeated", "New games", report=upload(league, "last_part", again, ids=IDS)
        )
    assert outcomes(upload(league, "last_part", again, ids=IDS))["repeated"] == "excepted"
    assert "results: Round 4: Aster" in say(league.exceptions.get(check_name="repeated").message)
    ninth_differs = [*again[:8], (7, *again[8][1:])]
    assert outcomes(upload(league, "last_part", ninth_differs, ids=IDS))["repeated"] == "failed"


@pytest.mark.parametrize(("declared", "last_day"), [(False, DAYS[2]), (True, DAYS[1])])
def test_an_open_part_of_release_0_1_0_loses_its_stale_last_day(league, clock, declared, last_day):
    clock(DAYS[2])
    report = upload(league, "part", GAMES, round_days=DAYS)
    if declared:
        declare_played(SYSTEM, report, first_day=FIRST, last_day=DAYS[1])
    Report.objects.update(dated_on=None, last_day=DAYS[1])
    import_module("tournaments.migrations.0006_days_of_open_parts").date_open_parts(apps, None)
    assert refresh_if_open(report).last_day == last_day


@pytest.mark.parametrize(
    ("days", "file", "check"),
    [
        ([*DAYS[:2], date(2025, 4, 8)], {"last_day": date(2025, 4, 8)}, "days_to_come"),
        ([*DAYS[:2], date(2025, 1, 8)], {"first_day": date(2025, 1, 8)}, "days_outside"),
        ([*DAYS[:2], date(2025, 2, 9)], {}, "days_too_early"),
        ((), {"last_day": DAYS[1]}, "days_too_early"),
    ],
)
def test_a_part_with_an_impossible_day_fails_until_its_days_are_declared(league, clock, days, file, check):
    approve(league, "part", GAMES[:4], round_days=DAYS[:2])
    clock(LAST)
    report = upload(league, "last_part", GAMES, round_days=days, **file)
    assert outcomes(report)[check] == "failed"
    declare_played(SYSTEM, report, first_day=FIRST, last_day=DAYS[2])
    assert check not in outcomes(Report.objects.get(pk=report.pk))


def test_a_round_on_another_day_than_scheduled_warns(league, clock):
    set_schedule(SYSTEM, league, dict(enumerate(DAYS, 1)))
    assert (
        outcomes(upload(league, "part", GAMES[:4], round_days=[DAYS[0], date(2025, 2, 18)]))["days_unplanned"]
        == "warning"
    )
    assert "days_unplanned" not in outcomes(upload(league, "part", GAMES[:4], round_days=DAYS[:2]))


def test_a_round_robin_in_parts_is_checked_pair_by_pair(office, clock):
    event = register(first_day=FIRST, last_day=LAST, kind="round_robin")
    approve(event, "part", GAMES[:4])
    clock(LAST)
    [finding] = excusable_failures(event, "unmet_pairs", upload(event, "last_part", GAMES[:5]))
    assert say(finding.message).endswith("parts: Cedar, Carla – Dahl, Dario.")
    assert "unmet_pairs" not in outcomes(upload(event, "last_part", GAMES))


def test_a_later_part_tells_of_one_that_is_still_returned(league, clock):
    return_report(SYSTEM, send(league, "part", GAMES[:4]), "Look again")
    clock(LAST)
    assert outcomes(upload(league, "last_part", GAMES))["returned_parts"] == "warning"


def test_a_returned_version_of_an_approved_part_leaves_that_part_rated(league, clock):
    approve(league, "part", GAMES[:4])
    again = reopen_report(SYSTEM, league.reports.get())
    submit_report(SYSTEM, again)
    return_report(SYSTEM, again, "Look again")
    clock(LAST)
    assert "returned_parts" not in outcomes(upload(league, "last_part", GAMES))


def doubts(report):
    return set(findings(refresh_if_open(Report.objects.get(pk=report.pk))))


def test_a_schedule_that_comes_after_the_upload_dates_the_part(league, clock):
    clock(date(2025, 3, 2))
    part = send(league, "part", GAMES[:4])
    assert (part.last_day, "guessed_days" in doubts(part)) == (date(2025, 3, 2), True)
    for second in (date(2025, 2, 15), date(2025, 2, 22)):
        set_schedule(SYSTEM, league, {1: FIRST, 2: second, 3: LAST})
        part = refresh_if_open(Report.objects.get(pk=part.pk))
        assert (part.last_day, part.counts_for, "guessed_days" in doubts(part)) == (
            second,
            date(2025, 3, 1),
            False,
        )


def test_a_schedule_does_not_move_the_days_that_a_file_gives(league):
    set_schedule(SYSTEM, league, dict(enumerate(DAYS, 1)))
    sheet = "Round;Date;White;Black;Result\n1;2025-02-08;Alma Aster;Dario Dahl;1-0"
    part = upload_report(SYSTEM, league, "part.csv", sheet.encode(), "part")
    set_schedule(SYSTEM, league, {1: date(2025, 2, 9)})
    assert Report.objects.get(pk=part.pk).schedule == {1: FIRST}


def test_a_match_in_parts_rates_no_game_after_its_decision_unasked(office, clock):
    publish(FEBRUARY)
    match = register(first_day=FIRST, last_day=LAST, kind="match", rounds=6)
    games = [(n, 1, 2, "1-0" if n <= 4 else "0-1") for n in range(1, 7)]
    approve(match, "part", games[:3], ids=(1, 2))
    clock(LAST)
    last = excused(send(match, "last_part", games, ids=(1, 2)))
    with pytest.raises(ActError, match=r"decided before these games: Round 5: [^;]*; Round 6: [^;]*$"):
        approve_report(SYSTEM, last)
    rule_on_games(SYSTEM, last, list(last.games.filter(round__gt=4).values_list("pk", flat=True)), "Decided")
    approve_report(SYSTEM, last)
    assert list(last.games.filter(in_other_part=False, left_out=False).values_list("round")) == [(4,)]
