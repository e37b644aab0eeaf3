"""The finding on games that a newcomer has brought with the opening list, and that are now reported too."""

from collections import defaultdict
from collections.abc import Iterator

from federation.rulebooks.findings import Finding
from federation.rulebooks.months import add_months
from federation.rulebooks.results import PLAYED, RESULTS
from federation.rulebooks.terms import PoolEntry
from federation.rulebooks.text import Message
from federation.rulebooks.text import gettext_noop as _
from tournaments.admission.duplicates import NEAR_COPY
from tournaments.admission.listing import if_any
from tournaments.reports.preview import Preview, key_of

NEAR_RATING = 20  # An opponent's rating may have been taken from the list before.


def findings(preview: Preview) -> Iterator[Finding]:
    played, ratings = preview.played, preview.start_ratings
    rules = preview.report.event.rating_list.rules
    recent = add_months(played.first_day, -2)
    brought = {
        key: entries
        for key, standing in preview.start_list.items()
        if (entries := [each for each in standing.pool if each.report < 0 and each.month >= recent])
    }
    results: dict[int, list[tuple[int, int]]] = defaultdict(list)  # score, opponent's rating
    for game in played.games if brought else ():
        if (result := RESULTS[game.result]).how == PLAYED and game.black:
            results[game.white] += [(result.white, ratings[game.black])] if game.black in ratings else []
            results[game.black] += [(result.black, ratings[game.white])] if game.white in ratings else []

    def is_here(entry: PoolEntry, own: list[tuple[int, int]]) -> bool:
        """Of an event that was under way at the move, only some games may have been brought."""
        count, was_under_way = entry.games, played.first_day <= rules.closing_day(entry.month)
        if not 0 < count <= len(own) or (count < len(own) and not was_under_way):
            return False
        scores, opponents = (sorted(column) for column in zip(*own, strict=True))
        lowest, highest = sum(opponents[:count]), sum(opponents[-count:])
        is_near = lowest - NEAR_RATING * count <= entry.total_value <= highest + NEAR_RATING * count
        return is_near and sum(scores[:count]) <= entry.half_points <= sum(scores[-count:])

    names = (
        each
        for each in preview.participants
        if any(is_here(entry, results[key_of(each)]) for entry in brought.get(key_of(each), ()))
    )
    text = _("These newcomers' games seem to have been imported already, with the opening list: %(names)s.")
    remedy = Message(_("If so, the officer must take them out of the newcomers' file, and import it again."))
    yield from if_any(NEAR_COPY, text, remedy, names=names)
