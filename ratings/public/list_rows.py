"""The rows of a list's page. What repeats from row to row is worked out once."""

from collections.abc import Mapping, Sequence
from datetime import date
from functools import cache
from typing import Any

from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext, ngettext

from federation.rulebooks.base import Rulebook
from federation.templatetags.office import change
from players.models import Player
from players.privacy.publication import age_class, printed_birth_year
from ratings.lists.selection import ShownEntry
from ratings.models import Edition, Entry


def list_rows(
    entries: Sequence[ShownEntry],
    places: Sequence[int | None],
    month: date,
    rulebook: Rulebook,
    half_year: Mapping[int, int | None],
) -> list[dict[str, Any]]:
    sexes = {key: str(name) for key, name in Player.SEXES}

    @cache
    def signed(amount: int | None) -> str:
        return render_to_string("federation/web/change.html", change(amount))

    @cache
    def games(number: int) -> str:
        return ngettext("%(number)s game", "%(number)s games", number) % {"number": number}

    return [
        {
            "entry": entry,
            "place": place,
            "address": reverse("player", args=[entry.player.national_id]),
            "age_class": age_class(entry.player, month.year),
            "born": printed_birth_year(entry.player, rulebook),
            "sex": sexes.get(entry.player.sex, ""),
            "games": games(entry.games or 0),
            "change": gettext("new") if _is_first_rating(entry) else signed(entry.change),
            "half_year": half_year.get(entry.player.pk),
        }
        for entry, place in zip(entries, places, strict=True)
    ]


def _is_first_rating(entry: ShownEntry) -> bool:
    """A past list cannot tell: the lists before it may be missing, or may have left the player out."""
    return isinstance(entry, Entry) and entry.change is None


def calculation_ending(edition: Edition) -> str:
    """The suffix that turns a player's address into the address of their calculation in this edition."""
    period = edition.period
    number = [] if edition.pk == period.edition_id else [edition.number]
    address = reverse("calculation", args=["0", period.rating_list.code, period.month, *number])
    return address.removeprefix(reverse("player", args=["0"]))
