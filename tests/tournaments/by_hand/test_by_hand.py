import re
from datetime import date

import pytest
from django.urls import reverse

from federation.acts import SYSTEM, ActError
from federation.web.wording import say
from tests import cast
from tests.pages import notices
from tournaments.admission.verdicts import judge_report
from tournaments.by_hand import acts
from tournaments.by_hand.typed import as_typed, from_other_side, read_result
from tournaments.reports.acts import submit_report
from tournaments.reports.preview import Preview
from tournaments.review.acts.reports import approve_report, return_report


@pytest.mark.parametrize(
    ("text", "result"),
    [
        *[(text, "1/2-1/2") for text in ("=", "½", "0,5", ".5", "1/2", "½ - ½", "0.5:0.5", "=-=")],
        *[(text, "1-0") for text in ("1", "1-0", "1:0", "1 – 0", "۱")],
        ("0", "0-1"),
        ("+", "+-"),
        ("+ - -", "+-"),
        ("-", "-+"),
        ("--", "--"),
        ("½-0", "1/2-0"),
        ("", "*"),
        ("2", None),
        ("1-1", None),
    ],
)
def test_a_result_is_read_as_people_type_it(text, result):
    assert read_result(text) == result
    if result:
        assert read_result(as_typed(result)) == result == from_other_side(from_other_side(result))


@pytest.fixture
def begin(client, arbiter):
    def begin(ids, **details):
        client.force_login(arbiter)
        report = acts.start_by_hand(arbiter, cast.register(arbiter, **details))
        acts.add_players(arbiter, report, [cast.player(key) for key in ids])
        return report

    return begin


def games(report):
    return list(report.games.order_by("pk").values_list("round", "white", "black", "result", "colours_known"))


def rows(*typed):
    names = ("first", "second", "result", "colour")
    return {
        f"{name}_{index}": text
        for index, row in enumerate(typed)
        for name, text in zip(names, row, strict=False)
    }


def test_a_grid_invents_no_round_and_no_colour(client, begin):
    report = begin([1, 2, 3], kind="round_robin", rounds=6)
    address = reverse("events:grid", args=[report.pk])
    client.post(address, {"1_2": "1 =", "2_3": "-"})
    assert games(report) == [
        (None, 1, 2, "1-0", False),
        (None, 1, 2, "1/2-1/2", False),
        (None, 2, 3, "-+", False),
    ]
    assert client.get(address).context["form"]["1_2"].value() == "1 ½"


def test_a_round_takes_numbers_names_colours_and_byes(client, begin):
    report = begin([1, 2, 3, 4, 5])
    address = reverse("events:round", args=[report.pk, 2])
    client.post(
        address,
        {"day": "2025-02-15", **rows(("ast", "2", "1", "b"), ("Carla", "dahl d", ""), ("5", "", "="))},
    )
    assert games(report) == [(2, 2, 1, "0-1", True), (2, 3, 4, "*", False), (2, 5, None, "bye-1/2", False)]
    form = client.get(address).context["form"]
    assert [form[f"{name}_0"].value() for name in ("first", "second", "result", "colour")] == [
        "1 Aster, Alma",
        "2 Birch, Bruno",
        "1",
        "b",
    ]
    assert form["day"].value() == date(2025, 2, 15)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ([("1", "1", "1")], "two different players"),
        ([("1", "Zed", "1")], "No player in this report matches."),
        ([("1", "2", "3")], "Type 1 for a win"),
        ([("1", "2", "1"), ("3", "1", "0")], "Aster, Alma has more than one game in round 1."),
    ],
)
def test_a_wrong_row_is_named_and_neither_typing_nor_the_saved_round_is_lost(client, begin, typed, cause):
    report = begin([1, 2, 3, 4])
    address = reverse("events:round", args=[report.pk, 1])
    client.post(address, rows(("3", "4", "0")))
    response = client.post(address, rows(*typed))
    assert cause in notices(response)[-1]
    assert response.context["form"]["second_0"].value() == typed[0][1]
    assert games(report) == [(1, 3, 4, "0-1", False)]


def test_a_match_stops_counting_once_it_is_decided(client, begin, arbiter, clock):
    report = begin([1, 2], kind="match")
    typed = rows(("1", "2", "1", "w"), ("1", "2", "1", "b"), ("1", "2", "0", "w"))
    client.post(reverse("events:match", args=[report.pk]), typed)
    submit_report(arbiter, report)
    approve_report(SYSTEM, report)
    clock(date(2025, 3, 5))
    assert cast.ratings(cast.publish(cast.MARCH)[-1])[1] == 2011  # 15 x 2 x 0.36


def test_an_unfinished_game_of_a_file_is_declared_unplayed_and_the_officer_sees_it(event, arbiter):
    report = cast.draft(event, arbiter, games=[*cast.GAMES[:-1], (3, 3, 4, "*")])
    with pytest.raises(ActError, match="no result yet"):
        submit_report(arbiter, report)
    acts.correct_result(arbiter, report, report.games.get(result="*").pk, "--")
    submit_report(arbiter, report)
    [corrected] = [verdict for verdict in judge_report(Preview(report)) if verdict.finding.check == "mended"]
    assert say(corrected.finding.message).endswith(
        "Round 3: Cedar, Carla – Dahl, Dario: Not played, and no points (in the file: No result yet)."
    )


def test_correcting_a_returned_report_leaves_its_version_as_it_was(event, arbiter):
    first = cast.submitted(event, arbiter)
    before = games(first)
    return_report(SYSTEM, first, "Round 1 is wrong.")
    second = acts.reopen_report(arbiter, first)
    acts.correct_result(arbiter, second, second.games.get(round=1, white=1).pk, "0-1")
    assert games(first) == before
    assert set(games(second)) ^ set(before) == {(1, 1, 4, "1-0", True), (1, 1, 4, "0-1", True)}
    with pytest.raises(ActError, match="already been sent"):
        acts.correct_result(arbiter, first, first.games.first().pk, "0-1")


def test_a_player_with_games_cannot_be_removed(client, begin, arbiter):
    report = begin([1, 2, 3])
    client.post(reverse("events:round", args=[report.pk, 1]), rows(("1", "2", "1")))
    acts.remove_players(arbiter, report, [3])
    with pytest.raises(ActError, match="has games"):
        acts.remove_players(arbiter, report, [2])
    assert [entry.number for entry in report.participants.all()] == [1, 2]


def test_a_result_is_corrected_by_choosing_the_winners_name(client, event, arbiter):
    game = cast.draft(event, arbiter).games.get(round=1, white=1)
    client.force_login(arbiter)
    page = client.get(reverse("events:correct_game", args=[game.report_id, game.pk]))
    labels = dict(page.context["form"].fields["result"].choices)
    assert (labels["1-0"], labels["0-1"]) == ("Aster, Alma won", "Dahl, Dario won")
    assert labels["-+"] == "Dahl, Dario won by forfeit"


def main_button(client, report):
    [button] = re.findall(
        r'btn-primary"[^>]*>([^<]*)', client.get(reverse("events:sheets", args=[report.pk])).text
    )
    return button


def test_the_main_button_leads_from_the_players_through_the_rounds_to_sending(client, begin, arbiter):
    report = begin([1], rounds=2)
    assert main_button(client, report) == "Choose the players"
    acts.add_players(arbiter, report, [cast.player(2)])
    assert main_button(client, report) == "Enter round 1"
    for number, result, then in (
        (1, "", "Enter round 1"),
        (1, "1", "Enter round 2"),
        (2, "0", "Check and send"),
    ):
        client.post(reverse("events:round", args=[report.pk, number]), rows(("1", "2", result)))
        assert main_button(client, report) == then


@pytest.mark.parametrize(
    ("kind", "first", "address", "typed"),
    [
        ("round_robin", "Enter the grid", "grid/", {"1_2": "0"}),
        ("match", "Enter the match", "match/", rows(("1", "2", "0"))),
        ("swiss", "Enter round 1", "1/", rows(("2", "1", "1", "b"))),
    ],
)
def test_each_kind_of_sheet_comes_first_and_names_the_winner(client, begin, kind, first, address, typed):
    report = begin([1, 2], kind=kind, rounds=1)
    assert main_button(client, report) == first
    address = reverse("events:sheets", args=[report.pk]) + address
    assert "Aster, Alma – Birch, Bruno: Birch, Bruno won" in client.post(address, typed, follow=True).text
    assert "Saved: Birch, Bruno won" in client.get(address).text
    assert main_button(client, report) == "Check and send"


def test_a_report_that_was_sent_offers_no_sheet(client, event, arbiter):
    client.force_login(arbiter)
    assert main_button(client, cast.submitted(event, arbiter)) == "Open the report"
