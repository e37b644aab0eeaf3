"""Choosing a part of a list."""

from urllib.parse import urlencode

from django import forms
from django.utils.translation import gettext_lazy as _

from players.models import Club, Player
from players.publication import AGE_CLASSES
from ratings.listing import Selection

ALL = ("", _("All"))


def _titles() -> list[tuple[str, object]]:
    titles = Player.objects.public().exclude(title="").values_list("title", flat=True).distinct()
    known = {"GM", "IM", "FM", "CM", "WGM", "WIM", "WFM", "WCM", *titles}
    return [ALL, *((title, title) for title in sorted(known))]


class ListFilter(forms.Form):
    club = forms.ModelChoiceField(Club.objects.all(), label=_("Club"), required=False, empty_label=_("All"))
    sex = forms.ChoiceField(label=_("Sex"), required=False, choices=[ALL, *Player.SEXES])
    age_class = forms.ChoiceField(
        label=_("Age class"), required=False, choices=[ALL, *((name, name) for name in AGE_CLASSES)]
    )
    title = forms.ChoiceField(label=_("Title"), required=False, choices=_titles)
    inactive = forms.BooleanField(label=_("Include inactive players"), required=False)

    def selection(self) -> Selection:
        return Selection(**self.cleaned_data)

    def query(self) -> str:
        """The valid choices, for a link to another month or to a file."""
        chosen = {name: value for name, value in self.cleaned_data.items() if value}
        plain = {name: 1 if value is True else getattr(value, "pk", value) for name, value in chosen.items()}
        return f"?{urlencode(plain)}" if plain else ""
