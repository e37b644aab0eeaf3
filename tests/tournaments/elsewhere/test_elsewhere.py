from datetime import date

import pytest
from django.urls import reverse

from federation.acts import SYSTEM
from federation.models import Mail
from federation.web.shown import Changed
from federation.web.wording import say
from tests import cast
from tests.pages import OpenForm, notices, shown_text, texts_of
from tournaments.admission.verdicts import judge_report
from tournaments.elsewhere.acts import hand_in_games
from tournaments.elsewhere.own_games import games_in
from tournaments.models import Event, Report
from tournaments.reports.preview import Preview
from tournaments.review.acts.refusals import refuse_event
from tournaments.review.acts.reports import approve_report, return_report

pytestmark = pytest.mark.usefixtures("office")
OVER = date(2025, 2, 24)
FIELDS = ("member", "round", "name", "rating", "opponent", "result", "colour")


def announcement(*ids, **changes):
    typed = {"name": "Lake Open", "city": "Lakeside", "first_day": "2025-02-21", "last_day": "2025-02-23"}
    typed |= {"kind": "swiss", "rounds": 3, "clock": "90+30", "email": "home@example.org"}
    for row, key in enumerate(ids):
        typed |= {f"id_{row}": key, f"surname_{row}": cast.player(key).last_name.lower()}
    return typed | {"rating_list": cast.standard().pk} | changes


def announce(client, *ids, **changes):
    response = client.post(reverse("announce"), announcement(*ids, **changes))
    assert response.status_code == 302
    return response.url


def typed(*games, first_row=0):
    return {
        f"{row}-{name}": value
        for row, (member, *rest) in enumerate(games, first_row)
        for name, value in zip(FIELDS, [cast.player(member).pk, *rest], strict=False)
    }


def hand_in(client, link, *games):
    """Send just these rows, from a fresh page."""
    return client.post(link, typed(*games) | {"seen": client.get(link).context["shown"].token})


def released(clock):
    for report in Report.objects.waiting():
        approve_report(SYSTEM, report)
    clock(date(2025, 3, 6))
    ratings = cast.ratings(cast.publish(cast.MARCH)[-1])
    return {key: rating for key, rating in ratings.items() if rating != cast.PLAYERS[key][2]}


def test_games_count_only_for_the_announcer_and_a_guest_is_never_matched_by_name(client, clock):
    link = announce(client, 3)
    clock(OVER)
    assert "Hand in the games" in texts_of(client.get(link), "button")
    hand_in(
        client,
        link,
        (3, 1, "Aster, Alma", 1700, "", "1-0", "black"),  # a namesake: +0.50
        (3, 2, "Bruno Birch", 1000, 2, "1/2-1/2"),  # at his own 1900: +0.26
        (3, 3, "Nils North", "", "", "0-1"),
        (3, 4, "Sven South", 2000, "", "+-"),
    )
    assert released(clock) == {3: 1723}
    assert "Hand in the games" not in shown_text(client.get(link))
    late = hand_in(client, link, (3, 1, "Nils North", 2400, "", "1-0"))
    assert late.context["causes"] == (
        "The rating officer has already decided on these games. Ask the officer for a correction.",
    )


CARLA = [(3, 1, "Dahl", "", 4, "1-0", "white"), (3, 2, "Nils North", 1700, "", "1/2-1/2")]
DARIO = [(4, 1, "Cedar", "", 3, "0-1"), (4, 2, "Sven South", 1600, "", "1/2-1/2")]


@pytest.mark.parametrize(
    "forms",
    [
        {(3, 4): CARLA + DARIO},
        {(3, 4): CARLA + DARIO[1:]},
        {(3,): CARLA, (4,): DARIO},
        {(3,): CARLA, (4,): DARIO[:1]},
    ],
)
def test_two_announcers_who_meet_are_rated_once(client, clock, forms):
    links = {announce(client, *ids): games for ids, games in forms.items()}
    clock(OVER)
    assert [hand_in(client, link, *games).url for link, games in links.items()] == list(links)
    assert released(clock) == {3: 1711, 4: 1589}  # 30 × 0.36


@pytest.mark.parametrize(
    ("game", "cause"),
    [
        ((4, 1, "Cedar", "", 3, "1-0"), "Round 1: two entries for Dahl, Dario differ"),
        ((4, 1, "Cedar", "", 3, "0-1", "white"), "Round 1: two entries for Dahl, Dario differ"),
        ((4, 1, "Sven South", "", "", "0-1"), "Round 1: two entries for Dahl, Dario differ"),
        ((4, 3, "Dahl", "", 4, "0-1"), "Round 3: Dahl, Dario cannot be their own opponent."),
        ((4, 3, "Nils North", 1800, "", "0-1"), "Nils North has two different ratings."),
        ((4, 3, "Carla Cedar", 1800, "", "0-1"), "Round 3: a member called Carla Cedar plays"),
        ((4, 3, "Cedar", "", 1, "0-1"), "No member has this id and this surname."),
        ((4, 3, "Sven South", "", "", ""), "Please fill this in."),
        ((1, 3, "Sven South", "", "", "1-0"), "Nothing was handed in yet."),
    ],
)
def test_a_wrong_entry_is_named_and_nothing_is_lost(client, clock, game, cause):
    link = announce(client, 3, 4)
    clock(OVER)
    page = hand_in(client, link, *CARLA, game)
    assert cause in " ".join(notices(page))
    assert 'value="Nils North"' in page.text
    assert not Report.objects.exists()


def test_separate_announcements_neither_contradict_nor_repeat_nor_reveal_each_other(client, clock):
    carla, dario, again = announce(client, 3), announce(client, 4), announce(client, 3, name="Lake Cup")
    clock(OVER)
    hand_in(client, carla, *CARLA)
    page = hand_in(client, dario, (4, 1, "Cedar", "", 3, "1-0")).text
    assert "another member handed in a different opponent, colour or result" in page
    assert carla not in page
    assert "already handed in with another announcement" in hand_in(client, again, *CARLA).text
    assert Report.objects.count() == 1


def test_the_first_mail_holds_the_link_and_nothing_typed(client):
    link = announce(client, 3)
    mail = Mail.objects.get()
    assert (mail.to, link in mail.body, "Lake" in mail.subject + mail.body) == (
        "home@example.org",
        True,
        False,
    )
    headers = client.get(link).headers
    assert (headers["Referrer-Policy"], headers["X-Robots-Tag"]) == ("no-referrer", "noindex, nofollow")
    assert "no-store" in headers["Cache-Control"]


@pytest.mark.parametrize(("address", "limit"), [("home@example.org", 3), ("home{}@example.org", 10)])
def test_announcements_are_limited_by_address_and_by_client(client, address, limit):
    for number in range(limit + 1):
        response = client.post(reverse("announce"), announcement(3, email=address.format(number)))
    assert "Too many attempts" in response.text
    assert Mail.objects.count() == Event.objects.count() == limit


def test_the_surname_must_fit_the_id(client):
    assert "No member has this id" in client.post(reverse("announce"), announcement(3, surname_0="Dahl")).text
    assert not Event.objects.exists()


@pytest.mark.parametrize(("rulebook", "status"), [("fsaa", 200), ("fide-2014", 404)])
def test_only_some_rulebooks_take_announcements(client, status):
    assert client.get(reverse("announce")).status_code == status
    assert ("Playing elsewhere" in shown_text(client.get("/"))) == (status == 200)


def test_only_the_officer_gives_the_day_of_a_call(client, officer):
    announce(client, 3, registered_on="2025-02-01")
    client.force_login(officer)
    client.post(
        reverse("record_call"), announcement(4, registered_on="2025-02-01", email="", represents="on")
    )
    assert list(Event.objects.order_by("pk").values_list("registered_on", "category")) == [
        (date(2025, 2, 20), "ordinary"),
        (date(2025, 2, 1), "represented"),
    ]
    assert Mail.objects.filter(subject__contains="private link").count() == 1


def test_a_returned_report_comes_prefilled_with_the_note(client, clock):
    link = announce(client, 4)
    clock(OVER)
    hand_in(client, link, (4, 1, "Cedar", "", 3, "1-0", "black"))
    return_report(SYSTEM, Report.objects.get(), "Round 2 is missing.")
    response = client.get(link)
    assert "Round 2 is missing." in response.text
    first, *others = response.context["rows"]
    assert [first[name].value() for name in FIELDS[1:]] == ["1", "Cedar, Carla", "", "3", "1-0", "black"]
    assert [row["round"].value() for row in others] == ["2", "3"]


@pytest.mark.parametrize(("day", "appealed_on"), [(27, date(2025, 2, 27)), (28, None)])
def test_an_appeal_counts_from_the_day_it_is_made(client, clock, day, appealed_on):
    link = announce(client, 3)
    refuse_event(SYSTEM, Event.objects.get(), "No arbiter.")
    clock(date(2025, 2, day))
    client.post(link, {"appeal": "", "text": "There was one.", "arrived_on": "2025-02-21"})
    assert Event.objects.get().refused.appealed_on == appealed_on


NORTH, SOUTH = (3, 1, "North", 1700, "", "1-0"), (3, 2, "South", 1600, "", "0-1")
EAST, WEST = (4, 1, "East", 1500, "", "1-0"), (4, 2, "West", 1400, "", "0-1")


def latest():
    return Report.objects.latest("version")


def latest_games():
    return {(game.member.last_name, game.round, game.name, game.result) for game in games_in(latest())}


@pytest.mark.parametrize("button", [{}, {"more": ""}], ids=["hand in", "more rows"])
def test_a_stale_page_shows_a_team_mates_games_and_keeps_them_beside_what_was_typed(client, clock, button):
    link = announce(client, 3, 4)
    clock(OVER)
    stale = OpenForm(client, link, link)
    hand_in(client, link, NORTH)
    page = stale.send(**typed(EAST, first_row=1), **button)
    assert page.context["causes"][1:] == ("Now: Round 1: Cedar, Carla – North (1700): Cedar, Carla won",)
    assert latest_games() == {("Cedar", 1, "North", "1-0")}
    OpenForm(client, page, link).send()
    assert latest_games() == {("Cedar", 1, "North", "1-0"), ("Dahl", 1, "East", "1-0")}


def test_a_stale_page_undoes_no_correction_and_keeps_its_own(client, clock):
    link = announce(client, 3, 4)
    clock(OVER)
    hand_in(client, link, NORTH, EAST, SOUTH, WEST)
    stale = OpenForm(client, link, link)
    hand_in(client, link, (*NORTH[:5], "0-1"), EAST, WEST)
    west_taken_out = {"3-name": "", "3-rating": "", "3-result": ""}
    page = stale.send(**{"1-result": "1/2-1/2"}, **west_taken_out)
    OpenForm(client, page, link).send()
    assert latest_games() == {("Cedar", 1, "North", "0-1"), ("Dahl", 1, "East", "1/2-1/2")}


def test_the_act_refuses_games_from_a_page_that_did_not_show_the_latest(client, clock):
    link = announce(client, 3)
    clock(OVER)
    seen = client.get(link).context["shown"].token
    hand_in(client, link, NORTH, SOUTH)
    with pytest.raises(Changed):
        hand_in_games(Event.objects.get(), games_in(latest())[:1], seen)


def lost_games():
    findings = (each.finding for each in judge_report(Preview(latest())))
    return [
        say(game) for each in findings if each.check == "dropped" for game in each.message.values["games"]
    ]


def test_lost_games_are_named_as_they_were_handed_in_until_their_rounds_have_games_again(client, clock):
    link = announce(client, 3, 4)
    clock(OVER)
    hand_in(client, link, NORTH, SOUTH)
    hand_in(client, link, EAST, WEST)
    assert lost_games() == ["Round 1: Cedar – North: Cedar won", "Round 2: Cedar – South: South won"]
    hand_in(client, link, EAST, WEST, NORTH, (3, 2, "Upton", 1650, "", "1-0"))
    assert lost_games() == []


def test_a_respelled_guests_game_is_not_lost_when_the_start_numbers_move(client, clock):
    link = announce(client, 3, 4)
    clock(OVER)
    hand_in(client, link, NORTH, SOUTH, EAST)
    hand_in(client, link, (3, 2, "Sowth", *SOUTH[3:]))
    assert lost_games() == ["Round 1: Cedar – North: Cedar won", "Round 1: Dahl – East: Dahl won"]
