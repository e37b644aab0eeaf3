"""Forms made for the keyboard: Tab goes from cell to cell, and one key is a result."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Any, NamedTuple

from django import forms
from django.utils.translation import gettext_lazy as _

from federation.rulebooks.findings import scheduled_cycles
from federation.rulebooks.outcomes import outcome
from federation.rulebooks.results import UNPAIRED_RESULTS
from federation.rulebooks.text import Message
from federation.web.forms import DayField
from federation.web.wording import say
from players.search.names import fold
from tournaments.by_hand.new_members import NewMembersField
from tournaments.by_hand.typed import as_typed, from_other_side, read_result, read_results
from tournaments.models import Game, Participant

RESULT_HELP = _("Type 1 for a win, 0 for a loss, = for a draw, + or - for a forfeit, and -- if neither came.")
RESULTS = ["1-0", "1/2-1/2", "0-1", "+-", "-+", "--", "1/2-0", "0-1/2", "0-0"]
KEYS = {"1": "1-0", "=": "1/2-1/2", "0": "0-1", "+": "+-", "-": "-+", "--": "--"}


class ResultCell(NamedTuple):
    field: forms.BoundField
    saved: list[Message]  # what the draft has, by the winner's name
    choices: Sequence[tuple[str, str]] = ()


def _choices(first: object, second: object) -> list[tuple[str, str]]:
    """What a phone offers in place of typing."""
    return [(key, say(outcome(result, first, second))) for key, result in KEYS.items()]


def _cell(label: object, initial: str = "", **attrs: str) -> forms.CharField:
    attrs = {"class": "form-control", "aria-label": str(label), "autocomplete": "off", **attrs}
    return forms.CharField(
        label=str(label), required=False, max_length=130, initial=initial, widget=forms.TextInput(attrs)
    )


class GridForm(forms.Form):
    """The upper half of a round robin's grid. Its games get no rounds or colours."""

    def __init__(
        self, participants: Sequence[Participant], games: Sequence[Game], rounds: int, **kwargs: Any
    ) -> None:
        super().__init__(**kwargs)
        self.participants, self.cycles = participants, scheduled_cycles(len(participants), rounds)
        self.games: list[Game] = []
        self.results = defaultdict(list)
        for game in games:
            self.results[game.white, game.black].append(game.result)
        for first, second in combinations(participants, 2):
            name = f"{first.number}_{second.number}"
            initial = " ".join(as_typed(each) or "*" for each in self.results[first.number, second.number])
            self.fields[name] = _cell(
                f"{first.name} – {second.name}", initial, dir="ltr", list=f"id_{name}_choices"
            )

    def rows(self) -> Iterator[tuple[Participant, list[tuple[Participant, ResultCell | None]]]]:
        for first in self.participants:
            yield first, [(second, self._result_cell(first, second)) for second in self.participants]

    def _result_cell(self, first: Participant, second: Participant) -> ResultCell | None:
        name = f"{first.number}_{second.number}"
        if name not in self.fields:
            return None
        saved = [outcome(each, first.name, second.name) for each in self.results[first.number, second.number]]
        return ResultCell(self[name], saved, _choices(first.name, second.name))

    def clean(self) -> None:
        for name, text in list(self.cleaned_data.items()):
            first, second = map(int, name.split("_"))
            results = read_results(text, self.cycles)
            if None in results or len(results) > 4:
                self.add_error(name, RESULT_HELP)
            self.games += [
                Game(white=first, black=second, result=result, colours_known=False)
                for result in results
                if result
            ]


class SheetForm(forms.Form):
    """Rows of two players and a result: a round, or a match's games."""

    day = DayField(label=_("Day, if known"), required=False)

    def __init__(
        self,
        participants: Sequence[Participant],
        games: Sequence[Game],
        round_: int | None,
        size: int,
        **kwargs: Any,
    ) -> None:
        """Without `round_`, the sheet is a whole match, and each row is a round."""
        super().__init__(**kwargs)
        self.participants, self.round, self.size = participants, round_, max(size, len(games))
        self.games: list[Game] = []
        self.labels = {entry.number: f"{entry.number} {entry.name}" for entry in participants}
        self.choices = _choices(_("The first player"), _("The second player"))
        self.saved: dict[int, list[Message]] = defaultdict(list)
        self.names = {entry.number: entry.name for entry in participants}
        self.words = {number: fold(label).split() for number, label in self.labels.items()}
        if round_ is None:
            del self.fields["day"]
        by_row = {(index if round_ else (game.round or 1) - 1): game for index, game in enumerate(games)}
        for index in range(self.size):
            self._add_row(index, by_row.get(index))

    def _add_row(self, index: int, game: Game | None) -> None:
        sides: Sequence[int | None] = [None, None] if self.round else list(self.labels)[:2]
        result, colour = "", ""
        if game:
            is_turned = game.second_named_white
            sides = (game.black, game.white) if is_turned else (game.white, game.black)
            result = as_typed(from_other_side(game.result) if is_turned else game.result)
            colour = "b" if is_turned else "w" if game.colours_known else ""
            names = (self.names[number] for number in (game.white, game.black) if number)
            self.saved[index].append(outcome(game.result, *names))
        for name, label, number in zip(
            ("first", "second"), (_("First player"), _("Second player")), sides, strict=True
        ):
            self.fields[f"{name}_{index}"] = _cell(
                f"{label} {index + 1}", self.labels.get(number or 0, ""), list="players", dir="auto"
            )
        self.fields[f"result_{index}"] = _cell(
            f"{_('Result')} {index + 1}", result, dir="ltr", list="results"
        )
        words = f"{_('Colour of the first player')} {index + 1}"
        self.fields[f"colour_{index}"] = forms.ChoiceField(
            label=words,
            choices=[("", _("unknown")), ("w", _("white")), ("b", _("black"))],
            initial=colour,
            required=False,
            widget=forms.Select({"class": "form-select", "aria-label": words}),
        )

    def rows(self) -> Iterator[list[Any]]:
        for index in range(self.size):
            first, second, result, colour = (
                self[f"{name}_{index}"] for name in ("first", "second", "result", "colour")
            )
            yield [first, second, ResultCell(result, self.saved[index]), colour]

    def clean(self) -> None:
        for index in range(self.size):
            first, second = self._player(f"first_{index}"), self._player(f"second_{index}")
            text, colour = (self.cleaned_data.get(f"{name}_{index}", "") for name in ("result", "colour"))
            if {f"first_{index}", f"second_{index}"} & self.errors.keys():
                continue
            if not text and not (self.round and (first or second)):
                continue
            result = read_result(text, paired=bool(second))
            if not first or first == second:
                self.add_error(
                    f"first_{index}", _("A game needs two different players. For a bye, name only the first.")
                )
            elif result is None:
                self.add_error(f"result_{index}", RESULT_HELP)
            else:
                game = Game(round=self.round or index + 1, white=first, black=second, result=result)
                game.colours_known = bool(colour and second)
                if colour == "b" and second:
                    game.white, game.black, game.result, game.second_named_white = (
                        second,
                        first,
                        from_other_side(result),
                        True,
                    )
                self.games.append(game)

    def _player(self, field: str) -> int | None:
        """Return the start number of the one player whose number or name fits what was typed."""
        words = set(fold(self.cleaned_data.get(field, "")).split())
        if not words:
            return None
        found = [
            number
            for number, parts in self.words.items()
            if all(
                word in parts if word.isdecimal() else any(part.startswith(word) for part in parts)
                for word in words
            )
        ]
        if len(found) == 1:
            return found[0]
        self.add_error(
            field,
            _("Several players match. Type the player's number.")
            if found
            else _("No player in this report matches."),
        )
        return None


class OtherPlayerForm(forms.Form):
    name = forms.CharField(
        label=_("Add someone whom the search does not find: surname, first name"),
        help_text=_("For a member whose name is not published, type the id and the surname."),
        max_length=120,
        required=False,
    )
    rating = forms.IntegerField(
        label=_("Their FIDE or other recognised rating"), min_value=100, max_value=3500, required=False
    )
    new_members = NewMembersField(
        label=_("Or add new members, one to a line"),
        help_text=_(
            "Write the surname, the first name and the year of birth, like this: Rossi, Anna, 2017. Anybody "
            "who is in the register already is recognised."
        ),
        required=False,
    )


class ResultForm(forms.Form):
    def __init__(self, game: Game, *, without_a_move: bool = False, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        names = game.names()
        usual = [*RESULTS, "D-D"] if without_a_move else RESULTS
        offered = dict.fromkeys([*(usual if game.black else UNPAIRED_RESULTS), game.result])
        self.fields["result"] = forms.ChoiceField(
            label=_("Result"),
            choices=[(result, say(outcome(result, *names))) for result in offered],
            initial=game.result,
            widget=forms.RadioSelect,
        )
