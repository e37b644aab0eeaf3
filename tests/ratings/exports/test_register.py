"""`export_players`, read back by `import_players` into another office."""

from datetime import date

import pytest
from django.core.management import call_command
from django.db import transaction
from django.urls import reverse

from federation.acts import SYSTEM
from federation.models import AuditEntry
from federation.office.acts import found_office
from players.eligibility.acts import suspend_player
from players.models import Club, Membership, Player, Suspension
from players.register.acts import memberships, players
from players.standings import standings_on
from ratings.corrections.acts.merging import merge_players
from ratings.importing.acts.opening import import_register
from ratings.lists.editions import find_edition
from ratings.privacy.acts.erasure import erase_player
from ratings.privacy.acts.withholding import withhold_player
from ratings.release.verify import verify
from tests import cast
from tests.cast import JANUARY, MARCH, player, standard
from tests.pages import OpenForm

KEPT = ("national_id", "last_name", "first_name", "latin_name", "birth_date", "birth_year", "sex", "fide_id")
KEPT += ("email", "title", "withheld", "excluded", "admitted", "died_on")


@pytest.fixture
def export(capsysbinary):
    def export(*options):
        call_command("export_players", "--list=standard", *options)
        return capsysbinary.readouterr().out

    return export


def open_office(rulebook, month, register):
    found_office("Valley Chess Federation", [("standard", rulebook)], "Europe/Rome")
    return import_register(SYSTEM, standard(), month, register)


def state():
    ids = dict(Player.objects.values_list("pk", "national_id"))
    return (
        set(Player.objects.values_list(*KEPT)),
        set(Membership.objects.on(date(2025, 3, 10)).values_list("player__national_id", "club__name")),
        {each.national_id for each in Player.objects.never_members()},
        {ids[key]: each for key, each in standings_on(standard(), MARCH).items() if each.rating},
        set(Suspension.objects.values_list("player__national_id", "first_day", "last_day")),
        cast.ratings(find_edition(standard())),
    )


@pytest.mark.parametrize("rulebook", ["fsaa", "fide-2024"])
@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_another_office_gets_the_same_register_and_list(db, clock, export, rulebook, kind):
    with transaction.atomic():
        open_office(rulebook, JANUARY, cast.REGISTER.encode())
        cast.approved(cast.register())
        players.change_player(SYSTEM, player(1), title="WFM", email="alma@example.org", latin_name="A. Aster")
        memberships.transfer(SYSTEM, player(1), Club.objects.get(name="South Bank"), date(2025, 2, 18))
        memberships.end_membership(SYSTEM, player(2).memberships.get(), date(2025, 2, 19))
        withhold_player(SYSTEM, player(3))
        players.exclude_player(SYSTEM, player(4), "Barred")
        players.record_death(SYSTEM, player(5), date(2025, 2, 1))
        memberships.end_membership(SYSTEM, player(6).memberships.get(), date(2025, 12, 31))
        for first, last in ((date(2024, 5, 1), date(2024, 5, 1)), (date(2025, 3, 1), date(2026, 1, 31))):
            suspend_player(SYSTEM, player(1), first, last, "A phone")
        players.change_player(SYSTEM, player(7), last_name="=Gorse", first_name="-Greta 'G'")
        players.add_player(SYSTEM, None, None, last_name="Nowak", first_name="Nora")
        players.admit_non_member(SYSTEM, players.add_player(SYSTEM, None, None, last_name="Ode"), "Coach")
        clock(date(2025, 3, 10))
        cast.publish(MARCH)
        before, file, text = state(), export(f"--format={kind}"), export()
        assert import_register(SYSTEM, standard(), MARCH, file).lines[0] == "Players added: 0. Changed: 0."
        transaction.set_rollback(True)
    imported = open_office(rulebook, MARCH, file)
    assert state() == before
    assert before[2] == {"9"} and set(before[5]) == {1, 3, 6} and len(before[4]) == 2
    assert export() == text
    assert verify(standard()) == []
    assert [line for line in imported.lines if "ignored" in line or "may be somebody" in line] == []


def test_the_erased_the_merged_and_people_of_past_lists_are_left_out(office, export, tmp_path):
    (past := tmp_path / "2010-01.csv").write_text('id,name,rating\n50,"Past, Paul",1500\n')
    call_command("import_history", past, "--list=standard")
    merge_players(
        SYSTEM, player(1), players.add_player(SYSTEM, None, JANUARY, last_name="Aster"), "One person"
    )
    erase_player(SYSTEM, player(8))
    assert Player.objects.count() == 10
    _said, _headings, rows = export().decode().partition("last_played\n")
    assert [row.split(",")[0] for row in rows.splitlines()] == list("1234567")


def test_the_officer_downloads_all_and_a_secretary_her_club_and_each_is_recorded(
    client, officer, secretary, export
):
    withhold_player(SYSTEM, player(3))
    suspend_player(SYSTEM, player(1), JANUARY, MARCH, "A phone")
    files = []
    for user, page in ((officer, "download_register"), (secretary, "download_club")):
        client.force_login(user)
        files.append(OpenForm(client, reverse(page)).send(kind="csv").content)
    assert files[0] == export() and b"2025-01-01/2025-03-01" in files[0] and b"phone" not in files[0]
    own = files[1].decode().splitlines()[1:]
    assert ([row[0] for row in own], "withheld" in own[2], "2025-03-01" in own[0]) == (
        list("1237"),
        True,
        False,
    )
    recorded = AuditEntry.objects.filter(act="Register downloaded").order_by("pk")
    assert [each.by for each in recorded] == [officer, secretary, None]
