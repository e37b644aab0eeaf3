from django import forms
from django.utils.translation import gettext_lazy

from tournaments.privacy.acts import LONGEST


class TitleForm(forms.Form):
    name = forms.CharField(label=gettext_lazy("Name of the event"), max_length=LONGEST)
    festival = forms.CharField(label=gettext_lazy("Festival"), max_length=LONGEST, required=False)
