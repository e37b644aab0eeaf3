"""In words, which lists a player leaves when their membership ends, they are excluded, or they die."""

from datetime import date

from django.utils.translation import gettext as _

from federation.models import RatingList
from federation.rulebooks.months import add_months
from federation.web.wording import month_in_words
from players.models import Membership, Player
from players.models.register import MembershipQuerySet

ListMonth = tuple[RatingList, date]


def after_membership(membership: Membership, last_day: date) -> str:
    player = membership.player
    if player.admitted and not player.excluded:
        return _("%(name)s stays on the lists, being admitted as an exception.") % {"name": player}
    others = Membership.objects.filter(player=player).exclude(pk=membership.pk)
    return _unless_member(player, others, last_day)


def after_admission(player: Player) -> str:
    return _unless_member(player, Membership.objects.filter(player=player), date.min)


def after_day(player: Player, last_day: date = date.min) -> str:
    """Without `last_day`, the player leaves every list that is not released yet."""
    return _leaves(player, _first_lists_after(last_day))


def _unless_member(player: Player, memberships: MembershipQuerySet, last_day: date) -> str:
    coming = _first_lists_after(last_day)
    left = [(each, month) for each, month in coming if not memberships.on(each.rules.list_date(month))]
    if coming and not left and not player.excluded:
        return _("%(name)s stays on the lists, being a member on their next date.") % {"name": player}
    return _leaves(player, left)


def _leaves(player: Player, periods: list[ListMonth]) -> str:
    if not periods or player.excluded:
        return _("%(name)s will not be on the lists.") % {"name": player}
    lists = "; ".join(f"{rating_list}, {month_in_words(month)}" for rating_list, month in periods)
    text = _("%(name)s leaves the lists, beginning with: %(lists)s.")
    return text % {"name": player, "lists": lists}


def _first_lists_after(day: date) -> list[ListMonth]:
    """Each list's first unreleased month whose date is later than `day`."""
    periods = []
    for rating_list in RatingList.objects.all():
        if month := rating_list.next_month:
            if rating_list.rules.list_date(month) <= day:
                month = add_months(rating_list.rules.month_in_force(day), 1)
            periods.append((rating_list, month))
    return periods
