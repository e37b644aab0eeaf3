from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from federation.web.forms import DayField
from players.models import Membership


class SeasonForm(forms.Form):
    first_day = DayField(label=_("First day of the season"))


class RollForm(forms.Form):
    renewed = forms.TypedMultipleChoiceField(
        label=_("Who stays a member"), coerce=int, required=False, widget=forms.CheckboxSelectMultiple
    )

    def __init__(self, memberships: list[Membership], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        field = self.fields["renewed"]
        assert isinstance(field, forms.ChoiceField)
        field.choices = [(each.pk, f"{each.player} ({each.player.national_id})") for each in memberships]
        field.error_messages["invalid_choice"] = _("The club's members have changed. Check the ticks again.")
