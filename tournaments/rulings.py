"""The officer's rulings on games belong to the event, and are applied to each version afresh."""

from collections import defaultdict

from django.db.models import Q

from federation.rulebooks.terms import MATCH, PART
from tournaments import same_games
from tournaments.models import Report, Ruling


def rulings_on(report: Report) -> dict[Ruling, int | None]:
    """Those that stand, each with the key of the game that it names here. None if it names none."""
    standing = report.event.rulings.filter(withdrawn_on=None).select_related("game__report").order_by("pk")
    found: dict[Ruling, int | None] = {}
    by_report = defaultdict(list)
    for ruling in standing:
        ruled = ruling.game and ruling.game.report
        if ruled and ruled.scope == report.scope == PART and ruled.part != report.part:
            continue
        if ruled or report.kind == MATCH:
            found[ruling] = None
        if ruled:
            by_report[ruled].append(ruling)
    comparer = same_games.Comparer(report) if by_report else None
    for ruled, rulings in by_report.items():
        assert comparer
        # All games are paired, so that a return game is not taken for the one that was ruled on.
        passes = (
            same_games.exactly,
            same_games.by_pairing,
            same_games.by_outcome_and_colours,
            same_games.by_sides,
        )
        pairs = same_games.pair(comparer.games_of(ruled), comparer.games, *passes)[0]
        here: dict[int | None, int] = {old.game.pk: new.game.pk for old, new in pairs}
        found |= {ruling: here.get(ruling.game_id) for ruling in rulings}
    return found


def apply_rulings(report: Report) -> None:
    """Only `drafts.refresh` calls it."""
    rulings = rulings_on(report)
    ruled = Q(pk__in=[key for key in rulings.values() if key])
    report.games.filter(ruled, left_out=False).update(left_out=True)
    report.games.filter(~ruled, left_out=True).update(left_out=False)
    if report.late_games_count != any(ruling.game is None for ruling in rulings):
        report.late_games_count = not report.late_games_count
        report.save(update_fields=["late_games_count"])
