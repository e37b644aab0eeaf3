from datetime import date

import pytest

from federation.acts import SYSTEM, ActError
from players.models import Adoption
from ratings.complaints import acts
from ratings.corrections.acts.corrections import correct_opening_rating, rate_in_own_month
from ratings.models import Complaint
from ratings.release.replay import apply_corrections
from ratings.release.verify import verify
from tests import cast
from tests.pages import OpenForm, shown_text
from tests.ratings.pages import form_errors
from tournaments.review.acts.reports import approve_report


def ask(client, kind, player, rating):
    sent = {"sender": "player", "email": "home@example.org", "rating": rating}
    return client.post(f"/requests/standard/{kind}/?player={player}", sent)


@pytest.fixture
def low(office):
    correct_opening_rating(SYSTEM, cast.standard(), cast.player(6), 1100, "An old rating")
    apply_corrections(SYSTEM)


def test_an_adopted_rating_counts_from_the_day_it_was_asked_for(client, clock, officer, event):
    clock(date(2025, 2, 14))
    refused = ask(client, "adoption", 1, 1750)
    assert form_errors(refused) == {"__all__": ["This player already has a rating on this list."]}
    ask(client, "adoption", 7, 1750)
    clock(date(2025, 2, 20))
    acts.decide(officer, Complaint.objects.get(), True, "Seen", 1700)
    cast.approved(event, ids=(1, 2, 7, 4))
    clock(date(2025, 3, 6))
    ratings = cast.ratings(cast.publish(cast.MARCH)[-1])
    # Half a point, with 0.15 + 0.24 + 0.64 expected.
    calculation = (
        cast.standard().periods.get(month=cast.MARCH).run.calculations.get(player=cast.player(7), games=3)
    )
    assert (calculation.rating, calculation.change) == (1700, -53 * calculation.k)
    assert ratings[7] == 1684


def test_an_adoption_granted_after_a_release_revises_the_lists_since_asking(client, clock, officer, event):
    clock(date(2025, 2, 14))
    ask(client, "adoption", 7, 1700)
    clock(date(2025, 2, 20))
    cast.approved(event, ids=(1, 2, 7, 4))
    clock(date(2025, 4, 6))
    assert 7 not in cast.ratings(cast.publish(cast.APRIL)[-1])
    client.force_login(officer)
    form = OpenForm(client, f"/admin/complaints/{Complaint.objects.get().pk}/")
    assert "granting it revises the lists from March 2025 on" in form.page.text
    form.send(upheld="yes", reasons="Seen", rating=1700)
    revised = {each.period.month: cast.ratings(each)[7] for each in apply_corrections(SYSTEM)}
    assert (revised, verify(cast.standard())) == ({cast.MARCH: 1684, cast.APRIL: 1684}, [])


def first_rating_in_march(event, clock):
    """Gorse scores 2½ of 5 against 2000, 1900, 1700, 1600 and 1500, in a Swiss of six."""
    results = ["0-1", "0-1", "1/2-1/2", "1-0", "1-0"]
    games = [(number, 1, number + 1, result) for number, result in enumerate(results, 1)]
    games += [(1, 3, 4, "1-0"), (1, 5, 6, "1-0"), (2, 2, 5, "1-0"), (2, 4, 6, "1-0"), (3, 2, 3, "1-0")]
    clock(date(2025, 2, 20))
    cast.approved(event, ids=(7, 1, 2, 3, 4, 5), games=games, rounds=5)
    clock(date(2025, 4, 6))
    assert cast.ratings(cast.publish(cast.APRIL)[-1])[7] == 1740


def test_an_adoption_asked_for_in_time_replaces_a_first_rating_from_a_later_event(client, clock, officer):
    event = cast.register(rounds=5, category="federation")
    clock(date(2025, 2, 14))
    ask(client, "adoption", 7, 1820)
    first_rating_in_march(event, clock)
    acts.decide(officer, Complaint.objects.get(), True, "Seen", 1820)
    revised = {each.period.month: cast.ratings(each)[7] for each in apply_corrections(SYSTEM)}
    # 15 x (2.5 - (0.26 + 0.39 + 0.66 + 0.78 + 0.87)) = -6.9
    assert (revised, verify(cast.standard())) == ({cast.MARCH: 1813, cast.APRIL: 1813}, [])


def test_a_first_rating_from_an_event_that_began_before_asking_stays(client, clock, officer):
    event = cast.register(rounds=5, category="federation")
    clock(date(2025, 2, 15))
    ask(client, "adoption", 7, 1820)
    first_rating_in_march(event, clock)
    with pytest.raises(ActError, match="already has a rating"):
        acts.decide(officer, Complaint.objects.get(), True, "Seen", 1820)


@pytest.mark.parametrize(("kind", "player"), [("adoption", 7), ("reset", 6)])
def test_a_players_page_offers_a_request_until_it_is_granted(client, low, officer, kind, player):
    ask(client, kind, player, 1200)
    assert f"/requests/standard/{kind}/" in client.get(f"/players/{player}/").text
    acts.decide(officer, Complaint.objects.get(), True, "Seen", 1200)
    assert f"/requests/standard/{kind}/" not in shown_text(client.get(f"/players/{player}/"))


def test_a_report_that_is_moved_to_its_own_month_keeps_the_adopted_rating(client, clock, officer, event):
    clock(date(2025, 2, 14))
    ask(client, "adoption", 7, 1700)
    clock(date(2025, 2, 20))
    report = cast.submitted(event, ids=(1, 2, 7, 4))
    clock(date(2025, 3, 6))
    cast.publish(cast.MARCH)
    acts.decide(officer, Complaint.objects.get(), True, "Seen", 1700)
    approve_report(SYSTEM, report)
    rate_in_own_month(SYSTEM, report, "It waited")
    [revised] = apply_corrections(SYSTEM)
    assert (cast.ratings(revised)[7], verify(cast.standard())) == (1684, [])


def test_granting_another_rating_than_was_asked_for_must_be_confirmed(client, officer):
    ask(client, "adoption", 7, 1580)
    client.force_login(officer)
    form = OpenForm(client, f"/admin/complaints/{Complaint.objects.get().pk}/")
    decision = {"upheld": "yes", "reasons": "Seen", "rating": 1850}
    assert 'name="is_meant_1850"' in form.send(**decision).text
    assert not Adoption.objects.exists()
    form.send(**decision, is_meant_1850="on")
    assert Adoption.objects.get().rating == 1850


def test_an_unlikely_rating_is_adopted_only_with_a_tick(client, officer):
    ask(client, "adoption", 7, 155)
    client.force_login(officer)
    form = OpenForm(client, f"/admin/complaints/{Complaint.objects.get().pk}/")
    decision = {"upheld": "yes", "reasons": "Seen", "rating": 155}
    assert ("looks mistyped" in form.send(**decision).text, Adoption.objects.exists()) == (True, False)
    form.send(**decision, is_meant_155="on")
    assert Adoption.objects.get().rating == 155


@pytest.mark.parametrize(("asked", "rating"), [(1200, 1200), (0, None)])
def test_an_old_low_rating_is_reset_once(client, low, officer, asked, rating):
    too_high = ask(client, "reset", 5, asked)
    assert form_errors(too_high) == {"__all__": ["This is only for a rating of 1200 or less."]}
    ask(client, "reset", 6, asked)
    request = Complaint.objects.get()
    acts.decide(officer, request, True, "Seen")
    with pytest.raises(ActError, match="until it is decided"):
        acts.withdraw(SYSTEM, request)
    assert form_errors(ask(client, "reset", 6, asked)) == {"__all__": ["This request can be made only once."]}
    assert cast.ratings(cast.publish(cast.FEBRUARY)[-1]).get(6) == rating


def test_a_dismissed_or_withdrawn_request_can_be_made_again(client, low, officer):
    ask(client, "reset", 6, 0)
    acts.dismiss(officer, Complaint.objects.get())
    client.post(ask(client, "reset", 6, 0).url, {"withdraw": ""})
    ask(client, "reset", 6, 1200)
    assert [each.state for each in Complaint.objects.all()] == ["open", "withdrawn", "dismissed"]


@pytest.mark.parametrize("rulebook", ["fide-2014"])
def test_other_rules_offer_neither_request(client, office):
    assert [ask(client, kind, 7, 1200).status_code for kind in ("adoption", "reset")] == [404, 404]


def test_the_fsis_figure_for_unrated_is_adopted_only_with_a_tick(client, officer):
    ask(client, "adoption", 7, 1399)
    client.force_login(officer)
    form = OpenForm(client, f"/admin/complaints/{Complaint.objects.get().pk}/")
    page = form.send(upheld="yes", reasons="Seen", rating=1399)
    assert ("stands for “unrated”" in page.text, Adoption.objects.exists()) == (True, False)
