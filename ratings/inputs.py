"""A month's inputs. A release stores it, so that no edit of the register changes a past list."""

import json
from dataclasses import asdict, dataclass
from datetime import date

from django.db.models import Max

from federation.models import RatingList
from federation.rulebooks.rules import Rules, Version
from players.models import Player
from players.standings import juniors_on
from tournaments.models import Report


@dataclass(frozen=True)
class Inputs:
    versions: list[Version]  # of the rules
    reports: list[int]  # each is frozen by its approval, with its guests and their ratings
    juniors: frozenset[int]
    unlisted: frozenset[int]
    last_player: int  # the two sets say nothing of players who joined the register later

    @property
    def rules(self) -> Rules:
        return Rules(self.versions)

    def to_json(self) -> str:
        return json.dumps(asdict(self), default=_plain, separators=(",", ":"))

    @classmethod
    def from_json(cls, text: str) -> "Inputs":
        stored = json.loads(text)
        return cls(
            versions=[Version(date.fromisoformat(since), *rest) for since, *rest in stored["versions"]],
            reports=stored["reports"],
            juniors=frozenset(stored["juniors"]),
            unlisted=frozenset(stored["unlisted"]),
            last_player=stored["last_player"],
        )


def _plain(value: date | frozenset[int]) -> object:
    return value.isoformat() if isinstance(value, date) else sorted(value)


def reports_due(rating_list: RatingList, month: date) -> list[Report]:
    """The approved reports that no list has rated, and whose events ended by this one's closing day."""
    rules = rating_list.rules
    unrated = Report.objects.approved().filter(event__rating_list=rating_list, month=None)
    return [
        report
        for report in unrated.filter(last_day__lte=rules.closing_day(month, official=True))
        .select_related("event")
        .order_by("pk")
        if report.last_day <= rules.closing_day(month) or report.event.standing.official
    ]


def gather(rating_list: RatingList, month: date, reports: list[Report]) -> Inputs:
    """The inputs as the office's rows have them now."""
    unlisted = Player.objects.unlisted_on(rating_list.rules.list_date(month))
    return Inputs(
        versions=rating_list.rules.versions,
        reports=[report.pk for report in reports],
        last_player=Player.objects.aggregate(last=Max("pk"))["last"] or 0,
        juniors=juniors_on(rating_list, month),
        unlisted=frozenset(unlisted.values_list("pk", flat=True)),
    )
