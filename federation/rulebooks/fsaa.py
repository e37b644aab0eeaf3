"""The South Tyrol federation's regulation of August 2015 (S). Where it is silent, FIDE's of 2014 (F)."""

from collections.abc import Sequence
from dataclasses import dataclass

from federation.rulebooks import checks
from federation.rulebooks.base import Rulebook
from federation.rulebooks.findings import Facts, Finding
from federation.rulebooks.terms import ROUND_ROBIN, PoolEntry
from federation.rulebooks.text import gettext_noop as _


@dataclass(frozen=True)
class Fsaa(Rulebook):
    code = "fsaa"
    title = _("South Tyrol (FSAA), 2015")
    articles = {
        "change": "S7.4",
        "forfeit": "S1.6",
        "bye": "S1.6",
        "no_move": "S1.6",
        "unfinished": "S1.6",
        "officer": "S5.2.6",
        "unrated_opponent": "S1.7-8",
        "unrated_match": "S1.9",
        "match_decided": "F6.5",
        "activity_only": "S4.3",
        "winner": "S7.5",
        "current_rating": "F8.4",
        "adopted": "S3.2",
        "temporary": "S1.10",
        "forfeit_activity": "S4.4",
        "pool": "S8.1",
        "first_rating": "S8.2-6",
        "raised_to_floor": "S7.6, 8.7",
        "reset": "S12",
        "reset_unrated": "S12",
        "start_rating": "S1.4",
    }

    list_day = 5  # S9.3
    raises_to_floor = True  # S7.6, 8.7
    has_round_robin_method = True  # S1.10
    protects_winners = True  # S7.5
    team_play_is_activity = True  # S4.3-4
    ranking_months = (1, 7)  # S2.1-2

    k_lower: int = 30  # S7.2
    k_upper: int = 15
    k_upper_from: int = 1800
    report_days: int = 10  # S6.1

    def k(self, rating: int, peak: int, total_games: int, junior: bool) -> int:
        return self.k_lower if rating < self.k_upper_from else self.k_upper

    def qualifying_games(self, pool: Sequence[PoolEntry]) -> int:
        return sum(entry.against_rated for entry in pool)  # S8.1

    def admit(self, facts: Facts) -> list[Finding]:
        return [
            *checks.minutes(facts, "S1.5", self.least_minutes),
            *self.rated_players(facts),
            *checks.match(facts, "S1.9"),
            *checks.report_sent(facts, "S6.1", self.report_due(facts.last_day)),
        ]

    def rated_players(self, facts: Facts) -> checks.Findings:
        if facts.kind == ROUND_ROBIN and facts.entrants:
            yield checks.rated_players(facts, "S5.2.4", (len(facts.entrants) + 1) // 2)
