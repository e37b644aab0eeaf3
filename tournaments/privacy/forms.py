from django import forms
from django.utils.translation import gettext_lazy

from tournaments.privacy.acts import MAX_TITLE_LENGTH


class TitleForm(forms.Form):
    name = forms.CharField(label=gettext_lazy("Name of the event"), max_length=MAX_TITLE_LENGTH)
    festival = forms.CharField(label=gettext_lazy("Festival"), max_length=MAX_TITLE_LENGTH, required=False)
