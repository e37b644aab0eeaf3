from typing import Any
from urllib.parse import urlencode

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from federation.models import RatingList
from federation.office.forms import NamedListForm, rulebook_choices
from federation.web.ids import parse_id
from players.models import Club, Player
from players.privacy.publication import AGE_CLASSES, published
from ratings.lists.selection import Selection

ALL = ("", _("All"))
MOST_CLUBS_OFFERED = 150


class NewListForm(NamedListForm):
    rulebook = forms.ChoiceField(label=_("Rulebook"), choices=rulebook_choices)

    class Meta:
        model = RatingList
        fields = ["name", "code", "rulebook", "release_by_hand"]


class ListForm(NamedListForm):
    class Meta:
        model = RatingList
        fields = ["name", "release_by_hand"]


def _titles() -> list[tuple[str, object]]:
    titles = Player.objects.filter(published()).exclude(title="").values_list("title", flat=True).distinct()
    known = {"GM", "IM", "FM", "CM", "WGM", "WIM", "WFM", "WCM", *titles}
    return [ALL, *((title, title) for title in sorted(known))]


class TypedClub(forms.CharField):
    """Finds a club by its name, by a part of its name that no other has, or by its key, which links use."""

    def clean(self, value: Any) -> Club | None:
        text = super().clean(value)
        if not text:
            return None
        if (pk := parse_id(text)) and (club := Club.objects.filter(pk=pk).first()):
            return club
        clubs = Club.objects.all()
        found = list(clubs.filter(name=text) or clubs.filter(name__iexact=text))
        found = found or list(clubs.filter(name__icontains=text)[:5])
        if not found:
            raise forms.ValidationError(_("No club has this name. Try a part of it."))
        if len(found) > 1:
            message = _("Several clubs fit, such as %(clubs)s. Please type more of the name.")
            raise forms.ValidationError(message, params={"clubs": ", ".join(map(str, found))})
        return found[0]


class ListFilter(forms.Form):
    club = forms.ModelChoiceField(Club.objects.all(), label=_("Club"), required=False, empty_label=_("All"))
    sex = forms.ChoiceField(label=_("Sex"), required=False, choices=[ALL, *Player.SEXES])
    age_class = forms.ChoiceField(
        label=_("Age class"), required=False, choices=[ALL, *((name, name) for name in AGE_CLASSES)]
    )
    title = forms.ChoiceField(label=_("Title"), required=False)
    inactive = forms.BooleanField(label=_("Include inactive players"), required=False)

    def __init__(self, data: QueryDict, *, has_inactive: bool = True) -> None:
        super().__init__(data)
        if not has_inactive:
            del self.fields["inactive"]
        self.fields["title"] = forms.ChoiceField(label=_("Title"), required=False, choices=_titles())
        if Club.objects.order_by()[MOST_CLUBS_OFFERED:].exists():
            self.fields["club"] = TypedClub(label=_("Club"), required=False, max_length=120)

    def clean_club(self) -> Club | None:
        club: Club | None = self.cleaned_data["club"]
        if club and isinstance(self.fields["club"], TypedClub):
            self.data = {name: self.data.get(name) for name in self.data} | {"club": club.name}
        return club

    def selection(self) -> Selection:
        return Selection(**self.cleaned_data)

    def query(self) -> str:
        """The valid choices as a query string, for a link to another month or to a file."""
        chosen = {name: value for name, value in self.cleaned_data.items() if value}
        plain = {name: 1 if value is True else getattr(value, "pk", value) for name, value in chosen.items()}
        return f"?{urlencode(plain)}" if plain else ""
