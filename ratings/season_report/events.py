"""The events that ended in each span, their late reports, and the complaints."""

from collections import Counter
from collections.abc import Iterator

from django.db.models import Count, Min, Q, QuerySet
from django.utils.translation import gettext as _

from federation.files.documents import Cell, Section
from federation.models import RatingList
from federation.rulebooks.results import PLAYED, RESULTS
from federation.rulebooks.terms import ACTIVITY
from federation.web.wording import day_in_words
from ratings.models import Complaint
from ratings.season_report.spans import Span, named, side_by_side
from tournaments.models import Event, Kind, Report
from tournaments.privacy.public_titles import PublicTitles

PLAYED_RESULTS = [code for code, result in RESULTS.items() if result.how == PLAYED]


def _reports(rating_list: RatingList, span: Span) -> QuerySet[Report]:
    reports = Report.objects.filter(event__rating_list=rating_list, last_day__range=span.days)
    return reports.exclude(scope=ACTIVITY).select_related("event__club", "event__rating_list")


def _games(rating_list: RatingList, span: Span) -> Counter[Event]:
    """An event that is reported in parts counts once, with the parts that ended in the span."""
    is_played = Q(games__result__in=PLAYED_RESULTS, games__in_other_part=False, games__black__isnull=False)
    reports = _reports(rating_list, span).filter(state__in=Report.PUBLISHED).defer("stated", "warnings")
    games: Counter[Event] = Counter()
    for report in reports.annotate(played=Count("games", filter=is_played)):
        games[report.event] += report.played
    return games


def _host(event: Event) -> str:
    return _("Played elsewhere") if event.elsewhere else event.club.name if event.club else _("No club")


def event_sections(rating_list: RatingList, span: Span) -> Iterator[Section]:
    both = [_games(rating_list, each) for each in (span, span.before)]
    note = _(
        "Approved events and those of the history, by their last day. One in parts counts once in each span."
    )
    yield side_by_side(_("Events by club"), span, (Counter(map(_host, each)) for each in both), str, note)
    kinds = dict(Kind.choices)
    yield side_by_side(
        _("Events by kind"), span, (Counter(event.kind for event in each) for each in both), kinds
    )
    by_club, by_kind = [Counter[str]() for _each in both], [Counter[str]() for _each in both]
    for number, games in enumerate(both):
        for event, count in games.items():
            by_club[number][_host(event)] += count
            by_kind[number][event.kind] += count
    yield side_by_side(
        _("Games by club"), span, by_club, str, _("Games that were played. Forfeits and byes are left out.")
    )
    yield side_by_side(_("Games by kind"), span, by_kind, kinds)


def _days_late(rating_list: RatingList, span: Span) -> dict[Report, int]:
    """For each event or part, its newest version that was sent. The first version's day decides."""
    sent = _reports(rating_list, span).exclude(sent_on=None).defer("stated", "warnings")
    newest = {(each.event_id, each.part): each for each in sent.order_by("version")}
    versions = Report.objects.filter(event__in=sent.values("event")).exclude(sent_on=None)
    firsts = {
        (event, part): day
        for event, part, day in versions.values_list("event", "part").annotate(Min("sent_on"))
    }
    late = {}
    for key, report in newest.items():
        due = report.event.rulebook.report_due(report.last_day, official=report.event.category_rules.official)
        late[report] = (firsts[key] - due).days
    return late


def late_sections(rating_list: RatingList, span: Span) -> Iterator[Section]:
    both = [_days_late(rating_list, each) for each in (span, span.before)]
    counts = (Counter(days > 0 for days in each.values()) for each in both)
    labels = {False: _("In time"), True: _("Late")}
    note = _("By the day on which the first version was sent. Files that the officer loaded are left out.")
    yield side_by_side(_("Reports"), span, counts, labels, note, with_total=False)
    titles = PublicTitles()
    rows: list[list[Cell]] = [
        [f"{titles.of(report.event_id, report.event.name)} ({day_in_words(report.last_day)})", days]
        for report, days in sorted(both[0].items(), key=lambda each: (-each[1], each[0].pk))
        if days > 0
    ]
    yield named(_("Reports that came late"), [_("Event"), _("Days late")], rows)


def complaint_sections(rating_list: RatingList, span: Span) -> Iterator[Section]:
    kinds = Complaint.Kind.CALCULATION, Complaint.Kind.DECISION
    complaints = Complaint.objects.filter(rating_list=rating_list, kind__in=kinds)
    both = [complaints.filter(filed_on__range=each.days) for each in (span, span.before)]
    states = (Counter(each.values_list("state", flat=True)) for each in both)
    note = _("By the day on which they were filed, and as they stand today.")
    yield side_by_side(_("Complaints"), span, states, dict(Complaint.State.choices), note)
    outcomes = (Counter(each.values_list("outcome", flat=True)) for each in both)
    yield side_by_side(
        _("Upheld complaints"), span, outcomes, dict(Complaint.Outcome.choices), with_total=False
    )
