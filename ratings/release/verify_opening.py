"""The part of `verify` for the opening list, which was imported and so cannot be recomputed."""

from collections import defaultdict
from collections.abc import Iterator

from django.utils.translation import gettext as _

from federation.acts import subject_of
from federation.models import AuditEntry
from players.models import Player
from ratings.importing.pools import pools_from
from ratings.models import BroughtGame, Period
from ratings.release.digests import opening_digests
from ratings.release.ledger import Computed
from ratings.release.verify_inputs import about_players


def changed_standings(period: Period, computed: Computed) -> Iterator[str]:
    """The entries vouch only for ratings and K. The run's digest has peaks, games and last games too."""
    assert period.run
    if not opening_digests(period, computed.after).items() <= period.run.digests.items():
        yield _("its standings, such as a peak or a number of games, have changed since its release")


def changed_pools(period: Period, computed: Computed) -> Iterator[str]:
    """Each entry of a pool must be the sum of the games that its player brought."""
    current = BroughtGame.objects.current().filter(rating_list=period.rating_list)
    games = list(current.select_related("player"))
    kept = dict(Player.objects.exclude(merged_into=None).values_list("pk", "merged_into"))
    brought = defaultdict(list)
    for game in games:
        brought[kept.get(game.player_id, game.player_id), game.entry, game.month].append(game)
    differing = []
    for player, standing in computed.after.items():
        for entry in standing.pool:
            own = brought[kept.get(player, player), entry.report, entry.month]
            sums = len(own), sum(game.score for game in own), sum(game.opponent_rating for game in own)
            if sums != (entry.games, entry.half_points, entry.total_value):
                differing.append(player)
    # A pool may also be lost. But correcting an opening rating empties it, and 0.1.0 joined none in a merge.
    rated = {player for player, standing in computed.after.items() if standing.rating}
    pools, _left_out = pools_from(computed.inputs.rules.of_list(period.month), period.month, games, rated)
    corrected = set(
        AuditEntry.objects.filter(act="Opening rating corrected").values_list("subject", flat=True)
    )
    differing += [
        player
        for player in pools.keys() - set(kept.values())
        if player not in computed.after or computed.after[player].pool != pools[player].pool
        if subject_of(Player(pk=player)) not in corrected
    ]
    return about_players(differing, _("the games that they brought do not add up to their pool"))
