from django import forms
from django.utils.translation import gettext_lazy

from federation.models import RatingList
from players.models import Club, Player
from players.privacy.publication import AGE_CLASSES


class SelectionForm(forms.Form):
    club = forms.ModelChoiceField(Club.objects.all(), required=False, label=gettext_lazy("Club"))
    sex = forms.ChoiceField(choices=Player.SEXES, required=False, label=gettext_lazy("Sex"))
    age_class = forms.ChoiceField(
        choices=[(name, name) for name in AGE_CLASSES], required=False, label=gettext_lazy("Age class")
    )
    title = forms.CharField(max_length=4, required=False, label=gettext_lazy("Title"))
    # A checkbox would take "0" for yes.
    inactive = forms.BooleanField(required=False, widget=forms.TextInput)


class RegisterFileForm(forms.Form):
    rating_list = forms.ModelChoiceField(
        RatingList.objects.all(), label=gettext_lazy("Rating list"), empty_label=None
    )
    kind = forms.ChoiceField(label=gettext_lazy("Kind of file"), choices=[("xlsx", "Excel"), ("csv", "CSV")])
