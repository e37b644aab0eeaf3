"""North Tower has the players 1, 2, 3 and 7. South Bank, which has no secretary, has 4, 5, 6 and 8."""

from datetime import date

import pytest
from django.core.exceptions import PermissionDenied
from django.urls import reverse

from federation.acts import SYSTEM, ActError
from federation.models import Mail
from players.models import Club, Membership, Season
from players.register.acts.memberships import begin_membership, transfer
from players.register.acts.players import add_player
from players.renewals import acts
from ratings.release.verify import verify
from ratings.runtime.schedule import do_what_is_due
from tests import cast
from tests.cast import APRIL, MARCH, player, standard
from tests.pages import OpenForm, notices, shown_text, table_row

FIRST_DAY = date(2025, 3, 20)


@pytest.fixture
def season(officer, secretary):
    return acts.open_season(officer, FIRST_DAY)


def keys(*ids):
    return [player(each).memberships.latest("pk").pk for each in ids]


def ended():
    found = Membership.objects.exclude(last_day=None)
    return {int(key): day for key, day in found.values_list("player__national_id", "last_day")}


def north():
    return Club.objects.get(name="North Tower")


def test_an_office_that_has_not_chosen_it_sees_and_loses_nothing(client, officer, secretary, clock):
    clock(date(2025, 3, 6))
    do_what_is_due()
    for user, page in ((officer, "desk"), (secretary, "my_club")):
        client.force_login(user)
        assert "enew" not in shown_text(client.get(reverse(page)))
    assert (client.get(reverse("renew_own_club")).status_code, ended(), Season.objects.count()) == (
        404,
        {},
        0,
    )


def test_a_club_renews_by_ticks_and_the_officer_sees_the_loss_before_anything_lapses(
    season, client, officer, secretary, clock
):
    client.force_login(secretary)
    assert "Please say who stays a member" in client.get(reverse("my_club")).text
    form = OpenForm(client, reverse("renew_own_club"))
    assert len(form.fields["renewed"]) == 4
    assert "Renewed: 3. Not renewed: 1." in notices(form.send(renewed=keys(1, 3, 7), follow=True))
    client.force_login(officer)
    page = client.get(reverse("renewals"))
    assert page.context["clubs"] == [(Club.objects.get(name="South Bank"), 0, 0, 4), (north(), 3, 1, 0)]
    [loss] = page.context["losses"]
    assert (loss.month, [rating for _each, rating in loss.memberships]) == (APRIL, [1900, 1600, 1500, 1400])
    assert table_row(page, "Birch") == "Birch, Bruno North Tower 1900"

    clock(date(2025, 3, 25))
    do_what_is_due()
    assert ended() == {}
    client.force_login(officer)
    OpenForm(client, reverse("close_season")).send()
    assert ended() == dict.fromkeys((2, 4, 5, 6, 8), date(2025, 3, 25))
    clock(date(2025, 4, 6))
    march, april = cast.publish(APRIL)[-2:]
    assert (march.month, len(cast.ratings(march)), set(cast.ratings(april))) == (MARCH, 6, {1, 3})
    assert verify(standard()) == []


def test_closed_early_they_last_to_the_seasons_eve_and_whoever_joined_since_stays(season):
    joined = add_player(SYSTEM, north(), date(2025, 2, 20), last_name="Ivy")
    transfer(SYSTEM, player(4), north(), date(2025, 2, 21))
    acts.renew_club(SYSTEM, season, north(), keys(1, 2, 3, 7))
    assert acts.close_season(SYSTEM, season) == 3
    assert ended() == {4: date(2025, 2, 20)} | dict.fromkeys((5, 6, 8), date(2025, 3, 19))
    assert joined.memberships.get().last_day is None


def test_a_lapsed_membership_is_renewed_without_a_gap_unless_they_joined_elsewhere(
    season, client, secretary, clock
):
    acts.close_season(SYSTEM, season)
    clock(date(2025, 4, 10))
    begin_membership(SYSTEM, player(2), None, date(2025, 4, 1))
    client.force_login(secretary)
    form = OpenForm(client, reverse("renew_own_club"))
    assert ("Aster" in form.page.text, "Birch" in form.page.text, form.fields.get("renewed", [])) == (
        True,
        False,
        [],
    )
    form.send(renewed=keys(1))
    assert (1 in ended(), 3 in ended(), player(1).memberships.count()) == (False, True, 1)


def test_a_stale_page_renews_and_closes_nothing(season, client, officer, secretary):
    client.force_login(officer)
    closing = OpenForm(client, reverse("close_season"))
    roll = OpenForm(client, reverse("renew_club", args=[north().pk]))
    acts.renew_club(secretary, season, north(), keys(1))
    assert "Before: Aster, Alma (1)" in closing.send().text
    assert "Something has changed" in roll.send().text
    assert (ended(), season.renewals.filter(state="renewed").count()) == ({}, 1)


def test_a_secretary_renews_no_other_club(season, secretary):
    with pytest.raises(PermissionDenied):
        acts.renew_club(secretary, season, Club.objects.get(name="South Bank"), keys(4))
    acts.renew_club(secretary, season, north(), keys(4))
    assert not season.renewals.filter(state="renewed").exists()


def test_secretaries_are_asked_twice_and_the_officer_once(season, clock, officer, secretary):
    for day in (date(2025, 2, 21), date(2025, 2, 22), date(2025, 3, 14), FIRST_DAY):
        clock(day)
        do_what_is_due()
        Mail.objects.update(sent_at=Mail.objects.first().written_at)
    asked = Mail.objects.filter(subject__startswith="Memberships").order_by("pk")
    assert [each.to for each in asked] == [secretary.email, secretary.email, officer.email]


def test_the_next_renewal_opens_by_itself_until_the_officer_stops_it(season, clock):
    with pytest.raises(ActError, match="under way already"):
        acts.open_season(SYSTEM, APRIL)
    acts.renew_club(SYSTEM, season, north(), keys(1))
    acts.close_season(SYSTEM, season)
    for day, seasons in ((date(2026, 1, 18), 1), (date(2026, 1, 19), 2), (date(2026, 1, 20), 2)):
        clock(day)
        acts.open_next_season()
        assert Season.objects.count() == seasons
    assert Season.objects.last().first_day == date(2026, 3, 20)
    acts.stop_renewing(SYSTEM, Season.objects.last())
    acts.open_next_season()
    assert (Season.objects.count(), 1 in ended()) == (1, False)
