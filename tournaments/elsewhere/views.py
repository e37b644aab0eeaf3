"""The pages of an event elsewhere. Members have no account, and use a private link instead."""

from datetime import timedelta

from django.conf import settings
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt

from federation.accounts.throttle import client_address, throttle
from federation.acts import ActError, LinkHolder
from federation.office.current import today
from federation.web.pages import bind, for_officers, form_page, user_of
from federation.web.shown import Changed, confirm, seen_in
from tournaments.admission.verdicts import Verdict, judge_event, judge_report
from tournaments.elsewhere import acts
from tournaments.elsewhere.forms import (
    MAX_ROWS,
    AnnouncementForm,
    CallForm,
    GameForm,
    game_rows,
    rows_brought_up_to_date,
)
from tournaments.elsewhere.own_games import games_in, shown
from tournaments.models import Event, Refused, Report
from tournaments.next_step import next_step
from tournaments.reports.preview import Preview
from tournaments.review.acts.refusals import appeal_refusal
from tournaments.review.forms import AppealForm

DAY = timedelta(days=1)
DAILY_ANNOUNCEMENTS_PER_CLIENT = 10
DAILY_ANNOUNCEMENTS_PER_EMAIL = 3
DAILY_HAND_INS_PER_EMAIL = 20


def announce(request: HttpRequest) -> HttpResponse:
    if not (lists := acts.open_lists()):
        raise Http404

    def act(form: AnnouncementForm) -> str:
        throttle("announce client", client_address(request), DAILY_ANNOUNCEMENTS_PER_CLIENT, DAY)
        throttle(
            "announce address", form.cleaned_data["email"].casefold(), DAILY_ANNOUNCEMENTS_PER_EMAIL, DAY
        )
        event = acts.announce_event(**form.details())
        messages.success(
            request, _("The event is announced. Keep this page's link: you need it to hand in your games.")
        )
        return reverse("elsewhere", args=[event.token])

    return form_page(
        request,
        bind(request, AnnouncementForm, lists),
        act,
        "tournaments/elsewhere/announce.html",
        title=_("Announce an event elsewhere"),
        intro=_(
            "Playing outside the federation? Announce the event before it starts. "
            "You get a private link, where you hand in your games afterwards."
        ),
        button=_("Announce the event"),
    )


@for_officers
def record_call(request: HttpRequest) -> HttpResponse:
    if not (lists := acts.open_lists()):
        messages.error(request, _("None of this office's lists takes events played elsewhere."))
        return redirect("admin:tournaments_event_changelist")

    def act(form: CallForm) -> str:
        event = acts.record_call(user_of(request), **form.details())
        return reverse("desk-events:event", args=[event.pk])

    return form_page(
        request,
        bind(request, CallForm, lists),
        act,
        "tournaments/elsewhere/announce.html",
        title=_("Record an event announced by telephone"),
        button=_("Record the call"),
    )


# Under "no-referrer" browsers post with a null Origin, which the CSRF check refuses. The check is not
# needed: no cookie gives any right here, and whoever knows the address may post anyway.
@csrf_exempt
@never_cache
def private(request: HttpRequest, token: str) -> HttpResponse:
    response = _private(request, get_object_or_404(Event, elsewhere=True, token=token))
    response["Referrer-Policy"] = "no-referrer"
    response["X-Robots-Tag"] = "noindex, nofollow"
    return response


def _private(request: HttpRequest, event: Event) -> HttpResponse:
    data = request.POST if request.method == "POST" else None
    appeals = data is not None and "appeal" in data
    report = acts.handed_in(event).last()
    members, games = acts.announcers(event), games_in(report)
    appeal = AppealForm(data if appeals else None)
    rows = game_rows(event, members, games, None if appeals else data)
    causes: tuple[str, ...] = ()
    try:
        if appeal.is_valid():
            appeal_refusal(LinkHolder(event), event, appeal.cleaned_data["text"])
            messages.success(request, _("Your appeal has gone to the board."))
            return redirect(request.path)
        if data is not None and not appeals:
            # Also if the page only comes back, with more rows or errors, since it then has a new token.
            confirm(seen_in(request), lambda: shown(games))
            if "more" not in data:
                _hand_in(event, rows, seen_in(request))
                messages.success(request, _("Thank you. The rating officer will look at your games."))
                return redirect(request.path)
    except Changed as changed:
        report, causes = acts.handed_in(event).last(), changed.causes
        filled_from = (
            each for each in acts.handed_in(event) if str(each.version) == request.POST.get("version")
        )
        then, games = games_in(next(filled_from, None)), games_in(report)
        rows = rows_brought_up_to_date(event, members, then, games, request.POST)
    except ActError as error:
        causes = error.causes
    refused = Refused.objects.filter(event=event).first()
    context = {
        "title": event.name,
        "event": event,
        "members": members,
        "link": settings.SITE_URL + request.path,
        "step": next_step(LinkHolder(event), event, may_act=True),
        "report": report,
        "games": games,
        "shown": shown(games),
        "verdicts": _verdicts(event, report),
        "refused": refused,
        "appeal": appeal,
        "may_appeal": refused and not refused.appealed_on and today() <= refused.last_day_to_appeal,
        "causes": causes,
        "takes_games": acts.takes_games(event),
        "is_over": event.last_day <= today(),
        "is_waiting": report and report.state == Report.State.SUBMITTED and data is None,
        "rows": rows,
        "may_add_rows": len(rows) < MAX_ROWS,
    }
    return render(request, "tournaments/elsewhere/private.html", context)


def _hand_in(event: Event, rows: list[GameForm], seen: str) -> None:
    if not all(row.is_valid() for row in rows):
        raise ActError(_("Nothing was handed in yet. Please correct what is marked below."))
    # Each hand-in mails a receipt.
    throttle("hand in", event.email.casefold() or event.token, DAILY_HAND_INS_PER_EMAIL, DAY)
    acts.hand_in_games(event, [row.game for row in rows if row.game], seen)


def _verdicts(event: Event, report: Report | None) -> list[Verdict]:
    if not acts.takes_games(event):
        return []
    if report is None:
        return judge_event(event)
    # Only the officer sees these checks: they name other reports, which are not public yet.
    hidden = ("two_places", "already_reported", "near_copy", "withdrawn_elsewhere", "both_sides")
    return [verdict for verdict in judge_report(Preview(report)) if verdict.finding.check not in hidden]
