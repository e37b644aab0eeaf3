"""The officer's rulings on games belong to the event, and are applied to each version afresh."""

from collections import Counter, defaultdict

from django.db.models import Q

from federation.rulebooks.terms import MATCH, PART, SWISS, WHOLE
from tournaments.models import Report, Ruling
from tournaments.reports import same_games
from tournaments.reports.overlap import restarts_round_numbers
from tournaments.reports.parts import LIVE
from tournaments.reports.same_games import Compared


def rulings_on(report: Report) -> dict[Ruling, int | None]:
    """Return the rulings in force, each with the key of its game in this report, or None if it has none."""
    in_force = report.event.rulings.filter(withdrawn_on=None).select_related("game__report").order_by("pk")
    found: dict[Ruling, int | None] = {}
    by_report = defaultdict(list)
    for ruling in in_force:
        if ruling.game:
            by_report[ruling.game.report].append(ruling)
        elif report.kind == MATCH:
            found[ruling] = None
    comparer = same_games.Comparer(report) if by_report else None
    for ruled, rulings in by_report.items():
        assert comparer
        is_other_part = ruled.scope == report.scope == PART and ruled.part != report.part
        at_home = _still_in_their_part(ruled) if is_other_part else {}
        here = _games_here(report, comparer, ruled, is_other_part)
        found |= {each: here.get(each.game_id) for each in rulings if each.game_id not in at_home}
    return found


def _still_in_their_part(ruled: Report) -> dict[int | None, int]:
    """A ruling follows its game into another part only once its own part has given that game up."""
    newest = ruled.event.reports.filter(part=ruled.part, state__in=LIVE).order_by("version").last()
    if newest is None:
        return {}
    own = set(newest.games.filter(in_other_part=False).values_list("pk", flat=True))
    here = _games_here(newest, same_games.Comparer(newest), ruled, is_other_part=False)
    return {old: new for old, new in here.items() if new in own}


def _games_here(
    report: Report, comparer: same_games.Comparer, ruled: Report, is_other_part: bool
) -> dict[int | None, int]:
    """Map the keys of the games in `ruled` to those in `report`.

    All games are paired, so that a return game is not taken for the one that was ruled on.
    """
    theirs = comparer.games_of(ruled)
    if is_other_part and restarts_round_numbers(report, comparer.games, ruled, theirs):
        return {}
    pairs, missing, rest = same_games.same_in(*same_games.on_equal_terms(theirs, comparer.games))
    changed, missing, rest = same_games.pair(missing, rest, same_games.by_pairing)
    passes = same_games.by_outcome, same_games.by_sides
    meetings = Counter(game.sides for game in [*theirs, *comparer.games])

    def is_the_same(old: Compared, new: Compared) -> bool:
        meet_once = ruled.scope == report.scope == WHOLE and meetings[old.sides] == 2
        return same_games.keeps_colours(old, new) or (meet_once and report.kind == SWISS)

    moved = same_games.pair(missing, rest, *passes, allow=is_the_same).pairs
    return {old.game.pk: new.game.pk for old, new in pairs + changed + moved}


def apply_rulings(report: Report) -> None:
    """Mark the report's games as the rulings require. Only `drafts.refresh` calls this."""
    if not report.event.rulings.exists():  # There never was a ruling, so there are no marks to clear.
        return
    rulings = rulings_on(report)
    ruled = Q(pk__in=[key for key in rulings.values() if key])
    report.games.filter(ruled, left_out=False).update(left_out=True)
    report.games.filter(~ruled, left_out=True).update(left_out=False)
    if report.late_games_count != any(ruling.game is None for ruling in rulings):
        report.late_games_count = not report.late_games_count
        report.save(update_fields=["late_games_count"])
