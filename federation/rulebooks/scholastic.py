"""The project's own rulebook (SC), for a schools' or a club's list on which nobody needs a rating to begin.

Its articles are in docs/rulebooks/scholastic.md. Starting by age is US Chess's idea.
"""

from dataclasses import dataclass
from datetime import date

from federation.rulebooks import checks, checks_clock, checks_field
from federation.rulebooks.base import Rulebook
from federation.rulebooks.figures import amendable
from federation.rulebooks.findings import FAILED, WARNING, Facts, Finding
from federation.rulebooks.summary import CHANGE, FIRST_RATING, GAMES, Summary
from federation.rulebooks.terms import ACTIVITY, EntryRating, PlayedEvent
from federation.rulebooks.text import Listed, Message
from federation.rulebooks.text import gettext_noop as _

RATING_BY_HIGHEST_AGE = {8: 400, 10: 500, 12: 600, 14: 700, 16: 800}  # SC3
OLDER_RATING, UNKNOWN_AGE_RATING = 900, 500
OLDEST_CLASS = f"U{max(RATING_BY_HIGHEST_AGE)}"
MAX_K_TIMES_GAMES = 700  # SC5


@dataclass(frozen=True)
class Scholastic(Rulebook):
    code = "scholastic"
    title = _("Scholastic: a rating from the first game")
    articles = {
        **dict.fromkeys(["closing_day", "active_lists", "activity_only"], "SC1"),
        **dict.fromkeys(["start_rating", "current_rating", "entry_rating"], "SC2"),
        **dict.fromkeys(["entry_other_list", "entry_age_class", "entry_older", "entry_unknown_age"], "SC3"),
        **dict.fromkeys(["change", "largest_difference", "rounding"], "SC4"),
        **dict.fromkeys(["k_new", "k_usual", "k_new_games", "k_limited"], "SC5"),
        **dict.fromkeys(["floor", "raised_to_floor"], "SC6"),
        **dict.fromkeys(["forfeit", "bye", "no_move", "unfinished", "officer", "match_decided"], "SC7"),
        **dict.fromkeys(["least_minutes", "report_days"], "SC8"),
    }
    texts = {
        **Rulebook.texts,
        "entry_other_list": _(
            "You already had a rating on another list. So you began here with the same number: %(rating)s."
        ),
        "entry_age_class": _(
            "Everybody needs a number to begin with. You were in the age class %(age_class)s, so you began "
            "with %(rating)s."
        ),
        "entry_older": _(
            "Everybody needs a number to begin with. You were above the age class %(age_class)s, so you "
            "began with %(rating)s."
        ),
        "entry_unknown_age": _(
            "Everybody needs a number to begin with. We did not know your age class, so you began with "
            "%(rating)s."
        ),
    }

    list_day = 5
    raises_to_floor = True
    gives_entry_ratings = True
    adopts_from = "standard"
    team_play_is_activity = True
    team_forfeit_is_activity = False
    asks = frozenset({"is_league"})
    unused_figures = frozenset({"first_rating_games", "pool_lists"})

    floor: int = 100
    least_minutes: int = 10
    report_days: int = 10
    k_new: int = amendable(60, _("K for new players"), 1, 100)
    k_usual: int = 30
    k_new_games: int = amendable(20, _("Games after which a player is no longer new"), 1, 200)

    def describe(self) -> Summary:
        yield from super().describe()
        text = _(
            "K times your number of games in the month may not exceed %(limit)s. If it would, K is lowered."
        )
        yield self.rule(CHANGE, "k_limited", text, limit=MAX_K_TIMES_GAMES)
        text = _("Every game that was played counts, even if neither player has a rating yet.")
        yield self.rule(GAMES, "entry_rating", text)
        text = _("You are on the list from your first game. Until then you play with an entry rating.")
        yield self.rule(FIRST_RATING, "entry_rating", text)
        text = _("If you have a standard rating and none on this list, you start from the standard one.")
        yield self.rule(FIRST_RATING, "entry_other_list", text)
        text = _(
            "Otherwise you start by your age class (%(classes)s). Anybody older starts from %(older)s, and "
            "anybody whose year of birth is not known from %(unknown)s."
        )
        classes = Listed(f"U{age}: {rating}" for age, rating in RATING_BY_HIGHEST_AGE.items())
        values = {"classes": classes, "older": OLDER_RATING, "unknown": UNKNOWN_AGE_RATING}
        yield self.rule(FIRST_RATING, "entry_age_class", text, **values)

    def describe_k(self) -> Summary:
        text = _(
            "K is %(k_new)s until a list has counted your game number %(k_new_games)s, and then %(k_usual)s."
        )
        yield self.rule(CHANGE, "k_new", text)

    def k(self, rating: int, peak: int, total_games: int, junior: bool) -> int:
        return self.k_new if total_games < self.k_new_games else self.k_usual

    def history_behind(self, k: int, rating: int, junior: bool) -> tuple[int | None, int | None]:
        return (self.k_new_games // 2 if k == self.k_new != self.k_usual else None), None

    def k_limit(self, games_in_month: int) -> int:
        return MAX_K_TIMES_GAMES // games_in_month

    def entry_rating(self, event: PlayedEvent, player: int) -> EntryRating:
        if rating := event.adoptions.get(player) or event.guests.get(player):
            return EntryRating(rating, "entry_other_list")
        return event.entry_ratings.get(player) or self.entry_rating_by_age(event.first_day, None)

    def entry_rating_by_age(self, first_day: date, birth_year: int | None) -> EntryRating:
        """It goes by the class, because the figure is public and a child's year of birth is not."""
        if birth_year is None:
            return EntryRating(UNKNOWN_AGE_RATING, "entry_unknown_age")
        for age, rating in RATING_BY_HIGHEST_AGE.items():
            if first_day.year - birth_year <= age:
                return EntryRating(rating, "entry_age_class", f"U{age}")
        return EntryRating(OLDER_RATING, "entry_older", OLDEST_CLASS)

    def admit(self, facts: Facts) -> list[Finding]:
        return [
            *checks_clock.minutes(facts, "SC8", self.least_minutes),
            *checks_field.completeness(facts, "SC8"),
            *self.report_sent(facts),
        ]

    def report_sent(self, facts: Facts) -> checks.Findings:
        if facts.scope == ACTIVITY:
            return
        remedy = Message(_("It is rated all the same."))
        for finding in checks.report_sent(facts, "SC8", self.report_due(facts.last_day)):
            yield finding._replace(outcome=WARNING, remedy=remedy) if finding.outcome == FAILED else finding
