"""The officer's pages for a list: its draft, releasing or holding it, and taking back releases."""

from datetime import date
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from federation.acts import ActError
from federation.background.kinds import Values
from federation.background.pages import computed, perform
from federation.models import RatingList
from federation.office.current import today
from federation.rulebooks.calculation.ranking import InRow
from federation.web.pages import bind, for_officers, for_staff, form_page, press, refusal_in, user_of
from federation.web.shown import Changed, differences, seen_in
from players.models import Player
from ratings.models import Period
from ratings.release import acts, drafts, jobs, wrong_clock
from ratings.release.acts import take_back_releases
from ratings.release.forms import TakeBackForm
from tournaments.models import Report

ROWS_PER_PAGE = 100
REPORTS_SHOWN = 200
GROUPS = {
    "gains": _("Largest gains"),
    "losses": _("Largest losses"),
    "first": _("First ratings"),
    "returning": _("Returning to the ranking"),
    "leaving": _("Leaving the ranking"),
}


@for_staff
def draft(request: HttpRequest, pk: int) -> HttpResponse:
    rating_list = get_object_or_404(RatingList, pk=pk)
    context: dict[str, Any] = {"title": str(rating_list), "rating_list": rating_list}
    if rating_list.next_month:
        period = acts.next_period(rating_list)
        drafted = _drafted(request, period)
        summary, included = drafted["summary"], drafted["outline"]["reports"]
        confirmation = drafts.confirmation(period, drafted["outline"])
        by_itself = wrong_clock.releases_by_itself(rating_list)
        page = Paginator(drafted["ranking"], ROWS_PER_PAGE).get_page(request.GET.get("page"))
        notable = [player for rows in summary["rows"].values() for player, _rating, _change in rows]
        players = Player.objects.in_bulk(notable + [row[InRow.PLAYER] for row in page])
        reports = Report.objects.filter(event__rating_list=rating_list, month=None).order_by("last_day")
        context |= {
            "title": _("Draft: %(period)s") % {"period": period},
            "period": period,
            "is_closed": today() > period.closing_day,
            "by_itself": by_itself,
            "can_wait": by_itself and not period.on_hold and today() < period.list_date,
            "too_many_due": wrong_clock.too_many_due(rating_list),
            "reports_disagree": by_itself and bool(acts.disagreeing_reports(rating_list)),
            "waits_for": acts.reason_to_wait(rating_list),
            "shown": confirmation.shown,
            "job": drafted.get("job"),
            "summary": summary,
            "groups": [
                (
                    title,
                    summary["counts"][name],
                    [(players[key], *rest) for key, *rest in summary["rows"][name]],
                )
                for name, title in GROUPS.items()
            ],
            "page": page,
            "rows": [(rank, players[key], *rest) for _position, rank, key, *rest in page],
            "included": reports.filter(pk__in=included[:REPORTS_SHOWN]),
            "left_out": confirmation.left_out[:REPORTS_SHOWN],
        }
    return render(request, "ratings/release/draft.html", context)


def _drafted(request: HttpRequest, period: Period, *, afresh: bool = False) -> Values:
    work = jobs.draft(rating_list=period.rating_list, month=period.month)
    return computed(request, work, str(period), afresh=afresh)


@for_officers
def release_list(request: HttpRequest, pk: int, month: date) -> HttpResponse:
    """Ask for confirmation, then release. If the draft has changed in between, ask again."""
    rating_list, causes = get_object_or_404(RatingList, pk=pk), refusal_in(request)
    try:
        acts.check_next(rating_list, month)
        if "confirmed" in request.POST and not causes:
            work = jobs.release(rating_list=rating_list, month=month, seen=seen_in(request))
            return redirect(perform(request, work, str(acts.next_period(rating_list))))
    except Changed as changed:
        causes = list(changed.causes)
    except ActError as error:
        messages.error(request, str(error))
        return redirect("draft", pk)
    period = acts.next_period(rating_list)
    confirmation = drafts.confirmation(period, _drafted(request, period, afresh=bool(causes))["outline"])
    shown = confirmation.shown
    changes = causes or (differences(seen_in(request), shown) if request.method == "POST" else ())
    context = {
        "title": _("Release the list"),
        "period": period,
        "confirmation": confirmation,
        "shown": shown,
        "changes": changes,
    }
    return render(request, "ratings/release/release.html", context)


@for_officers
def take_back(request: HttpRequest, pk: int) -> HttpResponse:
    rating_list = get_object_or_404(RatingList, pk=pk)

    def act(form: TakeBackForm) -> str:
        take_back_releases(user_of(request), rating_list, seen_in(request))
        messages.success(request, _("The releases are taken back."))
        return reverse("desk")

    shown = wrong_clock.shown(wrong_clock.released_in_the_future(rating_list))
    warning = _(
        "These editions leave the site, and are kept as withdrawn. Their events are rated again when each "
        "list is due. Mail that has gone out cannot be called back."
    )
    context = {
        "title": _("Take back releases"),
        "warning": warning,
        "shown": shown,
        "button": _("Take back the releases"),
        "destroys": True,
        "back": reverse("desk"),
    }
    return form_page(request, bind(request, TakeBackForm), act, "federation/web/shown_form.html", **context)


@for_officers
@require_POST
def hold(request: HttpRequest, pk: int, month: date) -> HttpResponse:
    rating_list, on_hold = get_object_or_404(RatingList, pk=pk), "hold" in request.POST
    done = str(_("The list is on hold.") if on_hold else _("The hold is lifted."))
    page = reverse("draft", args=[pk])
    return press(request, lambda: acts.hold_list(user_of(request), rating_list, month, on_hold), done, page)
