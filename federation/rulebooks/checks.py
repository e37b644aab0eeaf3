"""Helpers that build findings, and the shared checks of categories, arbiters and deadlines.

Each rulebook passes its own article and figures, here and in the checks_* modules.
"""

from collections.abc import Iterable, Iterator
from datetime import date, timedelta

from federation.rulebooks.findings import FAILED, PASSED, WARNING, Category, Facts, Finding
from federation.rulebooks.terms import PART
from federation.rulebooks.text import Message
from federation.rulebooks.text import gettext_noop as _

Findings = Iterator[Finding]


def judge(check: str, article: str, passed: bool, message: Message, remedy: Message) -> Finding:
    return Finding(check, PASSED if passed else FAILED, article, message, None if passed else remedy)


def only_warn(findings: Iterable[Finding]) -> Findings:
    remedy = Message(_("This event must be rated in any case, so it needs no exception."))
    for finding in findings:
        yield finding._replace(outcome=WARNING, remedy=remedy) if finding.outcome == FAILED else finding


def mandatory(category: Category) -> Findings:
    if category.mandatory:
        text = _("This event must be rated. The office will ask for its report if none comes.")
        yield Finding("mandatory", PASSED, category.article, Message(text))


def registered(facts: Facts, article: str, days_before: int) -> Findings:
    if facts.registered_on:
        due = facts.event_first_day - timedelta(days=days_before)
        if days_before:
            text = _("Registered on %(day)s (deadline: %(due)s, %(days)s days before the first day).")
            remedy = _("Start on %(start)s or later, or ask the rating officer for an exception.")
        else:
            text = _("Registered on %(day)s (deadline: %(due)s, before the first round).")
            remedy = _("A late registration needs the rating officer's exception.")
        start = facts.registered_on + timedelta(days=days_before)
        if facts.report or facts.today >= facts.event_first_day:  # too late to move the event
            remedy = _("A late registration needs the rating officer's exception.")
        message = Message(text, {"day": facts.registered_on, "due": due, "days": days_before})
        in_time = facts.registered_on <= due
        yield judge("registered", article, in_time, message, Message(remedy, {"start": start}))


def arbiters(facts: Facts, article: str) -> Findings:
    if facts.arbiters is None:
        return
    unlicensed = [arbiter.name for arbiter in facts.arbiters if not arbiter.is_licensed]
    if unlicensed:
        text = _("Every arbiter needs a licence for the whole event. Without one: %(names)s.")
    elif facts.arbiters:
        text = _("Every arbiter has a licence for the whole event.")
    else:
        text = _("No arbiter is named; the event needs one with a licence.")
    remedy = Message(_("Name licensed arbiters only, or have the rating officer record the licence."))
    message = Message(text, {"names": ", ".join(unlicensed)})
    yield judge("arbiters", article, bool(facts.arbiters) and not unlicensed, message, remedy)


def no_activity_reports(article: str) -> Finding:
    text = _("This rulebook has no reports for activity only.")
    remedy = Message(_("Send the games as a part, or as the whole event."))
    return Finding("activity_report", FAILED, article, Message(text), remedy, excusable=False)


def monthly_reports(facts: Facts, article: str, limit: int) -> Finding:
    text = _("An event of more than %(limit)s days must be reported every month, in parts.")
    remedy = Message(_("Send each month's games as a part."))
    passed = facts.report is None or facts.scope == PART
    return judge("monthly_reports", article, passed, Message(text, {"limit": limit}), remedy)


def too_short_for_parts(article: str, limit: int) -> Finding:
    message = Message(_("Parts are for events of more than %(limit)s days."), {"limit": limit})
    return Finding("parts", FAILED, article, message, Message(_("Report the whole event when it ends.")))


def report_sent(facts: Facts, article: str, due: date) -> Findings:
    if not facts.registered_on:
        return
    if facts.sent_on and (facts.is_sent or facts.sent_on > due):
        if facts.is_sent:
            words = _("Report sent on %(sent)s (deadline: %(due)s).")
        else:
            words = _("If it is sent on %(sent)s, the report is late: it was due by %(due)s.")
        text = Message(words, {"sent": facts.sent_on, "due": due})
        remedy = Message(_("A late report needs the rating officer's exception."))
        yield judge("report_sent", article, facts.sent_on <= due, text, remedy)
    else:
        text = Message(_("The report is due by %(due)s."), {"due": due})
        yield Finding("report_sent", PASSED, article, text)
