"""The pages of the officer and the board."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from federation.acts import ActError
from federation.office.current import today
from federation.web.ids import id_or_404
from federation.web.pages import bind, download, for_officers, for_staff, form_page, press, user_of
from players.models import Player, PrivacyQuestion
from players.search.finding import search_players
from ratings.complaints import acts
from ratings.complaints.forms import ComplaintDecisionForm, PostedComplaintAppealForm, PostForm
from ratings.complaints.kinds import HANDLERS, REQUESTS
from ratings.complaints.views.filing import particulars
from ratings.models import Complaint, Scoresheet
from ratings.privacy.views import next_page
from tournaments.models import Report

State = Complaint.State


def _page(pk: int) -> str:
    return reverse("desk_complaint", args=[pk])


def _missed(complaint: Complaint) -> list[Report]:
    """The player's events that belonged to the list complained of, and are not on it."""
    if not complaint.edition or not complaint.player:
        return []
    month, reports = complaint.edition.period.month, Report.objects.approved()
    own = reports.filter(event__rating_list=complaint.rating_list, participants__player=complaint.player)
    return [report for report in own.exclude(month__lte=month) if report.missed_month == month]


@for_staff
def complaint(request: HttpRequest, pk: int) -> HttpResponse:
    complaint, user = get_object_or_404(Complaint, pk=pk), user_of(request)
    is_appeal = complaint.appealed_on is not None

    def act(form: ComplaintDecisionForm) -> str:
        (acts.decide_appeal if is_appeal else acts.decide)(user, complaint, **form.cleaned_data)
        messages.success(request, _("The decision is recorded."))
        about_privacy = (
            complaint.kind in (Complaint.Kind.WITHHOLD, Complaint.Kind.ERASE) and form.cleaned_data["upheld"]
        )
        if (
            about_privacy
            and user.is_officer
            and PrivacyQuestion.objects.filter(player=complaint.player).exists()
        ):
            return next_page(complaint.known_player)
        return request.path

    may_name = user.is_officer and complaint.written_for and complaint.state in (State.OPEN, State.APPEALED)
    query = request.GET.get("q") or complaint.written_for
    for_board = complaint.state == State.APPEALED and user.is_board and user != complaint.decided_by
    events = Report.objects.filter(pk__in=[game["report"] for game in complaint.games]).values("event")
    reports = Report.objects.approved().filter(event__in=events)
    context = particulars(complaint, user) | {
        "may_name": may_name,
        "suggested": search_players(query, 10, user) if may_name else [],
        "query": query,
        "scoresheet_path": reverse("desk_scoresheet", args=[pk]),
        "evidence": HANDLERS[complaint.kind].evidence(complaint) if complaint.player else "",
        "may_decide": for_board or (complaint.state == State.OPEN and user.is_officer),
        "may_dismiss": acts.may_dismiss(complaint),
        "may_correct": user.is_officer and complaint.edition and complaint.is_upheld,
        "reports": reports,
        "missed": _missed(complaint) if complaint.is_upheld else [],
    }
    return form_page(
        request,
        bind(request, ComplaintDecisionForm, complaint),
        act,
        "ratings/complaints/desk.html",
        **context,
    )


@for_officers
@require_POST
def name_player(request: HttpRequest, pk: int) -> HttpResponse:
    complaint = get_object_or_404(Complaint, pk=pk)
    player = get_object_or_404(Player, pk=id_or_404(request.POST.get("player")))
    return press(
        request, lambda: acts.name_player(user_of(request), complaint, player), _("Saved."), _page(pk)
    )


@for_staff
def scoresheet(request: HttpRequest, pk: int) -> HttpResponse:
    sheet = get_object_or_404(Scoresheet, complaint=pk)
    return download(str(sheet), bytes(sheet.data))


@for_officers
def enter(request: HttpRequest) -> HttpResponse:
    def act(form: PostForm) -> str:
        kind, edition = form.cleaned_data["kind"], form.cleaned_data["edition"]
        rating_list = edition.period.rating_list
        if kind not in REQUESTS:
            return reverse(
                "complain", args=[rating_list.code, edition.period.month], query={"edition": edition.number}
            )
        if not REQUESTS[kind].is_offered(rating_list.rules.on(today())):
            raise ActError(_("The rules of this list do not provide for this request."))
        return reverse("ask", args=[rating_list.code, kind])

    return form_page(
        request,
        bind(request, PostForm),
        act,
        title=_("Record a complaint received by post"),
        button=_("Go on"),
    )


@for_officers
def enter_appeal(request: HttpRequest, pk: int) -> HttpResponse:
    complaint = get_object_or_404(Complaint, pk=pk)

    def act(form: PostedComplaintAppealForm) -> str:
        acts.appeal(user_of(request), complaint, **form.cleaned_data)
        return _page(pk)

    form, title = bind(request, PostedComplaintAppealForm), _("Enter an appeal that came by post")
    return form_page(request, form, act, title=title, about=complaint, button=_("Send to the board"))


@for_officers
@require_POST
def close(request: HttpRequest, pk: int) -> HttpResponse:
    complaint = get_object_or_404(Complaint, pk=pk)
    act = acts.withdraw if "withdraw" in request.POST else acts.dismiss
    return press(request, lambda: act(user_of(request), complaint), _("It is closed."), _page(pk))


@for_officers
@require_POST
def correct(request: HttpRequest, pk: int) -> HttpResponse:
    complaint = get_object_or_404(Complaint, pk=pk)
    try:
        draft, game = acts.begin_correction(user_of(request), complaint, request.POST.get("game", ""))
    except ActError as error:
        messages.error(request, str(error))
        return redirect(_page(pk))
    return (
        redirect("desk-events:correct_game", draft.pk, game.pk)
        if game
        else redirect("desk-events:report", draft.pk)
    )
