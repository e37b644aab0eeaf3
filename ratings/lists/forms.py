from django import forms
from django.utils.translation import gettext_lazy as _

from federation.models import RatingList
from federation.office.forms import rulebook_choices


class NewListForm(forms.ModelForm[RatingList]):
    rulebook = forms.ChoiceField(label=_("Rulebook"), choices=rulebook_choices)

    class Meta:
        model = RatingList
        fields = ["name", "code", "rulebook", "release_by_hand"]


class ListForm(forms.ModelForm[RatingList]):
    class Meta:
        model = RatingList
        fields = ["name", "release_by_hand"]
