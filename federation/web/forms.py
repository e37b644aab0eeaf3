"""Form fields that several apps use."""

from collections.abc import Sequence
from datetime import date
from typing import Any

from django import forms
from django.core.files import File
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from federation.rulebooks.months import parse_month
from federation.web.ids import parse_id

YEARS = range(1900, 2200)


class DayField(forms.DateField):
    """The browser's own date picker, which leaves no doubt about day and month."""

    widget = forms.DateInput(format="%Y-%m-%d", attrs={"type": "date"})
    input_formats = ["%Y-%m-%d"]

    def validate(self, value: Any) -> None:
        super().validate(value)
        if value and value.year not in YEARS:
            raise forms.ValidationError(_("Check the year."))


class MonthField(DayField):
    widget = forms.DateInput(format="%Y-%m", attrs={"type": "month", "placeholder": "2027-01"})

    def to_python(self, value: Any) -> date | None:
        try:
            return parse_month(value.strip()) if value else None
        except ValueError:
            raise forms.ValidationError(_("Write the month as YYYY-MM.")) from None


class RowsField(forms.ModelMultipleChoiceField[Any]):
    """Django's own field hands SQLite a number that it cannot hold."""

    def clean(self, value: Any) -> Any:
        for text in value or []:
            if parse_id(text) is None:
                raise forms.ValidationError(self.error_messages["invalid_choice"], params={"value": text})
        return super().clean(value)


class ReasonField(forms.CharField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(max_length=2000, widget=forms.Textarea(attrs={"rows": 3}), **kwargs)


def decision_field(choices: Sequence[tuple[str, Any]]) -> forms.Field:
    return forms.TypedChoiceField(
        label=gettext_lazy("Decision"),
        choices=choices,
        coerce=lambda choice: choice == "yes",
        widget=forms.RadioSelect,
    )


class DecisionForm(forms.Form):
    upheld = decision_field([("yes", gettext_lazy("Upheld")), ("no", gettext_lazy("Rejected"))])
    reasons = ReasonField(label=gettext_lazy("Reasons"))


def contents(file: "File[bytes]", limit: int) -> bytes:
    """Read at most `limit` + 1 bytes, which is enough for the caller to see that the file is too large."""
    return file.read(limit + 1)


class ReasonForm(forms.Form):
    reason = ReasonField(label=gettext_lazy("Reason"))


# On an appeal, a bare "Upheld" could mean the decision that is appealed against.
APPEAL_CHOICES = [
    ("yes", gettext_lazy("Uphold the appeal, and overturn the officer's decision")),
    ("no", gettext_lazy("Reject the appeal, and confirm the officer's decision")),
]
