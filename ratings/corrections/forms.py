from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from federation.models import RatingList
from federation.web.forms import ReasonField
from players.models import Player
from players.search.widgets import PlayerIdInput


class CorrectionForm(forms.Form):
    reason = ReasonField(
        label=_("Reason"),
        help_text=_(
            "The reason is not published. The public sees only the kind of correction and its event."
        ),
    )


class OpeningForm(forms.Form):
    # The page offers the lists as links, so that one list's figures are never sent for another.
    rating_list = forms.ModelChoiceField(
        RatingList.objects.exclude(opening_month=None), label=_("Rating list"), widget=forms.HiddenInput
    )
    rating = forms.IntegerField(
        label=_("Opening rating"),
        min_value=100,
        max_value=3500,
        required=False,
        help_text=_("Leave it empty for no rating."),
    )
    total_games = forms.IntegerField(
        label=_("Total number of games, if that was wrong too"),
        min_value=0,
        max_value=100_000,
        required=False,
    )
    peak = forms.IntegerField(
        label=_("Peak rating, if that was wrong too"), min_value=100, max_value=3500, required=False
    )


class AdoptionForm(forms.Form):
    rating = forms.IntegerField(
        label=_("Rating to adopt"),
        min_value=100,
        max_value=3500,
        required=False,
        help_text=_("Leave it empty to take the adoption back."),
    )


class PlayerIdField(forms.ModelChoiceField[Player]):
    def __init__(self, label: Any) -> None:
        super().__init__(
            Player.objects.all(),
            to_field_name="national_id",
            label=label,
            widget=PlayerIdInput,
            error_messages={"invalid_choice": _("No player has this id.")},
        )


class PairForm(forms.Form):
    """Two entries in any order."""

    one = PlayerIdField(_("Id of one entry"))
    other = PlayerIdField(_("Id of the other entry"))


class MergeForm(forms.Form):
    kept = PlayerIdField(_("Id to keep"))
    duplicate = PlayerIdField(_("Id of the duplicate"))
