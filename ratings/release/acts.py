"""Drafting, holding and releasing a list."""

from collections.abc import Callable, Iterator
from datetime import date

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.acts import (
    ActError,
    Actor,
    audit,
    change,
    lock_and_invalidate,
    lock_if_unchanged,
    require_officer,
    subject_of,
)
from federation.background.plans import Outdated, Store, plan_and_store
from federation.background.progress import progress
from federation.database.bulk import among
from federation.models import Mail, RatingList
from federation.office.current import today
from federation.rulebooks.calculation.collector import collector_paused
from federation.rulebooks.calculation.ranking import ListRow
from federation.rulebooks.months import add_months, label, months_from
from federation.rulebooks.terms import UNRATED
from federation.web.shown import Seen, confirm
from federation.web.wording import day_in_words, month_in_words
from players.models import UsedStartList
from players.recognised.adoptions import adopts_from
from players.standings import forget_standings, standings_on, store_standings
from ratings.lists.sending import send_to_clubs
from ratings.models import Edition, Period
from ratings.release import drafts
from ratings.release.inputs import gather, reports_due
from ratings.release.ledger import Computed, Ledger
from ratings.release.replay import apply_corrections
from ratings.release.storing import CalculationRow, calculation_rows, store_edition, store_run
from ratings.release.wrong_clock import released_in_the_future, shown
from tournaments import letters
from tournaments.admission.disagreement import Disagreement
from tournaments.models import Participant, Report, UsedEntryRating
from tournaments.review.acts.disagreements import disagreements_about


class AlreadyReleased(ActError):
    pass


def next_month(rating_list: RatingList) -> date:
    if rating_list.next_month is None:
        raise ActError(_("This list has no opening list yet. The officer must import the register first."))
    return rating_list.next_month


def period_of(rating_list: RatingList, month: date) -> Period:
    period, _created = rating_list.periods.get_or_create(month=month)
    return period


def next_period(rating_list: RatingList) -> Period:
    """It may be unsaved."""
    month = next_month(rating_list)
    return rating_list.periods.filter(month=month).first() or Period(rating_list=rating_list, month=month)


@collector_paused()
def draft_list(rating_list: RatingList) -> Computed:
    """The next list as it would be if it were released now."""
    month = next_month(rating_list)
    progress(gettext_noop("Reading the last list"), 0)
    inputs = gather(rating_list, month, reports_due(rating_list, month))
    ledger = Ledger(rating_list, add_months(month, -1))
    progress(gettext_noop("Rating the games"), 25)
    return ledger.advance(inputs)


def check_closed(rating_list: RatingList, month: date) -> None:
    closing_day = rating_list.rules.closing_day(month)
    if today() <= closing_day:
        text = _("The %(month)s list cannot be released until its closing day, %(day)s, has passed.")
        raise ActError(text % {"month": label(month), "day": day_in_words(closing_day)})


def check_next(rating_list: RatingList, month: date) -> None:
    check_closed(rating_list, month)
    if month < next_month(rating_list):
        raise AlreadyReleased(_("The %(month)s list has already been released.") % {"month": label(month)})
    if month > next_month(rating_list):
        raise ActError(
            _("The %(month)s list must be released first.") % {"month": label(next_month(rating_list))}
        )


def reason_to_wait(rating_list: RatingList) -> str:
    """Why the next list must wait, or "". It waits if a newcomer would start from another, overdue list."""
    month = rating_list.next_month
    if not month or not any(
        rating_list.rules.on(each.since).adopts_from for each in rating_list.rules.versions
    ):
        return ""
    for report in reports_due(rating_list, month):
        source = adopts_from(rating_list, report.first_day)
        if (
            source
            and source.next_month
            and source.next_month <= source.rules.month_in_force(report.first_day)
        ):
            members = set(report.participants.filter(is_guest=False).values_list("player", flat=True))
            start = standings_on(rating_list, rating_list.rules.month_in_force(report.first_day), members)
            newcomers = [player for player in members if not start.get(player, UNRATED).rating]
            due = reports_due(source, source.rules.month_in_force(report.first_day))
            if Participant.objects.filter(report__in=due, player__in=newcomers).exists():
                text = _(
                    "The list “%(list)s” of %(month)s must be released first. "
                    "Newcomers in “%(event)s” start from it."
                )
                overdue = month_in_words(source.next_month)
                return text % {"list": source, "month": overdue, "event": report.name}
    return ""


def disagreeing_reports(rating_list: RatingList) -> list[Disagreement]:
    """The job does not release the next list while one of its reports disagrees with another."""
    month = rating_list.next_month
    return disagreements_about([each.pk for each in reports_due(rating_list, month)]) if month else []


def release_list(
    by: Actor,
    rating_list: RatingList,
    month: date,
    *,
    unless_held: bool = False,
    announce: Callable[[Edition], None] | None = None,
    seen: Seen = None,
) -> Edition:
    """`announce` is called inside the store, so that its mail is stored together with the edition."""
    require_officer(by)

    def plan() -> Store[Edition]:
        current = _due_for_release(rating_list, month, unless_held)
        while current.corrections.filter(pending=True).exists():
            apply_corrections(by)
            current = _due_for_release(rating_list, month, unless_held)
        computed = draft_list(current)
        progress(gettext_noop("Ranking the players"), 70)
        rows, calculations = list(computed.rows()), list(calculation_rows(computed.result))
        confirm(seen, lambda: drafts.confirmation(next_period(current), drafts.outline(computed, rows)).shown)

        def store() -> Edition:
            if not lock_if_unchanged(current):
                raise Outdated
            edition = _store(by, current, computed, rows, calculations)
            if announce:
                announce(edition)
            return edition

        return store

    return plan_and_store(plan)


def _due_for_release(rating_list: RatingList, month: date, unless_held: bool) -> RatingList:
    current = RatingList.objects.get(pk=rating_list.pk)
    check_next(current, month)
    if unless_held and (current.release_by_hand or next_period(current).on_hold):
        raise ActError(_("This list is on hold."))
    if unless_held and disagreeing_reports(current):
        raise ActError(_("Approved reports disagree, so this list waits for the rating officer."))
    if cause := reason_to_wait(current):
        raise ActError(cause)
    return current


def _store(
    by: Actor,
    rating_list: RatingList,
    computed: Computed,
    rows: list[ListRow],
    calculations: list[CalculationRow],
) -> Edition:
    RatingList.objects.filter(pk=rating_list.pk).update(latest_month=computed.month)
    period = period_of(rating_list, computed.month)
    Report.objects.filter(among("pk", computed.inputs.reports)).update(month=computed.month)
    store_standings(rating_list, computed.month, computed.result.changed)
    edition = store_edition(by, period, store_run(period, computed, calculations), computed, rows)
    Period.objects.filter(pk=period.pk).update(on_hold=False, hold_cause="", draft=None)
    letters.rated(rating_list, computed.month, about=subject_of(edition))
    send_to_clubs(edition)
    audit(by, gettext_noop("List released"), edition, list=rating_list.code, month=label(computed.month))
    return edition


def publish_through(by: Actor, rating_list: RatingList, last: date) -> Iterator[Edition]:
    rating_list = RatingList.objects.get(pk=rating_list.pk)
    months = months_from(next_month(rating_list), last)
    if months:
        check_closed(rating_list, last)
    yield from apply_corrections(by)
    for month in months:
        yield release_list(by, rating_list, month)


@transaction.atomic
def hold_list(by: Actor, rating_list: RatingList, month: date, on_hold: bool) -> None:
    require_officer(by)
    if month != next_month(lock_and_invalidate(rating_list)):
        raise ActError(_("Only the next list can be put on hold."))
    act = gettext_noop("List put on hold") if on_hold else gettext_noop("Hold lifted")
    change(by, act, period_of(rating_list, month), on_hold=on_hold, hold_cause="")


@transaction.atomic
def take_back_releases(by: Actor, rating_list: RatingList, seen: Seen = None) -> None:
    """Withdraw the editions that are dated in the future. Their reports wait for a release again."""
    require_officer(by)
    rating_list = lock_and_invalidate(rating_list)
    editions = released_in_the_future(rating_list)
    if not editions:
        raise ActError(_("No release of this list is dated in the future."))
    confirm(seen, lambda: shown(editions))
    first = editions[0].period.month
    for edition in editions:
        change(by, gettext_noop("Release taken back"), edition, withdrawn_at=timezone.now())
    Mail.objects.filter(about__in=list(map(subject_of, editions)), sent_at=None).delete()
    rating_list.periods.filter(month__gte=first).update(run=None, edition=None, draft=None, drafted_at=None)
    rating_list.corrections.filter(month__gte=first).update(pending=False)
    unrated = Report.objects.filter(event__rating_list=rating_list, month__gte=first)
    UsedEntryRating.objects.filter(report__in=unrated).delete()
    unrated.update(month=None)
    forget_standings(rating_list, first)
    UsedStartList.objects.filter(rating_list=rating_list, rated_in__gte=first).delete()
    RatingList.objects.filter(pk=rating_list.pk).update(latest_month=add_months(first, -1))
