"""The organiser's and the secretary's forms."""

import re
from collections import Counter
from decimal import Decimal
from typing import Any

from crispy_forms.layout import Column, Fieldset, Row
from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from federation.models import RatingList, User
from federation.web.forms import DayField, ReasonField
from players.models import Club, Player
from players.privacy.publication import may_see, players_seen_by
from players.register.rights import own_club
from players.search.finding import named_by
from players.search.widgets import PlayerLinesInput
from tournaments.events.forms.registration import EventForm
from tournaments.leagues.acts.leagues import RULES
from tournaments.leagues.acts.teams import MAX_ROSTER, Entry
from tournaments.leagues.berger import berger_rounds
from tournaments.leagues.duties import choices
from tournaments.leagues.rights import is_organiser
from tournaments.models import Division, League, Team, TieBreak
from tournaments.readers.limits import MAX_ROUNDS
from tournaments.reports.drafts import draft_to_be_discarded
from tournaments.reports.forms import ReplacesDraft

MAX_BOARDS = 20
TIE_BREAKS = {"tie_1": _("First tie-break"), "tie_2": _("Second tie-break"), "tie_3": _("Third tie-break")}
_HIDDEN_LINE = re.compile(r"#(?P<line>[0-9]{1,9})\b")  # a player whom the user may not see


class BoardsForm(forms.Form):
    boards = forms.IntegerField(label=_("Boards"), min_value=1, max_value=MAX_BOARDS, initial=4)
    colours = forms.ChoiceField(label=_("Colours"), choices=League.Colours, initial=League.Colours.ODD)


class RulesForm(BoardsForm):
    season = forms.CharField(label=_("Season"), max_length=20, help_text=_("Such as 2026/27."))
    scoring = forms.ChoiceField(label=_("The table goes by"), choices=League.Scoring)
    tie_1, tie_2, tie_3 = (
        forms.ChoiceField(label=label, choices=[("", "–"), *TieBreak.choices], required=False)
        for label in TIE_BREAKS.values()
    )
    most_higher = forms.IntegerField(
        label=_("Matches that a player may play for a higher team"), min_value=0, max_value=99
    )
    answer_days = forms.IntegerField(
        label=_("Days until an unanswered card counts"), min_value=1, max_value=30
    )

    field_order = ["season"]

    @property
    def rules(self) -> dict[str, Any]:
        tie_breaks = list(dict.fromkeys(filter(None, map(self.cleaned_data.get, TIE_BREAKS))))
        return {name: self.cleaned_data.get(name, tie_breaks) for name in RULES}


def rules_as_initial(league: League) -> dict[str, Any]:
    rules = {name: getattr(league, name) for name in RULES}
    return rules | dict(zip(TIE_BREAKS, league.tie_breaks, strict=False))


class LeagueForm(EventForm, RulesForm):
    """The registration, without what the league itself settles."""

    SETTLED = ("kind", "rounds", "is_league", "is_norm", "festival")

    def __init__(self, user: User, rating_list: RatingList, **kwargs: Any) -> None:
        super().__init__(user, rating_list, leave_out=self.SETTLED, **kwargs)
        rows = [
            ["season", "boards"],
            ["colours", "scoring"],
            list(TIE_BREAKS),
            ["most_higher", "answer_days"],
        ]
        columns = (Row(*(Column(name, css_class="col-md") for name in row)) for row in rows)
        self.helper.layout.append(Fieldset(gettext("The league's rules"), *columns))

    @property
    def details(self) -> dict[str, Any]:
        return {name: value for name, value in super().details.items() if name not in RulesForm.base_fields}


class DivisionForm(forms.Form):
    name = forms.CharField(label=_("Name of the division"), max_length=60)
    is_double = forms.BooleanField(label=_("The teams meet twice, at home and away"), required=False)


class TeamForm(forms.Form):
    division = forms.ModelChoiceField(Division.objects.none(), label=_("Division"), empty_label=None)
    club = forms.ModelChoiceField(Club.objects.all(), label=_("Club"))
    name = forms.CharField(label=_("Name of the team"), max_length=50)
    rank = forms.IntegerField(
        label=_("Place among the club's teams"),
        help_text=_("1 for the club's first team, 2 for its second."),
        min_value=1,
        max_value=99,
        initial=1,
    )
    captain_name = forms.CharField(label=_("Captain's name"), max_length=120, required=False)
    captain_email = forms.EmailField(
        label=_("Captain's e-mail address"),
        help_text=_(
            "The captain gets an account for this team's match cards, and a private link for each match."
        ),
        max_length=254,
        required=False,
    )
    roster = forms.CharField(
        label=_("Roster in board order, one player to a line"),
        help_text=_("A member's id or full name is enough."),
        widget=PlayerLinesInput(rows=10),
        required=False,
    )

    def __init__(self, user: User, league: League, team: Team | None, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.user = user
        lines = team.roster.select_related("player__merged_into") if team else ()
        self.written: dict[str, Player] = {self._line(each.pk, each.player): each.player for each in lines}
        self.hidden = {str(each.pk): each.player for each in lines}
        division, club = self.fields["division"], self.fields["club"]
        assert isinstance(division, forms.ModelChoiceField) and isinstance(club, forms.ModelChoiceField)
        division.queryset = league.divisions.all()
        if own := own_club(user):
            taken = Team.objects.filter(division__league=league, club=own).values_list("rank", flat=True)
            rank = max(taken, default=0) + 1
            self.initial = {"club": own, "rank": rank, "name": f"{own.name[:46]} {rank}"}
            if not is_organiser(user, league):
                club.queryset, club.empty_label = Club.objects.filter(pk=own.pk), None
        if team:
            self.initial = {name: getattr(team, name) for name in ("division", "club", "name", "rank")}
            self.initial["roster"] = "\n".join(self.written)
        if team and team.captain:
            self.initial.update(captain_name=team.captain.name, captain_email=team.captain.email)

    def _line(self, key: int, player: Player) -> str:
        person = player.merged_into or player
        if person.erased or not may_see(self.user, person):
            return f"#{key} {gettext('Name withheld')}"
        return f"{person.national_id} {person.name}"

    def clean_roster(self) -> list[Player]:
        lines = [" ".join(line.split()) for line in self.cleaned_data["roster"].splitlines() if line.strip()]
        if len(lines) > MAX_ROSTER:
            raise forms.ValidationError(
                _("A roster can have at most %(most)s players.") % {"most": MAX_ROSTER}
            )
        found = [self._player(line) for line in lines]
        if unknown := [line for line, player in zip(lines, found, strict=True) if not player]:
            text = _(
                "These lines do not name exactly one player of the register: %(lines)s. Give the id. A "
                "member whose name is not published can be added by their club's secretary."
            )
            raise forms.ValidationError(text % {"lines": "; ".join(line[:60] for line in unknown)})
        players = [player for player in found if player]
        if twice := [line for line, player in zip(lines, players, strict=True) if players.count(player) > 1]:
            raise forms.ValidationError(
                _("A player stands twice on the roster: %(lines)s.") % {"lines": twice[0]}
            )
        return players

    def _player(self, line: str) -> Player | None:
        if hidden := _HIDDEN_LINE.match(line):
            return self.hidden.get(hidden["line"])
        by_id = players_seen_by(self.user).filter(national_id=line, erased=False)
        if known := self.written.get(line) or by_id.first():
            return known
        named = [player for player in named_by(line) if may_see(self.user, player)]
        return named[0] if len(named) == 1 else None

    @property
    def entry(self) -> Entry:
        return Entry(**self.cleaned_data)


class DrawForm(forms.Form):
    def __init__(self, division: Division, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.teams = list(division.teams.all())
        numbers = [(number, number) for number in range(1, len(self.teams) + 1)]
        for number, team in enumerate(self.teams, 1):
            self.fields[f"team_{team.pk}"] = forms.TypedChoiceField(
                label=gettext("Number of %(team)s") % {"team": team},
                choices=numbers,
                coerce=int,
                initial=number,
            )
        self.rounds = range(1, len(berger_rounds(len(self.teams), is_double=division.is_double)) + 1)
        for number in self.rounds:
            self.fields[f"round_{number}"] = DayField(label=gettext("Round %(number)s") % {"number": number})

    def clean(self) -> None:
        numbers = Counter(self.cleaned_data.get(f"team_{team.pk}") for team in self.teams)
        if any(number and times > 1 for number, times in numbers.items()):
            raise forms.ValidationError(_("Give each team a number of its own."))

    @property
    def draw(self) -> dict[str, Any]:
        teams = sorted(self.teams, key=lambda team: self.cleaned_data[f"team_{team.pk}"])
        return {"teams": teams, "days": [self.cleaned_data[f"round_{number}"] for number in self.rounds]}


class DayForm(forms.Form):
    day = DayField(label=_("New day"))


class PointsField(forms.DecimalField):
    """Cleans to half points."""

    def __init__(self, label: Any, *, required: bool) -> None:
        super().__init__(label=label, min_value=0, max_value=999, required=required)
        self.widget.attrs["step"] = "0.5"

    def clean(self, value: Any) -> Any:
        points = super().clean(value)
        if points and points % Decimal("0.5"):
            raise forms.ValidationError(_("Give whole or half points."))
        return None if points is None else int(2 * points)


def _reason() -> ReasonField:
    return ReasonField(
        label=_("Reason"), help_text=_("The captains concerned can read it. It is not public.")
    )


class ScoreForm(forms.Form):
    home = PointsField(_("Score of the home team"), required=False)
    away = PointsField(_("Score of the away team"), required=False)
    reason = _reason()

    def clean(self) -> None:
        if not self.errors and (self.cleaned_data["home"] is None) != (self.cleaned_data["away"] is None):
            raise forms.ValidationError(_("Give both scores, or leave both empty."))


class PenaltyForm(forms.Form):
    match_points = forms.IntegerField(
        label=_("Match points to take off"), min_value=0, max_value=999, initial=0
    )
    half_points = PointsField(_("Board points to take off"), required=False)
    reason = _reason()


class WithdrawalForm(forms.Form):
    results_stay = forms.TypedChoiceField(
        label=_("Its results so far"),
        choices=[("yes", _("stay in the table")), ("no", _("are taken out of the table"))],
        coerce=lambda choice: choice == "yes",
        widget=forms.RadioSelect,
    )


class ObjectionForm(forms.Form):
    objection = ReasonField(label=_("What is wrong?"))


class FixtureForm(forms.Form):
    round = forms.IntegerField(label=_("Round"), min_value=1, max_value=MAX_ROUNDS)
    home = forms.CharField(label=_("Home team"), max_length=50, widget=forms.TextInput({"list": "teams"}))
    away = forms.CharField(label=_("Away team"), max_length=50, widget=forms.TextInput({"list": "teams"}))
    day = DayField(label=_("Played on"))


class ReportForm(ReplacesDraft):
    def __init__(self, league: League, covers: str, **kwargs: Any) -> None:
        super().__init__(draft_to_be_discarded(league.event), **kwargs)
        self.fields["covers"] = forms.ChoiceField(
            label=_("What does it cover?"),
            choices=choices(league.event),
            initial=covers,
            widget=forms.RadioSelect,
        )
