from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth.password_validation import validate_password
from django.db.models import BLANK_CHOICE_DASH, QuerySet
from django.utils.translation import gettext_lazy as _

from federation.office.forms import CODE_PAGES, rulebook_choices, time_zones
from federation.web.forms import DayField, RowsField
from players.models import Club, Official

ROLE_NAMES = {
    "arbiter": _("Arbiter"),
    "secretary": _("Club secretary"),
    "officer": _("Rating officer"),
    "board": _("Board member"),
}


class OfficialForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=120)
    email = forms.EmailField(label=_("E-mail address"), max_length=254)
    roles = forms.MultipleChoiceField(
        label=_("Roles"),
        choices=list(ROLE_NAMES.items()),
        widget=forms.CheckboxSelectMultiple,
        help_text=_("A rating officer can do everything in the admin. A board member can read it."),
    )
    club = forms.ModelChoiceField(Club.objects.all(), label=_("Club"), required=False)
    language = forms.ChoiceField(
        label=_("Language of their mail"), choices=lambda: settings.LANGUAGES, initial=settings.LANGUAGE_CODE
    )

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.fields["roles"].required = self.initial.get("roles") != []  # A team's captain has none.

    def clean_club(self) -> Any:
        club = self.cleaned_data["club"]
        if club is None and "secretary" in self.cleaned_data.get("roles", []):
            raise forms.ValidationError(_("Choose the club whose secretary they are."))
        return club


class LicenceForm(forms.Form):
    title = forms.CharField(label=_("Title"), max_length=60, help_text=_("Such as National Arbiter."))
    number = forms.CharField(label=_("Number"), max_length=30, required=False)
    first_day = DayField(label=_("First day"))
    last_day = DayField(
        label=_("Last day"), required=False, help_text=_("Leave it empty if there is no end.")
    )


class OfficerForm(forms.Form):
    name = forms.CharField(label=_("Your name"), max_length=120)
    email = forms.EmailField(label=_("Your e-mail address"), max_length=254)
    password = forms.CharField(
        label=_("Choose a password"),
        strip=False,
        validators=[validate_password],
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )
    password_again = forms.CharField(
        label=_("The same password again"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )

    def clean_password_again(self) -> str:
        again: str = self.cleaned_data["password_again"]
        if again != self.cleaned_data.get("password", again):
            raise forms.ValidationError(_("The two passwords differ. Please type both again."))
        return again


class FoundingForm(OfficerForm):
    federation = forms.CharField(label=_("Name of the federation"), max_length=120)
    rulebook = forms.ChoiceField(
        label=_("Rulebook of the standard list"), choices=lambda: [*BLANK_CHOICE_DASH, *rulebook_choices()]
    )
    time_zone = forms.ChoiceField(label=_("Time zone"), choices=time_zones, initial="UTC")
    code_page = forms.ChoiceField(
        label=_("Code page of older files"),
        choices=CODE_PAGES,
        help_text=_(
            "Used for files that are not in Unicode. Change it if names with accents or in other alphabets "
            "come out garbled."
        ),
    )

    field_order = ["federation", "rulebook", "time_zone", "code_page"]


class InvitationsForm(forms.Form):
    def __init__(self, waiting: QuerySet[Official], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.fields["officials"] = RowsField(
            waiting, label=_("Officials"), initial=list(waiting), widget=forms.CheckboxSelectMultiple
        )
