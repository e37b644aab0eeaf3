"""Registering an event. The form asks only what the list's rulebook needs."""

import re
from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from crispy_forms.helper import FormHelper
from crispy_forms.layout import Column, Layout, Row
from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from federation.models import RatingList, User
from federation.office.current import today
from federation.web.forms import DayField, RowsField
from players.models import Club, Official
from players.officials.roles import club_of
from players.search.widgets import PlayerLinesInput
from tournaments.events.forms.particulars import ClockField, ParticularsForm
from tournaments.models import Event

ARBITERS = Official.objects.filter(user__is_arbiter=True, user__is_active=True).select_related("user")
# The form's fields for each entry of a rulebook's `asks`.
FIELDS_BY_ASK = {
    "is_norm": ["is_norm"],
    "is_league": ["is_league"],
    "expected_top_rating": ["expected_top_rating"],
    "arbiters": ["deputies"],
}
LAYOUT_ROWS = [
    ["name"],
    ["first_day", "last_day"],
    ["kind", "rounds"],
    ["clock"],
    ["category", "expected_top_rating"],
    ["is_norm", "is_league"],
    ["fide_rated"],
    ["club", "city"],
    ["chief", "other_arbiters"],
    ["deputies"],
    ["festival", "registered_on"],
]


class EventForm(ParticularsForm):
    name = forms.CharField(label=_("Name of the event"), max_length=160)
    expected_top_rating = forms.IntegerField(
        label=_("Highest rating that you expect"), min_value=0, max_value=3500, required=False
    )
    is_norm = forms.BooleanField(label=_("Title norms can be earned"), required=False)
    is_league = forms.BooleanField(label=_("It is a league"), required=False)
    fide_rated = forms.BooleanField(label=_("It is also rated by FIDE"), required=False)
    club = forms.ModelChoiceField(Club.objects.all(), label=_("Club"), required=False)
    city = forms.CharField(label=_("Town"), max_length=80, required=False)
    chief = forms.ModelChoiceField(ARBITERS, label=_("Chief arbiter"), required=False)
    deputies = RowsField(ARBITERS, label=_("Deputy arbiters"), required=False)
    other_arbiters = forms.CharField(
        label=_("Other arbiters, if you cannot choose them above"), max_length=300, required=False
    )
    festival = forms.CharField(
        label=_("Festival, if this event is a section of one"), max_length=160, required=False
    )
    registered_on = DayField(label=_("Day it was announced, if before today"), required=False)

    def __init__(
        self,
        user: User,
        rating_list: RatingList,
        *,
        is_new: bool = True,
        leave_out: Sequence[str] = (),
        **kwargs: Any,
    ) -> None:
        super().__init__(**kwargs)
        rulebooks = rating_list.rules.from_day(today())
        if is_new:
            self.initial.setdefault("fide_rated", rulebooks[0].forwards_to_fide)
        else:
            del self.fields["fide_rated"]
        for ask, names in FIELDS_BY_ASK.items():
            if not any(ask in rulebook.asks for rulebook in rulebooks):
                for name in names:
                    del self.fields[name]
        categories = {key: gettext(each.label) for book in rulebooks for key, each in book.categories.items()}
        if len(categories) > 1:
            self.fields["category"] = forms.ChoiceField(label=_("Category"), choices=categories.items())
        if not user.is_officer:
            del self.fields["registered_on"], self.fields["club"]
            club = club_of(user)
            self.initial.setdefault("city", club.city if club else "")
            self.initial.setdefault("chief", ARBITERS.filter(user=user).first())
        for name in leave_out:
            self.fields.pop(name, None)
        rows = [[name for name in row if name in self.fields] for row in LAYOUT_ROWS]
        self.helper = FormHelper()
        self.helper.form_tag = False
        self.helper.layout = Layout(
            *(
                Row(*(Column(name, css_class="col-md-6") for name in row)) if len(row) > 1 else row[0]
                for row in rows
                if row
            )
        )

    @property
    def details(self) -> dict[str, Any]:
        return {name: value for name, value in self.cleaned_data.items() if value or name != "registered_on"}


def as_initial(event: Event) -> dict[str, Any]:
    values = {name: getattr(event, name) for row in LAYOUT_ROWS for name in row}
    return values | {"clock": event.parsed_clock, "deputies": list(event.deputies.all())}


def with_next_year(name: str) -> str:
    name = re.sub(r"(?<=\b20\d\d[/-])\d\d\b", lambda year: f"{(int(year.group()) + 1) % 100:02}", name)
    return re.sub(r"\b20\d\d\b", lambda year: str(int(year.group()) + 1), name)


def next_year(event: Event) -> dict[str, Any]:
    """Initial values for next year's event: the same weekdays, and the next year in its name."""
    days = {name: getattr(event, name) + timedelta(weeks=52) for name in ("first_day", "last_day")}
    return (
        as_initial(event)
        | days
        | {
            "name": with_next_year(event.name),
            "festival": with_next_year(event.festival),
            "registered_on": None,
        }
    )


def next_section(event: Event) -> dict[str, Any]:
    festival = event.festival or event.name
    return as_initial(event) | {"name": f"{festival}, ", "festival": festival, "registered_on": None}


class ClockForm(forms.Form):
    clock = ClockField(label=_("Not sure? Type the time control"), max_length=120)


class ScheduleForm(forms.Form):
    def __init__(self, event: Event, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        for number in range(1, event.rounds + 1):
            label = gettext("Round %(number)s") % {"number": number}
            self.fields[str(number)] = DayField(
                label=label, required=False, initial=event.schedule.get(number)
            )


class EntryListForm(forms.Form):
    text = forms.CharField(
        label=_("Players, one to a line"),
        help_text=_("A member's id or name is enough. Give a guest's name and rating: Rossi, Mario 1840."),
        widget=PlayerLinesInput(rows=14),
    )
