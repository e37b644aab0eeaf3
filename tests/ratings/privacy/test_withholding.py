from datetime import date

import pytest
from django.test import Client
from django.urls import reverse

from federation.acts import SYSTEM
from players.models import PrivacyQuestion
from players.register.acts.players import add_player
from ratings.archives.acts.all_or_nothing import import_reports
from ratings.corrections.acts.corrections import withdraw_event
from ratings.lists.editions import find_edition
from ratings.models import Complaint
from ratings.privacy.acts.withholding import withhold_player
from ratings.release.verify import verify
from tests import cast
from tests.cast import MARCH, player, standard
from tests.pages import OpenForm
from tests.ratings.pages import rows
from tournaments.matching.acts import Choice, identify_players
from tournaments.models import Report
from tournaments.reports.acts import submit_report
from tournaments.review.acts.reports import approve_report


def test_a_withheld_players_earlier_line_as_a_guest_can_be_hidden_and_shown_again(
    event, officer, client, clock
):
    def is_named():
        page = Client().get(reverse("event", args=[event.pk]))
        named = "Quince" in page.text
        assert rows(page)[2].startswith("3 Quince, Quirin 1850" if named else "3 Name withheld 1850")
        return named

    report = cast.draft(event, ids=(1, 2, 3, ("Quince, Quirin", None, 1850)))
    identify_players(SYSTEM, report, {4: Choice(None, 1850)})
    submit_report(SYSTEM, report)
    approve_report(SYSTEM, report)
    clock(date(2025, 3, 6))
    before = cast.ratings(cast.publish(MARCH)[-1])
    joined = add_player(SYSTEM, None, date(2025, 3, 6), last_name="Quince", first_name="Quirin")
    client.force_login(officer)
    form = OpenForm(client, client.post(reverse("withhold", args=[joined.pk]), {"withhold": ""}, follow=True))
    assert (is_named(), PrivacyQuestion.objects.get().kind) == (True, "check")
    [offer] = form.page.context["form"].offers
    form.send(**{offer.key: "on"})
    assert (is_named(), PrivacyQuestion.objects.count(), verify(standard())) == (False, 0, [])
    assert cast.ratings(find_edition(standard())) == before
    OpenForm(client, form.action).send(**{offer.key: ""})
    assert is_named()


def test_the_officer_chooses_which_event_titles_lose_the_name(office, officer, client):
    match, other = (
        cast.register(name="Match Cedar - Birch", kind="match"),
        cast.register(name="Cedar Valley Open"),
    )
    withhold_player(SYSTEM, player(3))
    client.force_login(officer)
    OpenForm(client, reverse("mentions", args=[player(3).pk])).send(**{f"event-name-{match.pk}": "on"})
    calendar = Client().get("/calendar/2025-02/").context["page"]
    assert [each.name for each in calendar] == ["Match … - Birch", other.name]


def test_a_stranger_learns_nothing_from_writing_for_an_unpublished_player(event, officer, client, clock):
    cast.approved(event)
    clock(date(2025, 3, 6))
    cast.publish(MARCH)
    withhold_player(SYSTEM, player(3))

    def write_for(name):
        form = OpenForm(visitor := Client(), "/complain/standard/2025-03/?unpublished=1")
        private = form.send(written_for=name, text="Wrong", email="someone@example.org").url
        return lambda: visitor.get(private).context

    real, invented = write_for("Carla Cedar"), write_for("Nobody")
    client.force_login(officer)
    filed = Complaint.objects.get(written_for="Carla Cedar")
    desk = OpenForm(client, reverse("desk_complaint", args=[filed.pk]))
    assert desk.page.context["suggested"] == [player(3)]
    assert "First choose the player" in desk.send(upheld="yes", reasons="Right").text
    named = client.post(
        reverse("name_complaint_player", args=[filed.pk]), {"player": player(3).pk}, follow=True
    )
    assert (named.context["player"], len(named.context["games"])) == (player(3), 3)
    assert [(page()["player"], page()["games"]) for page in (real, invented)] == [(None, [])] * 2


def test_a_withheld_player_can_ask_for_erasure(event, officer, client):
    withhold_player(SYSTEM, player(3))
    assert "/requests/standard/erase/" in client.get(reverse("requests")).text
    OpenForm(client, "/requests/standard/erase/?unpublished=1").send(
        written_for="3 Cedar", email="mum@example.org"
    )
    client.force_login(officer)
    filed = Complaint.objects.get()
    client.post(reverse("name_complaint_player", args=[filed.pk]), {"player": player(3).pk})
    decided = OpenForm(client, reverse("desk_complaint", args=[filed.pk])).send(
        upheld="yes", reasons="As asked"
    )
    assert decided.url == reverse("erase", args=[player(3).pk])


@pytest.mark.parametrize("how", ["withdrawn", "corrected"])
def test_the_offices_reasons_stay_in_the_office(event, arbiter, secretary, board, client, how):
    cast.approved(event, arbiter)
    if how == "withdrawn":
        withdraw_event(SYSTEM, event, "A child cheated")
    else:
        again = cast.results(games=[(1, 1, 4, "0-1"), *cast.GAMES[1:]])
        import_reports(SYSTEM, standard(), [("b.trf", again)], correct="A child cheated")

    def reads_it(user):
        client.force_login(user)
        page = client.get(reverse("events:report", args=[Report.objects.latest("pk").pk])).text
        assert "<h1>Winter Open</h1>" in page
        return "A child cheated" in page

    assert list(map(reads_it, (arbiter, secretary, board))) == [False, False, True]
