"""What a field offers while somebody types. static/suggest.js asks for it, and shows it."""

from collections.abc import Sequence
from typing import NamedTuple

from django.http import HttpRequest, JsonResponse
from django.utils.cache import add_never_cache_headers
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from federation.acts import Actor, has_role, is_officer
from federation.office.current import today
from players.models import Membership, Player
from players.officials.acts import ROLES
from players.search.finding import LONGEST_TEXT, only_in_past_lists, search_players
from players.search.public import search_public

MOST_PLAYERS_SUGGESTED = 8


class Suggestion(NamedTuple):
    """Choosing it opens `url` or, without one, fills in `id`."""

    name: str
    details: list[str]
    url: str = ""
    id: str = ""
    surname: str = ""


def typed_text(request: HttpRequest) -> str:
    return request.GET.get("q", "")[:LONGEST_TEXT].replace("\0", " ").strip()


def player_suggestions(text: str, by: Actor) -> list[Suggestion]:
    """The first players of the search that `by` may make. Only those with a role see the year of birth."""
    most, is_official = MOST_PLAYERS_SUGGESTED, is_officer(by) or has_role(by, *ROLES)
    found = search_players(text, most, by) if is_official else search_public(text, most)
    memberships = Membership.objects.on(today()).filter(player__in=found)
    clubs = dict(memberships.values_list("player", "club__name"))
    clubs |= dict.fromkeys(only_in_past_lists(found), _("only in past lists"))

    def details(player: Player) -> list[str]:
        born = is_official and player.birth_year and _("born %(year)s") % {"year": player.birth_year}
        known = (_("id %(id)s") % {"id": player.national_id}, clubs.get(player.pk), born)
        return [each for each in known if each]

    return [
        Suggestion(player.name, details(player), id=player.national_id, surname=player.last_name)
        for player in found
        if not player.erased
    ]


def suggestions_response(suggestions: Sequence[Suggestion]) -> JsonResponse:
    count = len(suggestions)
    status = ngettext("%(number)s suggestion", "%(number)s suggestions", count) % {"number": count}
    response = JsonResponse({"suggestions": [each._asdict() for each in suggestions], "status": status})
    response["X-Robots-Tag"] = "noindex"
    add_never_cache_headers(response)  # An official's answer may name a withheld player.
    return response
