"""An event's dates, kind, rounds and clock, for its registration and its reports alike."""

from typing import Any

from django import forms
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _

from federation.rulebooks.clock.controls import Clock, ClockError, parse_clock
from federation.web.forms import DayField
from federation.web.wording import say
from tournaments.models import Kind
from tournaments.readers.limits import MAX_ROUNDS

COMMON_CLOCKS = [
    "90 min + 30 sec",
    "40/90 min, 30 min + 30 sec",
    "60 min + 30 sec",
    "120 min",
    "15 min + 10 sec",
    "3 min + 2 sec",
]


class ClockInput(forms.TextInput):
    """Typed freely, or picked from the common clocks."""

    def render(
        self, name: str, value: Any, attrs: dict[str, Any] | None = None, renderer: Any = None
    ) -> SafeString:
        field = super().render(name, value, {**(attrs or {}), "list": "clocks", "dir": "auto"}, renderer)
        options = format_html_join("", '<option value="{}">', ([clock] for clock in COMMON_CLOCKS))
        return format_html('{}<datalist id="clocks">{}</datalist>', field, options)


class ClockField(forms.CharField):
    widget = ClockInput

    def prepare_value(self, value: Any) -> Any:
        return value.as_typed() if isinstance(value, Clock) else value

    def clean(self, value: Any) -> str:
        try:
            return str(parse_clock(text)) if (text := super().clean(value)) else ""
        except ClockError as error:
            raise forms.ValidationError(say(error.message)) from error


class ParticularsForm(forms.Form):
    first_day = DayField(label=_("First day"))
    last_day = DayField(label=_("Last day"))
    kind = forms.ChoiceField(label=_("Kind of event"), choices=Kind.choices)
    rounds = forms.IntegerField(label=_("Rounds"), min_value=1, max_value=MAX_ROUNDS)
    clock = ClockField(
        label=_("Time control"),
        max_length=120,
        help_text=_("Pick one, or type it as you would say it: 90+30, 2h, 40/90, 30 +30s."),
    )

    def clean(self) -> None:
        first_day, last_day = self.cleaned_data.get("first_day"), self.cleaned_data.get("last_day")
        if first_day and last_day and last_day < first_day:
            self.add_error("last_day", _("The last day is before the first day."))
