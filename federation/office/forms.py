import re
from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.conf import settings
from django.utils.translation import gettext, override
from django.utils.translation import gettext_lazy as _

from federation.models import Office, RatingList
from federation.office.branding import MAX_LOGO_BYTES
from federation.rulebooks import rulebooks
from federation.web.uploads import UploadField

CODE_PAGES = [
    ("cp1252", _("Western European")),
    ("cp1250", _("Central European")),
    ("cp1251", _("Cyrillic")),
    ("cp1253", _("Greek")),
    ("cp1254", _("Turkish")),
    ("cp1256", _("Persian and Arabic")),
    ("cp1257", _("Baltic")),
]


def time_zones() -> list[tuple[str, str]]:
    return [(zone, zone) for zone in sorted(available_timezones())]


def rulebook_choices() -> list[tuple[str, str]]:
    return [(code, gettext(rulebook.title)) for code, rulebook in sorted(rulebooks().items())]


class OfficeForm(forms.ModelForm[Office]):
    time_zone = forms.ChoiceField(label=_("Time zone"), choices=time_zones)
    logo = UploadField(
        max_bytes=MAX_LOGO_BYTES,
        label=_("Logo"),
        required=False,
        help_text=_("PNG, JPEG or WebP."),
        widget=forms.FileInput({"accept": "image/png,image/jpeg,image/webp"}),
    )
    remove_logo = forms.BooleanField(label=_("Remove the logo"), required=False)
    field_order = ["name", "colour", "logo", "remove_logo"]

    class Meta:
        model = Office
        fields = ["name", "colour", "time_zone", "code_page", "fide_federation"]
        widgets = {"code_page": forms.Select(choices=CODE_PAGES), "colour": forms.ColorInput}

    def clean_fide_federation(self) -> str:
        code: str = self.cleaned_data["fide_federation"].upper()
        if not re.fullmatch("([A-Z]{3})?", code):
            raise forms.ValidationError(_("Give three Latin letters, such as ITA."))
        return code


class NamedListForm(forms.ModelForm[RatingList]):
    """Adds a field for the list's name in each language. They are cleaned into `names`."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.fields["name"].help_text = _(
            "Files and the API use this name. Pages and mail do too, unless you give another below. "
            "Standard, Rapid and Blitz are translated for you."
        )
        for code, language in settings.LANGUAGES:
            with override(code):
                usual = self.instance.usual_name
            self.fields[f"name_{code}"] = forms.CharField(
                label=gettext("Name on pages: %(language)s") % {"language": language},
                max_length=60,
                required=False,
                initial=self.instance.names.get(code),
                widget=forms.TextInput({"placeholder": usual, "lang": code, "dir": "auto"}),
            )
        self.order_fields(["name", *(f"name_{code}" for code, _language in settings.LANGUAGES)])

    def clean(self) -> None:
        super().clean()
        typed = {code: self.cleaned_data.pop(f"name_{code}", "") for code, _language in settings.LANGUAGES}
        self.cleaned_data["names"] = {code: name for code, name in typed.items() if name}
