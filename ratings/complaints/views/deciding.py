"""The pages of the officer and the board."""

from collections.abc import Callable

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from federation.acts import ActError
from federation.office.current import today
from federation.web.ids import id_or_404
from federation.web.pages import bind, download, for_officers, for_staff, form_page, press, user_of
from players.models import Player, PrivacyQuestion
from players.search.finding import search_players
from ratings.complaints import acts, next_step, settling
from ratings.complaints.forms import ComplaintDecisionForm, PostedComplaintAppealForm, PostForm
from ratings.complaints.kinds import HANDLERS, REQUESTS
from ratings.complaints.since import Since
from ratings.complaints.views.filing import particulars
from ratings.models import Complaint, Scoresheet
from ratings.privacy.views import next_page


def page_of(pk: int) -> str:
    return reverse("desk_complaint", args=[pk])


@for_staff
def complaint(request: HttpRequest, pk: int) -> HttpResponse:
    complaint, user = get_object_or_404(Complaint, pk=pk), user_of(request)
    is_appeal = complaint.appealed_on is not None

    def act(form: ComplaintDecisionForm) -> str:
        (acts.decide_appeal if is_appeal else acts.decide)(user, complaint, **form.cleaned_data)
        messages.success(request, _("The decision is recorded."))
        about_privacy = complaint.kind in Complaint.ABOUT_PRIVACY and form.cleaned_data["upheld"]
        if (
            about_privacy
            and user.is_officer
            and PrivacyQuestion.objects.filter(player=complaint.player).exists()
        ):
            return next_page(complaint.known_player)
        return request.path

    may_name = user.is_officer and complaint.written_for and complaint.is_undecided
    query = request.GET.get("q") or complaint.written_for
    context = particulars(complaint, user) | {
        "may_name": may_name,
        "suggested": search_players(query, 10, user) if may_name else [],
        "query": query,
        "scoresheet_path": reverse("desk_scoresheet", args=[pk]),
        "evidence": HANDLERS[complaint.kind].evidence(complaint) if complaint.player else "",
        "step": next_step.for_official(complaint, user),
        "may_decide": next_step.may_decide(complaint, user),
        "may_dismiss": acts.may_dismiss(complaint),
        "may_reopen": settling.may_reopen(complaint),
        "since": Since(complaint) if user.is_officer and complaint.outcome == Complaint.Outcome.DUE else None,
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
    done = _("The complaint is now linked to this player.")
    return press(request, lambda: acts.name_player(user_of(request), complaint, player), done, page_of(pk))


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
            raise ActError(_("The rules of this list do not allow this request."))
        return reverse("ask", args=[rating_list.code, kind])

    return form_page(
        request,
        bind(request, PostForm),
        act,
        title=_("Record a complaint received by post"),
        button=_("Go on to the player"),
    )


@for_officers
def enter_appeal(request: HttpRequest, pk: int) -> HttpResponse:
    complaint = get_object_or_404(Complaint, pk=pk)

    def act(form: PostedComplaintAppealForm) -> str:
        acts.appeal(user_of(request), complaint, **form.cleaned_data)
        return page_of(pk)

    form, title = bind(request, PostedComplaintAppealForm), _("Record an appeal received by post")
    return form_page(request, form, act, title=title, about=complaint, button=_("Send to the board"))


def ask_first(
    request: HttpRequest, complaint: Complaint, act: Callable[..., None], form: forms.Form, **context: object
) -> HttpResponse:
    """A page that says what an act will do. The form's answers are the act's further arguments."""

    def do(form: forms.Form) -> str:
        act(user_of(request), complaint, **form.cleaned_data)
        return page_of(complaint.pk)

    context |= {"complaint": complaint, "about": f"{complaint} · {complaint.about}"}
    return form_page(request, form, do, "ratings/complaints/ask_first.html", **context)


@for_officers
def withdraw(request: HttpRequest, pk: int) -> HttpResponse:
    return ask_first(
        request,
        get_object_or_404(Complaint, pk=pk),
        acts.withdraw,
        bind(request, forms.Form),
        title=_("Record it as withdrawn"),
        intro=_("It is then closed with no decision. This cannot be undone."),
        closes=True,
    )


@for_officers
def dismiss(request: HttpRequest, pk: int) -> HttpResponse:
    return ask_first(
        request,
        get_object_or_404(Complaint, pk=pk),
        acts.dismiss,
        bind(request, forms.Form),
        title=_("Dismiss as not genuine"),
        intro=_(
            "This is for something that a stranger has filed in the player's name. It is closed, with no "
            "mail and no appeal, and does not count as the player's request. You can undo this."
        ),
        closes=True,
    )


@for_officers
@require_POST
def undo_dismissal(request: HttpRequest, pk: int) -> HttpResponse:
    complaint, done = get_object_or_404(Complaint, pk=pk), _("The dismissal is undone.")
    return press(request, lambda: acts.undo_dismissal(user_of(request), complaint), done, page_of(pk))
