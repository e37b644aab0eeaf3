from datetime import date

import pytest
from django.db import IntegrityError, connection, transaction
from django.template import Context, Template
from django.test.utils import CaptureQueriesContext
from django.utils.html import strip_tags

from federation.audit.trail import in_words
from federation.models import AuditEntry
from players.models import Club, Official
from players.officials.acts import add_licence, change_official

TRAIL = "/admin/federation/auditentry/"


def move(by, user, name="Arno Ash"):
    official = Official.objects.get(user=user)
    change_official(by, official, user.email, name, ["board"], Club.objects.get(name="South Bank"), "en")
    return official


@pytest.mark.parametrize("round_", ["first", "after the tables were emptied"])
def test_the_database_refuses_every_way_to_alter_an_entry(transactional_db, round_):
    entry = AuditEntry.objects.create(act="List added", subject="ratinglist 1")
    table = AuditEntry._meta.db_table
    own_way = {"postgresql": f"TRUNCATE {table}", "sqlite": f"REPLACE INTO {table} SELECT * FROM {table}"}
    for statement in (f"UPDATE {table} SET act = 'x'", f"DELETE FROM {table}", own_way[connection.vendor]):
        with pytest.raises(IntegrityError, match="cannot be changed"), transaction.atomic():
            connection.cursor().execute(statement)
    assert list(AuditEntry.objects.values_list("pk", "act")) == [(entry.pk, "List added")]


def test_entries_read_with_names_labels_and_days_and_hold_nothing_personal(officer, arbiter):
    add_licence(officer, move(officer, arbiter, "Arno Alder"), "Referee", "A-17", date(2025, 1, 1), None)
    licence, club, roles = in_words(AuditEntry.objects.all()[:3])
    assert roles[1:4] == ("Olga Orme", "Official changed", "Account: Arno Alder")
    assert sorted(roles.changes) == [
        ("Arbiter", "yes", "no"),
        ("Board member", "no", "yes"),
        ("Name", "", "changed"),
    ]
    assert club.changes == [("Club", "North Tower", "South Bank")]
    assert sorted(licence.changes) == [
        ("First day", "", "1 January 2025"),
        ("Number", "", "recorded"),
        ("Official", "", "Arno Alder"),
        ("Title", "", "Referee"),
    ]
    assert "Arno" not in str(list(AuditEntry.objects.values()))


def test_an_entry_outlives_its_subject(db):
    entries = [
        AuditEntry(act="Gone", subject=subject, after={"seats": [1, 2]}) for subject in ("club 99", "hall 3")
    ]
    assert [(line.subject, line.changes) for line in in_words(entries)] == [
        ("Club: no longer stored", [("Seats", "", "1, 2")]),
        ("hall 3", [("Seats", "", "1, 2")]),
    ]


def test_a_history_shows_only_its_rows_and_keeps_text_as_text(officer, arbiter, other_arbiter):
    official = move(officer, arbiter)
    licence = add_licence(officer, official, "<b>Referee", "", date(2025, 1, 1), None)
    page = Template("{% load audit %}{% history official licences nothing %}").render(
        Context({"official": official, "licences": [licence]})
    )
    assert "Club: North Tower → South Bank" in " ".join(strip_tags(page).split())
    assert ("&lt;b&gt;Referee" in page, "<b>" in page, "Otto" in page) == (True, False, False)


def test_the_trail_is_filtered_by_act_person_and_subject(client, officer, arbiter):
    official = move(officer, arbiter)
    client.force_login(officer)

    def acts(**query):
        return [entry.act for entry in client.get(TRAIL, query).context["cl"].result_list]

    assert acts(act="Official changed") == ["Official changed"]
    assert acts(by__id__exact=officer.pk) == ["Official's club set", "Official changed"]
    assert acts(subject=f"official {official.pk}") == ["Official's club set"] * 2
    entry = client.get(f"{TRAIL}{AuditEntry.objects.first().pk}/change/")
    assert "Club: North Tower → South Bank" in " ".join(strip_tags(entry.text).split())


def test_more_entries_take_no_more_queries(client, officer, arbiter, secretary, django_assert_num_queries):
    client.force_login(officer)
    move(officer, arbiter)
    with CaptureQueriesContext(connection) as few:
        listed = client.get(TRAIL).context["cl"].result_count
    count = len(few)
    move(officer, secretary)
    with django_assert_num_queries(count):
        assert client.get(TRAIL).context["cl"].result_count == listed + 2
