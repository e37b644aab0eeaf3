import pytest
from django.urls import reverse

from federation.acts import SYSTEM
from federation.office.acts import change_list
from federation.web.shown import LINES_CARRIED, Changed, Shown, confirm
from tests.cast import standard
from tests.pages import OpenForm


def causes(then, now):
    with pytest.raises(Changed) as error:
        confirm(then, lambda: now)
    return error.value.causes[1:]


def test_a_changed_line_is_named_and_a_changed_order_is_no_change():
    token = Shown(["Guest at 2105", "6 games"]).token
    confirm(token, lambda: Shown(["6 games", "Guest at 2105"]))
    assert causes(token, Shown(["Guest at 2150", "6 games"])) == (
        "Before: Guest at 2105",
        "Now: Guest at 2150",
    )


def test_a_change_beyond_the_carried_lines_is_refused_without_being_named():
    lines = [str(number) for number in range(LINES_CARRIED)]
    assert causes(Shown(rest=[1, 2]).token, Shown(rest=[1, 3])) == ()
    assert causes(Shown([*lines, "a"]).token, Shown([*lines, "b"])) == (
        "The change is in a detail that this page does not list.",
    )


@pytest.mark.parametrize("token", ["", "made:up"])
def test_a_form_with_a_missing_or_invalid_fingerprint_is_out_of_date(token):
    assert causes(token, Shown()) == ()


def test_a_stale_form_keeps_what_was_typed_and_what_was_saved_meanwhile(client, officer):
    client.force_login(officer)
    form = OpenForm(client, reverse("list_settings", args=[standard().pk]))
    change_list(SYSTEM, standard(), "Standard", release_by_hand=True)

    answer = form.send(name="Classical")
    assert "Release by hand: was “not ticked”, and is now “ticked”." in answer.text
    assert standard().name == "Standard"

    assert OpenForm(client, answer).send().status_code == 302
    assert (standard().name, standard().release_by_hand) == ("Classical", True)
