from django import forms
from django.utils.translation import gettext_lazy as _

from federation.models import RatingList
from federation.office.current import today
from federation.web.forms import MonthField


class SpanForm(forms.Form):
    rating_list = forms.ModelChoiceField(RatingList.objects.all(), label=_("Rating list"), empty_label=None)
    first = MonthField(label=_("First month"))
    last = MonthField(label=_("Last month"))

    def clean(self) -> None:
        if not self.errors and not self.cleaned_data["first"] <= self.cleaned_data["last"] <= today():
            raise forms.ValidationError(_("The last month must lie between the first month and today."))
