"""The match card, made for a phone: the line-ups are filled in, and a result is one tap."""

import json
from collections.abc import Iterator
from typing import Any, NamedTuple

from django import forms
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from federation.acts import Actor
from federation.office.current import today
from federation.web.forms import DayField
from players.privacy.publication import as_seen, has_surname, may_see, players_seen_by
from players.register.rights import members_of
from players.search.finding import named_by, read_line
from players.search.widgets import PlayerIdInput
from tournaments.events.entry_list import may_hide_a_rating, typed_player
from tournaments.leagues.acts.cards import Entered, result_of_empty_board
from tournaments.leagues.matches import Match
from tournaments.leagues.names import as_typed, seats_of
from tournaments.models import RosterLine, Seat, Team

NOBODY, OTHER = "nobody", "other"
RESULTS = {
    "1-0": ("1", "0", _("Home player won")),
    "1/2-1/2": ("½", "½", _("Draw")),
    "0-1": ("0", "1", _("Away player won")),
    "+-": ("+", "−", _("Home player won by forfeit")),
    "-+": ("−", "+", _("Away player won by forfeit")),
    "--": ("−", "−", _("Not played, and no points")),
}


class Side(NamedTuple):
    team: Team
    colour: str
    choice: forms.BoundField
    other: forms.BoundField


class _Choices:
    """Whom a team can field. The keys are those of rows of the league, so they give no player's id away."""

    def __init__(self, by: Actor, team: Team, match: Match, *, is_own: bool) -> None:
        self.by = by
        self.seats: dict[str, Seat] = {}
        self.groups: list[tuple[Any, list[tuple[str, str]]]] = []
        fixture, card = match.fixture, match.newest
        lines = RosterLine.objects.filter(team__division__league=fixture.league_id, player__erased=False)
        lines = lines.select_related("player__merged_into").order_by("team__rank", "position")
        self._add(_("Roster"), {f"r{each.pk}": Seat(player=each.player) for each in lines.filter(team=team)})
        self.roster = list(self.seats)
        theirs = Seat.objects.filter(
            Q(card__fixture__home=team, is_home=True) | Q(card__fixture__away=team, is_home=False)
        )
        # A typed name may be a withheld child's. Other captains see it only on their own match's card.
        known = Q(card__counts=True) & (Q() if is_own else Q(player__isnull=False)) & ~Q(player__erased=True)
        earlier = theirs.filter(known | Q(card=card.pk if card else 0)).select_related("player__merged_into")
        self._add(_("Has played for the team"), {f"s{each.pk}": each for each in earlier.order_by("pk")})
        others = lines.filter(team__club=team.club_id) if team.club_id else ()
        self._add(_("The club's other teams"), {f"r{each.pk}": Seat(player=each.player) for each in others})

    def _add(self, title: Any, seats: dict[str, Seat]) -> None:
        options: list[tuple[str, str]] = []
        for key, seat in seats.items():
            if not self.key_of(seat):
                self.seats[key] = seat
                name = as_seen(self.by, seat.person).name if seat.person else as_typed(seat)
                options.append((key, name if self.groups else f"{len(options) + 1}. {name}"))
        self.groups.append((title, options))

    def key_of(self, seat: Seat | None) -> str:
        if seat is None:
            return NOBODY
        return next((key for key, each in self.seats.items() if each.as_entered == seat.as_entered), "")

    @property
    def options(self) -> list[Any]:
        last = [(OTHER, _("Somebody else…")), (NOBODY, _("Nobody: an empty board"))]
        return [*(group for group in self.groups if group[1]), *last]


class CardForm(forms.Form):
    day = DayField(label=_("Played on"))

    def __init__(self, by: Actor, match: Match, own_teams: list[Team], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        fixture, card = match.fixture, match.newest
        self.by, self.league = by, fixture.league
        self.teams = {"home": fixture.home, "away": fixture.away}
        self.choices = {
            side: _Choices(by, team, match, is_own=team in own_teams) for side, team in self.teams.items()
        }
        self.boards: list[Entered] = []
        self.size = max(self.league.boards, len(card.results) if card else 0)
        self.fields["day"].initial = card.day if card else min(fixture.day, today())
        seats = {(each.board, each.is_home): each for each in seats_of([card] if card else [])}
        for board in range(1, self.size + 1):
            for side, choices in self.choices.items():
                usual = [*choices.roster[board - 1 : board], OTHER][0]
                initial = choices.key_of(seats.get((board, side == "home"))) if card else usual
                self._add_seat(side, board, initial)
            result = dict(enumerate(card.results, 1)).get(board) if card else None
            self.fields[f"result_{board}"] = forms.ChoiceField(
                label=_("Result of board %(board)s") % {"board": board},
                choices=[(key, words) for key, (*_scores, words) in RESULTS.items()],
                initial=result,
                required=False,
                widget=forms.RadioSelect,
            )

    def _add_seat(self, side: str, board: int, initial: str) -> None:
        label = _("%(team)s, board %(board)s") % {"team": self.teams[side], "board": board}
        self.fields[f"{side}_{board}"] = forms.ChoiceField(
            label=label,
            choices=self.choices[side].options,
            initial=initial,
            error_messages={"invalid_choice": _("That player has left the roster. Choose again who played.")},
            widget=forms.Select(
                {"class": "form-select", "aria-label": label, "data-side": side, "dir": "auto"}
            ),
        )
        if board == 1:
            self.fields[f"{side}_1"].widget.attrs["data-roster"] = json.dumps(self.choices[side].roster)
        typed, box = _("%(seat)s: name or id") % {"seat": label}, PlayerIdInput()
        box.attrs |= {"class": "form-control", "aria-label": typed, "dir": "auto"}
        self.fields[f"{side}_{board}_other"] = forms.CharField(
            label=typed, max_length=120, required=False, widget=box
        )

    def rows(self) -> Iterator[tuple[int, list[Side], forms.BoundField, list[tuple[Any, ...]]]]:
        colours = self.league.colours
        for board in range(1, self.size + 1):
            home = colours[(board - 1) % len(colours)]
            sides = [
                Side(team, colour, self[f"{side}_{board}"], self[f"{side}_{board}_other"])
                for (side, team), colour in zip(
                    self.teams.items(), (home, {"w": "b", "b": "w"}.get(home, "?")), strict=True
                )
            ]
            yield board, sides, self[f"result_{board}"], [(key, *words) for key, words in RESULTS.items()]

    def clean(self) -> None:
        for board in range(1, self.size + 1):
            home, away = self._seat("home", board), self._seat("away", board)
            result = self.cleaned_data.get(f"result_{board}", "")
            if any(name.split("_")[1:2] == [str(board)] for name in self.errors):
                continue
            if not (home and away):
                forfeit = result_of_empty_board(home, away)
                if result not in ("", "--", forfeit, {"+-": "1-0", "-+": "0-1"}.get(forfeit)):
                    self.add_error(
                        f"result_{board}",
                        _("An empty board loses by forfeit. Choose its player, or the forfeit."),
                    )
                result = "--" if result == "--" else forfeit
            elif not result:
                self.add_error(f"result_{board}", _("Choose this board's result."))
            self.boards.append(Entered(home, away, result))

    def _seat(self, side: str, board: int) -> Seat | None:
        name = f"{side}_{board}"
        key, text = self.cleaned_data.get(name, NOBODY), self.cleaned_data.get(f"{name}_other", "")
        if key != OTHER:
            seat = self.choices[side].seats.get(key)
            return seat and Seat(
                player=seat.player, name=seat.name, national_id=seat.national_id, rating=seat.rating
            )
        if not text:
            self.add_error(f"{name}_other", _("Type who played, or choose “Nobody”."))
            return None
        return self._typed_seat(f"{name}_other", " ".join(text.split()), self.teams[side])

    def _typed_seat(self, field: str, text: str, team: Team) -> Seat | None:
        """A name finds only a member of the team's club. The report asks about the others."""
        seen, (key, name) = players_seen_by(self.by).filter(erased=False), read_line(text)
        player = seen.filter(national_id__in=[text, key]).first()
        if player and (player.national_id == text or has_surname(player, name)):
            return Seat(player=player)
        line = typed_player(0, text)
        if team.club and not line.rating:
            own = [each.player for each in members_of(team.club).filter(player__in=named_by(text))]
            if len(own) == 1:
                return Seat(player=own[0], name="" if may_see(self.by, own[0]) else line.name)
        if sum(letter.isalpha() for letter in line.name) < 2:
            self.add_error(field, _("No player has this id."))
        elif may_hide_a_rating(line, 10**6) or not (line.rating or 100) <= 3500:
            self.add_error(field, _("Write a guest like this: Rossi, Mario 1840."))
        return Seat(name=line.name, national_id=line.national_id[:20], rating=line.rating)
