from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from federation.web.forms import DayField, MonthField, ReasonField, RowsField
from players.models import Player
from tournaments.fide import delisting
from tournaments.models import Event, Forwarding


class NumberField(forms.IntegerField):
    """One of FIDE's numbers, which are kept as text."""

    widget = forms.TextInput(attrs={"inputmode": "numeric"})

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(min_value=1, max_value=10**11 - 1, **kwargs)

    def clean(self, value: Any) -> str:
        return str(super().clean(value) or "")


class RegistrationForm(forms.Form):
    fide_code = NumberField(
        label=_("FIDE's event code"), required=False, help_text=_("Leave it empty until FIDE has given one.")
    )
    fide_registered_on = DayField(label=_("Day of the registration, if before today"), required=False)
    city = forms.CharField(label=_("Town"), max_length=80, required=False)
    other_arbiters = forms.CharField(label=_("Chief arbiter"), max_length=300, required=False)

    def __init__(self, event: Event, **kwargs: Any) -> None:
        super().__init__(initial={name: getattr(event, name) for name in self.base_fields}, **kwargs)
        if event.chief:
            del self.fields["other_arbiters"]


class ForwardForm(forms.Form):
    day = DayField(label=_("Day on which you sent it, if before today"), required=False)


class AnswerForm(forms.Form):
    state = forms.ChoiceField(label=_("FIDE's answer"), choices=Forwarding.State, widget=forms.RadioSelect)
    month = MonthField(label=_("FIDE's list that rates it"))
    reason = ReasonField(label=_("If it was sent back, why"), required=False)


class IdForm(forms.Form):
    fide_id = NumberField(label=_("FIDE id"), required=False)


class ToldForm(forms.Form):
    """The page draws the ticks in its tables."""

    players = RowsField(
        Player.objects.none(),
        error_messages={"required": _("Tick the players about whom you have told FIDE.")},
    )

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        field = self.fields["players"]
        assert isinstance(field, RowsField)
        field.queryset = delisting.ours()
