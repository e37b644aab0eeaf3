"""Two entries that may be one person, side by side, and which of them to keep."""

from typing import NamedTuple

from django.db.models import Exists, F, OuterRef, Q

from federation.models import RatingList
from federation.rulebooks.results import PAIRED_RESULTS, PLAYED
from federation.rulebooks.terms import Standing
from players.models import Membership, Player
from players.standings import standings_on
from ratings.corrections.acts.merging import obstacle
from tournaments.models import Game, Report

PLAYED_RESULTS = [code for code, result in PAIRED_RESULTS.items() if result.how == PLAYED]


class History(NamedTuple):
    player: Player
    memberships: list[Membership]  # newest first
    ratings: list[tuple[RatingList, Standing]]
    games: int  # in published reports
    last_report: Report | None

    @property
    def weight(self) -> tuple[bool, bool, int, int]:
        """A rating counts first, then not being only in past lists, then games, then the entry's age."""
        rated_games = sum(standing.total_games for _list, standing in self.ratings)
        is_of_the_past = self.player.from_past_list and not self.memberships
        return bool(self.ratings), not is_of_the_past, max(rated_games, self.games), -self.player.pk


def history_of(player: Player) -> History:
    ratings = [
        (rating_list, standing)
        for rating_list in RatingList.objects.all()
        if rating_list.latest_month
        for standing in standings_on(rating_list, rating_list.latest_month, [player.pk]).values()
        if standing.rating
    ]
    reports = (
        Report.objects.published().filter(participants__player=player).exclude(scope=Report.Scope.ACTIVITY)
    )
    plays = player.participations.filter(
        Q(number=OuterRef("white")) | Q(number=OuterRef("black")), report=OuterRef("report")
    )
    games = Game.objects.filter(
        Exists(plays), report__in=reports, result__in=PLAYED_RESULTS, in_other_part=False
    )
    memberships = player.memberships.select_related("club").order_by(F("first_day").desc(nulls_last=True))
    return History(player, list(memberships), ratings, games.count(), reports.order_by("last_day").last())


def proposed_to_keep(one: History, other: History) -> Player:
    """The entry with more history, unless the merge is possible only the other way round."""
    more, less = (each.player for each in sorted((one, other), key=lambda each: each.weight, reverse=True))
    return less if obstacle(more, less) and not obstacle(less, more) else more
