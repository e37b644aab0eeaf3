"""The part of `verify` that compares what the runs stored with the rows that they took it from.

A run is recomputed from its own inputs, so damage to these rows changes no released list. It shows on the
public pages, and in the next list.
"""

from collections.abc import Iterable, Iterator

from django.db.models import F
from django.utils.translation import gettext as _

from federation.acts import subject_of
from federation.database.bulk import among
from federation.models import AuditEntry, RatingList
from federation.rulebooks.terms import UNRATED
from players.models import Adoption, Player, Reset
from ratings.models import Merge, Period
from ratings.release.ledger import Computed
from tournaments.models import Participant, Report


def about_players(keys: Iterable[int], difference: str) -> Iterator[str]:
    keys = sorted(set(keys))
    ids = dict(Player.objects.filter(among("pk", keys)).values_list("pk", "national_id")) if keys else {}
    for key in keys:
        yield _("player %(id)s: %(difference)s") % {"id": ids.get(key, "?"), "difference": difference}


def changed_rules(period: Period, computed: Computed) -> Iterator[str]:
    """Later resolutions may have been entered or withdrawn since the run."""
    day = computed.inputs.rules.list_date(period.month)
    then, now = (
        [version for version in rules.versions if version.since <= day]
        for rules in (computed.inputs.rules, period.rating_list.rules)
    )
    if then != now:
        yield _("it was computed under other rules than the list's rulebook and resolutions give")


def changed_resolutions(rating_list: RatingList) -> Iterator[str]:
    """Only the audit trail vouches for a resolution's text, and for one that no list has used yet."""
    entries = AuditEntry.objects.filter(subject=subject_of(rating_list), after__has_key="resolutions")
    last = entries.order_by("pk").last()
    if rating_list.resolutions != (last.after["resolutions"] if last else []):
        yield _("its resolutions are not those that the audit trail records")


def changed_resets(period: Period, computed: Computed) -> Iterator[str]:
    granted = Reset.objects.filter(rating_list=period.rating_list, month=period.month)
    differing = set(granted.values_list("player", "rating")) ^ set(computed.inputs.resets.items())
    difference = _("the reset of their rating is not as this list used it")
    return about_players((player for player, _rating in differing), difference)


def changed_adoptions(period: Period, computed: Computed) -> Iterator[str]:
    inputs = computed.inputs
    granted = {each.player_id: each for each in Adoption.objects.filter(rating_list=period.rating_list)}
    if not granted and not inputs.adoptions:
        return
    first_days = dict(Report.objects.filter(among("pk", inputs.reports)).values_list("pk", "first_day"))

    def due(player: int, report: int) -> int | None:
        adoption = granted.get(player)
        return adoption.rating if adoption and adoption.asked_on <= first_days[report] else None

    # A rating taken from the office's other list has no row, and may have been revised there since.
    differing = [
        player
        for report, ratings in inputs.adoptions.items()
        if not inputs.rules.on(first_days[report]).adopts_from
        for player, rating in ratings.items()
        if due(player, report) != rating
    ]
    # A line that came with a merge was rated without the kept player's adoption.
    in_time = [player for player, adoption in granted.items() if adoption.month <= period.month]
    lines = Participant.objects.filter(
        among("report_id", inputs.reports), among("player", in_time), is_guest=False, merged_from=None
    )
    differing += [
        player
        for report, player in lines.values_list("report", "player")
        if due(player, report) not in (None, inputs.adoptions.get(report, {}).get(player))
    ]
    yield from about_players(differing, _("their adopted rating is not as this list used it"))


def changed_merges(period: Period, computed: Computed) -> Iterator[str]:
    """A merge, or its undoing, is replayed only in the months in which the duplicate has a standing."""
    then = computed.inputs.merged_then | computed.inputs.merged_since
    now = Player.objects.exclude(merged_into=None).values_list("pk", "merged_into")
    differing = (key for key, _kept in then.items() ^ set(now) if computed.after.get(key, UNRATED) != UNRATED)
    return about_players(differing, _("their merge with another player is not as this list used it"))


def unrecorded_merges() -> Iterator[str]:
    recorded = Merge.objects.values("duplicate")
    unrecorded = Player.objects.exclude(merged_into=None).exclude(pk__in=recorded)
    lost = Merge.objects.exclude(duplicate__merged_into=F("kept"))
    keys = [*unrecorded.values_list("pk", flat=True), *lost.values_list("duplicate", flat=True)]
    return about_players(keys, _("the register and the record of merges disagree"))
