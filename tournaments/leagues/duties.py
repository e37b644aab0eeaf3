"""Which report a league owes now."""

from datetime import date
from typing import NamedTuple

from django.utils.translation import gettext_noop as _

from federation.rulebooks.findings import Facts
from federation.rulebooks.terms import ACTIVITY, PART, WHOLE
from federation.rulebooks.text import Message
from tournaments.leagues import coverage
from tournaments.leagues.matches import Match, last_day_of
from tournaments.letters import REMINDER_LEAD_TIME
from tournaments.models import Event, League, Report
from tournaments.reports.parts import LAST_PART, cover_choices

State = Report.State


class Duty(NamedTuple):
    covers: str  # a key of `cover_choices`
    text: Message
    key: str = ""  # tells it from the league's other duties. Without one, no reminder is mailed.


def choices(event: Event) -> dict[str, str]:
    """What a report from the cards can cover. A part that came as a file is corrected as a file."""
    files = event.reports.filter(from_cards=False, state__in=coverage.LIVE).values_list("part", flat=True)
    return {key: words for key, words in cover_choices(event) if key not in set(map(str, files))}


def usual_scope(event: Event) -> str:
    """How the rulebook has the games reported while the league is under way."""
    facts = Facts(event.kind, event.first_day, event.last_day, event.rounds, None, is_league=event.is_league)
    offered = choices(event)
    if PART in offered and (coverage.is_in_parts(event) or event.rulebook.reports_monthly(facts)):
        return PART
    return ACTIVITY if ACTIVITY in offered else WHOLE


def report_due(league: League, matches: list[Match], today: date) -> Duty | None:
    event = league.event
    live = event.reports.filter(state__in=coverage.LIVE)
    newest = {report.part: report.pk for report in live.order_by("version")}
    for report, cards in coverage.outdated(live.filter(pk__in=newest.values())):
        text = Message(_("A card has changed since it was reported. Send the corrected report."))
        return Duty(str(report.part or WHOLE), text, f"corrected {max(card.pk for card in cards)}")
    for report in live.filter(pk__in=newest.values(), state=State.RETURNED, from_cards=True):
        if report.scope != ACTIVITY or (usual_scope(event) == ACTIVITY and 0 not in newest):
            text = Message(_("The officer has returned a report. Correct its cards, and make it again."))
            return Duty(str(report.part or WHOLE), text)
    if 0 in newest or (not newest and event.reports.filter(state=State.WITHDRAWN).exists()):
        return None
    scope, to_come = usual_scope(event), [each for each in matches if each.is_open]
    is_over = not to_come if league.has_fixtures else today >= event.last_day
    if scope != PART and (is_over or today > event.last_day):
        due = event.rulebook.report_due(
            last_day_of(matches, today) or today, official=event.category_rules.official
        )
        text = Message(_("The matches are over. Send the report by %(day)s."), {"day": due})
        return Duty(WHOLE, text, WHOLE) if coverage.counting_cards(event).exists() else None
    cards = coverage.unreported(event, scope) if scope != WHOLE else []
    if not cards:
        if scope == PART and is_over and newest and not live.filter(ends_event=True).exists():
            text = Message(_("No more games will come. Send the last part again, to close the event."))
            return Duty(str(max(newest)), text, "close") if str(max(newest)) in choices(event) else None
        return None
    months = sorted({coverage.month_of(event, card.day) for card in cards})
    closing_day = event.rating_list.rules.closing_day(months[0])
    may_grow = not league.has_fixtures or any(
        today <= each.day <= closing_day or each.unsettled for each in to_come
    )
    if may_grow and not is_over and today < closing_day - REMINDER_LEAD_TIME:
        return None
    values = {"month": max(months[0], event.rating_list.next_month or months[0])}  # That list may be out.
    key = f"{scope} {months[0]} {max(newest, default=0)}"
    if scope == ACTIVITY:
        text = Message(
            _("Report the games so far, to keep their players active on the list of %(month)s."), values
        )
        return Duty(ACTIVITY, text, key)
    is_last = is_over and len(months) == 1 and LAST_PART in choices(event)
    return Duty(
        LAST_PART if is_last else PART, Message(_("Send the games for the list of %(month)s."), values), key
    )
