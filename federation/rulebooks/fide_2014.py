"""FIDE's rating regulations of 1 July 2014 (F)."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from federation.rulebooks import checks
from federation.rulebooks.base import Rulebook
from federation.rulebooks.findings import Facts, Finding
from federation.rulebooks.terms import ROUND_ROBIN, Note, PoolEntry
from federation.rulebooks.text import Message
from federation.rulebooks.text import gettext_noop as _

TOP_PEAK, JUNIOR_PEAK, NEW_PLAYER_GAMES, JUNIOR_AGE = 2400, 2300, 30, 18  # F8.56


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
    }

    list_day = 1  # F7.1
    drops_scoreless_events = True  # F6.1, 8.21
    has_round_robin_method = True  # F8.21b
    pools_round_robin_at_own_average = True  # F8.58
    parts_start_afresh = True  # F4.1
    prints_birth_year = True  # F7.12

    pool_lists: int = 26  # F7.14c
    k_new: int = 40  # F8.56
    k_usual: int = 20
    k_top: int = 10

    def closing_day(self, month: date, *, official: bool = False) -> date:
        return self.list_date(month) - timedelta(days=1 if official else 3)  # F7.13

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

    def admit(self, facts: Facts) -> list[Finding]:
        return [
            *checks.minutes(facts, "F1.1", self.least_minutes, [(1600, 90), (2200, 120)]),
            *self.rated_players(facts),
            *checks.match(facts, "F6.6"),
            *checks.report_sent(facts, "F9.1", self.report_due(facts.last_day)),
        ]

    def rated_players(self, facts: Facts) -> checks.Findings:
        players = len(facts.entrants)
        if facts.kind != ROUND_ROBIN or not players:
            return
        yield checks.rated_players(facts, "F6.2", 4 if players < 10 else (players + 2) // 3)
        if facts.cycles > 1 and facts.rated < players:
            text = _("This double round robin has %(players)s players; with an unrated one it needs 6.")
            remedy = Message(_("Add players, or play a single round robin."))
            yield checks.judge("field", "F6.2", players >= 6, Message(text, {"players": players}), remedy)
