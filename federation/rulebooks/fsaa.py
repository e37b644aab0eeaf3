"""The South Tyrol federation's regulation of August 2015 (S). Where it is silent, FIDE's of 2014 (F)."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from federation.rulebooks import checks, checks_clock, checks_field
from federation.rulebooks.base import Rulebook
from federation.rulebooks.findings import FAILED, ORDINARY, PASSED, WARNING, Category, Facts, Finding
from federation.rulebooks.summary import CHANGE, Summary
from federation.rulebooks.terms import ACTIVITY, PART, ROUND_ROBIN, SWISS, TEAM, WHOLE, PoolEntry
from federation.rulebooks.text import Message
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
        "closing_day": "S9.2",
        "rounding": "F8.57",
        "floor": "S7.6, 8.7",
        "largest_difference": "F8.54",
        "first_rating_games": "S3.5, 8.1",
        "pool_lists": "S3.4-5, 8.1",
        "active_lists": "S4.1",
        "report_days": "S6.1",
        "least_minutes": "S1.5",
        "k_lower": "S7.2",
        "k_upper": "S7.2",
        "k_upper_from": "S7.2",
        "least_rounds": "S5.2.3",
    }

    list_day = 5  # S9.3
    raises_to_floor = True  # S7.6, 8.7
    has_round_robin_method = True  # S1.10
    protects_winners = True  # S7.5
    team_play_is_activity = True  # S4.3-4
    ranking_months = (1, 7)  # S2.1-2
    adopts_on_request = True  # S3.2
    old_low_rating = 1200  # S12
    old_low_before = date(2007, 7, 1)

    categories = {
        ORDINARY: Category(_("An ordinary club event")),
        "federation": Category(_("The federation's own event"), mandatory=True, article="S5.1.1"),
        "represented": Category(
            _("The federation is officially represented, or pays the entry"), mandatory=True, article="S5.1.2"
        ),
    }
    asks = frozenset({"is_league", "entry_list", "elsewhere"})

    k_lower: int = 30  # S7.2
    k_upper: int = 15
    k_upper_from: int = 1800
    report_days: int = 10  # S6.1
    least_rounds: int = 3  # S5.2.3

    def describe_k(self) -> Summary:
        text = _("K is %(k_lower)s below %(k_upper_from)s, and %(k_upper)s from there on.")
        yield self.rule(CHANGE, "k_lower", text)

    def k(self, rating: int, peak: int, total_games: int, junior: bool) -> int:
        return self.k_lower if rating < self.k_upper_from else self.k_upper

    def qualifying_games(self, pool: Sequence[PoolEntry]) -> int:
        return sum(entry.against_rated for entry in pool)  # S8.1

    def admit(self, facts: Facts) -> list[Finding]:
        category = self.category(facts.category)
        findings = [
            *checks.mandatory(category),
            *checks_clock.minutes(facts, "S1.5", self.least_minutes),
            *checks_field.match(facts, "S1.9"),
            *self.parts(facts),
        ]
        conditions = [*self.report_sent(facts)]
        if not facts.elsewhere:  # for an event elsewhere, only the members' games are known
            conditions += [*self.rounds(facts), *self.rated_players(facts)]
            findings += self.content(facts)
        if category.mandatory:  # S5.1.1
            return [*findings, *checks.only_warn(conditions)]
        return [*self.registered(facts), *self.entry_list(facts), *findings, *conditions]

    def registered(self, facts: Facts) -> checks.Findings:
        if not facts.elsewhere:
            yield from checks.registered(facts, "S5.2.1", days_before=0)
        elif facts.registered_on:
            text = _("Announced on %(day)s (deadline: %(due)s, before the start).")
            message = Message(text, {"day": facts.registered_on, "due": facts.event_first_day})
            remedy = Message(_("A late announcement needs the rating officer's exception."))
            in_time = facts.registered_on <= facts.event_first_day
            yield checks.judge("registered", "S5.2.5", in_time, message, remedy)

    def entry_list(self, facts: Facts) -> checks.Findings:
        if facts.elsewhere or not facts.registered_on:
            return
        due = facts.round_days[0] if facts.round_days and facts.scope == WHOLE else facts.event_first_day
        # A report that is sent by the due day also serves as the entry list.
        in_time = [day for day in (facts.entry_list_on, facts.sent_on) if day and day <= due]
        sent = min(in_time, default=facts.entry_list_on)
        if sent:
            text = _("Entry list received on %(sent)s (deadline: %(due)s).")
            if sent != facts.entry_list_on:
                text = _("A report that is sent by %(due)s also serves as the entry list.")
            remedy = _("A late entry list needs the rating officer's exception.")
            outcome = PASSED if sent <= due else FAILED
        elif facts.today <= due:
            text = _("The entry list is still to come; it is due by %(due)s.")
            remedy = _("Send the list of all players, with their ratings, by the end of round 1.")
            outcome = WARNING
        else:
            text = _("No entry list has come; it was due by %(due)s.")
            remedy = _("Send the entry list, and ask the rating officer for an exception.")
            outcome = FAILED
        message = Message(text, {"sent": sent, "due": due})
        yield Finding(
            "entry_list", outcome, "S5.2.2", message, None if outcome == PASSED else Message(remedy)
        )

    def rounds(self, facts: Facts) -> checks.Findings:
        if facts.kind in (SWISS, ROUND_ROBIN) and facts.scope == WHOLE:
            values = {"rounds": facts.rounds, "needed": self.least_rounds}
            text = Message(
                _("Rounds: %(rounds)s (at least %(needed)s needed in an individual tournament)."), values
            )
            remedy = Message(_("Play at least %(needed)s rounds."), values)
            yield checks.judge("rounds", "S5.2.3", facts.rounds >= self.least_rounds, text, remedy)

    def rated_players(self, facts: Facts) -> checks.Findings:
        rule = Message(_("In a round robin at least half of the players must have a rating."))
        return checks_field.rated_players(facts, "S5.2.4", (len(facts.entrants) + 1) // 2, rule)

    def parts(self, facts: Facts) -> checks.Findings:
        if facts.scope == PART:
            text = _("This report is a part; an event is rated as a whole, when it ends on %(last)s.")
            remedy = _("Report the whole event when it ends, or ask the rating officer to allow parts.")
            message = Message(text, {"last": facts.event_last_day})
            yield Finding("parts", FAILED, "S2.3", message, Message(remedy))
        elif facts.scope == ACTIVITY:
            text = _("A league or a team event under way may be reported for activity only.")
            remedy = _("This event is neither. Report it as a whole when it ends.")
            allowed = facts.is_league or facts.kind == TEAM
            yield checks.judge("activity_report", "S4.3", allowed, Message(text), Message(remedy))

    def report_sent(self, facts: Facts) -> checks.Findings:
        if facts.scope != ACTIVITY:  # an activity report is optional, so it has no deadline
            yield from checks.report_sent(facts, "S6.1", self.report_due(facts.last_day))

    def content(self, facts: Facts) -> checks.Findings:
        yield from checks_field.completeness(facts, "S6.2")
        yield from checks_field.round_by_round(facts, "S6.3")
        if facts.kind == ROUND_ROBIN and facts.report and not facts.report.ratings_shown:
            text = _("The crosstable shows no ratings. The office has added them from its list.")
            remedy = _("Check the ratings shown here, or send a crosstable that has them.")
            yield Finding("ratings_shown", WARNING, "S6.3", Message(text), Message(remedy))
