"""The base class of all rulebooks. Each regulation subclasses it and overrides what its articles set."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from fractions import Fraction
from typing import ClassVar

from federation.rulebooks import explanations, summary
from federation.rulebooks.calculation.tables import TABLE_END, dp, half_up
from federation.rulebooks.findings import ORDINARY, Category, Facts, Finding
from federation.rulebooks.months import add_months
from federation.rulebooks.terms import EntryRating, Note, PlayedEvent, PoolEntry
from federation.rulebooks.text import Message, decimal, points, signed
from federation.rulebooks.text import gettext_noop as _

# Takes the two start ratings. Returns why the game counts for neither side, or "" if it counts.
GameFilter = Callable[[int | None, int | None], str]


@dataclass(frozen=True)
class Rulebook:
    """The fields are the figures that a resolution can amend."""

    code: ClassVar[str]
    title: ClassVar[str]
    articles: ClassVar[Mapping[str, str]]
    texts: ClassVar[Mapping[str, str]] = explanations.LEFT_OUT | explanations.NOTES

    speed: ClassVar[str] = "standard"  # which of a guest's recognised ratings counts
    list_day: ClassVar[int]
    raises_to_floor: ClassVar[bool] = False
    drops_scoreless_events: ClassVar[bool] = False
    has_round_robin_method: ClassVar[bool] = False
    pools_round_robin_at_own_average: ClassVar[bool] = False
    protects_winners: ClassVar[bool] = False
    team_play_is_activity: ClassVar[bool] = False
    team_forfeit_is_activity: ClassVar[bool] = True  # where team play is
    # Whether everybody has a start rating, so that there is no pool. See `entry_rating`.
    gives_entry_ratings: ClassVar[bool] = False
    parts_start_afresh: ClassVar[bool] = False
    prints_birth_year: ClassVar[bool] = False
    lists_titled_unrated: ClassVar[bool] = False
    ranking_months: ClassVar[tuple[int, ...]] = ()

    categories: ClassVar[Mapping[str, Category]] = {ORDINARY: Category(_("An ordinary event"))}
    # The extra questions on the registration form: "is_norm", "is_league", "expected_top_rating",
    # "arbiters", "schedule", "entry_list", and "elsewhere" if members can announce events elsewhere.
    asks: ClassVar[frozenset[str]] = frozenset()
    adopts_from: ClassVar[str] = ""  # the speed of the list whose rating a newcomer adopts automatically
    adopts_on_request: ClassVar[bool] = False  # whether a new member can ask for a recognised rating
    forwards_to_fide: ClassVar[bool] = False  # whether events are also rated by FIDE, unless one says not
    complaint_days: ClassVar[int] = 10  # S10.1; also used where a regulation has no complaints procedure
    complaint_appeal_days: ClassVar[int] = 5
    # If the rulebook has a "reset" article, a player can ask to reset a rating of at most `old_low_rating`
    # that dates from before `old_low_before`.
    old_low_rating: ClassVar[int] = 0
    old_low_before: ClassVar[date] = date.min
    unused_figures: ClassVar[frozenset[str]] = frozenset()  # inherited, but with no meaning here

    floor: int = 1000
    largest_difference: int = 400
    first_rating_games: int = 5
    pool_lists: int = 24
    active_lists: int = 12
    report_days: int = 7
    least_minutes: int = 60

    def __init_subclass__(cls) -> None:
        if "k" in vars(cls) and "describe_k" not in vars(cls):  # The inherited description would be wrong.
            cls.describe_k = Rulebook.describe_k  # type: ignore[method-assign]

    def article(self, key: str) -> str:
        """Return the article's number, or "" if the regulation has no such article."""
        return self.articles.get(key, "")

    def builds_on(self, other: "Rulebook") -> bool:
        """Whether this regulation is a variant of the other, as FIDE's rapid chapter is of its standard."""
        return isinstance(self, type(other))

    # The summary on the rules page

    def describe(self) -> summary.Summary:
        return summary.common_rules(self)

    def describe_k(self) -> summary.Summary:
        """Separate from `describe`, because K comes from the list in force, which may have older rules."""
        yield from ()

    def rule(self, heading: str, article: str, text: str, **values: object) -> summary.Rule:
        """Build one rule of the summary. `text` can use the rulebook's figures as well as `values`."""
        return summary.Rule(heading, Message(text, vars(self) | values), self.article(article))

    # The calendar

    def list_date(self, month: date) -> date:
        return month.replace(day=self.list_day)

    def closing_day(self, month: date, *, official: bool = False) -> date:
        return month - timedelta(days=1)

    def active_since(self, month: date) -> date:
        """The oldest list whose games keep a player on this month's ranking."""
        return add_months(month, 1 - self.active_lists)

    def report_due(self, last_day: date, *, official: bool = False) -> date:
        return last_day + timedelta(days=self.report_days)

    def last_day_to_report(self, last_day: date, *, official: bool) -> date:
        """After it no exception gets the event rated."""
        return date.max

    # A rated player

    def k(self, rating: int, peak: int, total_games: int, junior: bool) -> int:
        raise NotImplementedError

    def history_behind(self, k: int, rating: int, junior: bool) -> tuple[int | None, int | None]:
        """Return the total of games and the peak that an imported K implies, each None if unknown."""
        return None, None

    def juniors_born_after(self, month: date) -> tuple[date, int] | None:
        """Juniors were born after this day or, where only the year is known, after this year."""
        return None

    def difference_limit(self, event: PlayedEvent, rating: int) -> int:
        return self.largest_difference if self.largest_difference < TABLE_END else TABLE_END

    def game_filter(self, event: PlayedEvent) -> GameFilter | None:
        return None

    def k_limit(self, games_in_month: int) -> int | None:
        return None

    def round_change(self, hundredths: int) -> int:
        return half_up(hundredths, 100)

    def take_over(self, previous: "Rulebook", rating: int) -> tuple[int, Note] | None:
        """Return the new rating and a note, if a rating changes on the first list under this rulebook."""
        return None

    # A newcomer

    def entry_rating(self, event: PlayedEvent, player: int) -> EntryRating:
        """What a player with no rating on this list plays with, if the rulebook `gives_entry_ratings`."""
        raise NotImplementedError

    def entry_rating_by_age(self, first_day: date, birth_year: int | None) -> EntryRating:
        """The office puts these into an event's `entry_ratings`, and keeps those that a list has used."""
        raise NotImplementedError

    def qualifying_games(self, pool: Sequence[PoolEntry]) -> int:
        return sum(entry.games for entry in pool)

    def first_rating(self, pool: Sequence[PoolEntry]) -> tuple[int, Note]:
        games = sum(entry.games for entry in pool)
        half_points = sum(entry.half_points for entry in pool)
        mean = Fraction(sum(entry.total_value for entry in pool), games)
        offset = 20 * (half_points - games) if half_points >= games else dp(half_points, games)
        rating = half_up(mean + offset)
        values = {"points": points(half_points), "games": games, "mean": decimal(mean)}
        return rating, ("first_rating", values | {"offset": signed(offset), "rating": rating})

    # Admission

    def category(self, key: str) -> Category:
        """Return the category. An unknown key, such as another rulebook's, gives the ordinary category."""
        return self.categories.get(key, self.categories[ORDINARY])

    def reports_monthly(self, facts: Facts) -> bool:
        """Whether the event must be reported in parts."""
        return False

    def admit(self, facts: Facts) -> list[Finding]:
        raise NotImplementedError
