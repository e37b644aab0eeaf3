"""The officer's forms on an event and its report."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from federation.rulebooks.outcomes import named_game
from federation.web.forms import (
    APPEAL_CHOICES,
    DayField,
    DecisionForm,
    ReasonField,
    ReasonForm,
    decision_field,
)
from federation.web.wording import say
from tournaments.models import Kind, Report


class NoteForm(forms.Form):
    note = ReasonField(label=_("What must be corrected?"))


class ExceptionForm(ReasonForm):
    by_board = forms.BooleanField(label=_("The board decided it"), required=False)


class SanctionForm(forms.Form):
    board_consulted_on = DayField(label=_("Day on which the board was consulted"))
    text = ReasonField(label=_("Sanction, if any"), required=False)


class GamesForm(forms.Form):
    def __init__(self, report: Report, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        names: dict[int | None, str] = dict(report.participants.values_list("number", "name"))
        games = report.games.filter(in_other_part=False).exclude(black=None).order_by("round", "pk")
        self.fields["left_out"] = forms.TypedMultipleChoiceField(
            label=_("Tick the games to leave out. They are rated for neither player"),
            choices=[
                (
                    game.pk,
                    say(named_game(game.round, game.result, names[game.white], names[game.black])),
                )
                for game in games
            ],
            initial=[game.pk for game in games if game.left_out],
            coerce=int,
            required=False,
            widget=forms.CheckboxSelectMultiple,
        )
        if report.kind == Kind.MATCH:
            self.fields["late_games_count"] = forms.BooleanField(
                label=_("Count the games played after the match was decided, as requested beforehand"),
                initial=report.late_games_count,
                required=False,
            )
        self.fields["reason"] = ReasonField(
            label=_("Reason (needed if you tick something new)"), required=False
        )


class AppealDecisionForm(DecisionForm):
    upheld = decision_field(APPEAL_CHOICES)


class AppealForm(forms.Form):
    text = ReasonField(label=_("Why should the event be rated?"))


class PostedAppealForm(AppealForm):
    arrived_on = DayField(label=_("If it came on paper: the day it arrived"), required=False)
