from datetime import date

import pytest
from django import forms
from django.urls import reverse

from federation.acts import SYSTEM
from players.register.acts.players import add_player
from tests.cast import player
from tests.pages import OpenForm, notices
from tournaments.by_hand.acts import add_new_members, start_by_hand
from tournaments.by_hand.new_members import NewMembersField
from tournaments.matching.new_members import NewMember


@pytest.mark.parametrize(
    "line",
    [
        "De Rosa, Anna Lia, 2017",
        "De Rosa,Anna  Lia 2017",
        "12. De Rosa, Anna Lia (2017)",
        "12\tDe Rosa\tAnna Lia\t2017\t",
        "De Rosa; Anna Lia; 2017;\r\n;;",
        "De Rosa، Anna Lia، ۲۰۱۷",
        "\ufeffDe Rosa,\u00a0Anna Lia, 2017",
        '"De Rosa","Anna Lia","2017"',
    ],
)
def test_a_line_is_read_as_people_type_or_paste_it(office, line):
    assert NewMembersField().clean(line) == [NewMember("De Rosa", "Anna Lia", birth_year=2017)]


def test_the_birth_may_be_a_day_or_missing(office):
    assert NewMembersField().clean("Ivy, Ida, 13.4.2017\nJuniper, Jon, 4/5/2017\nKale, Kim") == [
        NewMember("Ivy", "Ida", birth_year=2017, birth_date=date(2017, 4, 13)),
        NewMember("Juniper", "Jon", birth_year=2017),
        NewMember("Kale", "Kim"),
    ]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("Ida Ivy 2017", "Write it like this"),
        ("Ivy, Ida, 3b", "Write it like this"),
        ("Surname, First name, Year", "Write it like this"),
        (f"{'I' * 300}, Ida", "Write it like this"),
        ("Nachname\tVorname", "Write it like this"),
        ("Ivy, Ida, 8", "Check the year"),
        ("Ivy, Ida, 2026", "Check the year"),
        ("Ivy, Ida, 2017\nIvy, Ida, 2017", "twice"),
    ],
)
def test_an_unclear_line_is_named(office, line, cause):
    with pytest.raises(forms.ValidationError, match=cause):
        NewMembersField().clean(line)


def test_members_are_recognised_and_nobody_is_added_twice(event, arbiter, client):
    report = start_by_hand(arbiter, event)
    client.force_login(arbiter)
    for _time in range(2):
        form = OpenForm(client, reverse("events:seats", args=[report.pk]))
        form.send(new_members="Gorse, Greta, 2015\nIvy, Ida, 2017\nFern, Falk, 2011")
    lines = [
        (each.identity, each.player, each.new_member and each.new_member["club"])
        for each in report.participants.all()
    ]
    assert lines == [("id", player(7), None), ("new", None, event.club_id), ("doubtful", None, None)]


def test_a_faulty_line_adds_nobody_and_keeps_what_was_typed(event, arbiter, client):
    report = start_by_hand(arbiter, event)
    client.force_login(arbiter)
    page = OpenForm(client, reverse("events:seats", args=[report.pk])).send(new_members="Ivy, Ida\nKim Kale")
    assert notices(page) == ["“Kim Kale”: Write it like this: Rossi, Anna, 2017."]
    assert ("Ivy, Ida" in page.text, report.participants.count()) == (True, 0)


def test_twins_of_the_own_club_are_recognised_and_another_clubs_child_only_by_name(event, arbiter):
    twins = [
        add_player(SYSTEM, event.club, event.first_day, last_name="Ivy", first_name=name, birth_year=2016)
        for name in ("Luca", "Lucia")
    ]
    report = start_by_hand(arbiter, event)
    add_new_members(
        arbiter, report, NewMembersField().clean("Ivy, Luca, 2016\nIvy, Lucia, 2016\nFern, Falk, 2014")
    )
    lines = [(each.identity, each.player) for each in report.participants.all()]
    assert lines == [("id", twins[0]), ("id", twins[1]), ("name", player(6))]
