"""Two people write to the register at once."""

import re
from functools import partial
from html import unescape

import pytest

from tests.faults.story import LAST_MONTH


def hidden(page):
    found = re.findall(r'name="(seen|seen_values)" value="([^"]*)"', page.text)
    return {name: unescape(value) for name, value in found}


def test_of_two_changes_to_one_player_the_second_is_shown_the_first(site):
    officer, _reader = site.start_web()
    path = "/admin/members/8/change/"
    form = hidden(officer.get(path)) | {"last_name": "Hazel", "first_name": "Hugo", "sex": "m"}
    rename = partial(officer.post, path, **form | {"last_name": "Holly"})
    entitle = partial(officer.post, path, **form, title="CM")
    first, second = site.at_once(rename, entitle)
    assert (first.status, "was “Hazel”, and is now “Holly”" in second.text) == (302, True)
    assert site.sql("SELECT last_name, title FROM players_player WHERE id = 8") == [("Holly", "")]


def test_of_two_changes_to_one_membership_the_second_is_shown_the_first(site):
    officer, _reader = site.start_web()
    [(key, club)] = site.sql("SELECT id, club_id FROM players_membership WHERE player_id = 8")
    path = f"/admin/memberships/{key}/"
    send = partial(officer.post, path, **hidden(officer.get(path)), club=club)
    answers = site.at_once(partial(send, last_day="2040-01-01"), partial(send, first_day="2020-01-01"))
    assert [answer.status for answer in answers] == [302, 200]
    [days] = site.sql(f"SELECT first_day, last_day FROM players_membership WHERE id = {key}")
    assert list(map(str, days)) == ["None", "2040-01-01"]


@pytest.mark.parametrize("engine", ["postgresql"])
def test_an_import_and_the_registers_form_never_give_out_the_same_id(site):
    officer, _reader = site.start_web()
    (site.command.folder / "new.csv").write_text("name\nIvy\n")
    load = ("import_players", "new.csv", "--list=standard", f"--month={LAST_MONTH:%Y-%m}")
    add = partial(officer.post, "/admin/members/add/", last_name="Juniper")
    site.at_once(add, partial(site.command, *load))
    added = site.sql("SELECT national_id, last_name FROM players_player WHERE id > 8 ORDER BY id")
    assert added == [("9", "Juniper"), ("10", "Ivy")]
