"""What the forwarded events should have done to members' FIDE ratings, beside what FIDE has published."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from datetime import date
from typing import NamedTuple

from django.db.models import Exists, OuterRef, QuerySet

from federation.background.progress import advancing
from federation.rulebooks.base import Rulebook
from federation.rulebooks.calculation.month import rate_month
from federation.rulebooks.fide_rules import fide_rules
from federation.rulebooks.months import add_months, month_of
from federation.rulebooks.terms import UNRATED, MonthResult, PlayedEvent, Standing
from players.models import RecognisedEntry, RecognisedList
from players.recognised.lookup import entries_on
from tournaments.fide.people import Person, fide_list, people_in
from tournaments.fide.rules import first_day_of, rulebook_of
from tournaments.fide.steps import at_fide
from tournaments.models import Report
from tournaments.reports.played import played_events
from tournaments.reports.preview import key_of


class Difference(NamedTuple):
    player: int
    reports: list[int]
    before: int | None
    expected: int | None
    published: int | None
    expected_games: int
    published_games: int

    @property
    def expected_change(self) -> int | None:
        return self.expected - self.before if self.expected and self.before else None

    @property
    def published_change(self) -> int | None:
        return self.published - self.before if self.published and self.before else None


@dataclass
class Check:
    """Of one speed. It holds keys and figures, and no name."""

    speed: str
    reports: list[int]
    lists_needed: list[date] = field(default_factory=list)  # Without these, nothing is compared.
    compared: int = 0
    not_compared: int = 0  # They met somebody whose FIDE rating the office cannot tell.
    differences: list[Difference] = field(default_factory=list)
    absent: list[int] = field(default_factory=list)  # reports whose members all have too few games


def _fides_lists() -> QuerySet[RecognisedList]:
    return RecognisedList.objects.filter(source=RecognisedList.Source.FIDE, state=RecognisedList.State.READY)


def last_list_of(month: date) -> int:
    """The key of FIDE's list of this month that was loaded last, or 0."""
    return max(_fides_lists().filter(month=month).values_list("pk", flat=True), default=0)


def months_to_check(*, unchecked: bool = False) -> list[date]:
    """Those with a loaded FIDE list that should have rated something, the latest first."""
    loaded = _fides_lists().filter(month=OuterRef("month"))
    loaded = loaded.filter(pk__gt=OuterRef("checked_up_to")) if unchecked else loaded
    return list(
        at_fide().filter(Exists(loaded)).order_by("-month").values_list("month", flat=True).distinct()
    )


def check_month(month: date) -> list[Check]:
    by_speed = defaultdict(list)
    for forwarding in at_fide().filter(month=month):
        by_speed[rulebook_of(forwarding.report).speed].append(forwarding.report)
    return [_check(month, speed, reports) for speed, reports in by_speed.items()]


def _list_of(month: date, speed: str) -> RecognisedList | None:
    """A list that an earlier release loaded has no games and no K, and so is of no use here."""
    listed = fide_list(month, speed)
    if listed and listed.month == month:
        rated = listed.entries.filter(**{f"{speed}__isnull": False})
        if any(games is not None for games in rated.values_list(f"{speed}_games", flat=True)[:20]):
            return listed
    return None


def _check(month: date, speed: str, reports: list[Report]) -> Check:
    check, previous = Check(speed, [report.pk for report in reports]), add_months(month, -1)
    first_days = {report.pk: first_day_of(report) for report in reports}
    starts = {key: min(previous, month_of(day)) for key, day in first_days.items()}
    lists = {each: _list_of(each, speed) for each in sorted({month, previous, *starts.values()})}
    check.lists_needed = [each for each, listed in lists.items() if not listed]
    if check.lists_needed:
        return check
    ids, unsure, events = dict[int, str](), set[int](), []
    for report, played in zip(advancing(reports, 60), played_events(reports), strict=True):
        played = replace(played, first_day=first_days[report.pk])
        people = people_in(
            report, list(report.participants.select_related("player")), lists[starts[report.pk]]
        )
        by_key = {key_of(each.line): each for each in people}
        events.append(_as_fide_rates_it(played, by_key, rulebook_of(report)))
        ids |= {key: each.fide_id for key, each in by_key.items() if key > 0 and each.fide_id}
        unknown = {key for key, each in by_key.items() if each.is_contradicted or each.is_erased}
        pairs = ({game.white, game.black} for game in played.games if game.black)
        unsure.update(*(pair for pair in pairs if pair & unknown))
    check.not_compared = len(ids.keys() & unsure)
    ids = {player: key for player, key in ids.items() if player not in unsure}
    before, after = (entries_on(lists[each], ids.values()) for each in (previous, month))
    current = {player: _standing(before.get(key), speed) for player, key in ids.items()}
    result = rate_month(fide_rules(reports[0].parsed_clock), month, current, events, lambda _month: {})
    _compare(check, result, {player: after.get(key) for player, key in ids.items()}, current)
    return check


def _standing(entry: RecognisedEntry | None, speed: str) -> Standing:
    rating = getattr(entry, speed, None)
    return Standing(rating, getattr(entry, f"{speed}_k"), peak=rating) if rating else UNRATED


def _as_fide_rates_it(played: PlayedEvent, people: dict[int, Person], rulebook: Rulebook) -> PlayedEvent:
    """The event with FIDE's start ratings."""
    entries = {key: each.entry for key, each in people.items()}
    speed, source = rulebook.speed, rulebook.adopts_from
    return replace(
        played,
        start_list={key: _standing(entry, speed) for key, entry in entries.items()},
        guests={key: getattr(entries[key], speed, None) for key in played.guests},
        adoptions={key: rating for key, entry in entries.items() if (rating := getattr(entry, source, None))},
    )


def _compare(
    check: Check,
    result: MonthResult,
    entries: dict[int, RecognisedEntry | None],
    current: dict[int, Standing],
) -> None:
    """A newcomer's earlier results are not on any list. So only a first rating that is missing is named."""
    reports_of = defaultdict(list)
    for calculation in result.calculations:
        if calculation.games and calculation.player in entries:
            reports_of[calculation.player].append(calculation.report)
    counted, short = set[int](), set[int]()
    for player, reports in reports_of.items():
        before, entry = current[player].rating, entries[player]
        expected, games = result.changed.get(player, current[player]).rating, result.games.get(player, 0)
        published, published_games = (getattr(entry, check.speed + each, None) for each in ("", "_games"))
        published_games = published_games or 0
        if not before and not expected:
            continue
        check.compared += 1
        lacks_games = published_games < games
        (short if lacks_games else counted).update(reports)
        # With more games than ours, a higher rating needs no explanation.
        is_lower = (published or 0) < (expected or 0)
        if lacks_games or (published != expected and (published_games == games or (before and is_lower))):
            check.differences.append(
                Difference(player, reports, before, expected, published, games, published_games)
            )
    check.differences.sort(key=lambda each: (each.published_games - each.expected_games, each.player))
    check.absent = sorted(short - counted)
