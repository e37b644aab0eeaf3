from django import forms
from django.utils.translation import gettext_lazy as _


class TokenForm(forms.Form):
    name = forms.CharField(
        label=_("Name of the token"),
        help_text=_("To know it again, such as “Laptop in the playing hall”."),
        max_length=60,
    )
