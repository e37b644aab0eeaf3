"""A player with no club joins one. Its secretary then sees their birth and address, so it needs proof."""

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
from players.register.rights import keeps
from players.search.finding import named_by
from players.search.names import fold

State = TakeIn.State
DAY, MONTH = timedelta(days=1), timedelta(days=30)
TRIES_A_PLAYER = 3  # in a month
TRIES_A_CLUB = 10  # in a day
REQUESTS_A_CLUB = 30  # in a day


def take_in(by: Actor, club: Club, who: Player | str, born: date) -> Player:
    """A refusal does not tell whether there is such a player.

    Call it outside a transaction, or a refusal would undo its count.
    """
    require(keeps(by, club))
    named = _meant(who)
    limits = [Limit("take in by", str(club.pk), TRIES_A_CLUB, DAY)]
    limits += [
        Limit("take in", key, TRIES_A_PLAYER, MONTH)
        for key in [str(each.pk) for each in named] or [fold(str(who))]
    ]
    with limited_failures(*limits):
        # Programs write 1 January for a bare year, which anybody could guess.
        fitting = [each for each in named if each.birth_date == born and (born.month, born.day) != (1, 1)]
        if len(fitting) != 1:
            raise ActError(
                _("The register does not confirm this date of birth. Check it, or ask the rating officer.")
            )
    with transaction.atomic():
        _join(by, fitting[0], club)
        _record(by, gettext_noop("Player taken in"), fitting[0], club, State.BY_BIRTH)
        TakeIn.objects.filter(player=fitting[0], club=club, state=State.ASKED).delete()
    return fitting[0]


def ask_to_take_in(by: Actor, club: Club, who: Player | str) -> None:
    """It answers alike, whether or not there is such a player."""
    require(keeps(by, club))
    throttle("ask to take in", str(club.pk), REQUESTS_A_CLUB, DAY)
    with transaction.atomic():
        lock_lists()
        for player in _meant(who):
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
        _join(by, asked.player.merged_into or asked.player, asked.club)
    state = State.GRANTED if granted else State.REFUSED
    change(by, gettext_noop("Taking in decided"), asked, state=state, on=today())


def on_the_desk() -> QuerySet[TakeIn]:
    """Those that wait, and the last month's."""
    recent = Q(state=State.ASKED) | Q(state=State.BY_BIRTH, on__gt=today() - MONTH)
    return (
        TakeIn.objects.filter(recent, player__erased=False)
        .select_related("player", "club", "by")
        .order_by("state", "-pk")
    )


def _meant(who: Player | str) -> list[Player]:
    """A text is a full name, or an id with its surname."""
    return [who.merged_into or who] if isinstance(who, Player) else named_by(who)


def _record(by: Actor, act: str, player: Player, club: Club, state: str) -> None:
    change(by, act, TakeIn(by=account_of(by), on=today()), player=player, club=club, state=state)


def _join(by: Actor, player: Player, club: Club) -> None:
    join_today(by, player, club)
    if address := Player.objects.get(pk=player.pk).email:
        values = {"name": player.name, "club": club.name}
        body = gettext_noop(
            "%(name)s is now a member of %(club)s. That club's secretary can see their date of birth and "
            "this address. If this is wrong, please tell the rating officer."
        )
        subject = Message(gettext_noop("A new membership in %(club)s"), values)
        write(
            Letter(
                [Address(address, settings.LANGUAGE_CODE)], subject, Message(body, values), concerns=player
            )
        )
