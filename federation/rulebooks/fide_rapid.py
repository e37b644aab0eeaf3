"""FIDE's rapid ratings (R), as they differ from the standard ones of 2024 (N)."""

from dataclasses import dataclass
from datetime import date
from fractions import Fraction

from federation.rulebooks import checks, checks_clock
from federation.rulebooks.base import GameFilter, Rulebook
from federation.rulebooks.fide_2024 import Fide2024
from federation.rulebooks.figures import amendable
from federation.rulebooks.findings import Facts
from federation.rulebooks.summary import FIRST_RATING, GAMES, Summary
from federation.rulebooks.terms import ACTIVITY, PART, PlayedEvent
from federation.rulebooks.text import Message, decimal
from federation.rulebooks.text import gettext_noop as _

FAR_APART_POINTS, FAR_APART_ABOVE, FAR_APART_SINCE = 600, 2600, date(2024, 12, 1)  # R7.3.1
LONG_EVENT_DAYS = 30  # the office's own limit, as in N4.1


@dataclass(frozen=True)
class FideRapid(Fide2024):
    code = "fide-rapid"
    title = _("FIDE rapid, 2024")
    articles = {
        "registration_days": "R0.2",
        **dict.fromkeys(["minutes", "wrong_clock"], "R1.1.1"),
        "unequal_clocks": "R1.2",
        "rounds_a_day": "R3.1.1",
        **dict.fromkeys(["forfeit", "bye", "no_move", "unfinished", "officer"], "R4.1"),
        "unrated_match": "R5.1",
        "match_decided": "R5.2",
        "start_rating": "R6.1.1",
        "closing_day": "R6.1.3",
        **dict.fromkeys(["pool", "pool_lists", "first_rating_games", "first_below_floor"], "R6.1.4"),
        **dict.fromkeys(["floor", "below_floor"], "R6.2.1"),
        "active_lists": "R6.2.2",
        "adopted": "R7.2.1",
        **dict.fromkeys(["scoreless", "waiting"], "R7.2.2"),
        **dict.fromkeys(["first_rating", "first_with_draws", "first_at_most"], "R7.2.3-4"),
        "current_rating": "R7.2.5",
        **dict.fromkeys(["unrated_opponent", "largest_difference", "far_apart"], "R7.3.1"),
        "change": "R7.3.2",
        **dict.fromkeys(["k_new", "k_usual", "k_top", "k_limited"], "R7.3.3"),
        "rounding": "R7.3.4",
        "report_sent": "R8.1",
    }
    texts = {**Fide2024.texts, "adopted": _("The standard rating %(rating)s was adopted.")}

    speed = "rapid"
    adopts_from = "standard"
    clock_rule = _("Time control: %(given)s minutes (rapid is over 10 and under 60).")
    clock_summary = _("Each player needs over 10 and under 60 minutes for 60 moves.")
    categories = {
        **Fide2024.categories,
        "continental": Fide2024.categories["continental"]._replace(article="R0.3"),
    }
    asks = frozenset({"schedule"})
    unused_figures = Fide2024.unused_figures | {
        "least_minutes",
        "hours_a_day",
        "top_registration_days",
        "first_control_move",
        "monthly_report_days",
    }

    rounds_a_day: int = amendable(15, _("Maximum number of rounds in a day"), 1, 100)

    def describe(self) -> Summary:
        yield from super().describe()
        text = _("If you have a standard rating and none on this list, you start from the standard one.")
        yield self.rule(FIRST_RATING, "adopted", text)

    def describe_clock(self) -> Summary:
        yield self.rule(GAMES, "minutes", self.clock_summary)
        yield self.rule(GAMES, "unequal_clocks", _("Both players must have the same time."))
        yield self.rule(GAMES, "rounds_a_day", _("A day has at most %(rounds_a_day)s rounds."))

    def describe_large_differences(self) -> Summary:
        text = _(
            "In events from %(since)s on, a game does not count if the ratings differ by %(apart)s or more "
            "and one is above %(above)s."
        )
        yield self.rule(
            GAMES, "far_apart", text, since=FAR_APART_SINCE, apart=FAR_APART_POINTS, above=FAR_APART_ABOVE
        )

    def suits(self, minutes: Fraction) -> bool:
        return 10 < minutes < 60

    def difference_limit(self, event: PlayedEvent, rating: int) -> int:
        return Rulebook.difference_limit(self, event, rating)  # unlike N8.3.1, top players are not exempt

    def game_filter(self, event: PlayedEvent) -> GameFilter | None:
        if event.minutes is not None and not self.suits(event.minutes):
            return lambda white, black: "wrong_clock"
        if not event.equal_clocks:
            return lambda white, black: "unequal_clocks"
        return _far_apart if event.first_day >= FAR_APART_SINCE else None

    def reports_monthly(self, facts: Facts) -> bool:
        return False

    def days_of_notice(self, facts: Facts) -> int:
        return self.registration_days

    def minutes(self, facts: Facts) -> checks.Findings:
        if facts.clock is None:
            yield from checks_clock.minutes(facts, self.article("minutes"), least=0)
            return
        text = Message(self.clock_rule, {"given": decimal(facts.clock.minutes)})
        remedy = Message(
            _("Games with this time control do not count on this list. Change the time control or the list.")
        )
        suits = self.suits(facts.clock.minutes)
        yield checks.judge("minutes", self.article("minutes"), suits, text, remedy)._replace(grave=not suits)
        text = Message(_("Both players must have the same time."))
        remedy = Message(
            _("Games in which the players have different times do not count. Give both the same time.")
        )
        equal = facts.clock.is_equal
        finding = checks.judge("equal_clocks", self.article("unequal_clocks"), equal, text, remedy)
        yield finding._replace(grave=not equal)

    def first_control(self, facts: Facts) -> checks.Findings:
        yield from ()  # The first time control can be at any move.

    def play_in_a_day(self, facts: Facts) -> checks.Findings:
        if rounds := checks_clock.rounds_in_a_day(facts):
            values = {"rounds": rounds, "most": self.rounds_a_day}
            if facts.round_days:
                text = _("Rounds on the busiest day: %(rounds)s. The limit is %(most)s.")
            else:
                text = _("Rounds on the busiest day, if evenly spread: %(rounds)s. The limit is %(most)s.")
            remedy = Message(_("Play fewer rounds a day (at most %(most)s)."), values)
            passed = rounds <= self.rounds_a_day
            article = self.article("rounds_a_day")
            yield checks.judge("play_in_a_day", article, passed, Message(text, values), remedy)

    def parts(self, facts: Facts) -> checks.Findings:
        """A long event may be reported in parts, but does not have to be."""
        if facts.scope == ACTIVITY:
            yield checks.no_activity_reports(self.article("active_lists"))
        elif facts.scope == PART and facts.event_days <= LONG_EVENT_DAYS:
            yield checks.too_short_for_parts("", LONG_EVENT_DAYS)


def _far_apart(white: int | None, black: int | None) -> str:
    if white and black and abs(white - black) >= FAR_APART_POINTS and max(white, black) > FAR_APART_ABOVE:
        return "far_apart"
    return ""
