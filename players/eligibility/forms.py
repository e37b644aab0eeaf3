from django import forms
from django.utils.translation import gettext_lazy as _

from federation.web.forms import DayField, ReasonField


class SuspensionForm(forms.Form):
    first_day = DayField(label=_("First day"))
    last_day = DayField(label=_("Last day"))
    reason = ReasonField(label=_("Reason"), help_text=_("Only the officer and the board can read it."))
