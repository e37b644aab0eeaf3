"""A month's inputs. A release stores them, so that no edit of the register changes a past list."""

import json
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Any

from django.db.models import Max

from federation.database.bulk import among
from federation.models import RatingList
from federation.rulebooks.rules import Rules, Version
from players.models import Adoption, BirthChange, Player, Reset
from players.recognised.adoptions import adoptions_for, adopts_from
from players.standings import juniors_on
from ratings.models import Correction
from tournaments.models import Participant, Report


@dataclass(frozen=True)
class Inputs:
    versions: list[Version]  # of the rules
    reports: list[int]  # each is frozen by its approval, with its guests and their ratings
    adoptions: dict[int, dict[int, int]]  # by report and player
    resets: dict[int, int | None]
    # `young` and `outside` are the juniors and the unlisted players, as the register had them then. They do
    # not cover players added after `last_player`, or the duplicates in `merged_then`.
    young: frozenset[int]
    outside: frozenset[int]
    last_player: int
    merged_then: dict[int, int]
    merged_since: dict[int, int] = field(default_factory=dict)  # each duplicate, with the player who was kept

    @property
    def rules(self) -> Rules:
        return Rules(self.versions)

    @property
    def juniors(self) -> frozenset[int]:
        return self.young | {kept for duplicate, kept in self.merged_since.items() if duplicate in self.young}

    @property
    def unlisted(self) -> frozenset[int]:
        listed = {kept for duplicate, kept in self.merged_since.items() if duplicate not in self.outside}
        return self.outside - listed | self.merged_since.keys()

    def adoptions_in(self, report: int) -> dict[int, int]:
        own = self.adoptions[report]
        return {self.merged_since.get(player, player): rating for player, rating in own.items()} | own

    def to_json(self) -> str:
        return json.dumps(vars(self), default=_plain, separators=(",", ":"))

    @classmethod
    def from_json(cls, text: str) -> "Inputs":
        stored = json.loads(text, object_hook=_with_number_keys)
        versions = [Version(date.fromisoformat(since), *rest) for since, *rest in stored["versions"]]
        sets = {name: frozenset(stored[name]) for name in ("young", "outside")}
        return cls(**stored | sets | {"versions": versions})


def _plain(value: date | frozenset[int]) -> object:
    return value.isoformat() if isinstance(value, date) else sorted(value)


def _with_number_keys(stored: dict[str, Any]) -> dict[Any, Any]:
    return {int(key) if key.isdecimal() else key: value for key, value in stored.items()}


def reports_due(rating_list: RatingList, month: date) -> list[Report]:
    """The approved, unrated reports whose events ended by the closing day of this month's list."""
    rules = rating_list.rules
    unrated = Report.objects.approved().filter(event__rating_list=rating_list, month=None)
    ended = unrated.filter(last_day__lte=rules.closing_day(month, official=True))
    return [
        report
        for report in ended.select_related("event").order_by("pk")
        if report.last_day <= rules.closing_day(month) or report.event.category_rules.official
    ]


def reports_rated(rating_list: RatingList, month: date) -> list[Report]:
    return list(Report.objects.approved().filter(event__rating_list=rating_list, month=month).order_by("pk"))


def gather(rating_list: RatingList, month: date, reports: Sequence[Report]) -> Inputs:
    """Read a month's inputs from the database as it is now."""
    unlisted = Player.objects.unlisted_on(rating_list.rules.list_date(month))
    return Inputs(
        versions=rating_list.rules.versions,
        reports=[report.pk for report in reports],
        adoptions=_adoptions(rating_list, reports),
        resets=dict(
            Reset.objects.filter(rating_list=rating_list, month=month).values_list("player", "rating")
        ),
        last_player=Player.objects.aggregate(last=Max("pk"))["last"] or 0,
        young=juniors_on(rating_list, month),
        outside=frozenset(unlisted.values_list("pk", flat=True)),
        merged_then=_merged(),
    )


def corrected(rating_list: RatingList, month: date, stored: Inputs) -> Inputs:
    """A released month's inputs, with the corrected reports and merges. The rest stays as it was stored."""
    reports, merged = reports_rated(rating_list, month), _merged()
    known = set(stored.reports)
    adoptions = {
        report.pk: stored.adoptions[report.pk] for report in reports if report.pk in stored.adoptions
    }
    adoptions |= _adoptions(rating_list, [report for report in reports if report.pk not in known])
    if rating_list.corrections.filter(pending=True, kind=Correction.Kind.ADOPTION).exists():
        for key, ratings in _adoptions(rating_list, reports).items():
            adoptions[key] = ratings | adoptions.get(key, {})
    if rating_list.corrections.filter(pending=True, kind=Correction.Kind.READOPTION).exists():
        # Ratings that were taken from the office's other list stay as they were stored.
        granted = [report for report in reports if not stored.rules.on(report.first_day).adopts_from]
        for report in granted:
            adoptions.pop(report.pk, None)
        adoptions |= _adoptions(rating_list, granted)
    # The stored inputs do not cover players who were added or unmerged since, so ask the register.
    undone = {
        (duplicate, kept) for duplicate, kept in stored.merged_then.items() if merged.get(duplicate) != kept
    }
    unknown = Player.objects.filter(pk__gt=stored.last_player) | Player.objects.filter(
        pk__in={key for pair in undone for key in pair}
    )
    keys = frozenset(unknown.values_list("pk", flat=True))
    unlisted = unknown.unlisted_on(stored.rules.list_date(month)).values_list("pk", flat=True)
    merged_then = dict(stored.merged_then.items() - undone)
    merged_since = {key: kept for key, kept in merged.items() if key not in merged_then and key not in keys}
    # Whoever has come into a report by a merge, or its undoing, adopts their own rating there.
    if moved := {*merged_since.values(), *(duplicate for duplicate, _kept in undone)}:
        for key, ratings in _adoptions(rating_list, reports, moved).items():
            adoptions[key] = ratings | adoptions.get(key, {})
    young = stored.young - keys | (juniors_on(rating_list, month, keys) if keys else keys)
    return replace(
        stored,
        reports=[report.pk for report in reports],
        adoptions=adoptions,
        young=_with_corrected_ages(rating_list, month, young, stored.merged_since, merged_since),
        outside=stored.outside - keys | frozenset(unlisted),
        last_player=max([stored.last_player, *keys]),
        merged_then=merged_then | {key: merged[key] for key in keys if key in merged},
        merged_since=merged_since,
    )


def _with_corrected_ages(
    rating_list: RatingList,
    month: date,
    young: frozenset[int],
    merged_before: dict[int, int],
    merged: dict[int, int],
) -> frozenset[int]:
    """Ask the register about corrected births, and about duplicates, whose birth may have been the slip."""
    applied = BirthChange.objects.filter(state=BirthChange.State.APPLIED, player__erased=False)
    asked = {*applied.values_list("player", flat=True), *(merged_before.keys() - merged.keys())}
    doubted = {key: kept for key, kept in merged.items() if kept in asked or key not in merged_before}
    if not asked and not doubted:
        return young
    juniors = juniors_on(rating_list, month, asked | set(doubted.values()))
    return young - asked - {key for key, kept in doubted.items() if kept not in juniors} | juniors & asked


def _merged() -> dict[int, int]:
    return dict(Player.objects.exclude(merged_into=None).values_list("pk", "merged_into"))


def _adoptions(
    rating_list: RatingList, reports: Sequence[Report], only: Collection[int] = ()
) -> dict[int, dict[int, int]]:
    participants = Participant.objects.filter(report__in=reports, is_guest=False)
    if only:
        participants = participants.filter(among("player", only))
    if not any(adopts_from(rating_list, day) for day in {report.first_day for report in reports}):
        participants = participants.filter(
            player__in=Adoption.objects.filter(rating_list=rating_list).values("player")
        )
    players = defaultdict(list)
    for key, player in participants.values_list("report", "player"):
        players[key].append(player)
    found = {
        report.pk: adoptions_for(rating_list, report.first_day, players[report.pk])
        for report in reports
        if report.pk in players
    }
    return {key: ratings for key, ratings in found.items() if ratings}
