"""Findings on a report's days, which decide its month and its start ratings."""

from collections.abc import Iterator
from datetime import date, timedelta

from federation.rulebooks.findings import FAILED, WARNING, Finding
from federation.rulebooks.text import Listed, Message
from federation.rulebooks.text import gettext_noop as _
from tournaments.models import Event, Game, Report
from tournaments.reports import particulars, parts

_REMEDY = Message(
    _("Correct the dates in the results, or set them under “Change dates, kind or time control”.")
)


def _remedy(report: Report) -> Message:
    if report.from_cards:
        return Message(_("The days come from the cards. If these are right, there is nothing to do."))
    return _REMEDY


def findings(report: Report) -> Iterator[Finding]:
    yield from _after_its_own_list(report)
    if report.event.elsewhere:
        yield from _typed_days(report, [])
        return
    if report.from_cards and report.part:
        return
    event, schedule, planned = report.event, report.schedule, report.event.schedule
    own = report.games.filter(in_other_part=False).exclude(black=None).values_list("round", "day")
    days = {(number or 0, day or schedule.get(number or 0)) for number, day in own.distinct()}
    dated = sorted((day, number) for number, day in days if day)
    if dated and all(day for _round, day in days):
        (earliest, _first_round), (latest, _last_round) = dated[0], dated[-1]
        by_games = Report(first_day=report.first_day if report.part else earliest, last_day=latest)
        if _start_and_rating_months(by_games, event) != _start_and_rating_months(report, event):
            text = _(
                "Going by the games' dates (%(days)s), this report would count for another list or use "
                "other start ratings."
            )
            for finding in _finding("days_of_games", WARNING, text, [earliest, latest]):
                yield finding._replace(remedy=_remedy(report))
    typed = list(_typed_days(report, [day for _round, day in days]))
    yield from typed
    if not (report.part or typed) and _start_and_rating_months(report, event) != _start_and_rating_months(
        event, event
    ):
        text = _(
            "With the report's dates, the event counts for another list or uses other start ratings "
            "than with the registered dates."
        )
        yield Finding("other_days", WARNING, "", Message(text), _remedy(report))
    if not report.dated_on:  # The arbiter has set the days by hand.
        return
    if unfit := Listed(number for number in report.stated.get("unfit_rounds", ()) if number in dict(days)):
        text = _("The file dates these rounds outside its own first and last day: %(rounds)s.")
        yield Finding("unfit_rounds", WARNING, "", Message(text, {"rounds": unfit}), _REMEDY)
    if not report.part:
        return
    text = _("Some games were entered before the day on which they are dated: %(days)s.")
    yield from _finding("days_to_come", FAILED, text, [day for day, _round in dated if day > report.dated_on])
    text = _("Games are dated outside the event's registered days: %(days)s.")
    outside = [
        day for day, _round in dated if day < event.first_day or event.last_day < day <= report.dated_on
    ]
    yield from _finding("days_outside", FAILED, text, outside)
    text = _("The rounds played on these days have other dates in the schedule: %(days)s.")
    moved = [day for day, number in dated if planned.get(number, day) != day and day not in planned.values()]
    yield from _finding("days_unplanned", WARNING, text, moved)
    is_undated = not dated or any(not day for _round, day in days)
    yield from _days_within_earlier_parts(report, dated, is_undated=is_undated)
    if is_undated and days:
        yield from _guessed_days(report)


def _typed_days(report: Report, game_days: list[date | None]) -> Iterator[Finding]:
    """Days typed by hand that nothing else bears out, or that overrule the file and lead to another list."""
    if report.dated_on:
        return
    event = report.event
    given = _days_of_part(report, game_days) if report.part else _days_of_whole(report)
    (start, month), (given_start, given_month) = (
        _start_and_rating_months(each, event) for each in (report, given)
    )
    effects = []
    if start != given_start:
        text = _("So the start ratings come from the list of %(month)s, not that of %(other)s.")
        effects.append(Message(text, {"month": start, "other": Message("%(month)s", {"month": given_start})}))
    if month != given_month and not report.rated_version:
        text = _("So the games count for the list of %(month)s, not that of %(other)s.")
        effects.append(Message(text, {"month": month, "other": Message("%(month)s", {"month": given_month})}))
    if effects or any(
        getattr(report, name) not in (getattr(given, name), getattr(event, name)) for name in particulars.DAYS
    ):
        text = _("The days were typed by hand as %(first)s to %(last)s, in place of %(from)s to %(to)s.")
        days = {"first": report.first_day, "last": report.last_day}
        message = Message(text, days | {"from": given.first_day, "to": given.last_day})
        for effect in effects:
            message = Message("%(days)s %(effect)s", {"days": message, "effect": effect})
        remedy = Message(_("Check the days under “Change dates, kind or time control”."))
        yield Finding("typed_days", WARNING, "", message, remedy)


def _days_of_whole(report: Report) -> Report:
    """The days by the file, or else the registration. Choosing a reading of the file's day is no change."""
    stated = particulars.read_back(report.stated)
    played = particulars.as_played(report.event, stated)
    chosen = {name: day for name in particulars.DAYS if (day := getattr(report, name)) in stated[name]}
    return Report(**{name: played[name] for name in particulars.DAYS} | chosen)


def _days_of_part(report: Report, game_days: list[date | None]) -> Report:
    """The days by the part's games. Where these have none, any within the registered days will do."""
    event = report.event
    earlier = parts.other_parts(report, is_sent_again=False).filter(part__lt=report.part)
    end = max((each.last_day for each in earlier), default=date.min)
    dated = [day for day in game_days if day and day > end]  # A postponed game keeps its round's day.
    first, last = (
        min(max(day, event.first_day), event.last_day) for day in (report.first_day, report.last_day)
    )
    if dated and all(game_days):
        first, last = min(dated), max(dated)
    elif dated:
        first, last = min(first, *dated), max(last, *dated)
    rules = event.rating_list.rules
    if not event.rulebook.parts_start_afresh:  # S1.4
        is_one_list = rules.month_in_force(report.first_day) == rules.month_in_force(event.first_day)
        first = report.first_day if is_one_list else event.first_day
    return Report(first_day=first, last_day=last)


def _after_its_own_list(report: Report) -> Iterator[Finding]:
    """A corrected event stays in its list, so it cannot start from that list or a later one."""
    rated = report.rated_version
    if rated and rated.month and (report.first_day, report.last_day) != (rated.first_day, rated.last_day):
        start, month = _start_and_rating_months(report, report.event)
        if month > rated.month:
            text = _("The event was rated in the list of %(month)s, which closed before its new last day.")
            remedy = _("Check the days. If they are right, withdraw the event and register it again.")
            outcome = FAILED if start >= rated.month else WARNING
            message = Message(text, {"month": rated.month})
            yield Finding("after_its_list", outcome, "", message, Message(remedy), grave=True)


def _guessed_days(report: Report) -> Iterator[Finding]:
    """A part without days is given all the time since the part before. Warn where the real days matter."""
    event = report.event
    earlier = parts.other_parts(report, is_sent_again=False).filter(part__lt=report.part)
    since = max([report.first_day, *(each.last_day + timedelta(days=1) for each in earlier)])
    first_start, first_month = _start_and_rating_months(Report(first_day=since, last_day=since), event)
    at_the_end = Report(first_day=report.last_day, last_day=report.last_day)
    last_start, last_month = _start_and_rating_months(at_the_end, event)
    is_last_day_guessed = report.last_day == report.dated_on
    if (event.rulebook.parts_start_afresh and first_start < last_start) or (
        is_last_day_guessed and first_month < last_month
    ):
        text = _(
            "Some rounds have no day, so this part is taken to run from %(first)s to %(last)s. Their real "
            "days may lead to another list, or other start ratings."
        )
        remedy = Message(_("Give the days under “Schedule of rounds” on the event's page."))
        values = {"first": report.first_day, "last": report.last_day}
        yield Finding("guessed_days", WARNING, "", Message(text, values), remedy)


def _start_and_rating_months(dated: Event | Report, event: Event) -> tuple[date, date]:
    rules = event.rating_list.rules
    return rules.month_in_force(dated.first_day), rules.month_for(
        dated.last_day, official=event.category_rules.official
    )


def _days_within_earlier_parts(
    report: Report, dated: list[tuple[date, int]], *, is_undated: bool
) -> Iterator[Finding]:
    """A new round cannot be dated before an earlier part ends. A postponed game keeps its round's day."""
    earlier = list(parts.other_parts(report, is_sent_again=False).filter(part__lt=report.part))
    if not earlier:
        return
    end = max(each.last_day for each in earlier)
    rounds = set(Game.objects.filter(report__in=earlier).values_list("round", "day"))
    known = {(number, day or each.schedule.get(number or 0)) for each in earlier for number, day in rounds}
    undated = {number for number, day in known if not day}
    early = [
        day
        for day, number in dated
        if day <= end and number not in undated and (number or None, day) not in known
    ]
    stated = particulars.read_back(report.stated)["last_day"]
    if is_undated and stated and max(stated) <= end:
        early.append(max(stated))
    text = _("This part should begin after the previous one ends, but it has results dated: %(days)s.")
    yield from _finding("days_too_early", FAILED, text, early)


def _finding(check: str, outcome: str, text: str, days: list[date]) -> Iterator[Finding]:
    if days:
        yield Finding(
            check, outcome, "", Message(text, {"days": Listed(sorted(set(days)))}), _REMEDY, grave=True
        )
