"""Saying who a report's participants are."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.acts import ActError, Actor, audit
from players.models import Player
from tournaments.matching.new_members import NewMember, last_player_key, prefilled, stored
from tournaments.models import Participant, Report
from tournaments.reports.drafts import editing, require_own_games


class Choice(NamedTuple):
    """Who a participant is: a player of the register, a new member or, with neither, a guest."""

    player: Player | None
    guest_rating: int | None = None
    new_member: NewMember | None = None


def identify_players(by: Actor, report: Report, choices: Mapping[int, Choice]) -> None:
    with editing(by, report) as report:
        last = last_player_key()
        for line in report.participants.filter(number__in=choices) if report.from_cards else ():
            is_from_roster = line.identity == Participant.Identity.ID and not line.national_id
            if is_from_roster and choices[line.number].player != line.player:
                require_own_games(report)
        for number, (player, rating, member) in choices.items():
            if (
                player
                and player.erased
                and not report.participants.filter(number=number, player=player).exists()
            ):
                raise ActError(_("This player's data has been erased."))
            identity = Participant.Identity.CHOSEN if player else Participant.Identity.GUEST
            report.participants.filter(number=number).update(
                identity=Participant.Identity.NEW if member else identity,
                player=player,
                guest_rating=rating,
                new_member=member and stored(member),
                not_up_to=last,
                is_cleared=False,
            )
        _check_nobody_plays_themself(report, choices)
        players = {number: choice.player and choice.player.pk for number, choice in choices.items()}
        audit(by, gettext_noop("Players identified"), report, players=players)


def _check_nobody_plays_themself(report: Report, numbers: Collection[int]) -> None:
    entries = {entry.number: entry for entry in report.participants.all()}
    identities = {
        number: entry.player_id or (prefilled(entry, None) if entry.new_member else -number)
        for number, entry in entries.items()
    }
    for white, black in report.games.values_list("white", "black"):
        if black and identities[white] == identities[black] and (white in numbers or black in numbers):
            text = _("%(white)s and %(black)s played each other, so they cannot be one person.")
            raise ActError(text % {"white": entries[white].name, "black": entries[black].name})
