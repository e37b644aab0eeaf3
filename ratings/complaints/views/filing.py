"""The sender's pages. A sender has no account, and is identified by a private link."""

from datetime import date, timedelta
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt

from federation.accounts.throttle import client_address, mailbox_of, throttle
from federation.acts import VISITOR, ActError, Actor, LinkHolder, is_staff
from federation.models import RatingList
from federation.office.current import today
from federation.web.ids import id_or_404
from federation.web.pages import bind, download, form_page, press, uncached_and_unindexed, user_of
from players.privacy.publication import as_seen, may_see, players_seen_by
from players.search.finding import search_players
from ratings.complaints import acts, next_step
from ratings.complaints.forms import ComplaintAppealForm, FilingForm
from ratings.complaints.games import copy_games, with_names
from ratings.complaints.kinds import REQUESTS
from ratings.lists.editions import find_edition, latest_editions
from ratings.models import Complaint, Scoresheet

DAY = timedelta(days=1)
DAILY_FILINGS_PER_CLIENT = 10
DAILY_FILINGS_PER_ADDRESS = 5  # Siblings may share an address.


@uncached_and_unindexed
def complain(request: HttpRequest, code: str, month: date) -> HttpResponse:
    rating_list = get_object_or_404(RatingList, code=code)
    try:
        number = request.GET.get("edition")
        edition = find_edition(rating_list, month, id_or_404(number) if number else None)
    except ActError:
        raise Http404 from None
    last_day = acts.last_day_to_complain(edition)
    complaint = Complaint(kind=Complaint.Kind.CALCULATION, rating_list=rating_list, edition=edition)
    context = {"about": edition.period, "last_day": last_day, "is_late": today() > last_day}
    return _file(request, complaint, title=_("Make a complaint"), button=_("Send the complaint"), **context)


@uncached_and_unindexed
def ask(request: HttpRequest, code: str, kind: str) -> HttpResponse:
    rating_list = get_object_or_404(RatingList.objects.exclude(latest_month=None), code=code)
    handler, rulebook = REQUESTS.get(kind), rating_list.rules.on(today())
    if not handler or not handler.is_offered(rulebook):
        raise Http404
    complaint = Complaint(kind=kind, rating_list=rating_list)
    context = {"about": rating_list, "intro": handler.intro(rulebook), "button": _("Send the request")}
    return _file(request, complaint, title=complaint.get_kind_display(), **context)


@uncached_and_unindexed
def choose(request: HttpRequest) -> HttpResponse:
    """The page that lists all complaints and requests, for a player who has no public page."""
    lists = [
        (
            edition,
            [Complaint.Kind(kind) for kind, handler in REQUESTS.items() if handler.is_offered(rulebook)],
        )
        for edition in latest_editions()
        for rulebook in [edition.period.rating_list.rules.on(today())]
    ]
    return render(
        request, "ratings/complaints/choose.html", {"title": _("Complaints and requests"), "lists": lists}
    )


def _file(request: HttpRequest, complaint: Complaint, **context: Any) -> HttpResponse:
    query = request.GET.get("player", "").replace("\0", "").strip()[:100]
    by = user_of(request) if getattr(request.user, "is_officer", False) else VISITOR
    # For an unpublished player nothing is looked up, so the answer cannot tell whether they exist.
    player, games = None, []
    if "unpublished" not in request.GET:
        if not (player := players_seen_by(by).filter(national_id=query, erased=False).first()):
            found = [each for each in search_players(query, 30, by) if not each.erased]
            return render(request, "ratings/complaints/who.html", context | {"query": query, "found": found})
        games = copy_games(complaint.edition, player) if complaint.edition else []
        if player.merged_into and not games:
            kept = request.GET.dict() | {"player": player.merged_into.national_id}
            return redirect(f"{request.path}?{urlencode(kept)}")
    complaint.player, by_post = player, by is not VISITOR

    def act(form: FilingForm) -> str:
        answers, filled = form.cleaned_data, form.filled_in()
        if not by_post:
            throttle("complaint client", client_address(request), DAILY_FILINGS_PER_CLIENT, DAY)
            throttle("complaint address", mailbox_of(filled.email), DAILY_FILINGS_PER_ADDRESS, DAY)
        filed = acts.file_complaint(
            by, filled, answers.get("marked", ()), answers["scoresheet"], answers.get("arrived_on")
        )
        messages.success(request, _("The complaint or request has been received."))
        return (
            reverse("desk_complaint", args=[filed.pk])
            if by_post
            else reverse("complaint", args=[filed.token])
        )

    form = bind(request, FilingForm, complaint, games, by_post)
    context |= {"player": player, "edition": complaint.edition, "games": with_names(games)}
    context |= {"ticked": request.POST.getlist("marked"), "first_key": request.GET.get("report", "") + "-0"}
    return form_page(request, form, act, "ratings/complaints/file.html", **context)


@uncached_and_unindexed
def confirm(request: HttpRequest, token: str) -> HttpResponse:
    complaint = get_object_or_404(Complaint, mail_token=token)
    if not request.user.is_staff:  # Staff can read the outbox, so their visit proves nothing.
        acts.confirm_address(complaint)
    return redirect("complaint", complaint.token)


def particulars(complaint: Complaint, by: Actor) -> dict[str, Any]:
    """The context for a complaint's page.

    The sender may be anybody. If they typed whom it is about, they see only what they typed.
    """
    player = complaint.player if is_staff(by) or not complaint.written_for else None
    return {
        "title": str(complaint),
        "complaint": complaint,
        "player": player and as_seen(by, player),
        "games": with_names(complaint.games) if player and may_see(by, player) else [],
        "has_scoresheet": Scoresheet.objects.filter(complaint=complaint).exists(),
    }


# Under "no-referrer" browsers post with a null Origin. No cookie gives any right here, so no check is needed.
@csrf_exempt
@uncached_and_unindexed
def private(request: HttpRequest, token: str) -> HttpResponse:
    complaint = get_object_or_404(Complaint, token=token)
    if "withdraw" in request.POST:
        return press(
            request,
            lambda: acts.withdraw(LinkHolder(complaint), complaint),
            _("The complaint or request is withdrawn."),
            request.path,
        )

    def act(form: ComplaintAppealForm) -> str:
        acts.appeal(LinkHolder(complaint), complaint, **form.cleaned_data)
        messages.success(request, _("Your appeal has gone to the board."))
        return request.path

    context = particulars(complaint, LinkHolder(complaint)) | {
        "link": settings.SITE_URL + request.path,
        "scoresheet_path": reverse("complaint_scoresheet", args=[token]),
        "may_appeal": next_step.may_appeal(complaint),
        "step": next_step.for_sender(complaint),
    }
    return form_page(
        request, bind(request, ComplaintAppealForm), act, "ratings/complaints/private.html", **context
    )


@uncached_and_unindexed
def scoresheet(request: HttpRequest, token: str) -> HttpResponse:
    sheet = get_object_or_404(Scoresheet, complaint__token=token)
    return download(str(sheet), bytes(sheet.data))
