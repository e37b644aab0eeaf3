"""Checks for mistakes in a whole event's report that no article of a rulebook names."""

from datetime import date

import pytest
import time_machine

from federation.acts import SYSTEM, ActError
from federation.web.wording import say
from players.models import Player
from players.register.acts.players import add_player, change_player
from ratings.archives.acts.all_or_nothing import import_reports
from ratings.corrections.acts.corrections import correct_report, withdraw_event
from ratings.corrections.acts.merging import suggested_pairs
from tests import cast
from tests.cast import GAMES, PLAYERS, results, standard
from tests.tournaments.admission.findings import said
from tournaments.admission.verdicts import judge_report
from tournaments.by_hand.acts import correct_result, reopen_report
from tournaments.elsewhere.acts import announce_event, hand_in_games
from tournaments.elsewhere.own_games import OwnGame
from tournaments.events.acts import cancel_event
from tournaments.matching.acts import Choice, identify_players
from tournaments.matching.new_members import NewMember
from tournaments.models import Event, Report
from tournaments.reports.acts import declare_played, submit_report, upload_report
from tournaments.reports.drafts import discard_draft
from tournaments.reports.preview import Preview
from tournaments.review.acts.exceptions import grant_exception
from tournaments.review.acts.reports import approve_report, is_clean, return_report, rule_on_games

ROUND = [(1, 1, 4, "1-0"), (1, 2, 3, "1-0")]
GUEST = ("Quince, Quirin", None, 1850)


def outcomes(report):
    verdicts = judge_report(Preview(Report.objects.get(pk=report.pk)))
    return {each.finding.check: each.outcome for each in verdicts if each.outcome != "passed"}


def sheet(event, games, *, rounds=True):
    rows = [
        f"{n if rounds else ''};2025-02-{13 + n};{PLAYERS[w][0]};{PLAYERS[b][0]};{r};{w};{b}"
        for n, w, b, r in games
    ]
    data = "\n".join(["Round;Date;White;Black;Result;White id;Black id", *rows]).encode()
    return upload_report(SYSTEM, event, "games.csv", data)


def test_a_complete_report_is_clean(event):
    assert is_clean(Preview(sheet(event, GAMES)))


def test_a_round_with_no_game_fails(event):
    assert outcomes(sheet(event, [*GAMES[:2], *GAMES[4:]]))["missing_rounds"] == "failed"


def test_a_missing_last_round_warns(event):
    assert outcomes(cast.draft(event, games=GAMES[:4]))["few_rounds"] == "warning"


def test_a_round_that_is_typed_twice_warns(event):
    assert (
        outcomes(sheet(event, [*GAMES[:4], *((3, *game[1:]) for game in ROUND)]))["typed_twice"] == "warning"
    )


def test_a_row_that_stands_twice_in_a_sheet_without_rounds_fails(office):
    found = outcomes(sheet(cast.register(kind="team"), [*GAMES, GAMES[2]], rounds=False))
    assert (found["too_many_games"], found["typed_twice"]) == ("failed", "warning")


def test_other_days_than_registered_warn_if_they_lead_to_another_list(event):
    assert outcomes(cast.draft(event, last_day=date(2025, 2, 17))) == {}
    assert (
        outcomes(cast.draft(event, first_day=date(2025, 1, 14), last_day=date(2025, 1, 16)))["other_days"]
        == "warning"
    )


def test_a_round_that_is_dated_after_the_files_last_day_warns(event):
    days = [date(2025, 2, 14), date(2025, 2, 15), date(2025, 3, 1)]
    assert outcomes(cast.draft(event, round_days=days)) == {"unfit_rounds": "warning"}


def test_a_skipped_board_warns(event):
    assert outcomes(sheet(event, [*GAMES[:3], *GAMES[4:]])) == {"empty_boards": "warning"}


def test_a_crosstable_saved_before_the_last_board_was_in_names_its_players(event):
    report = cast.draft(event, games=GAMES[:-1])
    assert said(report, "blank_last_round")[:2] == (
        "warning",
        "These players have neither a game nor a bye in the last round: Cedar, Carla; Dahl, Dario.",
    )
    assert not is_clean(Preview(report))


@pytest.mark.parametrize(
    ("games", "byes"),
    [
        (GAMES[:-1], [(3, 3, "bye-1")]),
        (GAMES[:-1], [(3, 3, "bye-0"), (3, 4, "-")]),
        ([*ROUND, (2, 2, 1, "0-1"), (3, 1, 2, "1-0")], []),
    ],
    ids=["one withdrawal", "marked as absent", "left earlier"],
)
def test_plain_withdrawals_from_a_crosstable_do_not_warn(event, games, byes):
    assert (
        not {"blank_last_round", "empty_boards"} & outcomes(cast.draft(event, games=games, byes=byes)).keys()
    )


@pytest.mark.parametrize("new_member", [None, NewMember("Dahl", "Dario", "m", 1909)])
def test_an_outsider_with_a_members_very_name_and_another_birth_warns(event, new_member):
    report = cast.draft(event, ids=(1, 2, 3, ("Dahl, Dario", None, 1600, 1909)))
    identify_players(SYSTEM, report, {4: Choice(None, 1600, new_member)})
    assert said(report, "namesake")[:2] == (
        "warning",
        "These guests or new members have the name of somebody in the register, but another birth: "
        "Dahl, Dario.",
    )


@pytest.mark.parametrize(
    ("ids", "fide_id"),
    [((1, 2, 4), None), ((1, 2, 3), 9100)],
    ids=["the member plays too", "another FIDE id"],
)
def test_a_namesake_who_is_clearly_somebody_else_does_not_warn(event, ids, fide_id):
    report = cast.draft(event, ids=(*ids, ("Dahl, Dario", fide_id, 1600, 1960)))
    identify_players(SYSTEM, report, {4: Choice(None, 1600)})
    assert "namesake" not in outcomes(report)


def test_a_wrong_choice_of_player_warns_and_goes_with_its_discarded_draft(event):
    identify_players(SYSTEM, cast.draft(event), {2: Choice(cast.player(8))})
    report = cast.draft(event)
    assert outcomes(report) == dict.fromkeys(["other_name", "all_play_all", "member_rating"], "warning")
    discard_draft(SYSTEM, report)
    assert cast.draft(event).participants.get(number=2).player == cast.player(2)


def test_one_child_under_two_spellings_is_pointed_out(event):
    report = cast.draft(event, ids=(1, 2, 3, ("Vetch, Valentina", None, None)))
    identify_players(SYSTEM, report, {4: Choice(None, new_member=NewMember("Vetch", "Valentina", "f", 2015))})
    add_player(SYSTEM, None, None, last_name="Vetch", first_name="Valentine", birth_year=2015)
    assert outcomes(report) == {"like_a_player": "warning", "all_play_all": "warning"}


def test_games_handed_in_from_elsewhere_are_known_in_an_arbiters_report(event):
    cast.approved(event)
    alma = cast.player(1)
    with time_machine.travel(date(2025, 2, 10)):
        announced = announce_event(standard(), [alma], "alma@example.org", **cast.EVENT | {"name": "Open"})
    games = [OwnGame(alma, 1, "", "1-0", "Dario Dahl", 1600), OwnGame(alma, 3, "", "1/2-1/2", "Birch, Bruno")]
    assert outcomes(hand_in_games(announced, games)) == {
        "already_reported": "failed",
        "like_a_player": "warning",
        "not_handed_in": "warning",
        "two_places": "warning",
    }


def test_the_same_games_are_known_again_after_their_guest_has_joined(event):
    approve_report(SYSTEM, with_a_guest(event))
    joined = add_player(SYSTEM, None, date(2025, 2, 20), last_name="Quince", first_name="Quirin")
    again = cast.draft(cast.register(name="Club Swiss"), ids=(1, 2, 3, GUEST))
    identify_players(SYSTEM, again, {4: Choice(joined)})
    assert outcomes(again)["already_reported"] == "failed"


def with_a_guest(event):
    report = cast.draft(event, ids=(1, 2, 3, GUEST))
    identify_players(SYSTEM, report, {4: Choice(None, 1850)})
    submit_report(SYSTEM, report)
    return report


def test_a_guest_who_joins_is_asked_about_again(event):
    report = with_a_guest(event)
    joined = add_player(SYSTEM, None, date(2025, 2, 20), last_name="Quince", first_name="Quirin")
    assert outcomes(report)["joined_guests"] == "failed"
    with pytest.raises(ActError, match=r"may have entered the register since .*: Quince, Quirin"):
        approve_report(SYSTEM, report)
    return_report(SYSTEM, report, "Quince has joined")
    line = cast.draft(event, ids=(1, 2, 3, GUEST)).participants.get(number=4)
    assert line.identity == "doubtful"
    identify_players(SYSTEM, line.report, {4: Choice(joined)})
    assert "joined_guests" not in outcomes(line.report)


def test_a_guest_who_was_rated_as_one_stays_one(event, clock):
    approve_report(SYSTEM, report := with_a_guest(event))
    clock(date(2025, 3, 6))
    cast.publish(cast.MARCH)
    add_player(SYSTEM, None, date(2025, 3, 6), last_name="Quince", first_name="Quirin")
    assert "joined_guests" not in outcomes(reopen_report(SYSTEM, report))


@pytest.mark.parametrize("correct", ["", "The days were wrong"])
@pytest.mark.parametrize("games", [GAMES, [(1, 1, 4, "0-1"), *GAMES[1:]]])
def test_an_archives_file_with_other_days_is_not_a_second_event(office, correct, games):
    import_reports(SYSTEM, standard(), [("a.trf", results(clock="90+30"))], "An archive")
    again = results(games=games, first_day=date(2025, 2, 7), last_day=date(2025, 2, 9), clock="90+30")
    with pytest.raises(ActError, match="no report to correct" if correct else "already reported"):
        import_reports(SYSTEM, standard(), [("b.trf", again)], "An archive", correct)
    assert Event.objects.count() == 1


@pytest.mark.parametrize("rulebook", ["fide-2024"])
def test_a_match_that_ends_early_keeps_its_scheduled_games(office):
    match = cast.register(kind="match", rounds=6)
    games = [(1, 1, 2, "1-0"), (2, 2, 1, "0-1"), (3, 1, 2, "1-0"), (4, 2, 1, "1/2-1/2")]
    report = sheet(match, games)
    assert (report.rounds, [each.games for each in Preview(report).result.calculations]) == (6, [4, 4])
    assert outcomes(report) == {}
    assert outcomes(sheet(match, games[:3])) == {"few_rounds": "warning"}
    assert outcomes(sheet(match, [*games, (5, 1, 2, "0-1")])) == {"match_decided": "warning"}


def test_a_sheet_without_its_last_row_warns(office):
    assert outcomes(sheet(cast.register(), GAMES[:-1])) == {"empty_boards": "warning"}
    assert outcomes(sheet(cast.register(name="League", kind="team"), GAMES[:-1])) == {
        "short_rounds": "warning"
    }


def test_games_whose_own_days_lead_to_another_list_warn(event):
    report = sheet(event, GAMES)
    declare_played(SYSTEM, report, first_day=date(2025, 1, 14), last_day=date(2025, 1, 16))
    assert outcomes(report)["days_of_games"] == "warning"


def test_another_clock_than_registered_is_not_clean(event):
    assert is_clean(Preview(cast.draft(event, clock="90+30")))
    assert not is_clean(Preview(cast.draft(event, clock="120+30")))


def test_an_arbiters_report_knows_a_hand_in_that_was_approved_before_it(event):
    alma = cast.player(1)
    with time_machine.travel(date(2025, 2, 10)):
        announced = announce_event(standard(), [alma], "alma@example.org", **cast.EVENT | {"name": "Open"})
    games = [
        OwnGame(alma, 1, "", "1-0", "Dahl, Dario", 1600),
        OwnGame(alma, 2, "", "1-0", "Cedar, Carla", 1700),
    ]
    approve_report(SYSTEM, hand_in_games(announced, games))
    found = outcomes(cast.draft(event))
    assert (found["already_reported"], found["two_places"]) == ("failed", "warning")


def test_a_withdrawn_event_comes_back_only_by_exception(event):
    cast.approved(event)
    withdraw_event(SYSTEM, event, "Prearranged")
    assert outcomes(cast.draft(cast.register(name="Another name"))) == {"withdrawn_elsewhere": "warning"}
    assert load(a=results()) == ["a: withdrawn, so left out"]
    report = cast.submitted(event)
    assert outcomes(report) == {"withdrawn": "failed"}
    grant_exception(SYSTEM, event, "withdrawn", "It was honest after all")
    approve_report(SYSTEM, report)
    assert "withdrawn" not in outcomes(reopen_report(SYSTEM, report))


def load(correct="", exception="An archive", **files):
    return import_reports(SYSTEM, standard(), files.items(), exception, correct)


def test_an_archive_takes_one_file_for_each_event_and_refuses_another_section_as_its_correction(office):
    fixed = results(games=[(1, 1, 4, "0-1"), *GAMES[1:]])
    load(old=results())
    with pytest.raises(ActError, match="already has another report"):
        load(fixed=fixed)
    with pytest.raises(ActError, match="old: fixed is for the same event"):
        load("A slip", fixed=fixed, old=results())
    with pytest.raises(ActError, match="mostly other players"):
        load("Section B", other=results(ids=(5, 6, 7, 8)))
    assert load("A slip", fixed=fixed)[-1] == "fixed: corrected: Winter Open"
    assert "an earlier version" in load("Back again", old=results())[-2]


def test_an_archive_takes_a_replaced_file_back_only_by_exception(office):
    load(old=results())
    load("A slip", fixed=results(games=[(1, 1, 4, "0-1"), *GAMES[1:]]))
    with pytest.raises(ActError, match="This file is an earlier version"):
        load("A slip", exception="", old=results())
    assert load("No slip", old=results())[-1] == "old: corrected: Winter Open"


def test_an_archive_takes_a_near_copy_only_by_exception(office):
    days = {"first_day": date(2025, 2, 18), "last_day": date(2025, 2, 20)}
    again = results(name="Week 2", games=[(1, 1, 4, "0-1"), *GAMES[1:]], **days)
    load(first=results())
    with pytest.raises(ActError, match="again: Nearly all pairings and results are those of “Winter Open”"):
        load(exception="", again=again)
    assert load(again=again)[0].startswith("again: exception granted: Nearly all pairings")


def test_an_archive_prints_its_warnings(office):
    assert "a: warning: Rounds with reported games: 3. The event has 5." in load(a=results(rounds=5))


def test_the_desk_shows_a_correction_that_was_not_confirmed(event, officer, client):
    draft = reopen_report(SYSTEM, cast.approved(event))
    cast.draft(cast.register(name="Not yet reported"))
    client.force_login(officer)
    assert list(client.get("/admin/").context["unfinished"]) == [draft]


def test_the_merge_page_tells_what_speaks_against_it(event, officer, client):
    cast.approved(event)
    cast.approved(cast.register(name="Other Open"), ids=(5, 6, 7, 8))
    client.force_login(officer)
    page = client.get("/admin/corrections/merge/", {"kept": "2", "duplicate": "6"})
    assert "The games of id 6 will go to id 2" in page.text
    assert [doubt[:24] for doubt in page.context["doubts"]] == [
        "They differ in date of b",
        "They have two FIDE ids, ",
        "They played “Winter Open",
    ]


def test_last_weeks_games_are_known_again_though_one_result_differs(event):
    cast.approved(event)
    days = {"first_day": date(2025, 2, 18), "last_day": date(2025, 2, 20)}
    again = cast.draft(cast.register(name="Week 2", **days), games=[(1, 1, 4, "0-1"), *GAMES[1:]])
    assert outcomes(again) == {"near_copy": "warning"}


def test_a_file_with_the_name_of_another_event_warns(event):
    cast.register(name="Winter Rapid")
    assert outcomes(cast.draft(event, name="WINTER RAPID")) == {"other_event": "warning"}
    assert outcomes(cast.draft(event, name="The 12th Open")) == {}


def test_an_event_with_a_draft_of_games_is_not_cancelled(event):
    report = cast.draft(event)
    with pytest.raises(ActError, match="discard it first"):
        cancel_event(SYSTEM, event)
    discard_draft(SYSTEM, report)
    cancel_event(SYSTEM, event)
    assert Event.objects.get().state == "cancelled"


def test_a_secretary_cannot_type_another_person_over_a_member(secretary):
    for first_name, last_name in (("Mia", "Moss"), ("Cora", "Cedar")):
        with pytest.raises(ActError, match="a different person"):
            change_player(secretary, cast.player(3), first_name=first_name, last_name=last_name)
    change_player(secretary, cast.player(3), first_name="Karla", last_name="Moss")
    assert cast.player(3).name == "Moss, Karla"


def test_a_member_who_is_added_again_under_a_new_surname_is_pointed_out(event):
    born = cast.player(1).birth_date
    again = add_player(SYSTEM, None, date(2025, 2, 1), last_name="Stone", first_name="Alma", birth_date=born)
    report = cast.draft(event, ids=(("Stone, Alma", int(again.national_id), None), 2, 3, 4))
    assert outcomes(report)["maybe_duplicate"] == "warning"
    assert suggested_pairs() == [(cast.player(1), again)]


def test_a_version_that_would_undo_a_correction_says_so(event, clock):
    report = cast.approved(event)
    clock(date(2025, 3, 6))
    cast.publish(cast.MARCH)
    draft = reopen_report(SYSTEM, report)
    correct_result(SYSTEM, draft, draft.games.get(round=1, white=1).pk, "0-1")
    assert "undoes_correction" not in outcomes(draft)
    correct_report(SYSTEM, draft, "Reversed")
    found = {each.finding.check: each.finding for each in judge_report(Preview(cast.draft(event)))}
    assert say(found["undoes_correction"].message) == (
        "This version would undo an earlier correction of these games: Round 1: Aster, Alma – Dahl, "
        "Dario: Aster, Alma won."
    )


@pytest.mark.parametrize(("born", "doubt"), [(2012, "warning"), (2009, None)])
def test_a_new_member_may_be_in_the_register_under_a_short_name(event, born, doubt):
    Player.objects.create(
        national_id="9", last_name="Novak", first_name="Max", search_name="max novak", birth_year=2012
    )
    report = cast.draft(event, ids=(1, 2, 3, ("Novak, Maximilian", None, None)))
    identify_players(
        SYSTEM, report, {4: Choice(None, new_member=NewMember("Novak", "Maximilian", "m", born))}
    )
    assert outcomes(report).get("like_a_player") == doubt


def test_a_ruling_follows_a_swiss_game_whose_round_and_colours_were_corrected(event):
    first = cast.submitted(event)
    rule_on_games(SYSTEM, first, [first.games.get(white=1, black=4).pk], "Fair play")
    swapped = {"1-0": "0-1", "0-1": "1-0"}
    games = [({1: 2, 2: 1}.get(n, n), b, w, swapped.get(result, result)) for n, w, b, result in GAMES]
    second = cast.draft(event, games=games)
    assert list(second.games.filter(left_out=True).values_list("round", "white", "black")) == [(2, 4, 1)]
