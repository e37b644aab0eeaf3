"""FIDE's checks of an event or a report, by FIDE's ratings. They never block the national rating."""

from collections.abc import Iterator
from copy import copy
from dataclasses import replace
from datetime import date, timedelta

from django.utils.translation import gettext_noop as _

from federation.acts import Actor
from federation.office.current import today
from federation.rulebooks.findings import FAILED, WARNING, Entrant, Facts, Finding
from federation.rulebooks.text import Listed, Message
from players.privacy.publication import as_seen
from players.recognised.lookup import entries_on
from tournaments.admission.facts import registered_facts, reported_facts
from tournaments.admission.verdicts import Verdict
from tournaments.fide.people import fide_list, fits, people_in
from tournaments.fide.rules import first_day_of, rulebook_of
from tournaments.models import Event
from tournaments.reports.preview import Preview, key_of


def registration_due(event: Event) -> date:
    return event.first_day - timedelta(days=rulebook_of(event).days_of_notice(_event_facts(event)))


def judge_event(by: Actor, event: Event) -> list[Verdict]:
    lines = event.entrants.select_related("player") if event.pk else []
    without_id = [line.name_for(by) for line in lines if line.player and not line.player.fide_id]
    return _as_warnings([*rulebook_of(event).admit(_event_facts(event)), *_without_id(without_id)])


def judge_report(by: Actor, preview: Preview) -> list[Verdict]:
    report, rulebook = preview.report, rulebook_of(preview.report)
    listed = fide_list(first_day := first_day_of(report), rulebook.speed)
    people = people_in(report, preview.participants, listed)
    findings = list(
        _without_id(
            [
                as_seen(by, each.known, each.line.name).name
                for each in people
                if each.line.is_identified and not each.fide_id and not each.is_erased
            ]
        )
    )
    if listed:
        preview = copy(preview)
        ratings = {key_of(each.line): getattr(each.entry, rulebook.speed, None) for each in people}
        preview.start_ratings = {key: rating for key, rating in ratings.items() if rating}
    else:
        text = _("No FIDE list is loaded for these days, so these checks use the office's ratings.")
        findings.append(Finding("fide_list", WARNING, "", Message(text)))
    facts = replace(_for_fide(report.event, reported_facts(preview)), first_day=first_day)
    return _as_warnings([*rulebook.admit(facts), *findings])


def _event_facts(event: Event) -> Facts:
    facts, speed = registered_facts(event, deputies=()), rulebook_of(event).speed
    if facts.entrants and (listed := fide_list(event.first_day, speed)):
        lines = list(event.entrants.select_related("player"))
        entries = entries_on(listed, [line.player.fide_id for line in lines if line.player])
        entrants = []
        for line in lines:
            if line.player:
                entry = entries.get(line.player.fide_id)
                rating = getattr(entry, speed) if entry and fits(entry, line.player) else None
                entrants.append(Entrant(rating, line.player.sex))
            else:
                entrants.append(Entrant(line.rating))
        facts = replace(facts, entrants=entrants)
    return _for_fide(event, facts)


def _for_fide(event: Event, facts: Facts) -> Facts:
    """The day of registration is the one at FIDE. Who has FIDE's licence, the office cannot know."""
    registered_on = event.fide_registered_on if event.pk else today()
    return replace(facts, registered_on=registered_on, arbiters=None)


def _without_id(names: list[str]) -> Iterator[Finding]:
    if names:
        text = Message(_("Players without a FIDE id: %(names)s."), {"names": Listed(names)})
        remedy = Message(_("For a new id, the rating officer needs their date of birth and sex."))
        yield Finding("fide_ids", WARNING, "", text, remedy)


def _as_warnings(findings: list[Finding]) -> list[Verdict]:
    """The officer's exception, which some remedies offer, does not bind FIDE."""
    up_to_fide = Message(_("FIDE may refuse to rate the event."))
    return [
        Verdict(
            each._replace(
                outcome=WARNING,
                remedy=up_to_fide if not each.remedy or "exception" in each.remedy.text else each.remedy,
            )
            if each.outcome == FAILED
            else each,
            None,
        )
        for each in findings
        if each.check != "mandatory"
    ]
