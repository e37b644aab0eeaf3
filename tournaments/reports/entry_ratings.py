"""Entry ratings by age: from the year of birth until a run has used them, and after that as it used them."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace

from federation.database.bulk import among
from federation.rulebooks.rules import Rules
from federation.rulebooks.terms import EntryRating, PlayedEvent
from players.models import Player
from tournaments.matching.new_members import entered_since
from tournaments.models import Participant, UsedEntryRating, rated_as


def with_entry_ratings(rules: Rules, events: list[PlayedEvent]) -> list[PlayedEvent]:
    giving = {each.report: each for each in events if rules.on(each.first_day).gives_entry_ratings}
    if not giving:
        return events
    used = defaultdict(list)
    rows = UsedEntryRating.objects.filter(among("report__event", {each.event for each in giving.values()}))
    for row in rows.select_related("report").defer("report__stated", "report__warnings").order_by("pk"):
        used[row.report.event_id, row.report.first_day.year, row.key].append(row)
    ratings: dict[int, dict[int, EntryRating]] = defaultdict(dict)
    for line in Participant.objects.filter(among("report", giving)).select_related("player"):
        event, key = giving[line.report_id], rated_as(line.number, line.player_id, line.is_guest)
        if kept := _used_for(line, used[event.event, event.first_day.year, key]):
            ratings[event.report][key] = EntryRating(kept.rating, kept.origin, kept.age_class)
        else:
            rulebook = rules.on(event.first_day)
            ratings[event.report][key] = rulebook.entry_rating_by_age(event.first_day, birth_year_of(line))
    return [replace(each, entry_ratings=ratings[each.report]) for each in events]


def _used_for(line: Participant, rows: list[UsedEntryRating]) -> UsedEntryRating | None:
    """A member's holds for every part and version of the event. A guest's year is each report's own."""
    if own := [row for row in rows if row.report_id == line.report_id]:
        return own[0]
    is_settled = line.name == Player.ERASED if line.is_guest else line.player_id is not None
    return rows[-1] if rows and is_settled else None


def birth_year_of(line: Participant) -> int | None:
    if line.new_member:
        joined = entered_since(line)  # Approval will take this player, and not add another.
        year: int | None = joined[0].birth_year if joined else line.new_member["birth_year"]
        return year
    in_register = line.player.birth_year if line.player else None
    return line.birth_year or in_register if line.is_guest else in_register


def keep_entry_ratings(used: Mapping[tuple[int, int], EntryRating]) -> None:
    """`used` is by report and player, as a month's result has them."""
    rows = [
        UsedEntryRating(report_id=report, key=key, **each._asdict()) for (report, key), each in used.items()
    ]
    UsedEntryRating.objects.bulk_create(rows, ignore_conflicts=True)
