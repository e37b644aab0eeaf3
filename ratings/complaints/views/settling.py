"""The officer's pages for an upheld complaint."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from federation.acts import ActError
from federation.web.forms import ReasonForm
from federation.web.pages import bind, for_officers, press, user_of
from ratings.complaints import acts, settling
from ratings.complaints.forms import CorrectedForm
from ratings.complaints.since import Since
from ratings.complaints.views.deciding import ask_first, page_of
from ratings.models import Complaint


@for_officers
@require_POST
def correct(request: HttpRequest, pk: int) -> HttpResponse:
    complaint = get_object_or_404(Complaint, pk=pk)
    try:
        draft, game = acts.begin_correction(user_of(request), complaint, request.POST.get("game", ""))
    except ActError as error:
        messages.error(request, str(error))
        return redirect(page_of(pk))
    return (
        redirect("desk-events:correct_game", draft.pk, game.pk)
        if game
        else redirect("desk-events:report", draft.pk)
    )


@for_officers
def mark_corrected(request: HttpRequest, pk: int) -> HttpResponse:
    complaint = get_object_or_404(Complaint, pk=pk)
    months = Since(complaint).months_that_may_show_it if complaint.owes_correction else []
    return ask_first(
        request,
        complaint,
        settling.mark_corrected,
        bind(request, CorrectedForm, complaint.rating_list, months),
        title=_("Mark as corrected"),
        intro=_(
            "This changes no rating: make the correction first. The complaint leaves the desk, "
            "and the sender's page links to the list that you choose. You can undo this."
        ),
    )


@for_officers
def waive(request: HttpRequest, pk: int) -> HttpResponse:
    return ask_first(
        request,
        get_object_or_404(Complaint, pk=pk),
        settling.waive_correction,
        bind(request, ReasonForm),
        title=_("Waive the correction"),
        intro=_(
            "The complaint stays upheld and leaves the desk. Waiving changes no rating. "
            "The sender can read your reason. You can undo this."
        ),
    )


@for_officers
@require_POST
def reopen(request: HttpRequest, pk: int) -> HttpResponse:
    complaint, done = get_object_or_404(Complaint, pk=pk), _("It is back on the desk.")
    return press(request, lambda: settling.reopen(user_of(request), complaint), done, page_of(pk))
