"""The officer's pages for a list: its register, its draft and its release."""

from datetime import date
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from federation.models import RatingList
from federation.office import today
from federation.pages import for_officers, for_staff, press, user_of
from players.models import Player
from ratings import drafts, release
from ratings.schedule import releases_by_itself
from tournaments.models import Report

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
    context: dict[str, Any] = {"title": rating_list.name, "rating_list": rating_list}
    if rating_list.next_month:
        period, computed = (
            release.period_of(rating_list, rating_list.next_month),
            release.draft_list(rating_list),
        )
        summary = drafts.summarise(computed)
        page = Paginator([row for row in computed.rows() if row[1]], 100).get_page(request.GET.get("page"))
        shown = [row[0] for rows in summary["rows"].values() for row in rows] + [row[2] for row in page]
        players = Player.objects.in_bulk(shown)
        reports = Report.objects.filter(event__rating_list=rating_list, month=None).order_by("last_day")
        context |= {
            "title": _("Draft: %(period)s") % {"period": period},
            "period": period,
            "is_closed": today() > period.closing_day,
            "by_itself": releases_by_itself(rating_list),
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
            "included": reports.filter(pk__in=computed.inputs.reports[:200]),
            "left_out": reports.filter(state__in=["submitted", "returned", "approved"]).exclude(
                pk__in=computed.inputs.reports
            )[:200],
        }
    return render(request, "lists/draft.html", context)


@for_officers
@require_POST
def release_list(request: HttpRequest, pk: int, month: date) -> HttpResponse:
    rating_list = get_object_or_404(RatingList, pk=pk)
    pages = reverse("list", args=[rating_list.code, month]), reverse("draft", args=[pk])
    done = str(_("The list is released."))
    return press(request, lambda: release.release_list(user_of(request), rating_list, month), done, *pages)


@for_officers
@require_POST
def hold(request: HttpRequest, pk: int, month: date) -> HttpResponse:
    rating_list, on_hold = get_object_or_404(RatingList, pk=pk), "hold" in request.POST
    done = str(_("The list is on hold.") if on_hold else _("The hold is lifted."))
    page = reverse("draft", args=[pk])
    return press(
        request, lambda: release.hold_list(user_of(request), rating_list, month, on_hold), done, page
    )
