"""FIDE's rating regulations of 1 July 2014 (F)."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from federation.rulebooks import checks, checks_clock, checks_field
from federation.rulebooks.base import Rulebook
from federation.rulebooks.checks_clock import ClockBand
from federation.rulebooks.findings import FAILED, ORDINARY, PASSED, WARNING, Category, Facts, Finding
from federation.rulebooks.months import add_months
from federation.rulebooks.summary import CHANGE, GAMES, Summary
from federation.rulebooks.terms import ACTIVITY, PART, ROUND_ROBIN, Note, PoolEntry
from federation.rulebooks.text import Message
from federation.rulebooks.text import gettext_noop as _

TOP_PEAK, JUNIOR_PEAK, NEW_PLAYER_GAMES, JUNIOR_AGE = 2400, 2300, 30, 18  # F8.56
MINUTES_FROM_RATING = [  # F1.1
    ClockBand(from_rating=1600, minutes=90),
    ClockBand(from_rating=2200, minutes=120),
]
FORWARD_DAYS = 30  # F9.1
USUAL_PART_DAYS = 35  # F4.13: a month, give or take a weekend
NATIONAL, NATIONAL_WOMEN, DECLARED_UNRATED = "national", "national_women", "declared_unrated"
RATED_PLAYERS_IN_CHAMPIONSHIP = {NATIONAL: 3, NATIONAL_WOMEN: 2}  # F6.23


@dataclass(frozen=True)
class Fide2014(Rulebook):
    code = "fide-2014"
    title = _("FIDE, 2014")
    articles = {
        "change": "F8.55",
        "forfeit": "F5.1",
        "bye": "F5.1",
        "no_move": "F5.1",
        "unfinished": "F5.1",
        "officer": "F0.5",
        "unrated_opponent": "F6.32, 8.52",
        "unrated_match": "F6.6",
        "match_decided": "F6.5",
        "struck_out": "F6.1",
        "scoreless": "F6.1, 8.21",
        "waiting": "F6.1",
        "current_rating": "F8.4",
        "temporary": "F8.21-25, 8.58",
        "pool": "F7.14",
        "first_rating": "F8.22-24, 8.3",
        "first_from_round_robin": "F8.25",
        "first_below_floor": "F7.14",
        "below_floor": "F7.21",
        "start_rating": "F7.1",
        "closing_day": "F7.13",
        "rounding": "F8.57",
        "floor": "F7.21",
        "largest_difference": "F8.54",
        "first_rating_games": "F7.14",
        "pool_lists": "F7.14c",
        "active_lists": "F7.23",
        "report_days": "F9.1",
        "least_minutes": "F1.1",
        "k_new": "F8.56",
        "k_usual": "F8.56",
        "k_top": "F8.56",
        "registration_days": "F0.2",
        "norm_registration_days": "F0.2",
        "first_control_move": "F1.3",
        "hours_a_day": "F3.1",
        "longest_days": "F4.1",
    }

    list_day = 1  # F7.1
    drops_scoreless_events = True  # F6.1, 8.21
    has_round_robin_method = True  # F8.21b
    pools_round_robin_at_own_average = True  # F8.58
    parts_start_afresh = True  # F4.1
    prints_birth_year = True  # F7.12
    lists_titled_unrated = True  # F7.22

    categories = {
        ORDINARY: Category(_("An ordinary event")),
        NATIONAL: Category(_("A national championship")),
        NATIONAL_WOMEN: Category(_("A national women's championship")),
        "international": Category(_("An international event"), mandatory=True, article="F9.2"),
        DECLARED_UNRATED: Category(
            _("An international event, declared unrated beforehand"), owes_report=False
        ),
        "continental": Category(
            _("A continental or world event"), mandatory=True, official=True, article="F0.4"
        ),
    }
    asks = frozenset({"is_norm", "is_league", "expected_top_rating", "arbiters", "schedule"})
    forwards_to_fide = True  # F9.1

    pool_lists: int = 26  # F7.14c
    k_new: int = 40  # F8.56
    k_usual: int = 20
    k_top: int = 10
    registration_days: int = 7  # F0.2
    norm_registration_days: int = 30
    first_control_move: int = 40  # F1.3
    hours_a_day: int = 12  # F3.1
    longest_days: int = 90  # F4.1

    def describe(self) -> Summary:
        yield from super().describe()
        yield from self.describe_clock()

    def describe_clock(self) -> Summary:
        text = _("If anyone in the event is rated %(rating)s or more, each player needs %(minutes)s minutes.")
        for rating, minutes in MINUTES_FROM_RATING:
            yield self.rule(GAMES, "least_minutes", text, rating=rating, minutes=minutes)

    def describe_k(self) -> Summary:
        text = _(
            "K is %(k_top)s once you have reached %(top)s. Otherwise it is %(k_new)s until you have "
            "%(games)s games, and for juniors who have never reached %(junior)s. For everybody else it is "
            "%(k_usual)s."
        )
        yield self.rule(CHANGE, "k_usual", text, top=TOP_PEAK, games=NEW_PLAYER_GAMES, junior=JUNIOR_PEAK)

    def closing_day(self, month: date, *, official: bool = False) -> date:
        return self.list_date(month) - timedelta(days=1 if official else 3)  # F7.13

    def forward_by(self, last_day: date, *, official: bool = False) -> list[date]:
        """The day by which a federation should forward a report and, if there is one, the last chance."""
        return [last_day + timedelta(days=FORWARD_DAYS)]

    def k(self, rating: int, peak: int, total_games: int, junior: bool) -> int:
        if peak >= TOP_PEAK:
            return self.k_top
        if (junior and peak < JUNIOR_PEAK) or total_games < NEW_PLAYER_GAMES:
            return self.k_new
        return self.k_usual

    def history_behind(self, k: int, rating: int, junior: bool) -> tuple[int | None, int | None]:
        if k == self.k_top:
            return None, max(rating, TOP_PEAK)
        if k == self.k_usual and junior:
            return None, max(rating, JUNIOR_PEAK)
        if k == self.k_new and not (junior and rating < JUNIOR_PEAK):
            return self.first_rating_games, None
        return None, None

    def juniors_born_after(self, month: date) -> tuple[date, int]:
        day = self.list_date(month)
        return day.replace(year=day.year - JUNIOR_AGE), day.year - JUNIOR_AGE - 1

    def first_rating(self, pool: Sequence[PoolEntry]) -> tuple[int, Note]:
        if len(pool) == 1 and pool[0].temporary is not None:  # F8.25
            return pool[0].temporary, ("first_from_round_robin", {"rating": pool[0].temporary})
        return super().first_rating(pool)

    def reports_monthly(self, facts: Facts) -> bool:
        return facts.event_days > self.longest_days  # F4.13

    def admit(self, facts: Facts) -> list[Finding]:
        return [
            *self.registered(facts),
            *self.mandatory(facts),
            *self.arbiters(facts),
            *self.minutes(facts),
            *self.first_control(facts),
            *self.play_in_a_day(facts),
            *self.length(facts),
            *self.parts(facts),
            *self.rated_players(facts),
            *self.match(facts),
            *self.report_sent(facts),
            *self.content(facts),
        ]

    def days_of_notice(self, facts: Facts) -> int:
        return self.norm_registration_days if facts.is_norm else self.registration_days

    def registered(self, facts: Facts) -> checks.Findings:
        return checks.registered(facts, self.article("registration_days"), self.days_of_notice(facts))

    def mandatory(self, facts: Facts) -> checks.Findings:
        yield from checks.mandatory(self.category(facts.category))
        if facts.category == DECLARED_UNRATED:
            text = _("The players were told that this event is not rated.")
            remedy = _("It needs no report. If it is to be rated after all, change its category.")
            outcome = FAILED if facts.report else WARNING
            yield Finding("declared_unrated", outcome, "F9.2", Message(text), Message(remedy))

    def arbiters(self, facts: Facts) -> checks.Findings:
        return checks.arbiters(facts, "F0.3")

    def minutes(self, facts: Facts) -> checks.Findings:
        return checks_clock.minutes(facts, "F1.1", self.least_minutes, MINUTES_FROM_RATING)

    def first_control(self, facts: Facts) -> checks.Findings:
        return checks_clock.first_control(facts, "F1.3", self.first_control_move)

    def play_in_a_day(self, facts: Facts) -> checks.Findings:
        return checks_clock.play_in_a_day(facts, self.articles["hours_a_day"], self.hours_a_day)

    def length(self, facts: Facts) -> checks.Findings:
        values = {"days": facts.event_days, "limit": self.longest_days}
        if facts.is_league:
            text = _("Length in days: %(days)s (a league may last longer than %(limit)s).")
        else:
            text = _("Length in days: %(days)s (at most %(limit)s allowed).")
        remedy = _("Finish within %(limit)s days, or ask the rating officer for an exception.")
        passed = facts.is_league or facts.event_days <= self.longest_days
        yield checks.judge("length", "F4.1", passed, Message(text, values), Message(remedy, values))

    def parts(self, facts: Facts) -> checks.Findings:
        if facts.scope == ACTIVITY:
            yield checks.no_activity_reports("F7.23")
            return
        values = {"limit": self.longest_days}
        if self.reports_monthly(facts):
            yield checks.monthly_reports(facts, "F4.13", self.longest_days)
        elif facts.scope == PART:
            text = _(
                "Parts are for events of more than %(limit)s days, and for round robins of over a month."
            )
            remedy = Message(_("Report the whole event when it ends."))
            passed = facts.kind == ROUND_ROBIN and _over_a_month(facts.event_first_day, facts.event_last_day)
            yield checks.judge("parts", "F6.4", passed, Message(text, values), remedy)
        if facts.scope == PART:
            yield self.part_length(facts, "F4.13", self.longest_days)

    def part_length(self, facts: Facts, article: str, most_days: int) -> Finding:
        days = (facts.last_day - facts.first_day).days + 1
        text = Message(_("Days in this part: %(days)s; a part should cover about a month."), {"days": days})
        if days <= USUAL_PART_DAYS:
            return Finding("part_length", PASSED, article, text)
        # A very long part fails, or an event that is too long could be admitted by calling it a part.
        outcome = FAILED if days > most_days else WARNING
        return Finding(
            "part_length", outcome, article, text, Message(_("Send each month's games as a part."))
        )

    def rated_players(self, facts: Facts) -> checks.Findings:
        if needed := RATED_PLAYERS_IN_CHAMPIONSHIP.get(facts.category):
            rule = Message(_("This championship needs %(needed)s players with a rating."), {"needed": needed})
            yield from checks_field.rated_players(facts, "F6.23", needed, rule)
            return
        players = len(facts.entrants)
        text = _(
            "In a round robin a third of the players, and at least 4, must have a rating. "
            "A double one with an unrated player needs 6 players."
        )
        yield from checks_field.rated_players(facts, "F6.2", max(4, (players + 2) // 3), Message(text))
        if facts.kind == ROUND_ROBIN and facts.cycles > 1 and facts.rated < players:
            text = _("Players in this double round robin: %(players)s (at least 6 needed if one is unrated).")
            remedy = Message(_("Add players, or play a single round robin."))
            yield checks.judge("field", "F6.22", players >= 6, Message(text, {"players": players}), remedy)

    def match(self, facts: Facts) -> checks.Findings:
        return checks_field.match(facts, self.articles["unrated_match"])

    def report_sent(self, facts: Facts) -> checks.Findings:
        return checks.report_sent(facts, "F9.1", self.report_due(facts.last_day))

    def content(self, facts: Facts) -> checks.Findings:
        yield from checks_field.completeness(facts, "F9.1")
        yield from checks_field.round_by_round(facts, "F9.1")


def _over_a_month(first_day: date, last_day: date) -> bool:
    """The first and last day both count: 5 March to 4 April is exactly a month."""
    return (last_day.replace(day=1), last_day.day) >= (add_months(first_day, 1), first_day.day)
