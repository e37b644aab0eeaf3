"""The findings on an event or a report: the rulebook's checks, and the office's own."""

from collections.abc import Iterable, Iterator
from datetime import date
from typing import NamedTuple

from federation.models import RatingList
from federation.rulebooks.findings import FAILED, WARNING, Facts, Finding
from federation.rulebooks.months import add_months
from federation.rulebooks.text import Message
from federation.rulebooks.text import gettext_noop as _
from players.history.start_ratings import past_list_in_force
from players.models import Official, Standing
from players.recognised.adoptions import adopts_from
from tournaments.admission import (
    birth_years,
    both_sides,
    brought_games,
    day_findings,
    duplicates,
    eligibility,
    file_findings,
    game_findings,
    guest_findings,
    identity_findings,
    member_ratings,
    plausibility,
    readiness,
    split_players,
    uncounted,
    version_findings,
)
from tournaments.admission.facts import registered_facts, reported_facts
from tournaments.events.suited_lists import suited_lists
from tournaments.leagues import findings as cards
from tournaments.models import Event, GrantedException, Report
from tournaments.reports.preview import Preview

LONGEST_GAP_IN_MONTHS = 12  # between past lists. Some federations published one list a year.


class Verdict(NamedTuple):
    """A finding, with the exception that the officer granted to it."""

    finding: Finding
    exception: GrantedException | None

    @property
    def outcome(self) -> str:
        return "excepted" if self.exception else self.finding.outcome

    @property
    def blocks(self) -> bool:
        return self.outcome == FAILED


def judge_event(event: Event, deputies: Iterable[Official] | None = None) -> list[Verdict]:
    """Pass `deputies` for an event that is not saved yet."""
    facts = registered_facts(event, deputies)
    findings = [
        *event.rulebook.admit(facts),
        *_against_the_lists(event, facts),
        *eligibility.of_entry_list(event),
        *uncounted.of_event(event, facts),
    ]
    return _with_exceptions(event, event.clock, [*findings, *_better_list(facts, findings)])


def judge_report(preview: Preview, *, warn: bool = True) -> list[Verdict]:
    """`warn=False` skips the slowest warnings, for callers that only need to know what blocks."""
    report, facts = preview.report, reported_facts(preview)
    findings = [
        *readiness.faults(preview),
        *preview.rulebook.admit(facts),
        *_against_the_lists(report.event, facts),
        *game_findings.findings(preview),
        *cards.findings(report),
        *_on_the_beginners_list(preview),
        *eligibility.of_report(preview),
        *day_findings.findings(report),
        *file_findings.failures(report),
        *(file_findings.warnings(preview) if warn else ()),
        *identity_findings.failures(preview),
        *(identity_findings.warnings(preview) if warn else ()),
        *(split_players.warnings(preview) if warn else ()),
        *(member_ratings.warnings(preview) if warn else ()),
        *guest_findings.failures(preview),
        *(guest_findings.warnings(preview) if warn else ()),
        *version_findings.findings(report),
        *duplicates.already_reported(preview),
        *brought_games.findings(preview),
        *both_sides.findings(report),
        *(plausibility.warnings(preview) if warn else ()),
        *(uncounted.of_report(preview) if warn else ()),
        *(birth_years.warnings(preview) if warn else ()),
    ]
    return _with_exceptions(report.event, report.clock, [*findings, *_better_list(facts, findings)])


def obstacles_to_sending(report: Report) -> list[Finding]:
    preview = Preview(report)
    return [
        *readiness.faults(preview),
        *(each for each in game_findings.findings(preview, warn=False) if not each.excusable),
    ]


def _with_exceptions(event: Event, clock: str, findings: list[Finding]) -> list[Verdict]:
    granted, verdicts = list(event.exceptions.order_by("pk")) if event.pk else [], []
    for finding in findings:
        applicable = granted if finding.outcome == FAILED and finding.excusable else []
        verdicts.append(
            Verdict(finding, next((each for each in applicable if each.covers(finding, clock)), None))
        )
    return sorted(
        verdicts, key=lambda verdict: ["failed", "warning", "excepted", "passed"].index(verdict.outcome)
    )


def _against_the_lists(event: Event, facts: Facts) -> Iterator[Finding]:
    rating_list = event.rating_list
    rules, earliest, opening = rating_list.rules, rating_list.earliest_month, rating_list.opening_month
    if earliest is None or opening is None:
        text = _("This list has no opening list yet. The officer must import the register first.")
        yield Finding("opening_list", FAILED, "", Message(text), excusable=False)
        return
    article, in_force = (
        rules.on(facts.first_day).articles["start_rating"],
        rules.month_in_force(facts.first_day),
    )
    past_list = past_list_in_force(rating_list, in_force) if in_force < opening else None
    if past_list and past_list.month <= add_months(in_force, -LONGEST_GAP_IN_MONTHS):
        text = _(
            "The event would take its start ratings from the list of %(month)s. Import the later past lists."
        )
        yield Finding("old_start_list", FAILED, article, Message(text, {"month": past_list.month}))
    if facts.first_day < rules.list_date(earliest) and not _opened_empty(rating_list, earliest, facts):
        text = _(
            "The event began before the earliest list, of %(month)s, and would take that list's ratings."
        )
        yield Finding("before_earliest_list", FAILED, article, Message(text, {"month": earliest}))
    if facts.last_day <= rules.closing_day(opening):
        text = _("The event is probably counted already, in the opening list of %(month)s.")
        yield Finding("in_opening_list", FAILED, "", Message(text, {"month": opening}), grave=True)


def _opened_empty(rating_list: RatingList, earliest: date, facts: Facts) -> bool:
    """Where everybody begins from an entry rating, an earlier list would have given nothing else."""
    rated = Standing.objects.filter(rating_list=rating_list, since=earliest).exclude(rating=None)
    return (
        rating_list.rules.on(facts.first_day).gives_entry_ratings
        and earliest == rating_list.opening_month
        and not rated.exists()
    )


def _on_the_beginners_list(preview: Preview) -> Iterator[Finding]:
    """Such a list takes any event, so nothing else would show that the wrong one was chosen."""
    report, played = preview.report, preview.played
    if preview.rulebook.gives_entry_ratings and 2 * len(played.adoptions) > len(played.players):
        other = adopts_from(report.event.rating_list, report.first_day)
        if report.parsed_clock and other in suited_lists(report.parsed_clock, report.first_day):
            text = _(
                "Most players have a rating on the list “%(list)s”, and the time control suits it. These "
                "games will not count there. Is the event on the right list?"
            )
            yield Finding("beginners_list", WARNING, "", Message(text, {"list": other}))


def _better_list(facts: Facts, findings: list[Finding]) -> Iterator[Finding]:
    if any(each.check == uncounted.CHECK and each.remedy and each.remedy.values for each in findings):
        return  # That finding names a list already.
    if facts.clock and any(finding.check == "minutes" and finding.grave for finding in findings):
        for other in suited_lists(facts.clock, facts.first_day)[:1]:
            text = Message(
                _("This time control suits the list “%(list)s”. Register the event there."), {"list": other}
            )
            yield Finding("other_list", WARNING, "", text)
