from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from federation.rulebooks.base import Rulebook
from ratings.public.calculator import HIGHEST_RATING, Asker, what_decides_k

ROWS_AT_A_TIME, MOST_ROWS = 5, 50
LOWEST_RATING = 100
RESULTS = [("", "–"), ("1-0", _("I won")), ("1/2-1/2", _("I drew")), ("0-1", _("I lost"))]


def _number(least: int, most: int, **kwargs: Any) -> forms.IntegerField:
    """An integer field shown as a text box, because a browser's number box drops Persian digits."""
    widget = forms.TextInput(attrs={"inputmode": "numeric", "class": "form-control", "autocomplete": "off"})
    return forms.IntegerField(min_value=least, max_value=most, required=False, widget=widget, **kwargs)


class CalculatorForm(forms.Form):
    k = _number(1, 100, label=_("Your K"), help_text=_("Leave it empty to have it worked out."))
    total_games = _number(
        0, 100_000, label=_("Rated games so far"), help_text=_("Leave it empty if you have played many.")
    )
    peak = _number(LOWEST_RATING, HIGHEST_RATING, label=_("Your highest rating so far"))
    birth_year = _number(1900, 2999, label=_("Your year of birth, if you have no rating yet"))
    junior = forms.BooleanField(label=_("I am a junior"), required=False)
    winner = forms.BooleanField(label=_("I won the event, alone or with others"), required=False)

    def __init__(self, rulebook: Rulebook, query: QueryDict) -> None:
        more = "more" in query
        # When more rows are asked for, the form stays unbound: it keeps what was typed, but shows no errors.
        super().__init__(query if "rating" in query and not more else None, initial=query.dict())
        asked = {"k", *what_decides_k(rulebook), *(["winner"] if rulebook.protects_winners else [])}
        asked |= {"birth_year"} if rulebook.gives_entry_ratings else set()
        hint = _("Leave it empty if you have none yet.")
        self.fields = {
            "rating": _number(rulebook.floor, HIGHEST_RATING, label=_("Your rating"), help_text=hint),
            **{name: field for name, field in self.fields.items() if name in asked},
        }
        self.about = list(self.fields)
        sent = [
            row for row in range(1, MOST_ROWS + 1) if f"opponent{row}" in query or f"result{row}" in query
        ]
        self.numbers = range(1, min(max([ROWS_AT_A_TIME, *sent]) + ROWS_AT_A_TIME * more, MOST_ROWS) + 1)
        for row in self.numbers:
            label = gettext("Game %(number)s: the opponent's rating") % {"number": row}
            self.fields[f"opponent{row}"] = _number(LOWEST_RATING, HIGHEST_RATING, label=label)
            self.fields[f"result{row}"] = forms.ChoiceField(
                label=gettext("Game %(number)s: the result") % {"number": row},
                choices=RESULTS,
                required=False,
                widget=forms.Select(attrs={"class": "form-select"}),
            )
        if more:
            self.fields[f"opponent{self.numbers[-ROWS_AT_A_TIME]}"].widget.attrs["autofocus"] = True

    def about_you(self) -> list[forms.BoundField]:
        return [self[name] for name in self.about]

    def rows(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[f"opponent{row}"], self[f"result{row}"]) for row in self.numbers]

    def is_full(self) -> bool:
        return len(self.numbers) == MOST_ROWS

    def clean(self) -> None:
        for opponent, result in self.rows():
            if self.cleaned_data.get(opponent.name) and not result.data:
                self.add_error(result.name, gettext("Choose the result."))
        if not self.errors and not self.games():
            raise forms.ValidationError(gettext("Enter at least one game."))

    def asker(self) -> Asker:
        return Asker(**{name: self.cleaned_data[name] for name in self.about})

    def games(self) -> list[tuple[int | None, str]]:
        typed = [
            (self.cleaned_data[f"opponent{row}"], self.cleaned_data[f"result{row}"]) for row in self.numbers
        ]
        return [(opponent, result) for opponent, result in typed if result]
