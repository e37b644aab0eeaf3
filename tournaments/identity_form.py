"""Saying who a report's participants are."""

from collections.abc import Iterator, Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from players.models import Player
from tournaments.matching import candidates
from tournaments.models import Participant
from tournaments.reports import Choice

GUEST, OTHER = "guest", "other"


class IdentityForm(forms.Form):
    def __init__(self, participants: Sequence[Participant], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.participants = participants
        self.choices: dict[int, Choice] = {}
        for entry in participants:
            offered = dict.fromkeys([*filter(None, [entry.player]), *candidates(entry)])
            self.fields[f"who_{entry.number}"] = forms.ChoiceField(
                label=entry.name,
                choices=[
                    *((str(player.pk), _described(player)) for player in offered),
                    (OTHER, _("The member with this id:")),
                    (GUEST, _("A guest, with this recognised rating:")),
                ],
                initial=(entry.player_id or GUEST) if entry.is_identified else None,
                required=False,
                widget=forms.RadioSelect,
            )
            self.fields[f"id_{entry.number}"] = forms.CharField(
                label=_("Member's id"), max_length=20, required=False
            )
            self.fields[f"rating_{entry.number}"] = forms.IntegerField(
                label=_("Guest's rating"),
                min_value=100,
                max_value=3500,
                required=False,
                initial=entry.guest_rating,
            )

    def rows(self) -> Iterator[tuple[Participant, Any, Any, Any]]:
        for entry in self.participants:
            yield (
                entry,
                self[f"who_{entry.number}"],
                self[f"id_{entry.number}"],
                self[f"rating_{entry.number}"],
            )

    def clean(self) -> None:
        for entry in self.participants:
            who, key, rating = (
                self.cleaned_data.get(f"{name}_{entry.number}") for name in ("who", "id", "rating")
            )
            if who == OTHER or (key and not who):
                if player := Player.objects.filter(national_id=key).first():
                    self.choices[entry.number] = Choice(player, rating)
                else:
                    self.add_error(f"id_{entry.number}", _("Nobody in the register has this id."))
            elif who:
                self.choices[entry.number] = Choice(
                    None if who == GUEST else Player.objects.get(pk=who), rating
                )


def _described(player: Player) -> str:
    return f"{player.name} · {player.national_id}" + (f" · {player.birth_year}" if player.birth_year else "")
