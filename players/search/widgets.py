from django import forms
from django.urls import reverse_lazy
from django.utils.translation import gettext_lazy as _


class PlayerIdInput(forms.TextInput):
    """A box for a player's id. With JavaScript it suggests players by name, and fills in the chosen id.

    `name` and `surname` are the names of other inputs in the form, which are then filled in too.
    """

    def __init__(self, name: str = "", surname: str = "") -> None:
        super().__init__(
            {
                "data-suggest": reverse_lazy("suggest_players"),
                "data-suggest-hint": _("Name or id"),
                "data-suggest-name": name or False,
                "data-suggest-surname": surname or False,
            }
        )


class PlayerLinesInput(forms.Textarea):
    """A player on each line. With JavaScript, a box above it suggests players and adds their lines."""

    def __init__(self, rows: int) -> None:
        hint = _("Find a member to add")
        super().__init__(
            {"rows": rows, "data-suggest": reverse_lazy("suggest_players"), "data-suggest-hint": hint}
        )
