"""FIDE's rapid ratings, as they differ from the standard ones of 2024 (N)."""

from dataclasses import dataclass
from datetime import date
from fractions import Fraction

from federation.rulebooks import checks, checks_clock
from federation.rulebooks.base import GameFilter, Rulebook
from federation.rulebooks.fide_2024 import Fide2024
from federation.rulebooks.figures import amendable
from federation.rulebooks.findings import Facts
from federation.rulebooks.terms import PlayedEvent
from federation.rulebooks.text import Message, decimal
from federation.rulebooks.text import gettext_noop as _

FAR_APART, FAR_APART_ABOVE, FAR_APART_SINCE = 600, 2600, date(2024, 12, 1)


@dataclass(frozen=True)
class FideRapid(Fide2024):
    code = "fide-rapid"
    title = _("FIDE rapid, 2024")
    articles = Fide2024.articles | {
        "wrong_clock": "N1.1",
        "unequal_clocks": "N1.1",
        "rounds_a_day": "N3.1",
        "adopted": "N8.2",
        "far_apart": "N8.3.1",
    }
    texts = {**Fide2024.texts, "adopted": _("The standard rating %(rating)s was adopted.")}

    speed = "rapid"
    adopts_from = "standard"
    clock_rule = _("This clock gives %(given)s minutes; rapid is over 10 and under 60.")
    asks = frozenset({"schedule"})
    unused_figures = Fide2024.unused_figures | {"least_minutes", "hours_a_day", "top_registration_days"}

    rounds_a_day: int = amendable(15, _("Most rounds in a day"), 1, 100)

    def suits(self, minutes: Fraction) -> bool:
        return 10 < minutes < 60

    def difference_limit(self, event: PlayedEvent, rating: int) -> int:
        return Rulebook.difference_limit(self, event, rating)  # nobody is exempt

    def game_filter(self, event: PlayedEvent) -> GameFilter | None:
        if event.minutes is not None and not self.suits(event.minutes):
            return lambda white, black: "wrong_clock"
        if not event.equal_clocks:
            return lambda white, black: "unequal_clocks"
        return _far_apart if event.first_day >= FAR_APART_SINCE else None

    def registered(self, facts: Facts) -> checks.Findings:
        return checks.registered(facts, "N0.2", self.registration_days)

    def minutes(self, facts: Facts) -> checks.Findings:
        if facts.clock is None:
            yield from checks_clock.minutes(facts, "N1.1", least=0)
            return
        text = Message(self.clock_rule, {"given": decimal(facts.clock.minutes)})
        remedy = Message(_("Games at this clock do not count on this list. Change the clock or the list."))
        suits = self.suits(facts.clock.minutes)
        yield checks.judge("minutes", "N1.1", suits, text, remedy)._replace(grave=not suits)
        text = Message(_("Both players must have the same time."))
        remedy = Message(_("Games with unequal clocks do not count. Give both players the same time."))
        equal = facts.clock.is_equal
        yield checks.judge("equal_clocks", "N1.1", equal, text, remedy)._replace(grave=not equal)

    def play_in_a_day(self, facts: Facts) -> checks.Findings:
        if rounds := checks_clock.rounds_in_a_day(facts):
            figures = {"rounds": rounds, "most": self.rounds_a_day}
            if facts.round_days:
                text = _("Rounds on the busiest day: %(rounds)s. The limit is %(most)s.")
            else:
                text = _("Rounds on the busiest day, if evenly spread: %(rounds)s. The limit is %(most)s.")
            remedy = Message(_("Keep the rounds of a day to %(most)s."), figures)
            passed = rounds <= self.rounds_a_day
            yield checks.judge("play_in_a_day", "N3.1", passed, Message(text, figures), remedy)


def _far_apart(white: int | None, black: int | None) -> str:
    if white and black and abs(white - black) >= FAR_APART and max(white, black) > FAR_APART_ABOVE:
        return "far_apart"
    return ""
