from datetime import date
from typing import Any, cast

from django import forms
from django.http import Http404
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from federation.acts import ActError
from federation.models import RatingList
from federation.office import resolutions
from federation.rulebooks import rulebooks
from federation.rulebooks.figures import figures_of
from federation.web.shown import Shown
from federation.web.wording import day_in_words
from ratings.resolutions import changes


class FiguresForm(forms.Form):
    """A rulebook's figures, filled in from the list's last version of the rules, even if that is to come."""

    def __init__(self, rating_list: RatingList, code: str, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        if code not in rulebooks():
            raise Http404
        last = rating_list.rules.versions[-1]
        rulebook = rulebooks()[code](**(last.figures if last.rulebook == code else {}))
        self.names = list(figures_of(rulebook))
        for name, (label, least, most) in figures_of(rulebook).items():
            initial = getattr(rulebook, name)
            self.fields[name] = forms.IntegerField(
                label=gettext(label), min_value=least, max_value=most, initial=initial
            )

    def prefilled_changes(self) -> list[str]:
        """A line for each figure that a what-if has filled in differently from the list's rules.

        A what-if fills in all figures, including those that a resolution has amended since.
        """
        return [
            f"{field.label}: {field.initial} → {self.initial[name]}"
            for name, field in self.fields.items()
            if name in self.names and self.initial.get(name, field.initial) != field.initial
        ]

    @property
    def figures(self) -> dict[str, int]:
        return {name: self.cleaned_data[name] for name in self.names}


class ResolutionForm(FiguresForm):
    text = forms.CharField(
        label=_("The resolution"), max_length=300, help_text=_("Its number and day. This is public.")
    )
    since = forms.TypedChoiceField(
        label=_("First day of the new rules"),
        coerce=date.fromisoformat,
        help_text=_("This is always the date of a list. Events that begin earlier keep the old rules."),
        error_messages={"invalid_choice": _("Choose the date of a list that is still to come.")},
    )

    def __init__(self, rating_list: RatingList, code: str, **kwargs: Any) -> None:
        super().__init__(rating_list, code, **kwargs)
        self.rating_list, self.code = rating_list, code
        self.shown: Shown | None = None  # what the typed values would change, once they are valid
        days = [(day.isoformat(), day_in_words(day)) for day in resolutions.first_days(rating_list, code)]
        cast(forms.ChoiceField, self.fields["since"]).choices = [("", ""), *days]

    def clean(self) -> None:
        self.shown = None
        if not self.errors:
            proposal = self.rating_list, self.cleaned_data["since"], self.code, self.figures
            try:
                resolutions.checked_figures(*proposal)
            except ActError as error:
                raise forms.ValidationError(list(error.causes)) from error
            self.shown = changes.shown(*proposal)


class WhatIfForm(FiguresForm):
    years = forms.IntegerField(label=_("Years to replay"), min_value=1, max_value=20, initial=2)
