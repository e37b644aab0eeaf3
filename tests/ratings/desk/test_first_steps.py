from datetime import date

from federation.acts import SYSTEM
from federation.office.acts import found_office
from players.officials.acts import appoint_official
from ratings.importing.acts.opening import import_register
from ratings.release.acts import hold_list
from tests import cast
from tests.pages import shown_text, texts_of


def test_a_new_office_is_led_to_its_first_list(db, client, clock):
    found_office("Valley Chess Federation", [("standard", "fsaa")], "Europe/Rome")
    officer = appoint_official(SYSTEM, "olga@example.org", "Olga Orme", ["officer"]).user

    def steps():
        client.force_login(officer)
        page = client.get("/admin/")
        assert 'class="failed"' not in shown_text(page) and "Complaints, requests" not in page.text
        return sum(step.is_done for step in page.context["first_steps"]), page.context["next_step"].button

    assert steps() == (0, "Import the register")
    import_register(SYSTEM, cast.standard(), cast.JANUARY, cast.REGISTER.encode())
    assert steps() == (1, "Invite an official")
    appoint_official(SYSTEM, "arno@example.org", "Arno Ash", ["arbiter"])
    assert steps() == (2, "Register an event")
    cast.approved(cast.register())
    assert steps() == (3, "See the draft")
    cast.publish(cast.FEBRUARY)
    page = client.get("/admin/")
    assert "First steps" not in texts_of(page, "h2")
    gravest = page.context["open_checks"][0]
    assert (gravest.outcome, gravest.text) == ("failed", "The automatic work has not started yet.")
    assert all(check.remedy for check in page.context["open_checks"])


def test_a_closed_list_is_ready_to_release_unless_it_is_on_hold(client, officer, clock):
    cast.publish(cast.FEBRUARY)
    clock(date(2025, 3, 4))
    client.force_login(officer)
    page = client.get("/admin/").text
    assert "Ready to release" in page and "It comes out by itself on 5 March 2025." in page
    hold_list(SYSTEM, cast.standard(), cast.MARCH, True)
    page = client.get("/admin/").text
    assert "On hold" in page and "Ready to release" not in page and "5 March" not in page
