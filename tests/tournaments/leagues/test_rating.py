"""From the cards to the list."""

from datetime import date, timedelta

import pytest
from django.db import transaction
from django.urls import reverse

from federation.acts import SYSTEM, ActError
from federation.office.current import today
from federation.rulebooks.months import add_months, month_of, months_from
from federation.web.wording import say
from ratings.corrections.acts.merging import merge_players, undo_merge
from ratings.lists.editions import find_edition
from ratings.privacy.acts.erasure import erase_player
from ratings.privacy.acts.withholding import withhold_player
from ratings.release.replay import apply_corrections
from ratings.release.verify import verify
from ratings.runtime.schedule import do_what_is_due
from tests import cast
from tests.cast import APRIL, FEBRUARY, MARCH, player, standard
from tests.pages import OpenForm, shown_text
from tests.tournaments.admission.findings import findings
from tests.tournaments.leagues import season
from tests.tournaments.leagues.season import approve, enter, fixture, play, reported, team
from tests.trf import trf
from tournaments.by_hand import acts as by_hand
from tournaments.by_hand.typed import from_other_side
from tournaments.leagues.acts.cards import strike_card
from tournaments.leagues.acts.fixtures import set_score
from tournaments.leagues.acts.reports import make_report
from tournaments.leagues.acts.teams import withdraw_team
from tournaments.leagues.duties import report_due
from tournaments.leagues.matches import matches_of
from tournaments.matching.acts import Choice, identify_players
from tournaments.models import Card, Game, League, Report
from tournaments.reports.acts import submit_report, upload_report
from tournaments.review.acts.disagreements import open_disagreements
from tournaments.review.acts.reports import approve_report

WIN, DRAW, LOSS = "1-0", "1/2-1/2", "0-1"
under_fide = pytest.mark.parametrize("rulebook", ["fide-2024"])


@pytest.fixture
def league(office, clock, arbiter):
    """Its rounds are on 8 and 22 February, and 8 March."""
    clock(date(2025, 2, 23))
    return season.drawn(arbiter)


def duty():
    league = League.objects.get()
    found = report_due(league, matches_of(league), today())
    return found and found.covers


def play_rounds(league, *rounds):
    for each in league.fixtures.filter(round__in=rounds):
        play(each, WIN, DRAW)


def rating(key):
    return cast.ratings(find_edition(standard()))[key]


def rated_games():
    return (
        Game.objects.filter(report__state="approved", in_other_part=False)
        .exclude(report__scope="activity")
        .count()
    )


def test_under_fsaa_the_games_keep_players_active_and_are_rated_whole_at_the_end(league, clock):
    play_rounds(league, 1)
    assert duty() == "activity"
    play_rounds(league, 2)
    assert reported(league, "activity").games.count() == 8
    clock(date(2025, 3, 8))
    cast.publish(MARCH)
    assert (rating(101), duty()) == (1833, None)
    play_rounds(league, 3)
    assert duty() == "whole"
    whole = make_report(SYSTEM, league, "whole")
    assert set(findings(whole)) == {"other_days", "missing_players"}
    approve(whole)
    clock(date(2025, 4, 6))
    cast.publish(APRIL)
    # 1833 beats 1722 and 1796, and loses to 1759: 15 x (2 - 0.65 - 0.55 - 0.60)
    assert (rating(101), duty(), rated_games(), verify(standard())) == (1836, None, 12, [])


@under_fide
def test_under_fide_each_month_is_a_part_and_a_postponed_match_goes_with_its_day(league, clock):
    play_rounds(league, 1)
    play(fixture(1, 2), WIN, DRAW)
    assert duty() == "part"
    first = make_report(SYSTEM, league, "part")
    assert first.schedule == {1: date(2025, 2, 8), 2: date(2025, 2, 22)}
    assert "Team 4 – Team 3" in say(findings(first)["missing_cards"].message)
    approve(first)
    clock(date(2025, 3, 9))
    cast.publish(MARCH)
    play(fixture(4, 3), WIN, DRAW, day=date(2025, 3, 2))
    play_rounds(league, 3)
    assert duty() == "last_part"
    last = make_report(SYSTEM, league, "last_part")
    assert findings(last) == {}
    assert (last.first_day, last.last_day, last.games.count()) == (date(2025, 3, 2), date(2025, 3, 8), 6)
    approve(last)
    assert (rated_games(), duty()) == (12, None)
    with pytest.raises(ActError, match="No confirmed card is left"):
        make_report(SYSTEM, league, "part")


@under_fide
def test_cards_of_two_months_never_share_a_part(league, clock):
    clock(date(2025, 3, 9))
    play_rounds(league, 1, 2, 3)
    parts = [reported(league, duty()) for _part in range(2)]
    assert [(each.own_month, each.games.count(), each.ends_event) for each in parts] == [
        (MARCH, 8, False),
        (APRIL, 4, True),
    ]


@under_fide
def test_a_card_changed_after_it_was_rated_becomes_a_correction_with_its_consequences(
    league, clock, client, officer
):
    play_rounds(league, 1, 2)
    part = reported(league, "part")
    clock(date(2025, 3, 2))
    cast.publish(MARCH)
    before = rating(101)
    play(fixture(1, 4), LOSS, DRAW)
    client.force_login(officer)
    assert (duty(), "Team 1 – Team 4 (2)" in client.get(reverse("desk")).text) == ("1", True)
    draft = (
        OpenForm(client, reverse("desk-events:reopen", args=[part.pk])).send(follow=True).context["report"]
    )
    form = OpenForm(client, reverse("correct_report", args=[draft.pk]))
    assert f"{before} → {before - 20}" in form.page.text
    form.send(reason="The card was wrong")
    assert (rating(101), rated_games(), duty(), open_disagreements(), verify(standard())) == (
        before - 20,
        8,
        None,
        [],
        [],
    )


@under_fide
def test_a_card_changed_on_the_way_stops_sending_approval_and_the_automatic_release(league, clock):
    cast.publish(FEBRUARY)
    play_rounds(league, 1, 2)
    draft = make_report(SYSTEM, league, "part")
    play(fixture(1, 4), LOSS, DRAW)
    with pytest.raises(ActError, match="have changed since this version was made: Team 1 – Team 4"):
        submit_report(SYSTEM, draft)
    submit_report(SYSTEM, sent := make_report(SYSTEM, league, "part"))
    play(fixture(1, 4), LOSS, LOSS)
    with pytest.raises(ActError, match="have changed since"):
        approve_report(SYSTEM, sent)
    reported(league, duty())
    play(fixture(1, 4), DRAW, DRAW)
    clock(date(2025, 3, 1))
    do_what_is_due()
    assert standard().latest_month == FEBRUARY
    reported(league, duty())
    do_what_is_due()
    assert (standard().latest_month, rated_games()) == (MARCH, 8)


@under_fide
def test_a_card_for_the_wrong_match_is_struck_out_and_the_real_one_is_rated_in_its_own_month(league, clock):
    play(fixture(1, 4), WIN, WIN)
    reported(league, "part")
    clock(date(2025, 3, 9))
    cast.publish(MARCH)
    strike_card(SYSTEM, fixture(1, 4))
    play(fixture(1, 4), LOSS, LOSS, day=date(2025, 3, 9))
    with pytest.raises(ActError, match="No confirmed card is left"):
        make_report(SYSTEM, league, "part")
    assert reported(league, duty()).games.count() == 0
    assert (rating(101), reported(league, "part").own_month, rated_games()) == (1833, APRIL, 2)
    assert verify(standard()) == []


def test_the_last_report_needs_every_match_settled_and_rates_a_withdrawn_teams_games(league, clock):
    clock(date(2025, 3, 9))
    play_rounds(league, 1, 2)
    enter(fixture(3, 1), WIN, WIN)
    assert "missing_cards" in [each.check for each in season.failures(make_report(SYSTEM, league, "whole"))]
    withdraw_team(SYSTEM, team(4), results_stay=False)
    play(fixture(3, 1), WIN, WIN)
    set_score(SYSTEM, fixture(3, 1), (0, 4), "Board order")
    assert duty() == "whole"
    assert [
        (game.result, game.white < game.black) for game in reported(league, "whole").games.filter(round=3)
    ] == [(WIN, False), (LOSS, True)]
    assert rated_games() == 10


@under_fide
def test_a_league_whose_last_matches_are_called_off_is_closed_by_its_last_part(league):
    play_rounds(league, 1, 2)
    reported(league, "part")
    for each in league.fixtures.filter(round=3):
        set_score(SYSTEM, each, (4, 0), "Did not come")
    assert (reported(league, duty()).ends_event, duty(), rated_games()) == (True, None, 8)


def test_games_of_cards_change_only_with_their_cards(league, client, arbiter):
    play_rounds(league, 1)
    draft = make_report(SYSTEM, league, "activity")
    game = draft.games.first()
    for change in (
        lambda: cast.draft(league.event),
        lambda: by_hand.start_by_hand(SYSTEM, league.event),
        lambda: by_hand.correct_result(SYSTEM, draft, game.pk, LOSS),
        lambda: by_hand.enter_games(SYSTEM, draft, [], 1),
        lambda: identify_players(SYSTEM, draft, {1: Choice(player(1))}),
    ):
        with pytest.raises(ActError, match="come from its match cards"):
            change()
    client.force_login(arbiter)
    assert client.get(reverse("events:correct_game", args=[draft.pk, game.pk])).url == reverse(
        "card", args=[fixture(1, 4).pk]
    )


@under_fide
def test_a_typed_name_is_identified_once_and_is_public_after_approval(league, client, clock):
    guest = ("Quince, Quirin", 1840)
    play(fixture(1, 4), WIN, "-+", home=[guest, None])
    draft = make_report(SYSTEM, league, "part")
    identify_players(SYSTEM, draft, {draft.participants.get(name=guest[0]).number: Choice(None, 1840)})
    assert [(game.result, game.black) for game in approve(draft).games.filter(board=2)] == [("+", None)]
    assert "Quince, Quirin" in client.get(reverse("fixture", args=[fixture(1, 4).pk])).text
    clock(date(2025, 3, 9))
    play(fixture(3, 1), WIN, WIN, away=[guest, 102])
    assert season.failures(make_report(SYSTEM, league, "part")) == []


@under_fide
def test_merging_and_erasure_leave_the_cards_fit_for_a_correction(league, clock):
    play(fixture(1, 4), WIN, WIN, home=[103, ("Birch, Bruno", None)])
    reported(league, "part")
    clock(date(2025, 3, 2))
    cast.publish(MARCH)
    gained = rating(103), rating(2)
    merge_players(SYSTEM, player(1), player(103), "One person")
    erase_player(SYSTEM, player(2))
    apply_corrections(SYSTEM)
    assert [seat.name for seat in Card.objects.get().seats.all()] == [""] * 4
    reported(league, "1")
    assert rating(1) > 2000
    undo_merge(SYSTEM, player(103), "Two people")
    apply_corrections(SYSTEM)
    assert (rating(1), rating(103), rating(2), verify(standard())) == (2000, *gained, [])


@under_fide
def test_a_withheld_name_leaves_the_report_and_is_rated_all_the_same(league):
    play_rounds(league, 1)
    report = make_report(SYSTEM, league, "part")
    withhold_player(SYSTEM, player(101))
    assert report.participants.get(player=player(101)).name == "Name withheld"
    assert report.participants.get(player=player(102)).name == season.name_of(102)
    assert season.failures(report) == []


def file_of(cards, last_day):
    """All games so far, as a pairing program would write them."""
    keys = sorted({int(seat.player.national_id) for card in cards for seat in card.seats.all()})
    games, days = [], {}
    for card in cards:
        days[card.fixture.round] = card.day
        seats = [keys.index(int(seat.player.national_id)) + 1 for seat in card.seats.all()]
        games.append((card.fixture.round, seats[0], seats[1], card.results[0]))
        games.append((card.fixture.round, seats[3], seats[2], from_other_side(card.results[1])))
    players = [(season.name_of(key), key, None) for key in keys]
    return trf(
        "Valley League",
        season.FIRST_DAY,
        last_day,
        players,
        games,
        type="Team",
        round_days=list(days.values()),
    )


@pytest.mark.parametrize("rulebook", ["fsaa", "fide-2014", "fide-2024"])
def test_a_season_run_by_cards_gives_the_lists_of_the_same_season_uploaded_as_files(office, clock):
    """Ten rounds of six teams, from February to June, with reserves and forfeits."""
    results, sent, lists = [WIN, DRAW, LOSS, WIN, "+-", LOSS, DRAW], [], []

    def run(report_month):
        for month in months_from(FEBRUARY, date(2025, 6, 1)):
            clock(add_months(month, 1) - timedelta(days=1))
            report_month(month)
            clock(add_months(month, 1) + timedelta(days=5))
            cast.publish(add_months(month, 1))
        columns = ("player__national_id", "rank", "rating", "change", "games", "k")
        months = months_from(FEBRUARY, standard().latest_month)
        lists.append([list(find_edition(standard(), each).entries.values_list(*columns)) for each in months])
        assert (rated_games(), verify(standard())) == (60, [])

    def by_cards(month):
        for number, each in enumerate(league.fixtures.all()):
            if month_of(each.day) == month:
                home = [
                    season.key_of(season.number_of(each.home), place) for place in (1, 2 + each.round % 2)
                ]
                play(each, results[number % 7], results[(each.round + 2 * number) % 7], home=home)
        report = reported(league, covers := duty(), excused=["report_sent"])
        so_far = Card.objects.filter(day__lte=report.last_day).order_by("fixture")
        sent.append((covers, file_of(list(so_far), report.last_day)))

    def by_files(_month):
        covers, data = sent.pop(0)
        approve(upload_report(SYSTEM, league.event, "league.trf", data, covers), excused=["report_sent"])

    for report_month in (by_cards, by_files):
        with transaction.atomic():
            league = season.drawn(teams=6, is_double=True)
            run(report_month)
            transaction.set_rollback(True)
    assert lists[0] == lists[1]
    assert lists[0][0] != lists[0][-1]


@under_fide
def test_a_league_that_began_with_a_file_rates_none_of_its_games_again(league, clock):
    with transaction.atomic():
        play_rounds(league, 1)
        data = file_of(list(Card.objects.all()), season.FIRST_DAY)
        transaction.set_rollback(True)
    approve(upload_report(SYSTEM, league.event, "league.trf", data, "part"))
    play_rounds(league, 1, 2)
    assert (reported(league, "part", excused=["partly_repeated"]).games.count(), rated_games()) == (8, 8)


def test_a_team_event_with_no_fixtures_is_typed_on_cards(office, client, arbiter):
    event = cast.register(arbiter, kind="team", rounds=1)
    client.force_login(arbiter)
    page = OpenForm(client, client.get(reverse("events:by_hand", args=[event.pk]), follow=True)).send(
        boards=2, follow=True
    )
    card = OpenForm(client, page).send(home="North", away="East & West", follow=True)
    typed = {"home_1_other": "1", "away_1_other": "4", "home_2_other": "Birch, Bruno", "away_2_other": "5"}
    OpenForm(client, card, card.wsgi_request.path).send(**typed, result_1=WIN, result_2=LOSS)
    report = (
        OpenForm(client, reverse("league_report", args=[event.league.pk])).send(follow=True).context["report"]
    )
    assert [(game.names(), game.result) for game in approve(report).games.all()] == [
        (["Aster, Alma", "Dahl, Dario"], WIN),
        (["Elm, Edda", "Birch, Bruno"], WIN),
    ]
    assert "Leagues" not in shown_text(client.get("/"))
    assert client.get(reverse("league", args=[event.league.pk])).status_code == 404


def test_a_team_draft_from_before_the_cards_still_opens_and_keeps_its_matches_days(office, client, arbiter):
    draft = by_hand.start_by_hand(arbiter, cast.register(arbiter, kind="team", rounds=1))
    by_hand.add_players(arbiter, draft, [player(1), player(4)])
    day = date(2025, 2, 15)
    Game.objects.create(report=draft, round=1, white=1, black=2, result=WIN, fixture="North – South", day=day)
    Report.objects.update(round_days={"1": str(day)})
    client.force_login(arbiter)
    OpenForm(client, reverse("events:round", args=[draft.pk, 1])).send(result_0="0")
    assert [(game.result, game.fixture, game.day) for game in approve(draft).games.all()] == [
        (LOSS, "North – South", day)
    ]


@under_fide
def test_a_typed_name_that_turns_out_to_sit_twice_fails_on_one_card_and_warns_on_two(league):
    play(fixture(1, 4), WIN, WIN, home=[111, ("Beech, Ada", None)])
    assert [each.check for each in season.failures(make_report(SYSTEM, league, "part"))] == ["two_boards"]
    play(fixture(1, 4), WIN, WIN, home=[101, ("Beech, Ada", None)])
    play(fixture(2, 3), WIN, WIN)
    assert findings(make_report(SYSTEM, league, "part"))["two_cards"].outcome == "warning"


@under_fide
def test_a_card_that_can_no_longer_be_rated_holds_up_no_other(league, clock):
    clock(date(2025, 5, 12))
    play(fixture(1, 4), WIN, WIN)
    play(fixture(3, 1), WIN, WIN, day=date(2025, 5, 10))
    draft = make_report(SYSTEM, league, duty())
    assert "too late to be rated, and are in no report: Team 1 – Team 4." in say(
        findings(draft)["expired_cards"].message
    )
    assert (approve(draft).first_day, rated_games(), duty()) == (date(2025, 5, 10), 2, None)


def test_the_deadline_runs_from_the_last_match_even_if_that_was_not_played(league, clock):
    play_rounds(league, 1, 2)
    clock(date(2025, 3, 16))
    for each in league.fixtures.filter(round=3):
        set_score(SYSTEM, each, (4, 0), "Did not come")
    assert say(report_due(league, matches_of(league), today()).text).endswith("by 18 March 2025.")
    assert season.failures(make_report(SYSTEM, league, "whole")) == []
