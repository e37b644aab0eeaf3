from datetime import date

import pytest
from django.core import mail as django_mail
from django.core.mail import EmailMessage

from federation.acts import SYSTEM
from federation.background import delivery
from federation.models import Mail, RatingList
from federation.office.acts import add_list
from players.models import Club
from players.register.acts.players import add_player
from ratings.corrections.acts.corrections import correct_opening_rating
from ratings.corrections.acts.merging import merge_players
from ratings.following.bulletins import issue_bulletin
from ratings.importing.acts.empty_list import open_empty_list
from ratings.models import Follower, Following
from ratings.privacy.acts.erasure import erase_player
from ratings.privacy.acts.withholding import withhold_player
from ratings.release.acts import publish_through, take_back_releases
from ratings.release.replay import apply_corrections
from tests import cast
from tests.cast import APRIL, FEBRUARY, JANUARY, MARCH, player, standard
from tests.ratings.following.followers import PARENT, ask, delivered, follow, paths_in
from tests.tournaments.leagues import season
from tournaments.models import Event, Report


@pytest.fixture
def release(event, clock):
    """The Winter Open takes Cedar from 1700 to 1684, and Dahl from 1600 to 1612."""
    cast.approved(event)
    cast.publish(FEBRUARY)

    def release():
        clock(date(2025, 3, 5))
        cast.publish(MARCH)

    return release


def correct_cedar():
    correct_opening_rating(SYSTEM, standard(), player(3), 1710, "A slip")
    apply_corrections(SYSTEM)


def test_one_mail_tells_of_all_to_whom_something_happened(release, client):
    own = follow(3, 4, 5)
    release()
    [mail] = delivered()
    assert (mail.subject, mail.body) == (
        "New ratings: March 2025",
        "Standard, March 2025\nLast day for a complaint: 15 March 2025\n\n"
        "Cedar, Carla: 1684 (−16)\nPlayed in: Winter Open\n"
        "Game by game: https://ratings.example/players/3/standard/2025-03/\n\n"
        "Dahl, Dario: 1612 (+12)\nPlayed in: Winter Open\n"
        "Game by game: https://ratings.example/players/4/standard/2025-03/\n\n"
        f"To see whom you follow, or to stop these e-mails:\nhttps://ratings.example{own}\n\n"
        "Valley Chess Federation",
    )
    assert mail.extra_headers["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    assert [client.get(path).status_code for path in paths_in(mail)] == [200] * 3
    assert (delivered(), Mail.objects.filter(to=PARENT).count()) == ([], 0)


def test_it_comes_in_the_followers_language(release):
    follow(3, language="de")
    release()
    assert delivered()[0].subject.endswith("März 2025")


def test_nothing_comes_if_nothing_happened_or_the_address_is_not_confirmed(release):
    follow(5)
    ask(3)
    delivered()
    release()
    assert delivered() == []


def test_whoever_follows_after_the_release_gets_no_old_news(release):
    release()
    follow(3)
    assert delivered() == []


def test_a_club_brings_its_players_and_nobody_comes_twice(release):
    follow(Club.objects.get(name="North Tower"), 3)
    release()
    [mail] = delivered()
    assert [mail.body.count(name) for name in ("Aster", "Birch", "Cedar", "Dahl", "Gorse")] == [1, 1, 1, 0, 0]


def test_two_lists_share_a_mail_with_a_first_rating_and_games_towards_one(event, clock):
    schools = add_list(SYSTEM, "schools", "Schools", "scholastic")
    open_empty_list(SYSTEM, schools, FEBRUARY)
    cast.approved(event, ids=(1, 2, 3, 7))
    days = {"first_day": date(2025, 2, 18), "last_day": date(2025, 2, 18)}
    match = cast.register(rating_list=RatingList.objects.last(), name="Duel", kind="match", rounds=1, **days)
    cast.approved(match, ids=(7, 8), games=[(1, 1, 2, "1-0")], type="Match")
    follow(7)
    clock(date(2025, 3, 5))
    cast.publish(MARCH)
    list(publish_through(SYSTEM, schools, MARCH))
    [mail] = delivered()
    assert "Gorse, Greta: no rating on this list yet, but these games count.\nPlayed in: Winter" in mail.body
    assert "Gorse, Greta: first rating 530\nPlayed in: Duel" in mail.body


def test_a_correction_sends_one_note_to_those_whose_rating_moved(release, clock):
    release()
    follow(3)
    follow(5, email="other@example.net")
    clock(date(2025, 3, 20))
    correct_cedar()
    [mail] = delivered()
    assert (mail.subject, delivered("other@example.net")) == ("A rating has been corrected", [])
    assert "January 2025: now 1710, was 1700\nStandard, March 2025: now 1693, was 1684\n" in mail.body
    assert "Last day for a complaint: 30 March 2025" in mail.body


def test_a_release_that_is_corrected_before_its_mail_goes_tells_the_right_figure(release):
    follow(3)
    release()
    issue_bulletin()
    correct_cedar()
    assert "Cedar, Carla: 1693 (−17)" in delivered()[0].body


def test_old_months_and_their_corrections_send_nothing(event, clock):
    cast.approved(event)
    follow(3)
    RatingList.objects.update(release_by_hand=True)
    clock(date(2025, 7, 10))
    cast.publish(APRIL)
    correct_cedar()
    assert delivered() == []
    cast.publish(date(2025, 7, 1))
    assert delivered() == []


def test_a_new_opening_list_sends_nothing(office):
    follow(3)
    cast.import_register(SYSTEM, standard(), JANUARY, b'id,name,rating\n3,"Cedar, Carla",1750')
    assert delivered() == []


def test_a_release_that_is_taken_back_sends_nothing(release, clock):
    follow(3)
    release()
    issue_bulletin()
    clock(date(2025, 2, 21))
    take_back_releases(SYSTEM, standard())
    RatingList.objects.update(release_by_hand=True)
    clock(date(2025, 3, 5))
    assert delivered() == []


@pytest.mark.parametrize("hide", [withhold_player, erase_player])
def test_mail_that_waits_loses_a_hidden_player_and_keeps_the_others(release, hide):
    follow(3, 4)
    follow(Club.objects.get(name="North Tower"), email="club@example.net")
    follow(3, email="only@example.net")
    Report.objects.update(name="Carla Cedar's Cup")
    release()
    issue_bulletin()
    assert "Cedar" not in str(list(Mail.objects.filter(priority__gt=0).values()))
    hide(SYSTEM, player(3))
    [own], [club] = delivered(), delivered("club@example.net")
    assert ("Dahl" in own.body, "Aster" in club.body, delivered("only@example.net")) == (True, True, [])
    assert "Cedar, Carla" not in own.body + club.body
    assert hide is erase_player or "Cedar" not in own.body + club.body


def test_a_duplicates_follower_hears_of_the_player_who_was_kept(release):
    twin = add_player(SYSTEM, None, JANUARY, last_name="Cedar", first_name="Karla")
    follow(int(twin.national_id))
    merge_players(SYSTEM, player(3), twin, "One girl")
    release()
    assert "Cedar, Carla: 1684" in delivered()[0].body
    withhold_player(SYSTEM, player(3))
    assert Following.objects.count() == 0


def test_an_event_that_is_still_under_way_is_not_named(release):
    follow(3)
    Report.objects.update(scope="part", part=1, ends_event=False)
    Event.objects.update(last_day=season.LAST_DAY)
    release()
    [mail] = delivered()
    assert ("Played in: an event that is still under way" in mail.body, "Winter" in mail.body) == (
        True,
        False,
    )


@pytest.fixture
def many_waiting(release):
    for number in range(30):
        follower = Follower.objects.create(email=f"{number}@example.net", language="en")
        follower.followings.create(player=player(3), confirmed_at="2025-02-01T00:00Z")
    release()
    issue_bulletin()
    Mail.objects.filter(priority=0).delete()


def test_the_offices_own_mail_goes_before_each_followers_mail(many_waiting, monkeypatch):
    send = EmailMessage.send

    def meanwhile_an_invitation(message):
        if len(django_mail.outbox) == 2:
            Mail.objects.create(to="arbiter@example.org", subject="Invitation")
        return send(message)

    monkeypatch.setattr(EmailMessage, "send", meanwhile_an_invitation)
    ask(4)
    delivery.send_bulk()
    reached = [each.to[0] for each in django_mail.outbox]
    assert reached[:5] == [PARENT, "0@example.net", "1@example.net", "arbiter@example.org", "2@example.net"]
    assert len(reached) == 1 + delivery.BULK_PER_TICK


def test_a_server_that_refuses_bulk_mail_puts_off_no_other(many_waiting, monkeypatch):
    def over_the_quota(message):
        Mail.objects.create(to="arbiter@example.org", subject="Invitation")
        raise OSError

    with monkeypatch.context() as patch:
        patch.setattr(EmailMessage, "send", over_the_quota)
        delivery.send_bulk()
    delivery.send_waiting()
    delivery.send_bulk()
    assert [each.subject for each in django_mail.outbox] == ["Invitation"]


@pytest.mark.parametrize("club", [None, "South Bank"])
def test_a_rating_that_a_correction_takes_away_is_told_in_words(release, club):
    release()
    follow(Club.objects.get(name=club) if club else 5)
    correct_opening_rating(SYSTEM, standard(), player(5), None, "Never rated")
    apply_corrections(SYSTEM)
    assert "Standard, March 2025: no longer on this list, was 1500" in delivered()[0].body
