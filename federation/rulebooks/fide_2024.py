"""FIDE's rating regulations of 1 March 2024 (N), as they differ from those of 2014."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from fractions import Fraction

from federation.rulebooks import checks, checks_clock, checks_field
from federation.rulebooks.base import GameFilter, Rulebook
from federation.rulebooks.calculation.tables import TABLE_END, dp, half_away_from_zero, half_up
from federation.rulebooks.checks_clock import ClockBand
from federation.rulebooks.fide_2014 import JUNIOR_AGE, Fide2014
from federation.rulebooks.figures import amendable
from federation.rulebooks.findings import ORDINARY, PASSED, WARNING, Category, Facts, Finding
from federation.rulebooks.months import add_months
from federation.rulebooks.summary import CHANGE, FIRST_RATING, GAMES, Summary
from federation.rulebooks.terms import ACTIVITY, PART, Note, PlayedEvent, PoolEntry
from federation.rulebooks.text import Message, decimal, points, signed
from federation.rulebooks.text import gettext_noop as _

TOP_PLAYER_RATING, TOP_WOMAN_RATING = 2700, 2500  # N0.2
MINUTES_FROM_RATING = [  # N1.1
    ClockBand(from_rating=1800, minutes=90),
    ClockBand(from_rating=2400, minutes=120),
]
LONGEST_PART_DAYS = 90  # the office's own limit
ADDED_DRAWS, ADDED_OPPONENT_RATING, HIGHEST_FIRST_RATING = 2, 1800, 2200  # N8.2.2-3
UNLIMITED_FROM_RATING, UNLIMITED_SINCE = 2650, date(2025, 10, 1)  # N8.3.1
MAX_K_TIMES_GAMES = 700  # N8.3.3
MONTH_END_DAYS, LISTS_TO_REPORT_IN = 5, 3  # N9.1
RAISED_BELOW, RAISED_SHARE_OF_GAP = 2000, Fraction(2, 5)


@dataclass(frozen=True)
class Fide2024(Fide2014):
    code = "fide-2024"
    title = _("FIDE, 2024")
    articles = {
        **dict.fromkeys(["registration_days", "top_registration_days"], "N0.2"),
        **dict.fromkeys(["short_clock", "least_minutes"], "N1.1"),
        "first_control_move": "N1.2",
        "hours_a_day": "N3.1",
        "monthly_report_days": "N4.1",
        **dict.fromkeys(["forfeit", "bye", "no_move", "unfinished", "officer"], "N5.1"),
        "unrated_match": "N6.1",
        "match_decided": "N6.2",
        "start_rating": "N7.1.1",
        "closing_day": "N7.1.3",
        **dict.fromkeys(["pool", "pool_lists", "first_rating_games", "first_below_floor"], "N7.1.4"),
        **dict.fromkeys(["floor", "below_floor"], "N7.2.1"),
        "active_lists": "N7.2.2",
        **dict.fromkeys(["scoreless", "waiting"], "N8.2.1"),
        **dict.fromkeys(["first_rating", "first_with_draws", "first_at_most"], "N8.2.2-3"),
        "current_rating": "N8.2.4",
        **dict.fromkeys(["unrated_opponent", "largest_difference"], "N8.3.1"),
        "change": "N8.3.2",
        **dict.fromkeys(["k_new", "k_usual", "k_top", "k_limited"], "N8.3.3"),
        "rounding": "N8.3.4",
        "report_sent": "N9.1",
        "raised_once": "FIDE 2024-03",
    }

    has_round_robin_method = False
    pools_round_robin_at_own_average = False

    categories = {
        ORDINARY: Fide2014.categories[ORDINARY],
        "continental": Category(
            _("A continental or world event"), mandatory=True, official=True, article="N0.3"
        ),
    }
    asks = frozenset({"expected_top_rating", "schedule"})
    forwards_to_fide = False
    unused_figures = frozenset({"report_days", "norm_registration_days", "longest_days"})

    floor: int = 1400
    registration_days: int = 3
    first_control_move: int = 30
    top_registration_days: int = amendable(30, _("Days of notice for an event with top players"), 0, 180)
    monthly_report_days: int = amendable(
        30, _("Length in days above which an event must report monthly"), 7, 366
    )

    def describe(self) -> Summary:
        yield from super().describe()
        yield from self.describe_large_differences()
        text = _(
            "K times your number of games in the month may not exceed %(limit)s. If it would, K is lowered."
        )
        yield self.rule(CHANGE, "k_limited", text, limit=MAX_K_TIMES_GAMES)
        text = _(
            "Two draws against %(opponent)s are added to your games. A first rating is at most %(most)s."
        )
        yield self.rule(
            FIRST_RATING, "first_rating", text, opponent=ADDED_OPPONENT_RATING, most=HIGHEST_FIRST_RATING
        )

    def describe_clock(self) -> Summary:
        text = _(
            "If either player is rated %(rating)s or more, a game counts only with %(minutes)s minutes each."
        )
        for rating, minutes in MINUTES_FROM_RATING:
            yield self.rule(GAMES, "short_clock", text, rating=rating, minutes=minutes)

    def describe_large_differences(self) -> Summary:
        text = _(
            "In events from %(since)s on, the whole difference counts for a player rated %(rating)s or more."
        )
        yield self.rule(
            CHANGE, "largest_difference", text, since=UNLIMITED_SINCE, rating=UNLIMITED_FROM_RATING
        )

    def juniors_born_after(self, month: date) -> tuple[date, int]:
        year = month.year - JUNIOR_AGE - 1
        return date(year, 12, 31), year

    def difference_limit(self, event: PlayedEvent, rating: int) -> int:
        if rating >= UNLIMITED_FROM_RATING and event.first_day >= UNLIMITED_SINCE:
            return TABLE_END
        return super().difference_limit(event, rating)

    def game_filter(self, event: PlayedEvent) -> GameFilter | None:
        if event.minutes is None or (limit := self.lowest_rating_left_out(event.minutes)) is None:
            return None
        return lambda white, black: "short_clock" if max(white or 0, black or 0) >= limit else ""

    def lowest_rating_left_out(self, minutes: Fraction) -> int | None:
        """The lowest start rating at which a game with this clock does not count, or None if all count."""
        bands = [ClockBand(from_rating=0, minutes=self.least_minutes), *MINUTES_FROM_RATING]
        return next((band.from_rating for band in bands if minutes < band.minutes), None)

    def k_limit(self, games_in_month: int) -> int:
        return max(1, MAX_K_TIMES_GAMES // games_in_month)  # a limit of 0 would be read as no limit

    def round_change(self, hundredths: int) -> int:
        return half_away_from_zero(hundredths, 100)  # N8.3.4

    def take_over(self, previous: Rulebook, rating: int) -> tuple[int, Note] | None:
        raised = rating + half_up(RAISED_SHARE_OF_GAP * (RAISED_BELOW - rating))
        if (previous.code, self.code) != (Fide2014.code, Fide2024.code) or raised <= rating:
            return None
        return raised, ("raised_once", {"before": rating, "gain": raised - rating, "rating": raised})

    def first_rating(self, pool: Sequence[PoolEntry]) -> tuple[int, Note]:
        games = sum(entry.games for entry in pool)
        half_points = sum(entry.half_points for entry in pool)
        total = sum(entry.total_value for entry in pool) + ADDED_DRAWS * ADDED_OPPONENT_RATING
        mean = Fraction(total, games + ADDED_DRAWS)
        offset = dp(half_points + ADDED_DRAWS, games + ADDED_DRAWS)
        reached = half_up(mean + offset)
        rating = min(reached, HIGHEST_FIRST_RATING)
        values = {"points": points(half_points), "games": games, "opponent": ADDED_OPPONENT_RATING}
        values |= {"mean": decimal(mean), "offset": signed(offset), "reached": reached, "rating": rating}
        return rating, ("first_at_most" if rating < reached else "first_with_draws", values)

    def report_due(self, last_day: date, *, official: bool = False) -> date:
        """The closing day of the list after the event's month.

        An event that ends in the last five days of a month has until the list after that.
        """
        following = add_months(last_day, 1)
        is_late_in_month = (following - last_day).days <= MONTH_END_DAYS
        return self.closing_day(add_months(following, is_late_in_month), official=official)

    def last_day_to_report(self, last_day: date, *, official: bool) -> date:
        """The closing day of the third list that could have taken the event."""
        first_list = add_months(last_day, 1)
        if self.closing_day(first_list, official=official) < last_day:
            first_list = add_months(first_list, 1)
        return self.closing_day(add_months(first_list, LISTS_TO_REPORT_IN - 1), official=official)

    def forward_by(self, last_day: date, *, official: bool = False) -> list[date]:
        return [  # N9.1
            self.report_due(last_day, official=official),
            self.last_day_to_report(last_day, official=official),
        ]

    def reports_monthly(self, facts: Facts) -> bool:
        return facts.event_days > self.monthly_report_days

    def admit(self, facts: Facts) -> list[Finding]:
        return [
            *self.registered(facts),
            *checks.mandatory(self.category(facts.category)),
            *self.minutes(facts),
            *self.first_control(facts),
            *self.play_in_a_day(facts),
            *self.parts(facts),
            *self.match(facts),
            *self.report_sent(facts),
            *checks_field.completeness(facts, ""),  # the office's own check
            *checks_field.round_by_round(facts, self.article("report_sent")),
        ]

    def days_of_notice(self, facts: Facts) -> int:
        top_woman = max((each.rating or 0 for each in facts.entrants if each.sex == "f"), default=0)
        is_top = facts.top_rating > TOP_PLAYER_RATING or top_woman > TOP_WOMAN_RATING
        return self.top_registration_days if is_top else self.registration_days

    def minutes(self, facts: Facts) -> checks.Findings:
        yield from checks_clock.minutes(facts, "N1.1", self.least_minutes)
        if facts.clock is None or not (limit := self.lowest_rating_left_out(facts.clock.minutes)):
            return
        values = {"rating": limit, "needed": dict(MINUTES_FROM_RATING)[limit]}
        if facts.report:
            pairs = facts.report.start_ratings
            count = values["count"] = sum(max(white or 0, black or 0) >= limit for white, black in pairs)
            if not count:
                return
            text = _(
                "Games that will not be rated: %(count)s. With a player rated %(rating)s or more, the time "
                "control must give at least %(needed)s minutes."
            )
            remedy = _("Check that the time control is right. The other games are rated as usual.")
        elif facts.entrants and facts.top_rating < limit:
            return
        else:
            text = _("With this time control, the games of anyone rated %(rating)s or more are not rated.")
            remedy = _("If anyone rated %(rating)s or more may enter, give at least %(needed)s minutes.")
        yield Finding("games_left_out", WARNING, "N1.1", Message(text, values), Message(remedy, values))

    def first_control(self, facts: Facts) -> checks.Findings:
        if facts.clock and (control := facts.clock.first_control):
            values = {"control": control, "move": self.first_control_move}
            text = _("First time control: at move %(control)s (move %(move)s or later is required).")
            remedy = _("Put the first time control at move %(move)s, or use one period for the whole game.")
            passed = control >= self.first_control_move
            message = Message(text, values)
            yield checks.judge("first_control", "N1.2", passed, message, Message(remedy, values))

    def parts(self, facts: Facts) -> checks.Findings:
        article = self.article("monthly_report_days")
        if facts.scope == ACTIVITY:
            yield checks.no_activity_reports(self.article("active_lists"))
        elif self.reports_monthly(facts):
            yield checks.monthly_reports(facts, article, self.monthly_report_days)
            if facts.scope == PART:
                yield self.part_length(facts, "", LONGEST_PART_DAYS)
        elif facts.scope == PART:
            yield checks.too_short_for_parts(article, self.monthly_report_days)

    def report_sent(self, facts: Facts) -> checks.Findings:
        official = self.category(facts.category).official
        due = self.report_due(facts.last_day, official=official)
        last = self.last_day_to_report(facts.last_day, official=official)
        for finding in checks.report_sent(facts, self.article("report_sent"), due):
            if finding.outcome == PASSED:
                yield finding
            elif facts.sent_on and facts.sent_on <= last:
                remedy = _("A late report is still rated if it comes by %(last)s.")
                yield finding._replace(outcome=WARNING, remedy=Message(remedy, {"last": last}))
            else:
                remedy = _("The report can no longer be rated: the last day for it was %(last)s.")
                yield finding._replace(remedy=Message(remedy, {"last": last}), excusable=False)
