from django import forms
from django.utils.translation import gettext_lazy as _

from players.models import Club


class OfficialForm(forms.Form):
    ROLES = [
        ("arbiter", _("Arbiter")),
        ("secretary", _("Club secretary")),
        ("officer", _("Rating officer")),
        ("board", _("Board member")),
    ]

    name = forms.CharField(label=_("Name"), max_length=120)
    email = forms.EmailField(label=_("E-mail address"), max_length=254)
    roles = forms.MultipleChoiceField(label=_("Roles"), choices=ROLES, widget=forms.CheckboxSelectMultiple)
    club = forms.ModelChoiceField(Club.objects.all(), label=_("Club"), required=False)
