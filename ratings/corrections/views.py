"""Every correction is one page: its consequences through all later months, a reason, and a button."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _

from federation.acts import ActError
from federation.models import RatingList
from federation.rulebooks.findings import WARNING
from federation.web.pages import bind, for_officers, user_of
from federation.web.shown import Shown, seen_in
from players.models import Player
from players.standings import standings_on
from ratings.corrections.acts import corrections, merging
from ratings.corrections.consequences import Subject, consequences, correct_as_shown
from ratings.corrections.forms import CorrectionForm, OpeningForm, PairForm
from ratings.models import Merge
from ratings.privacy.acts.erasure import described
from tournaments.admission.verdicts import judge_report
from tournaments.models import Event, Report
from tournaments.reports.drafts import refresh_if_open
from tournaments.reports.preview import Preview
from tournaments.reports.versions import differences


def _page(
    request: HttpRequest, correct: Callable[..., None] | None, subject: Subject = Shown, **context: Any
) -> HttpResponse:
    """`correct` is the act, with all arguments bound but the actor and the reason.

    It is None until the officer has answered the page's question.
    """
    user, form = user_of(request), bind(request, CorrectionForm)
    if correct and form.is_valid():
        try:
            editions = correct_as_shown(
                user, partial(correct, user, **form.cleaned_data), seen_in(request), subject
            )
        except ActError as error:
            for cause in error.causes:
                form.add_error(None, cause)
        else:
            done = _("The correction is made. New editions: %(count)s.")
            messages.success(request, done % {"count": len(editions)})
            return redirect("releases")
    if correct:
        try:
            context["consequences"] = consequences(partial(correct, user, reason="…"), subject)
        except ActError as error:
            context["causes"] = [cause for cause in error.causes if cause not in form.non_field_errors()]
    return render(request, "ratings/corrections/confirm.html", {"form": form, **context})


@for_officers
def report(request: HttpRequest, pk: int) -> HttpResponse:
    report = refresh_if_open(get_object_or_404(Report, pk=pk))
    changes = differences(rated, report, user_of(request)) if (rated := report.rated_version) else None
    return _page(
        request,
        partial(corrections.correct_report, report=report),
        lambda: Preview(refresh_if_open(report)).shown,
        title=_("Correct a report"),
        about=report.name,
        changes=changes,
        verdicts=[each for each in judge_report(Preview(report)) if each.outcome == WARNING]
        if changes
        else [],
    )


@for_officers
def withdraw(request: HttpRequest, pk: int) -> HttpResponse:
    event = get_object_or_404(Event, pk=pk)
    return _page(
        request,
        partial(corrections.withdraw_event, event=event),
        lambda: Shown(rest=sorted(event.reports.approved().values_list("pk", flat=True))),
        title=_("Withdraw the event"),
        about=event.name,
    )


@for_officers
def own_month(request: HttpRequest, pk: int) -> HttpResponse:
    report = get_object_or_404(Report, pk=pk)
    intro = _("Its own list came out without it. You can revise that list, or leave it in the later one.")
    correct = partial(corrections.rate_in_own_month, report=report)
    return _page(request, correct, title=_("Rate it in its own month"), about=report.name, intro=intro)


@for_officers
def opening(request: HttpRequest, pk: int) -> HttpResponse:
    player, question = get_object_or_404(Player, pk=pk), OpeningForm(request.GET or None)
    correct = (
        partial(corrections.correct_opening_rating, player=player, **question.cleaned_data)
        if question.is_valid()
        else None
    )
    standings = [
        (rating_list, standings_on(rating_list, rating_list.opening_month, [pk]).get(pk))
        for rating_list in RatingList.objects.all()
        if rating_list.opening_month
    ]
    intro = "; ".join(
        f"{rating_list}: {(standing and standing.rating) or _('unrated')}"
        for rating_list, standing in standings
    )
    return _page(
        request,
        correct,
        title=_("Correct an opening rating"),
        about=player.name,
        intro=intro,
        question=question,
    )


@for_officers
def duplicates(request: HttpRequest) -> HttpResponse:
    merges = Merge.objects.select_related("kept", "duplicate").order_by("-pk")[:100]
    context = {"title": _("Duplicate players"), "pairs": merging.suggested_pairs(), "merges": merges}
    return render(request, "ratings/corrections/duplicates.html", context)


@for_officers
def merge(request: HttpRequest) -> HttpResponse:
    question = PairForm(request.GET or None)
    if not question.is_valid():
        return _page(request, None, title=_("Merge two players"), question=question)
    intro = _("%(duplicate)s will be merged into %(kept)s. The old id will lead to the one that is kept.")
    correct = partial(merging.merge_players, **question.cleaned_data)
    names = {role: described(player) for role, player in question.cleaned_data.items()}
    doubts = list(dict.fromkeys(merging.doubts(**question.cleaned_data)))
    return _page(
        request, correct, title=_("Merge two players"), intro=intro % names, question=question, doubts=doubts
    )


@for_officers
def unmerge(request: HttpRequest, pk: int) -> HttpResponse:
    duplicate, intro = get_object_or_404(Player, pk=pk), ""
    if kept := duplicate.merged_into:
        intro = _(
            "%(duplicate)s will be separated from %(kept)s. "
            "Games that were reported since without the duplicate's id stay where they are."
        ) % {"duplicate": described(duplicate), "kept": described(kept)}
    return _page(
        request,
        partial(merging.undo_merge, duplicate=duplicate),
        title=_("Undo a merge"),
        about=duplicate.name,
        intro=intro,
    )
