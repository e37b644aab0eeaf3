"""A secretary takes a player who has no club into their own.

The secretary then sees the player's date of birth and e-mail address, so they must first give the date of
birth, or ask the officer.
"""

from datetime import date, timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.accounts.throttle import Limit, limited_failures, throttle
from federation.acts import ActError, Actor, account_of, change, lock_lists, locked, require, require_officer
from federation.background.mail import Address, Letter, write
from federation.office.current import today
from federation.rulebooks.text import Message
from players.models import Club, Player, TakeIn
from players.register.acts.memberships import join_today
from players.register.rights import may_manage_club
from players.search.finding import named_by
from players.search.names import fold

State = TakeIn.State
DAY, MONTH = timedelta(days=1), timedelta(days=30)
MONTHLY_TRIES_PER_PLAYER = 3
DAILY_TRIES_PER_CLUB = 10
DAILY_REQUESTS_PER_CLUB = 30


def take_in(by: Actor, club: Club, who: Player | str, born: date) -> Player:
    """Take the player in if `born` is right. The error does not reveal whether the player exists.

    Call it outside a transaction, or the error would roll back the count of tries.
    """
    require(may_manage_club(by, club))
    named = _players_meant(who)
    limits = [Limit("take in by", str(club.pk), DAILY_TRIES_PER_CLUB, DAY)]
    limits += [
        Limit("take in", key, MONTHLY_TRIES_PER_PLAYER, MONTH)
        for key in [str(each.pk) for each in named] or [fold(str(who))]
    ]
    with limited_failures(*limits):
        # Programs write 1 January for a bare year, which anybody could guess.
        fitting = [each for each in named if each.birth_date == born and (born.month, born.day) != (1, 1)]
        if len(fitting) != 1:
            raise ActError(
                _("The register does not confirm this date of birth. Check it, or ask the rating officer.")
            )
    [player] = fitting
    with transaction.atomic():
        _join_and_notify(by, player, club)
        _record(by, gettext_noop("Player taken in"), player, club, State.BY_BIRTH)
        TakeIn.objects.filter(player=player, club=club, state=State.ASKED).delete()
    return player


def ask_to_take_in(by: Actor, club: Club, who: Player | str) -> None:
    """Ask the officer to allow it. The outcome does not reveal whether the player exists."""
    require(may_manage_club(by, club))
    throttle("ask to take in", str(club.pk), DAILY_REQUESTS_PER_CLUB, DAY)
    with transaction.atomic():
        lock_lists()
        for player in _players_meant(who):
            if not TakeIn.objects.filter(player=player, club=club, state=State.ASKED).exists():
                _record(by, gettext_noop("Asked to take in a player"), player, club, State.ASKED)


@transaction.atomic
def decide_take_in(by: Actor, asked: TakeIn, granted: bool) -> None:
    require_officer(by)
    lock_lists()
    asked = locked(asked)
    if asked.state != State.ASKED:
        raise ActError(_("This is no longer waiting for a decision."))
    if granted:
        _join_and_notify(by, asked.player.merged_into or asked.player, asked.club)
    state = State.GRANTED if granted else State.REFUSED
    change(by, gettext_noop("Request to take in a player decided"), asked, state=state, on=today())


def on_the_desk() -> QuerySet[TakeIn]:
    """Waiting requests, and players taken in by date of birth in the last 30 days."""
    recent = Q(state=State.ASKED) | Q(state=State.BY_BIRTH, on__gt=today() - MONTH)
    return (
        TakeIn.objects.filter(recent, player__erased=False)
        .select_related("player", "club", "by")
        .order_by("state", "-pk")
    )


def _players_meant(who: Player | str) -> list[Player]:
    """The players that `who` may mean. A string is a full name, or an id and a surname."""
    return [who.merged_into or who] if isinstance(who, Player) else named_by(who)


def _record(by: Actor, act: str, player: Player, club: Club, state: str) -> None:
    change(by, act, TakeIn(by=account_of(by), on=today()), player=player, club=club, state=state)


def _join_and_notify(by: Actor, player: Player, club: Club) -> None:
    join_today(by, player, club)
    if address := Player.objects.get(pk=player.pk).email:
        values = {"name": player.name, "club": club.name}
        body = gettext_noop(
            "%(name)s is now a member of %(club)s. That club's secretary can see their date of birth and "
            "this e-mail address. If this is wrong, please tell the rating officer."
        )
        subject = Message(gettext_noop("A new membership in %(club)s"), values)
        write(
            Letter(
                [Address(address, settings.LANGUAGE_CODE)], subject, Message(body, values), concerns=player
            )
        )
