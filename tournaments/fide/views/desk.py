"""The FIDE desk, and what FIDE's lists made of the forwarded events."""

from datetime import date

from django.core.paginator import Paginator
from django.db.models import Case, When
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from federation.background.pages import computed
from federation.database.bulk import among
from federation.office.current import the_office
from federation.web.pages import for_officers, for_staff, press, user_of
from federation.web.shown import seen_in
from federation.web.wording import month_in_words
from players.models import Player
from players.models.recognised import SPEEDS
from tournaments.fide import jobs
from tournaments.fide.acts.events import mark_checked, shown_as_checked
from tournaments.fide.duties import duties
from tournaments.fide.published import months_to_check
from tournaments.fide.steps import at_fide
from tournaments.models import Forwarding, Report

FORWARDINGS_PER_PAGE, MONTHS_SHOWN, DIFFERENCES_SHOWN = 20, 12, 500


@for_staff
def desk(request: HttpRequest) -> HttpResponse:
    unanswered_first = Case(When(state=Forwarding.State.FORWARDED, then=0), default=1)
    forwardings = at_fide().order_by(unanswered_first, "-forwarded_on", "-pk")
    context = {
        "title": _("FIDE desk"),
        "fide": duties(),
        "federation": the_office().fide_federation,
        "page": Paginator(forwardings, FORWARDINGS_PER_PAGE).get_page(request.GET.get("page")),
        "months": months_to_check()[:MONTHS_SHOWN],
    }
    return render(request, "tournaments/fide/desk.html", context)


@for_staff
def published(request: HttpRequest, month: date) -> HttpResponse:
    title = _("FIDE's list of %(month)s") % {"month": month_in_words(month)}
    result = computed(request, jobs.check(month=month), title)
    checks = jobs.checks_in(result)
    keys = [each.player for check in checks for each in check.differences[:DIFFERENCES_SHOWN]]
    players = {player.pk: player for player in Player.objects.filter(among("pk", keys))}
    reports = Report.objects.filter(among("pk", [key for check in checks for key in check.reports])).in_bulk()
    forwardings = list(at_fide().filter(month=month))
    sections = [
        {
            "check": check,
            "speed": SPEEDS[check.speed],
            "events": [reports[key] for key in check.reports],
            "absent": [each for each in forwardings if each.report_id in check.absent],
            "rows": [
                (players[each.player], each, [reports[key] for key in each.reports])
                for each in check.differences[:DIFFERENCES_SHOWN]
            ],
        }
        for check in checks
    ]
    context = {
        "title": title,
        "month": month,
        "sections": sections,
        "job": result.get("job"),
        "is_unchecked": month in months_to_check(unchecked=True),
        "shown": shown_as_checked(month),
    }
    return render(request, "tournaments/fide/published.html", context)


@for_officers
@require_POST
def checked(request: HttpRequest, month: date) -> HttpResponse:
    pages = reverse("fide_desk"), reverse("fide_published", args=[month])
    done = _("The list is marked as looked at.")
    return press(request, lambda: mark_checked(user_of(request), month, seen_in(request)), done, *pages)
