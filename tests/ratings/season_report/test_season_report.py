"""The report counts from memberships, reports and entries. These tests count from what the public gets."""

from collections import Counter
from datetime import UTC, date, datetime

import pytest
import time_machine
from django.urls import reverse

from federation.acts import SYSTEM, VISITOR
from federation.files.pdf import Pdf
from federation.rulebooks.results import PLAYED, RESULTS
from players.models import Club, Player
from players.register.acts.memberships import end_membership, transfer
from players.register.acts.players import add_player, record_death
from players.register.rights import members_of
from ratings.complaints import acts as complaints
from ratings.corrections.acts.corrections import correct_report
from ratings.demo.story import build_demo
from ratings.lists.editions import find_edition
from ratings.models import Complaint
from ratings.privacy.acts.withholding import withhold_player
from ratings.release.replay import apply_corrections
from tests import cast
from tests.cast import APRIL, GAMES, MARCH, player, standard
from tests.workbooks import rows_of
from tournaments.review.acts.reports import admit


def fetch(client, first, last, **more):
    return client.get(
        reverse("season_report"), {"rating_list": standard().pk, "first": first, "last": last} | more
    )


def tables(client, first, last):
    sections = fetch(client, first, last).context["document"].sections
    return {each.title: {row[0]: tuple(row[1:]) for row in each.rows} for each in sections}


def first_column(table):
    return {label: figures[0] for label, figures in table.items() if figures[0] and label != "Total"}


def test_every_figure_agrees_with_the_lists_and_events_of_the_api(db, client, tmp_path):
    with time_machine.travel(datetime(2027, 1, 20, 12, tzinfo=UTC)):
        client.force_login(build_demo(tmp_path, months=5).officer)
        shown, earlier = tables(client, "2026-11", "2026-12"), tables(client, "2026-09", "2026-10")

        def api(path):
            return client.get(f"/api/v1{path}").json()

        events, games, kinds = Counter(), Counter(), Counter()
        for row in api("/events?code=standard&limit=1000")["events"]:
            for report in api(f"/events/{row['id']}")["reports"]:
                if "2026-11" <= row["last_day"] < "2027":
                    played = sum(
                        RESULTS[each["result"]].how == PLAYED for each in report["games"] if each["black"]
                    )
                    host = Club.objects.get(events=row["id"]).name
                    events[host] += 1
                    games[host] += played
                    kinds[row["kind"].replace("_", " ").capitalize().replace("Team", "Team event")] += played
        gains, activity, firsts = Counter(), Counter(), {}
        for month in ("2026-11", "2026-12"):
            for entry in api(f"/lists/standard/{month}?limit=1000&inactive=true")["entries"]:
                gains[entry["player"]["id"]] += entry["change"] or 0
                activity[entry["player"]["id"]] += entry["games"]
                firsts |= {entry["player"]["name"]: entry["rating"]} if entry["change"] is None else {}
    with time_machine.travel(datetime(2026, 12, 31, 12, tzinfo=UTC)):
        members = {club.name: list(members_of(club)) for club in Club.objects.all()}
    people = [each.player for own in members.values() for each in own]
    assert first_column(shown["Members by club"]) == {name: len(own) for name, own in members.items()}
    assert shown["Members by sex"]["Female"][0] == sum(each.sex == "f" for each in people) > 0
    assert (
        shown["Members by age class"]["U12"][0] == sum(each.birth_year in (2014, 2015) for each in people) > 0
    )
    assert shown["Members by age class"]["Total"][0] == len(people)
    assert (first_column(shown["Events by club"]), first_column(shown["Games by club"])) == (events, games)
    assert first_column(shown["Games by kind"]) == kinds and len(kinds) > 1
    assert first_column(shown["First ratings"]) == firsts != {}
    assert shown["Ratings"]["Players with a rated game"][0] == len(+activity)
    for title, counted in (("The largest gains", gains), ("The most rated games", activity)):
        assert [each[0] for each in shown[title].values()] == [
            figure for _id, figure in counted.most_common(10)
        ]
    leader = Player.objects.get(national_id=gains.most_common(1)[0][0])
    assert next(iter(shown["The largest gains"])) == leader.name
    for title in ("Members by club", "Events by kind", "Games by club", "Ratings"):
        assert {label: each[1] for label, each in shown[title].items() if each[1]} == {
            label: each[0] for label, each in earlier[title].items() if each[0]
        }


@pytest.fixture
def spring(office, client, clock, arbiter, officer):
    """February has an event in time. March has a late one, a complaint, and some coming and going."""
    north = Club.objects.get(name="North Tower")
    event = cast.register(arbiter, club=north)
    cast.approved(event)
    clock(date(2025, 3, 6))
    edition = cast.publish(MARCH)[-1]
    filed = Complaint(kind="decision", player=player(1), rating_list=standard(), edition=edition)
    complaints.decide(officer, complaints.file_complaint(VISITOR, filed), True, "Yes")
    days = {"first_day": date(2025, 3, 7), "last_day": date(2025, 3, 8)}
    match = cast.register(arbiter, name="Match Fern - Elm", kind="match", rounds=2, **days)
    clock(date(2025, 3, 21))
    admit(
        SYSTEM, cast.submitted(match, ids=(6, 5), games=[(1, 1, 2, "1-0"), (2, 2, 1, "0-1")]), blanket="Late"
    )
    transfer(SYSTEM, player(4), north, date(2025, 3, 10))
    add_player(SYSTEM, north, date(2025, 3, 1), last_name="Ivy", first_name="Ida")
    end_membership(SYSTEM, player(7).memberships.get(), date(2025, 3, 30))
    end_membership(SYSTEM, player(3).memberships.get(), date(2025, 3, 31))
    record_death(SYSTEM, player(8), date(2025, 3, 15))
    clock(date(2025, 4, 6))
    cast.publish(APRIL)
    client.force_login(officer)
    return event


def test_a_later_import_changes_no_earlier_figure(spring, client):
    before = tables(client, "2025-03", "2025-03")
    cast.import_register(SYSTEM, standard(), APRIL, b"id,last_name,club\n60,Newman,Far Field")
    assert tables(client, "2025-03", "2025-03") == before
    assert list(tables(client, "2025-04", "2025-04")["Who joined"]) == ["Newman (Far Field)"]


def test_the_figures_worked_out_by_hand(spring, client):
    shown = tables(client, "2025-03", "2025-03")
    assert shown["Members by club"] == {"North Tower": (5, 4), "South Bank": (2, 4), "Total": (7, 8)}
    assert shown["Joining and leaving"] == {"Joined": (1, 0), "Left": (2, 0)}
    assert list(shown["Who left"]) == ["Gorse, Greta (North Tower)", "Hazel, Hugo (South Bank)"]
    assert shown["Games by kind"] == {"Swiss": (0, 6), "Match": (2, 0), "Total": (2, 6)}
    assert shown["Reports"] == {"In time": (0, 1), "Late": (1, 0)}
    assert shown["Reports that came late"] == {"Match Fern - Elm (8 March 2025)": (3,)}
    assert (shown["Complaints"]["Upheld"], shown["Upheld complaints"]["To be corrected"]) == ((1, 0), (1, 0))
    assert tables(client, "2025-01", "2025-03")["Members by club"]["Total"] == (7, None)


def test_a_correction_counts_once_and_by_its_new_edition(spring, client):
    correct_report(SYSTEM, cast.draft(spring, games=[(1, 1, 4, "0-1"), *GAMES[1:]]), "A slip")
    apply_corrections(SYSTEM)
    shown = tables(client, "2025-02", "2025-03")
    gain = cast.ratings(find_edition(standard(), MARCH))[4] - 1600
    assert (shown["Games by kind"]["Swiss"][0], shown["The largest gains"]["Dahl, Dario"][0]) == (6, gain)


@pytest.mark.parametrize(
    ("language", "title"),
    [
        ("en", "Members by club"),
        ("de", "Mitglieder nach Verein"),
        ("it", "Soci per circolo"),
        ("fa", "اعضا به تفکیک باشگاه"),
    ],
)
def test_no_form_of_it_names_a_withheld_player(spring, client, monkeypatch, language, title):
    printed = []
    monkeypatch.setattr(Pdf, "cell", lambda pdf, width, height, text, **options: printed.append(text))
    client.defaults["HTTP_ACCEPT_LANGUAGE"] = language

    def forms():
        printed.clear()
        assert fetch(client, "2025-03", "2025-04", file="pdf").content.startswith(b"%PDF-")
        workbook = rows_of(fetch(client, "2025-03", "2025-04", file="xlsx").content)
        return [fetch(client, "2025-03", "2025-04").text, " ".join(printed), str(workbook)]

    assert all(word in text for text in forms() for word in (title, "Fern", "Gorse"))
    assert not [text for text in printed if text.endswith("…")]
    for key in (6, 7):
        withhold_player(SYSTEM, player(key))
    assert not any(word in text for text in forms() for word in ("Fern", "Gorse"))
