from datetime import date

import pytest
from django.core.exceptions import PermissionDenied
from django.test import Client
from django.urls import reverse

from federation.acts import SYSTEM, ActError
from federation.models import Mail
from players.models import Player
from players.register.acts.memberships import end_membership
from ratings.privacy.acts.withholding import withhold_player
from ratings.runtime.schedule import do_what_is_due
from tests import cast
from tests.cast import player
from tests.pages import OpenForm, notices, shown_text
from tests.tournaments.leagues import season
from tests.tournaments.leagues.season import captain, enter, fixture, play, team
from tournaments.leagues.acts import cards
from tournaments.leagues.acts.fixtures import draw_fixtures, move_fixture, set_score
from tournaments.leagues.acts.leagues import change_rules, save_division
from tournaments.leagues.acts.teams import renew_links, save_team
from tournaments.leagues.doubts import Doubts
from tournaments.leagues.links import link_for
from tournaments.leagues.matches import match_of, matches_of
from tournaments.leagues.reminders import reminders
from tournaments.models import Card, Event, League, Team

WIN, DRAW, LOSS = "1-0", "1/2-1/2", "0-1"


@pytest.fixture
def league(office, clock, arbiter):
    clock(date(2025, 2, 8))
    return season.drawn(arbiter)


def link(home, away, side):
    return reverse("card_by_link", args=[link_for(fixture(home, away), team(side)).token])


def form(client, address):
    return OpenForm(client, address, address.partition("?")[0])


def states(home=1, away=4):
    return [(card.state, card.counts) for card in match_of(fixture(home, away)).cards]


def test_one_captain_enters_by_link_and_the_other_confirms_signed_in(league, client):
    opened = form(Client(enforce_csrf_checks=True), link(1, 4, 1))
    assert opened.page["Referrer-Policy"] == "no-referrer"
    page = opened.send(result_1=WIN, result_2=DRAW, follow=True)
    assert ("The card waits for the other captain." in page.text, "Confirm this card" in page.text) == (
        True,
        False,
    )
    client.force_login(captain(4))
    assert client.get(reverse("signed_in")).url == reverse("my_teams")
    assert "Check the card" in client.get(reverse("my_teams")).text
    form(client, reverse("card", args=[fixture(1, 4).pk])).send(act="confirm")
    card = Card.objects.get()
    assert [seat.player.national_id for seat in card.seats.all()] == ["101", "131", "102", "132"]
    assert (
        card.counts,
        card.results,
        card.entered_for,
        card.entered_by,
        card.answered_for,
        card.answered_by,
    ) == (True, [WIN, DRAW], team(1), None, team(4), captain(4))


def test_a_captain_confirms_exactly_the_version_that_they_saw(league, client):
    enter(fixture(1, 4), WIN, DRAW)
    seen = form(client, link(1, 4, 4))
    enter(fixture(1, 4), WIN, WIN)
    assert "There is a newer version of this card." in notices(seen.send(act="confirm"))
    assert states() == [("waiting", False), ("waiting", False)]


def test_two_captains_who_type_at_once_lose_nothing_and_agree_by_the_same_card(league, client):
    slower = form(client, link(1, 4, 4))
    enter(fixture(1, 4), WIN, DRAW)
    back = slower.send(result_1=WIN, result_2=DRAW)
    assert "This version was saved meanwhile" in back.text
    OpenForm(client, back, link(1, 4, 4)).send()
    assert states() == [("confirmed", True)]


def test_nobody_answers_their_own_card_or_another_matchs(league, client, other_arbiter):
    enter(fixture(1, 4), WIN, DRAW)
    for stranger in (captain(1), captain(2), other_arbiter):
        with pytest.raises(PermissionDenied):
            cards.confirm_card(stranger, fixture(1, 4), 1)
    client.post(link(1, 4, 1), {"act": "confirm", "version": 1})
    client.force_login(captain(2))
    assert client.get(reverse("card", args=[fixture(1, 4).pk])).status_code == 403
    assert states() == [("waiting", False)]


def test_a_link_ends_with_its_captain_on_request_and_after_the_season(league, client, clock):
    first = link(1, 4, 1)
    save_team(SYSTEM, team(1), season.entry(team(1).division, 1, captain_email="new@example.org"))
    second = link(1, 4, 1)
    renew_links(SYSTEM, team(1))
    third = link(1, 4, 1)
    assert [client.get(each).status_code for each in (first, second, third)] == [404, 404, 200]
    clock(date(2025, 8, 30))
    assert client.get(third).status_code == 404


def test_an_empty_board_a_guest_and_a_member_from_outside_the_roster(league, client):
    typed = {"home_1": "other", "home_1_other": "2", "away_1": "other", "away_1_other": "Quince, Quirin 1840"}
    page = form(client, link(1, 4, 1)).send(**typed, result_1=DRAW, away_2="nobody", follow=True)
    card = Card.objects.get()
    assert card.results == [DRAW, "+-"]
    assert [(seat.player, seat.name, seat.rating) for seat in card.seats.all()] == [
        (player(2), "", None),
        (None, "Quince, Quirin", 1840),
        (player(102), "", None),
    ]
    assert "Team 1, board 1: this player is not on the roster." in page.text
    public = shown_text(client.get(reverse("fixture", args=[card.fixture_id])))
    assert ("Quince" in public, "Name not checked yet" in public) == (False, True)


@pytest.mark.parametrize(
    ("typed", "fault"),
    [
        ({"result_2": ""}, "Choose this board&#x27;s result."),
        ({"home_2": "nobody"}, "An empty board loses by forfeit."),
        ({"home_2": "other"}, "Type who played"),
        ({"home_2": "other", "home_2_other": "999"}, "No player has this id."),
        ({"home_2": "other", "home_2_other": "Quince 18400"}, "Write a guest like this"),
        (
            {"home_2": "other", "home_2_other": "131"},
            "One player stands twice on this card. See these boards: 1, 2.",
        ),
        ({"day": "2025-02-09"}, "once its match has been played"),
        ({"day": "2024-02-08"}, "within the event&#x27;s dates"),
    ],
)
def test_a_fault_is_named_and_the_rest_of_the_card_stays_typed(league, client, typed, fault):
    back = form(client, link(1, 4, 1)).send(**{"result_1": LOSS, "result_2": WIN} | typed)
    assert (fault in back.text, Card.objects.count()) == (True, 0)
    assert OpenForm(client, back, link(1, 4, 1)).fields["result_1"] == [LOSS]


def mails():
    do_what_is_due()
    found = Mail.objects.filter(subject__regex="Team|Valley League").order_by("pk")
    sent = [(mail.to.partition("@")[0], mail.subject) for mail in found.filter(sent_at=None)]
    found.update(sent_at="2025-01-01T00:00Z")
    return sent


@pytest.fixture
def one_match(league, settings):
    settings.MAIL_SERVER = ""
    move_fixture(SYSTEM, fixture(2, 3), date(2025, 6, 1))
    Mail.objects.all().delete()


def test_an_unanswered_card_counts_after_its_days(one_match, clock):
    assert mails() == [(f"captain{n}", "Team 1 – Team 4: your match card") for n in (1, 4)]
    assert link(1, 4, 4) in Mail.objects.get(to="captain4@example.org").body
    enter(fixture(1, 4), WIN, DRAW)
    assert mails() == [("captain4", "Team 1 – Team 4: please confirm")]
    clock(date(2025, 2, 11))
    assert (mails(), states()) == ([("captain4", "Team 1 – Team 4: please confirm")], [("waiting", False)])
    clock(date(2025, 2, 12))
    assert (mails(), states()) == ([], [("unanswered", True)])


def test_a_missing_card_is_chased_and_then_goes_to_the_organiser(one_match, clock, client, arbiter):
    clock(date(2025, 2, 9))
    assert mails() == [(f"captain{n}", "Team 1 – Team 4: card missing") for n in (1, 4)]
    clock(date(2025, 2, 12))
    assert ("arno", "Valley League: a match needs you") in mails()
    client.force_login(arbiter)
    assert "A match has no card" in client.get(reverse("events:mine")).text


def test_a_disputed_card_goes_to_the_organiser_and_never_counts_by_silence(one_match, clock, client, arbiter):
    enter(fixture(1, 4), WIN, DRAW)
    client.post(link(1, 4, 4), {"act": "dispute", "version": 1, "objection": "Board 2 was ours"})
    assert {
        ("captain1", "Team 1 – Team 4: card disputed"),
        ("arno", "Valley League: a match needs you"),
    } <= set(mails())
    enter(fixture(1, 4), WIN, WIN)
    clock(date(2025, 2, 19))
    do_what_is_due()
    assert states() == [("disputed", False), ("waiting", False)]
    enter(fixture(1, 4), WIN, LOSS, by=arbiter)
    assert states()[-1] == ("confirmed", True)
    client.force_login(arbiter)
    page = shown_text(client.get(reverse("card", args=[fixture(1, 4).pk])))
    assert ("Board 2 was ours" in page, "Captain 1" in page, page.count("<summary>Version")) == (
        True,
        True,
        3,
    )


def test_a_change_to_a_card_that_counts_needs_an_answer(one_match, clock, arbiter):
    play(fixture(1, 4), WIN, DRAW)
    enter(fixture(1, 4), WIN, WIN)
    clock(date(2025, 2, 19))
    assert ("arno", "Valley League: a match needs you") in mails()
    assert match_of(fixture(1, 4)).score == (3, 1)
    with pytest.raises(ActError, match="dispute the change"):
        enter(fixture(1, 4), WIN, DRAW, by=captain(4))
    cards.reject_change(arbiter, fixture(1, 4), 2)
    enter(fixture(1, 4), LOSS, LOSS)
    enter(fixture(1, 4), WIN, DRAW)  # takes the proposal back
    assert states() == [("confirmed", True), ("rejected", False), ("rejected", False)]
    assert not match_of(fixture(1, 4)).is_open


def test_no_card_counts_by_a_clock_that_is_a_year_ahead(league, clock):
    enter(fixture(1, 4), WIN, DRAW)
    cast.publish(cast.FEBRUARY)
    clock(date(2026, 2, 8))
    do_what_is_due()
    assert states() == [("waiting", False)]


def doubts(card):
    league = League.objects.get()
    return Doubts(league, matches_of(league)).about(card)


def test_the_card_warns_of_a_non_member_the_board_order_and_two_games_in_a_round(league):
    end_membership(SYSTEM, player(131).memberships.get(), date(2025, 2, 7))
    assert doubts(enter(fixture(2, 3), WIN, WIN, home=[111, 113])) == []
    assert doubts(enter(fixture(1, 4), WIN, WIN, home=[102, 101], away=[131, 121])) == [
        "Team 4, board 1: the membership of this player has lapsed. "
        "The secretary of West Mill can renew it, or take the player in again.",
        "Team 1, board 2: this player is out of board order, and should sit higher.",
        "Team 4, board 2: this player is also on the card of Team 2 – Team 3, in the same round.",
        "Team 4, board 2: this player is not a member of the team's club.",
        "Team 4, board 2: this player is not on the roster.",
    ]


def test_the_card_warns_of_too_many_matches_for_a_higher_team(league, clock):
    change_rules(SYSTEM, league, most_higher=1)
    lower = save_division(SYSTEM, league, None, "Lower", False)
    seconds = [
        save_team(SYSTEM, None, season.entry(lower, n, name=f"Team {n}2", rank=2, roster=[player(key)]))
        for n, key in ((1, 2), (2, 4))
    ]
    draw_fixtures(SYSTEM, lower, seconds, [date(2025, 3, 8)])
    clock(date(2025, 3, 9))
    first = enter(fixture(1, 4), WIN, WIN, home=[101, 2])
    second = enter(fixture(1, 2), WIN, WIN, home=[101, 2])
    assert (doubts(first), doubts(second)) == (
        [],
        ["Team 1, board 2: matches of this player for a higher team: 2 (at most 1 allowed)."],
    )
    down = enter(fixture(12, 22), WIN, home=[103], away=[4])
    assert doubts(down) == ["Team 12, board 1: this player is on the roster of a higher team."]


def test_a_captain_sees_no_private_data(league, client):
    withhold_player(SYSTEM, player(102))
    Player.objects.update(email="home@example.org")
    play(fixture(1, 4), WIN, DRAW)
    client.force_login(captain(1))
    card = reverse("card", args=[fixture(1, 4).pk])
    addresses = [
        card,
        f"{card}?change",
        link(1, 4, 4),
        reverse("my_teams"),
        reverse("team", args=[team(1).pk]),
    ]
    addresses += [f"{reverse('suggest_players')}?q=alder", f"/api/v1/fixtures/{fixture(1, 4).pk}"]
    text = "".join(shown_text(client.get(each)) for each in addresses)
    assert ("Alder, Ada" in text, "2. Name withheld" in text) == (True, True)
    assert [secret for secret in ("Alder, Ben", "born 19", "home@", "captain4@") if secret in text] == []
    for name, arguments in (("change_team", [team(1).pk]), ("run_league", [league.pk]), ("start_league", [])):
        assert client.get(reverse(name, args=arguments)).status_code == 403


def test_a_name_that_is_typed_finds_a_member_of_the_club_even_a_withheld_one(league, client):
    withhold_player(SYSTEM, player(103))
    opened, typed = form(client, link(1, 4, 1)), {"home_2": "other", "result_1": WIN, "result_2": WIN}
    assert "One player stands twice" in opened.send(**typed, home_2_other="Ada Alder").text
    assert "Alder, Cleo" in opened.send(**typed, home_2_other="Alder, Cleo", follow=True).text
    assert Card.objects.get().seats.get(board=2, is_home=True).player == player(103)
    assert "Cleo" not in shown_text(client.get(reverse("fixture", args=[fixture(1, 4).pk])))


def test_an_open_card_survives_a_longer_roster(league, client):
    opened = form(client, link(1, 4, 1))
    entry = season.entry(team(1).division, 1)
    save_team(SYSTEM, team(1), entry._replace(roster=[*entry.roster, player(1)]))
    assert opened.send(result_1=WIN, result_2=WIN).status_code == 302


def test_nobody_rules_on_a_match_of_their_own_team_and_captains_hear_of_each_ruling(
    league, secretary, arbiter
):
    Event.objects.update(club=team(1).club)
    match = fixture(1, 4)
    enter(match, WIN, WIN, by=secretary)
    cards.dispute_card(captain(4), match, 1, "Board 2")
    for ruling in (
        lambda by: cards.confirm_card(by, match, 1),
        lambda by: set_score(by, match, (0, 4), "Late"),
        lambda by: cards.strike_card(by, match),
    ):
        Mail.objects.all().delete()
        with pytest.raises(PermissionDenied):
            ruling(secretary)
        ruling(arbiter)
        assert set(Mail.objects.values_list("to", flat=True)) == {captain(1).email, captain(4).email}


def test_a_dispute_that_no_organiser_may_settle_goes_to_the_officer(league, arbiter, officer):
    Event.objects.update(chief=None)
    Team.objects.filter(name="Team 1").update(captain=arbiter)
    enter(fixture(1, 4), WIN, WIN)
    cards.dispute_card(captain(4), fixture(1, 4), 1, "Board 2")
    path = reverse("card", args=[fixture(1, 4).pk])
    assert [letter.to for _key, letter in reminders() if letter.path == path] == [[officer]]


def test_a_proposed_change_shows_what_it_changes(league, client):
    play(fixture(1, 4), WIN, WIN)
    enter(fixture(1, 4), WIN, LOSS)
    assert [(each.number, each.result) for each in client.get(link(1, 4, 4)).context["changed"]] == [(2, WIN)]
