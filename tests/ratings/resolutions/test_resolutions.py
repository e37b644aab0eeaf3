import re
from datetime import date

import pytest
from django.urls import reverse

from federation.acts import SYSTEM, ActError
from federation.background.running import run_waiting_jobs
from federation.models import RatingList
from federation.office.acts import add_list, enter_resolution, withdraw_resolution
from players.models import Player
from ratings.corrections.acts import corrections
from ratings.importing.acts.earlier import import_earlier_list
from ratings.lists.editions import find_edition
from ratings.models import Calculation, Edition, Entry, WhatIf
from ratings.release.replay import apply_corrections
from ratings.release.verify import verify
from ratings.resolutions.acts import ask_what_if
from tests import cast
from tests.cast import APRIL, FEBRUARY, MARCH, MAY, player, standard
from tests.pages import OpenForm, notices
from tests.ratings.pages import rows
from tournaments.admission.verdicts import judge_event
from tournaments.by_hand.acts import correct_result, reopen_report


def ratings(month, number=None):
    return cast.ratings(find_edition(standard(), month, number))


def duel(name, first_day, last_day, **details):
    """Cedar beats Dahl, and Birch draws with Elm."""
    event = cast.register(name=name, first_day=first_day, last_day=last_day, **details)
    return cast.approved(event, ids=(3, 4, 2, 5), games=[(1, 1, 2, "1-0"), (1, 3, 4, "1/2-1/2")], rounds=1)


@pytest.mark.parametrize("rulebook", ["fide-2014"])
def test_a_list_crosses_from_2014_to_2024_and_a_result_from_before_is_corrected(
    event, arbiter, clock, client
):
    winter = cast.approved(event, arbiter)
    enter_resolution(SYSTEM, standard(), APRIL, "Resolution 7/2025", "fide-2024", {})
    clock(date(2025, 4, 3))
    cast.publish(APRIL)
    duel("Easter Open", date(2025, 3, 30), date(2025, 4, 2))
    clock(date(2025, 5, 2))
    cast.publish(MAY)

    # Cedar, K 40: 40 x (0.5 - 1.03) = -21.2. Dahl, K 20: 20 x (1 - 0.59) = +8.2.
    assert [ratings(MARCH)[key] for key in (1, 3, 4, 6)] == [2002, 1679, 1608, 1400]
    # Raised once: 0.4 x 321, 0.4 x 392 and 0.4 x 600.
    assert [ratings(APRIL)[key] for key in (1, 3, 4, 6)] == [2002, 1807, 1765, 1640]
    # The event that spans the day starts from March's ratings, 71 apart: 0.40 x 40 and x 20.
    assert [ratings(MAY)[key] for key in (3, 4, 6)] == [1823, 1757, 1640]
    may = " ".join(client.get("/players/3/standard/2025-05/").text.split())
    assert 'The change is 16.00. <span class="article">F8.55</span>' in may
    assert "/players/6/standard/2025-04/" in client.get("/players/6/").text
    assert "1400 gained 240 and became 1640." in client.get("/players/6/standard/2025-04/").text
    assert "1 April 2025 FIDE, 2024 In force Resolution 7/2025" in rows(client.get(reverse("rules")))

    draft = reopen_report(SYSTEM, winter)
    correct_result(SYSTEM, draft, draft.games.get(round=3, white=3).pk, "1-0")
    corrections.correct_report(SYSTEM, draft, "Cedar won")
    apply_corrections(SYSTEM)
    # 1699 and 1598, raised by 120 and 161, then 101 apart: 0.36 x 40 and x 20.
    assert [[ratings(month)[key] for key in (3, 4)] for month in (MARCH, APRIL, MAY)] == [
        [1699, 1598],
        [1819, 1759],
        [1833, 1752],
    ]
    assert ratings(APRIL, 1)[3] == 1807
    assert verify(standard()) == []


def propose(client, rulebook, **typed):
    return OpenForm(client, reverse("resolve", args=[standard().pk, rulebook])).send(
        **{"text": "No. 1"} | typed
    )


@pytest.mark.parametrize(
    ("rulebook", "day", "typed", "lines"),
    [
        (
            "fsaa",
            5,
            {"floor": 1900, "k_lower": 2},
            [
                "Lowest rating: from 1000 to 1900.",
                "K for lower ratings: from 30 to 2.",
                "Players on the current list who would be raised to 1900: 4 of 6.",
            ],
        ),
        (
            "fide-2014",
            1,
            {"floor": 1501},
            [
                "Lowest rating: from 1000 to 1501.",
                "Players on the current list who would lose their rating: 2 of 6.",
            ],
        ),
        ("fsaa", 5, {"floor": 900}, ["Lowest rating: from 1000 to 900."]),
    ],
)
def test_a_resolution_shows_what_it_changes_before_it_is_entered(
    officer, client, rulebook, day, typed, lines
):
    client.force_login(officer)
    page = propose(client, rulebook, since=f"2025-03-0{day}", **typed)
    [notice] = notices(page)
    assert notice.endswith(" ".join([f"The new rules begin on {day} March 2025.", *lines]))
    assert standard().resolutions == []
    OpenForm(client, page).send()
    assert [each["figures"] for each in standard().resolutions] == [typed]


@pytest.mark.parametrize("rulebook", ["fide-2014"])
def test_a_new_rulebooks_floor_is_counted_after_its_raise(officer, client):
    client.force_login(officer)
    [notice] = notices(propose(client, "fide-2024", since="2025-03-01", floor=1650))
    assert "Rulebook: from FIDE, 2014 to FIDE, 2024." in notice
    assert "lose their rating: 1 of 6." in notice  # 1400 becomes 1640, and 1500 becomes 1700.


def test_a_figure_that_is_changed_on_the_confirming_page_is_shown_first(officer, client):
    client.force_login(officer)
    page = OpenForm(client, propose(client, "fsaa", since="2025-03-05", floor=1100)).send(floor=1900)
    assert "Now: Lowest rating: from 1000 to 1900." in " ".join(notices(page))
    assert standard().resolutions == []
    OpenForm(client, page).send()
    assert standard().rules.of_list(MARCH).floor == 1900


def test_a_confirmation_is_asked_again_if_the_floor_now_reaches_more_players(officer, client):
    client.force_login(officer)
    form = OpenForm(client, propose(client, "fsaa", since="2025-03-05", floor=1100))
    corrections.correct_opening_rating(SYSTEM, standard(), player(6), 1050, "A slip")
    apply_corrections(SYSTEM)
    assert "Now: Players on the current list who would be raised to 1100: 1 of 6." in " ".join(
        notices(form.send())
    )
    assert standard().resolutions == []


def test_new_figures_hold_from_their_day_and_old_months_keep_theirs(event, arbiter, officer, clock, client):
    client.force_login(officer)
    OpenForm(client, propose(client, "fsaa", text="No. 3", since="2025-03-05", k_lower=10)).send()
    assert standard().resolutions == [
        {"since": "2025-03-05", "rulebook": "fsaa", "figures": {"k_lower": 10}, "text": "No. 3"}
    ]
    cast.approved(event, arbiter)
    clock(date(2025, 3, 6))
    entry = cast.publish(MARCH)[-1].entries.get(player=player(4))
    assert (entry.rating, entry.k) == (1612, 10)  # February's K of 30 still rated the event.
    assert verify(standard()) == []


@pytest.mark.parametrize(
    ("since", "figures", "cause"),
    [
        (date(2025, 2, 5), {"floor": 1100}, "must begin after 20 February 2025"),
        (date(2025, 3, 10), {"k_lower": 32}, "begin on a list's date, such as 5 April 2025"),
        (date(2025, 3, 1), {"k_lower": 32}, "begin on a list's date, such as 5 March 2025"),
        (date(2025, 3, 5), {"floor": 1000}, "the rules that the list already has"),
        (date(2025, 3, 5), {"k_lower": 0}, "the value 0 for k_lower"),
        (date(2025, 3, 5), {"k_top": 10}, "the value 10 for k_top"),
    ],
)
def test_a_resolution_is_refused(office, since, figures, cause):
    with pytest.raises(ActError, match=cause):
        enter_resolution(SYSTEM, standard(), since, "No. 1", "fsaa", figures)


def test_a_resolution_cannot_reach_a_list_released_before_its_date(office, clock):
    clock(date(2025, 3, 2))
    cast.publish(MARCH)
    with pytest.raises(ActError, match="must begin after 5 March 2025"):
        enter_resolution(SYSTEM, standard(), date(2025, 3, 5), "No. 1", "fsaa", {"floor": 1100})


def test_a_resolution_can_be_withdrawn_only_before_it_applies(office, clock):
    enter_resolution(SYSTEM, standard(), MARCH, "No. 1", "fide-2014", {})
    withdraw_resolution(SYSTEM, standard(), MARCH)
    assert standard().resolutions == []
    enter_resolution(SYSTEM, standard(), MARCH, "No. 1", "fide-2014", {})
    clock(MARCH)
    with pytest.raises(ActError, match="only before it applies"):
        withdraw_resolution(SYSTEM, standard(), MARCH)
    assert [each["text"] for each in standard().resolutions] == ["No. 1"]


@pytest.mark.parametrize("rulebook", ["fide-2014"])
def test_what_if_compares_both_sides_and_stores_nothing_official(
    event, arbiter, officer, clock, client, slow
):
    cast.approved(event, arbiter)
    clock(date(2025, 3, 16))
    duel("Spring Open", date(2025, 3, 14), date(2025, 3, 15))
    clock(date(2025, 4, 2))
    cast.publish(APRIL)
    official = [list(model.objects.values_list()) for model in (Edition, Entry, Calculation)]
    client.force_login(officer)
    address = reverse("ask_what_if", args=[standard().pk, "fide-2014"])
    typed = {field.name: field.value() for field in client.get(address).context["form"]}
    page = client.post(address, typed | {"k_new": 10}).url
    assert WhatIf.objects.count() == 0
    run_waiting_jobs()

    # Cedar with K 10: 1700 - 5.3, then 87 above Dahl, +3.8. With K 40: 1679, then +16.
    shown = client.get(page, follow=True).context
    assert [(each.last_name, *rest) for each, *rest in shown["rows"]] == [("Cedar", 1695, 1699, 4)]
    # She was expected to score 0.62 in place of 0.60, and won.
    count, as_they_were, proposed = WhatIf.objects.get().result["months"][-1]["errors"]
    assert (count, as_they_were - proposed) == (4, 2 * (40**2 - 38**2))
    assert shown["better"] == "The proposed rules"
    assert [list(model.objects.values_list()) for model in (Edition, Entry, Calculation)] == official


def test_a_time_control_suggests_the_list_that_it_suits(arbiter, client):
    rapid = add_list(SYSTEM, "rapid", "Rapid", "fide-rapid")
    add_list(SYSTEM, "blitz", "Blitz", "fide-blitz")
    client.force_login(arbiter)
    assert client.get(reverse("events:register"), {"clock": "15+10"}).context["suited"] == [rapid]
    findings = [
        str(verdict.finding.message) for verdict in judge_event(cast.register(arbiter, clock="180+2"))
    ]
    assert "This time control suits the list “Blitz”. Register the event there." in findings


@pytest.mark.parametrize("rulebook", ["fide-rapid"])
def test_a_stored_figure_that_rapid_does_not_use_breaks_no_page(officer, client):
    figures = {"first_control_move": 20, "k_usual": 24}
    stored = {"since": "2025-02-01", "rulebook": "fide-rapid", "figures": figures, "text": "No. 1"}
    RatingList.objects.update(resolutions=[stored])
    WhatIf.objects.create(rating_list=standard(), rulebook="fide-rapid", figures=figures, months=1)
    client.force_login(officer)
    page = client.get(reverse("list_rules", args=[standard().pk])).text
    assert (page.count("K for most players: 24"), "first time control" in page) == (2, False)


@pytest.mark.parametrize(
    ("rulebook", "proposed", "first"),
    [
        ("fsaa", "fsaa", ["2025-03-05", "2025-04-05"]),
        ("fsaa", "fide-2024", ["2025-03-01", "2025-04-01"]),
        ("fide-2014", "fide-2024", ["2025-03-01", "2025-04-01"]),
        ("fide-2024", "fsaa", ["2025-03-01", "2025-04-01"]),
    ],
)
def test_only_lists_dates_are_offered_and_that_list_has_the_new_rules(officer, client, proposed, first):
    client.force_login(officer)
    form = OpenForm(client, reverse("resolve", args=[standard().pk, proposed]))
    assert [day for day, _words in form.page.context["form"].fields["since"].choices][:3] == ["", *first]
    OpenForm(client, form.send(text="No. 1", since=first[0], floor=1234)).send()
    assert [standard().rules.of_list(month).floor == 1234 for month in (FEBRUARY, MARCH)] == [False, True]


def test_a_date_that_passed_while_the_page_was_open_is_refused(officer, client, clock):
    clock(date(2025, 3, 4))
    client.force_login(officer)
    form = OpenForm(client, reverse("resolve", args=[standard().pk, "fsaa"]))
    clock(date(2025, 3, 5))
    page = form.send(text="No. 1", since="2025-03-05", k_lower=32)
    assert page.context["form"].errors == {"since": ["Choose the date of a list that is still to come."]}
    assert (OpenForm(client, page).fields["k_lower"], standard().resolutions) == (["32"], [])


def calculated_k(client):
    typed = {"rating": 1700, "opponent1": 1600, "result1": "1-0"}
    return client.get("/calculator/standard/", typed).context["answer"].calculation.k


@pytest.mark.parametrize(
    ("since", "day", "k"),
    [
        ("2025-03-05", date(2025, 3, 4), 30),
        ("2025-03-05", date(2025, 3, 5), 32),
        # Release 0.1.0 took any day.
        ("2025-03-10", date(2025, 3, 10), 30),
        ("2025-03-10", date(2025, 4, 4), 30),
        ("2025-03-10", date(2025, 4, 5), 32),
    ],
)
def test_the_rules_page_and_the_calculator_have_the_k_of_an_event_that_begins_today(
    office, client, clock, since, day, k
):
    resolution = {"since": since, "rulebook": "fsaa", "figures": {"k_lower": 32}, "text": "No. 1"}
    RatingList.objects.update(resolutions=[resolution])
    clock(day)
    page = client.get("/rules/")
    assert ("K for lower ratings", k, "S7.2") in page.context["figures"]
    assert f"K is {k} below 1800" in page.text
    assert calculated_k(client) == k

    duel("Spring Open", day, day, category="federation")
    clock(date(2025, 5, 6))
    cast.publish(MAY)
    assert Calculation.objects.get(player=player(3)).k == k


def test_a_stored_resolution_says_from_when_its_k_applied(upgraded_office, client):
    assert "K changes only for events from 5 April 2025" in client.get("/rules/standard/").text


def proposed_ratings(rulebook, **figures):
    ask_what_if(SYSTEM, standard(), 1, rulebook, figures)
    result = WhatIf.objects.latest("pk").result
    return {int(Player.objects.get(pk=key).national_id): new for key, _old, new in result["largest"]}


@pytest.mark.parametrize("first_day", [date(2025, 1, 14), date(2025, 1, 2)], ids=["opening", "earlier"])
def test_a_what_ifs_first_month_is_rated_under_the_proposal(office, first_day):
    import_earlier_list(SYSTEM, standard(), date(2024, 12, 1), cast.REGISTER.encode())
    duel("New Year Open", first_day, date(2025, 1, 15), category="federation")
    cast.publish(FEBRUARY)
    assert proposed_ratings("fsaa") == {}
    # Cedar and Dahl: 10 x 0.36. Elm: 10 x 0.42. Birch keeps the higher ratings' K.
    assert proposed_ratings("fsaa", k_lower=10) == {3: 1704, 4: 1596, 5: 1504}
    # Birch and Elm are 400 apart, which now counts as 200: 15 and 30 x 0.26.
    assert proposed_ratings("fsaa", largest_difference=200) == {2: 1896, 5: 1508}


@pytest.mark.parametrize("rulebook", ["fide-2014"])
def test_a_what_if_raises_the_ratings_once_before_its_first_month(office, clock):
    clock(date(2025, 1, 16))
    duel("New Year Open", date(2025, 1, 14), date(2025, 1, 15))
    clock(date(2025, 3, 2))
    cast.publish(MARCH)
    # Raised to 1820 and 1760, so 60 apart: 0.42 x 40 and x 20. Fern did not play.
    assert [proposed_ratings("fide-2024")[key] for key in (3, 4, 6)] == [1837, 1752, 1640]


def test_a_resolution_from_an_older_what_if_says_what_it_would_repeal(officer, clock, client):
    clock(date(2025, 3, 6))
    cast.publish(MARCH)
    trial = ask_what_if(SYSTEM, standard(), 1, "fsaa", {"k_upper": 20})
    enter_resolution(officer, standard(), date(2025, 4, 5), "1/25", "fsaa", {"k_lower": 40})
    client.force_login(officer)
    page = client.get(reverse("resolve", args=[standard().pk, "fsaa"]), {"trial": trial.pk})
    assert re.findall("<li><bdi>(K for .*?)</bdi>", page.text) == [
        "K for lower ratings: 40 → 30",
        "K for higher ratings: 15 → 20",
    ]
