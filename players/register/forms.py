from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from federation.acts import Actor
from federation.web.forms import DayField
from federation.web.shown import Shown
from players.models import Club, Player
from players.privacy.publication import as_seen, may_see
from players.search.finding import named_by, search_players

TITLES = ("GM", "IM", "FM", "CM", "WGM", "WIM", "WFM", "WCM")


class ClubField(forms.ModelChoiceField[Club]):
    def __init__(self) -> None:
        none = _("No club (direct member of the federation)")
        super().__init__(Club.objects.all(), label=_("Club"), required=False, empty_label=none)


class ClubForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=120)
    city = forms.CharField(label=_("Town"), max_length=80, required=False)
    email = forms.EmailField(label=_("E-mail address"), max_length=254, required=False)


class PlayerForm(forms.Form):
    """Shows only the fields that are asked for."""

    last_name = forms.CharField(label=_("Surname"), max_length=80)
    first_name = forms.CharField(label=_("First name"), max_length=80, required=False)
    latin_name = forms.CharField(
        label=_("Name in Latin letters, if it is in another script"), max_length=160, required=False
    )
    sex = forms.ChoiceField(label=_("Sex"), choices=[("", "–"), *Player.SEXES], required=False)
    birth_date = DayField(label=_("Date of birth"), required=False, help_text=_("It is never public."))
    birth_year = forms.IntegerField(
        label=_("Year of birth"), min_value=1900, required=False, help_text=_("If the date is not known.")
    )
    email = forms.EmailField(label=_("E-mail address"), max_length=254, required=False)
    fide_id = forms.IntegerField(
        label=_("FIDE id"),
        min_value=1,
        max_value=10**12 - 1,
        required=False,
        widget=forms.TextInput(attrs={"inputmode": "numeric"}),
    )
    federation = forms.RegexField(
        "^[A-Za-z]{3}$",
        label=_("Federation"),
        required=False,
        strip=True,
        help_text=_("Three letters, such as ITA."),
    )
    title = forms.CharField(label=_("Title"), max_length=4, required=False, help_text=", ".join(TITLES))

    def __init__(self, asked: Sequence[str], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.fields = {name: field for name, field in self.fields.items() if name in asked}

    def clean_fide_id(self) -> str:
        return str(self.cleaned_data["fide_id"] or "")

    def clean_federation(self) -> str:
        return str(self.cleaned_data["federation"]).upper()

    def clean_title(self) -> str:
        return str(self.cleaned_data["title"]).upper()


class NewPlayerForm(PlayerForm):
    """If the register has a similar player, the form is rejected until the user confirms a new person."""

    club = ClubField()
    first_day = DayField(
        label=_("Member from"), required=False, help_text=_("Leave it empty for someone who is not a member.")
    )
    alike: Sequence[Player] = ()

    def __init__(self, by: Actor, asked: Sequence[str], **kwargs: Any) -> None:
        super().__init__(asked, **kwargs)
        self.by = by

    def clean(self) -> None:
        if "last_name" not in self.cleaned_data:
            return
        name = f"{self.cleaned_data['last_name']}, {self.cleaned_data.get('first_name', '')}"
        hidden = [player for player in named_by(name) if not may_see(self.by, player)]
        self.alike = [
            *search_players(name, 5, self.by),
            *(as_seen(self.by, each, name) for each in hidden[:1]),
        ]
        # The confirmation covers only the players who were shown, not those found for a name typed later.
        self.shown = Shown(rest=sorted(player.pk for player in self.alike)).fingerprint
        self.is_someone_else = self.data.get("someone_else") == self.shown
        if self.alike and not self.is_someone_else:
            raise forms.ValidationError(_("This person may be in the register already. Please check."))


class TakeInForm(forms.Form):
    who = forms.CharField(label=_("Full name, or id and surname"), max_length=120)
    born = DayField(label=_("Date of birth"))

    def __init__(self, is_found: bool, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.fields["born"].required = "ask" not in self.data
        if is_found:
            del self.fields["who"]


class MembershipForm(forms.Form):
    club = ClubField()
    first_day = DayField(label=_("First day"))
    last_day = DayField(
        label=_("Last day"), required=False, help_text=_("Leave it empty if there is no end.")
    )


class MembershipChangeForm(MembershipForm):
    first_day = DayField(label=_("First day"), required=False, help_text=_("Leave it empty if not known."))


class TransferForm(forms.Form):
    club = ClubField()
    day = DayField(label=_("First day in the new club"))


class EndForm(forms.Form):
    last_day = DayField(label=_("Last day as a member"))


class DeathForm(forms.Form):
    died_on = DayField(label=_("Date of death"))
