from datetime import date

import pytest
from django.test import Client
from django.urls import reverse

from federation.acts import SYSTEM
from federation.models import AuditEntry, Mail
from players.models import Club
from players.register.acts.players import change_player
from ratings.following.acts import ask_to_follow
from ratings.models import Follower, Following
from ratings.privacy.acts.erasure import erase_player
from ratings.privacy.acts.withholding import withhold_player
from tests.cast import player
from tests.pages import OpenForm, notices, shown_text, texts_of
from tests.ratings.following.followers import PARENT, ask, delivered, follow, paths_in


def test_opening_the_link_confirms_nothing_and_its_button_does(office, client):
    ask(3, "Parent@Example.net")
    [mail] = delivered()
    assert "Cedar" not in mail.subject + mail.body
    form = OpenForm(client, paths_in(mail)[0])
    assert (
        f"Send news of Cedar, Carla to {PARENT}?" in form.page.text,
        Following.objects.get().confirmed_at,
    ) == (True, None)
    assert texts_of(form.send(follow=True), "td")[0] == "Cedar, Carla"
    assert client.get(paths_in(mail)[0]).url == paths_in(mail)[1]


def test_a_confirmed_address_must_confirm_each_new_request(office, client):
    own = follow(3)
    ask(4)
    assert "Dahl" not in shown_text(client.get(own))


def test_a_mailbox_gets_four_unanswered_mails_a_week_however_it_is_spelt(office, clock):
    spellings = [
        PARENT,
        "PARENT@example.net",
        "parent+1@example.net",
        "par.ent@example.net",
        "parent+2@example.net",
    ]
    answers, count = set(), 0
    for number, email in enumerate([*spellings, PARENT], 1):
        answers.add(tuple(notices(ask(number, email))))
        count += len(delivered(email.lower()))
    assert (count, len(answers)) == (4, 1)
    clock(date(2025, 2, 28))
    ask(1)
    assert len(delivered()) == 1


def test_whoever_confirms_can_follow_many(office):
    follow(1, 2, 3, 4, 5, 6)
    assert Following.objects.exclude(confirmed_at=None).count() == 6


def test_one_client_cannot_write_to_many_addresses(office):
    for number in range(50):
        ask_to_follow(player(3), f"{number}@example.net", "en", "127.0.0.1")
    assert notices(ask(3))[0].startswith("Too many attempts.")
    assert Mail.objects.count() == 50


def test_the_answer_is_the_same_for_a_follower_and_a_stranger(office):
    follow(3)
    assert notices(ask(3)) == notices(ask(3, "stranger@example.net"))


def test_an_unconfirmed_address_is_deleted_after_a_week(office, clock, client):
    follow(4, email="kept@example.net")
    ask(3)
    [mail] = delivered()
    clock(date(2025, 2, 26))
    assert (delivered(), Follower.objects.count()) == ([], 2)
    clock(date(2025, 2, 28))
    assert client.post(paths_in(mail)[0]).status_code == 410
    delivered()
    assert (Follower.objects.get().email, Mail.objects.filter(to=PARENT).count()) == ("kept@example.net", 0)


def test_one_click_unsubscribes_with_no_cookie_and_no_redirect(office):
    follow(3)
    ask(4)
    [mail] = delivered()
    sent = mail.message().as_bytes().decode()
    address = f"https://ratings.example/stop/{Follower.objects.get().token}/"
    assert f"\nList-Unsubscribe: <{address}>\nList-Unsubscribe-Post: List-Unsubscribe=One-Click\n" in sent
    provider, path = Client(enforce_csrf_checks=True), address.removeprefix("https://ratings.example")
    assert (provider.get(path, follow=True).status_code, Follower.objects.count()) == (200, 1)
    answers = [provider.post(path, {"List-Unsubscribe": "One-Click"}).status_code for _time in range(2)]
    assert (answers, Follower.objects.count()) == ([200, 200], 0)


def test_a_follower_stops_one_and_cannot_stop_anothers(office, client):
    own = follow(3, 4)
    follow(3, email="other@example.net")
    for following in Following.objects.filter(player=player(3)):
        client.post(own, {"stop": following.pk})
    left = list(Following.objects.values_list("follower__email", "player__national_id"))
    assert left == [(PARENT, "4"), ("other@example.net", "3")]
    assert PARENT not in str(list(AuditEntry.objects.values()))


def test_a_follower_changes_their_language(office):
    OpenForm(Client(headers={"Accept-Language": "it"}), follow(3)).send(language="")
    assert Follower.objects.get().language == "it"


@pytest.mark.parametrize("hide", [withhold_player, erase_player])
def test_withholding_or_erasing_ends_all_following_of_the_player(office, client, hide):
    own = follow(3, 4, email="both@example.net")
    follow(3, email="one@example.net")
    ask(3)
    hide(SYSTEM, player(3))
    assert (delivered(), [each.email for each in Follower.objects.all()]) == ([], ["both@example.net"])
    assert texts_of(client.get(own), "td")[::2] == ["Dahl, Dario"]
    assert client.get(reverse("follow_player", args=["3"])).status_code == 404


@pytest.mark.parametrize(("sharing", "left"), [([3], 0), ([3, 6], 1)])
def test_erasure_deletes_the_players_own_address_unless_it_is_the_familys(office, sharing, left):
    for key in sharing:
        change_player(SYSTEM, player(key), email="Parent@example.net")
    follow(Club.objects.get(name="South Bank"))
    erase_player(SYSTEM, player(3))
    assert Follower.objects.count() == left


@pytest.mark.parametrize("server", ["", "set"])
def test_the_offer_needs_a_mail_server(office, client, settings, server):
    settings.MAIL_SERVER, club = server, Club.objects.first().pk
    for page, key in (("player", "3"), ("club", club)):
        offer = reverse(f"follow_{page}", args=[key])
        assert (offer in shown_text(client.get(reverse(page, args=[key])))) == bool(server)
        assert client.get(offer).status_code == (200 if server else 404)
