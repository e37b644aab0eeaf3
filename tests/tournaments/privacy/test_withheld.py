"""A withheld child is still rated, shown only as given, and never becomes a public guest."""

from datetime import date

import pytest
from django.urls import reverse

from federation.acts import SYSTEM, VISITOR, ActError
from players.models import PrivacyQuestion
from players.search.finding import search_players
from ratings.privacy.acts.erasure import erase_player
from ratings.privacy.acts.withholding import withhold_player
from tests import cast
from tests.cast import player
from tests.pages import OpenForm, shown_text, table_row
from tournaments.by_hand.acts import add_players, start_by_hand
from tournaments.events.entry_list import as_text, set_entry_list
from tournaments.matching.acts import Choice, identify_players
from tournaments.matching.new_members import NewMember
from tournaments.models import Event, Report
from tournaments.privacy.acts import change_title, decide_line
from tournaments.privacy.lines import lines_in_doubt
from tournaments.reports.acts import submit_report
from tournaments.reports.preview import Preview
from tournaments.review.acts.reports import approve_report, is_clean


@pytest.fixture
def away(other_arbiter):
    """An event of another club than Carla Cedar's."""
    withhold_player(SYSTEM, player(3))
    return cast.register(other_arbiter)


def test_only_the_staff_and_her_own_secretary_find_her(away, other_arbiter, arbiter, secretary, board):
    for text in ("Cedar", "3"):
        found = [search_players(text, 5, by) for by in (VISITOR, other_arbiter, arbiter, secretary, board)]
        assert found == [[], [], [], [player(3)], [player(3)]]
    assert search_players("Cedar, Carla", 5) == []


@pytest.mark.parametrize(
    ("name", "key", "is_her"),
    [
        ("Cedar, Carla", None, True),
        ("CEDAR", 9003, True),
        ("Cedra, Carla", 3, True),
        ("Cedra, Carla", None, False),
        ("Cedar", None, False),
        ("Smith, Sam", 9003, False),
    ],
)
def test_a_full_name_or_an_id_with_its_surname_matches_her(away, other_arbiter, client, name, key, is_her):
    report = cast.draft(away, other_arbiter, ids=(1, 2, (name, key, 1690), 4))
    line = report.participants.get(number=3)
    assert (line.player, line.identity == "unknown") == (player(3) if is_her else None, not is_her)
    client.force_login(other_arbiter)
    page = shown_text(client.get(reverse("events:report", args=[report.pk])))
    page += shown_text(client.get(reverse("events:identify", args=[report.pk]), {"number": 3}))
    assert [each for each in ("2012", "1700", "/players/3/") if each in page] == []
    assert ("Cedar, Carla" in page) == (name == "Cedar, Carla")


def test_who_is_who_takes_her_id_only_for_a_line_with_her_surname(away, other_arbiter, client):
    report = cast.draft(
        away, other_arbiter, ids=(1, 2, ("Cedar, C.C.", None, 1700), ("Smith, Sam", None, 1600))
    )
    client.force_login(other_arbiter)
    form = OpenForm(client, reverse("events:identify", args=[report.pk]))
    assert list(form.send(id_4="3").context["form"].errors) == ["id_4"]
    assert list(form.send(who_4=player(3).pk).context["form"].errors) == ["who_4"]
    form.send(id_3="3")
    assert report.participants.get(number=3).player == player(3)


def test_an_entry_list_keeps_her_without_showing_her(away, other_arbiter):
    with pytest.raises(ActError, match="Nobody in the register has these ids: 3"):
        set_entry_list(other_arbiter, away, "1\n3")
    set_entry_list(other_arbiter, away, "1\n3 Cedar")
    for _time in range(2):
        text = as_text(other_arbiter, away)
        assert text == f"1 Aster, Alma\n#{away.entrants.get(player=player(3)).pk} Cedar"
        set_entry_list(other_arbiter, away, text)
    report = start_by_hand(other_arbiter, away)
    assert list(report.participants.values_list("name", "player")) == [
        ("Aster, Alma", player(1).pk),
        ("Cedar", player(3).pk),
    ]


def test_by_hand_she_is_typed_in_and_cannot_be_ticked(away, other_arbiter, client):
    report = start_by_hand(other_arbiter, away)
    client.force_login(other_arbiter)
    OpenForm(client, reverse("events:seats", args=[report.pk])).send(add=player(3).pk)
    assert not report.participants.exists()
    add_players(other_arbiter, report, others=[("3 Cedar", None)])
    assert list(report.participants.values_list("name", "player")) == [("Cedar", player(3).pk)]
    OpenForm(client, reverse("events:seats", args=[report.pk])).send(add=player(4).pk)
    assert [each.player for each in report.participants.all()] == [player(3), player(4)]


def test_an_announcement_shows_what_was_given_and_takes_no_erased_id(away, client):
    typed = cast.EVENT | {
        "city": "Lakeside",
        "clock": "90+30",
        "email": "home@example.org",
        "rating_list": away.rating_list_id,
    }
    typed |= {"first_day": "2025-03-01", "last_day": "2025-03-02"}
    page = client.post(reverse("announce"), typed | {"id_0": "3", "surname_0": "cedar"}, follow=True)
    assert ([each.name for each in page.context["members"]], "Carla" in page.text) == (["cedar"], False)
    assert Event.objects.get(elsewhere=True).entrants.get().player == player(3)
    erase_player(SYSTEM, player(3))
    for surname in ("Cedar", "Anybody", "…"):
        assert list(
            client.post(reverse("announce"), typed | {"id_0": "3", "surname_0": surname})
            .context["form"]
            .errors
        ) == ["id_0"]


def with_a_stranger(event, line, choice=None):
    report = cast.draft(event, ids=(1, 2, line, 4))
    identify_players(SYSTEM, report, {3: choice or Choice(None, 1500)})
    submit_report(SYSTEM, report)
    return report


@pytest.mark.parametrize(
    ("act", "line", "choice"),
    [
        (withhold_player, ("Cedra, Carla", None, 1500), None),
        (withhold_player, ("New, Nora", None, None), Choice(None, new_member=NewMember("Cedar", "Carla"))),
        (erase_player, ("Carla CEDAR", None, 1500, date(2012, 11, 29)), None),
        (erase_player, ("Cedar, Carla", None, 1500), None),
        (erase_player, ("Zeder, Karla", 9003, 1500), None),
    ],
)
def test_a_line_that_may_be_hers_waits_for_the_officer(event, arbiter, officer, client, act, line, choice):
    act(SYSTEM, player(3))
    report = with_a_stranger(event, line, choice)
    with pytest.raises(ActError, match="may be a player whose data was erased"):
        approve_report(SYSTEM, report)
    for user, address in ((arbiter, "events:report"), (officer, "desk-events:report")):
        client.force_login(user)
        page = shown_text(client.get(reverse(address, args=[report.pk])))
        assert ("erased or whose name is withheld" in page) == (user == officer)
    [(in_doubt, players)] = lines_in_doubt(report)
    decide_line(SYSTEM, in_doubt, *players)
    approve_report(SYSTEM, report)
    assert Preview(report).start_ratings[player(3).pk] == 1700
    client.logout()
    page = client.get(reverse("event", args=[event.pk]))
    assert table_row(page, "Name withheld").startswith("4 Name withheld 1700 3 ½")
    assert line[0] not in page.text


@pytest.mark.parametrize("act", [withhold_player, erase_player])
def test_a_namesake_with_another_birth_is_not_asked_about_and_one_who_is_cleared_is_published(
    event, client, act
):
    act(SYSTEM, player(3))
    assert lines_in_doubt(with_a_stranger(event, ("Cedar, Carla", None, 1500, date(1961, 1, 14)))) == []
    report = with_a_stranger(event, ("Cedar, Carla", None, 1500))
    decide_line(SYSTEM, report.participants.get(number=3), None)
    approve_report(SYSTEM, report)
    page = client.get(reverse("event", args=[event.pk]))
    assert table_row(page, "Cedar").startswith("4 Cedar, Carla 1500 · performance 1560 3 ½")


def test_a_later_event_that_is_named_after_her_is_not_clean(away):
    report = cast.submitted(away)
    assert is_clean(Preview(report))
    change_title(SYSTEM, away, "Carla Cedar's Cup", "")
    assert not is_clean(Preview(Report.objects.get()))


@pytest.mark.parametrize(
    ("name", "kind", "asks"),
    [
        ("Match Cedar - Dahl", "match", True),
        ("Carla Cedar's Cup", "swiss", True),
        ("Cedar Valley Open", "swiss", False),
    ],
)
def test_the_desk_asks_about_a_later_title(away, name, kind, asks):
    cast.register(name=name, kind=kind)
    assert PrivacyQuestion.objects.filter(player=player(3), kind="check").exists() == asks


def test_an_erased_players_new_line_leads_to_its_erasure(event, officer, client):
    erase_player(SYSTEM, player(3))
    line = with_a_stranger(event, ("Cedar, Carla", 9003, 1500)).participants.get(number=3)
    client.force_login(officer)
    page = client.post(reverse("decide_line", args=[line.pk]), {"player": player(3).pk}, follow=True)
    OpenForm(client, page).send(national_id="3")
    line.refresh_from_db()
    assert (line.name, line.fide_id, line.report.upload.data, PrivacyQuestion.objects.count()) == (
        "…",
        "",
        None,
        0,
    )
