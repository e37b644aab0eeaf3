"""Announcing an event elsewhere, and handing in its games."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.conf import settings
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from federation.acts import VISITOR
from federation.models import RatingList
from federation.office.current import today
from federation.web.forms import DayField
from players.models import Player
from players.privacy.publication import as_seen, has_surname
from players.search.widgets import PlayerIdInput
from tournaments.elsewhere.acts import REPRESENTED
from tournaments.elsewhere.own_games import BLACK, RESULTS_IN_WORDS, WHITE, OwnGame
from tournaments.events.forms.particulars import ParticularsForm
from tournaments.models import Event
from tournaments.readers.limits import MAX_ROUNDS

MAX_MEMBERS = 12
MAX_ROWS = 120  # Each row has seven fields, and Django allows 1,000 in a request.
INITIAL_ROWS = 20
ROWS_ADDED_AT_ONCE = 5
GAME_FIELDS = ("name", "rating", "opponent", "result")  # A row with none of these is blank.
NO_SUCH_MEMBER = _("No member has this id and this surname. You can look both up on the rating list.")


def find_member(national_id: str, name: str) -> Player | None:
    """`name` must contain the surname. A withheld member is returned with only the given name and id."""
    members = Player.objects.exclude(pk__in=Player.objects.never_members())
    player = members.filter(national_id=national_id).first()
    return as_seen(VISITOR, player, name, national_id) if player and has_surname(player, name) else None


class AnnouncementForm(ParticularsForm):
    name = forms.CharField(label=_("Name of the event"), max_length=160)
    city = forms.CharField(label=_("Town"), max_length=80)
    represents = forms.BooleanField(
        label=_("Playing as official representatives of the federation, or at its expense"), required=False
    )
    email = forms.EmailField(
        label=_("E-mail address"),
        max_length=254,
        help_text=_("The private link and the officer's answer go there. It is never shown in public."),
    )

    hint_without_mail = _(
        "This office sends no mail: keep the private link on the next page. The address is never public."
    )
    field_order = ["name", "city", "first_day", "last_day", "kind", "rounds", "clock", "represents", "email"]

    def __init__(self, lists: Sequence[RatingList], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.members: list[Player] = []
        if not settings.MAIL_SERVER:
            self.fields["email"].help_text = self.hint_without_mail
        self.fields["rating_list"] = forms.ModelChoiceField(
            RatingList.objects.filter(pk__in=[each.pk for each in lists]),
            label=_("Rating list"),
            initial=lists[0],
            empty_label=None,
            widget=forms.HiddenInput if len(lists) == 1 else forms.Select,
        )
        if not any(REPRESENTED in each.rules.on(today()).categories for each in lists):
            del self.fields["represents"]
        self.detail_names = list(self.fields)
        for row in range(MAX_MEMBERS):
            self.fields[f"id_{row}"] = forms.CharField(
                label=_("Member's id"),
                max_length=20,
                required=not row,
                widget=PlayerIdInput(surname=f"surname_{row}"),
            )
            self.fields[f"surname_{row}"] = forms.CharField(
                label=_("Surname"), max_length=80, required=not row
            )

    def detail_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.detail_names]

    def member_rows(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[f"id_{row}"], self[f"surname_{row}"]) for row in range(MAX_MEMBERS)]

    def has_team(self) -> bool:
        return any(field.value() for row in self.member_rows()[1:] for field in row)

    def details(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in self.detail_names} | {"members": self.members}

    def clean(self) -> None:
        super().clean()
        for row in range(MAX_MEMBERS):
            key, surname = (self.cleaned_data.get(f"{name}_{row}", "") for name in ("id", "surname"))
            if member := find_member(key, surname) if key else None:
                self.members.append(member)
            elif key or surname:
                self.add_error(f"id_{row}", NO_SUCH_MEMBER)


class CallForm(AnnouncementForm):
    registered_on = DayField(label=_("Day of the call"), initial=today)
    email = forms.EmailField(
        label=_("E-mail address"),
        max_length=254,
        required=False,
        help_text=_("If you leave it empty, give the member the private link yourself."),
    )
    hint_without_mail = _("This office sends no mail, so pass the private link on yourself.")


class GameForm(forms.Form):
    """One game. A row without an opponent, a rating or a result is ignored."""

    member = forms.TypedChoiceField(label=_("Member"), coerce=int, required=False)
    round = forms.IntegerField(label=_("Round"), min_value=1, max_value=MAX_ROUNDS, required=False)
    colour = forms.ChoiceField(
        label=_("Colour"),
        choices=[("", _("Not known")), (WHITE, _("White")), (BLACK, _("Black"))],
        required=False,
    )
    name = forms.CharField(label=_("Opponent's name"), max_length=120, required=False)
    rating = forms.IntegerField(label=_("Their rating"), min_value=100, max_value=3500, required=False)
    opponent = forms.CharField(label=_("Id, if a member"), max_length=20, required=False)
    result = forms.ChoiceField(
        label=_("Result"),
        choices=[("", "–"), *RESULTS_IN_WORDS.items()],
        required=False,
    )

    def __init__(self, members: Sequence[Player], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.members = {member.pk: member for member in members}
        self.game: OwnGame | None = None
        self.fields["opponent"].widget = PlayerIdInput(name=self.add_prefix("name"))
        self.fields["member"] = forms.TypedChoiceField(
            label=_("Member"),
            choices=[(member.pk, member.name) for member in members],
            coerce=int,
            required=False,
            widget=forms.HiddenInput if len(members) == 1 else forms.Select,
        )

    def clean(self) -> None:
        typed = self.cleaned_data
        if not any(self[name].data for name in GAME_FIELDS):
            return
        for name in ("member", "round", "name", "result"):
            if name not in self.errors and not typed[name]:
                self.add_error(name, _("Please fill this in."))
        if self.errors:
            return
        opponent = find_member(typed["opponent"], typed["name"]) if typed["opponent"] else None
        if typed["opponent"] and not opponent:
            self.add_error("opponent", NO_SUCH_MEMBER)
            return
        values = [typed[name] for name in ("round", "colour", "result", "name", "rating")]
        self.game = OwnGame(self.members[typed["member"]], *values)._replace(opponent=opponent)


Row = dict[str, str]  # a `GameForm`'s values, as a browser sends them


def _as_typed(game: OwnGame) -> Row:
    values = game._asdict() | {
        "member": game.member.pk,
        "opponent": game.opponent and game.opponent.national_id,
    }
    return {name: str(value or "") for name, value in values.items()}


def _posted(data: QueryDict) -> dict[int, Row]:
    return {
        row: {name: data.get(f"{row}-{name}", "") for name in GameForm.base_fields}
        for row in range(MAX_ROWS)
        if f"{row}-round" in data
    }


def _place(row: Row) -> tuple[str, str]:
    return row["member"], row["round"]


def game_rows(
    event: Event, members: Sequence[Player], handed_in: Sequence[OwnGame], data: QueryDict | None
) -> list[GameForm]:
    """Return forms for the posted rows, or else the games handed in and blank rows for the other rounds."""
    if data is None:
        return _with_blank_rows(event, members, list(map(_as_typed, handed_in)))
    posted = _posted(data)
    if "more" in data:
        return _with_blank_rows(event, members, list(posted.values()), len(posted) + ROWS_ADDED_AT_ONCE)
    return [GameForm(members, data=data, prefix=str(row)) for row in posted]


def rows_brought_up_to_date(
    event: Event, members: Sequence[Player], then: Sequence[OwnGame], now: Sequence[OwnGame], data: QueryDict
) -> list[GameForm]:
    """The rows for a page that was filled with the games `then`, and was sent when the games were `now`.

    What was typed or taken out stays so. Everything else is as it is now.
    """
    before, posted = list(map(_as_typed, then)), list(_posted(data).values())
    typed = [row for row in posted if row not in before and any(row[name] for name in GAME_FIELDS)]
    places, taken_out = set(map(_place, typed)), [row for row in before if row not in posted]
    others = [row for row in map(_as_typed, now) if _place(row) not in places and row not in taken_out]
    return _with_blank_rows(event, members, others + typed)


def _with_blank_rows(
    event: Event, members: Sequence[Player], rows: list[Row], wanted: int = 0
) -> list[GameForm]:
    wanted = wanted or max(len(rows), min(event.rounds * len(members), INITIAL_ROWS))
    taken = set(map(_place, rows))
    blank = [
        {"member": str(member.pk), "round": str(number) if number <= event.rounds else ""}
        for number in range(1, event.rounds + MAX_ROWS)
        for member in members
        if (str(member.pk), str(number)) not in taken
    ]
    return [
        GameForm(members, initial=row, prefix=str(index))
        for index, row in enumerate([*rows, *blank][: min(wanted, MAX_ROWS)])
    ]
