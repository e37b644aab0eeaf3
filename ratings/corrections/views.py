"""Every correction is one page: its consequences through all later months, a reason, and a button."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _

from federation.acts import ActError
from federation.background.kinds import Values
from federation.background.pages import computed, perform
from federation.models import RatingList
from federation.office.current import today
from federation.rulebooks.findings import WARNING
from federation.web.pages import bind, for_officers, refusal_in, user_of
from federation.web.shown import Shown, seen_in
from players.models import Player
from players.standings import standings_on
from ratings.corrections import jobs
from ratings.corrections.acts import merging
from ratings.corrections.forms import CorrectionForm, OpeningForm, PairForm
from ratings.importing.standings import is_unlikely
from ratings.models import Merge
from ratings.privacy.acts.erasure import described
from tournaments.admission.verdicts import judge_report
from tournaments.models import Event, Report
from tournaments.reports.drafts import refresh_if_open
from tournaments.reports.preview import Preview
from tournaments.reports.versions import differences


def _page(request: HttpRequest, act: str, of: Values | None, **context: Any) -> HttpResponse:
    """`of` holds the act's arguments. It is None until the officer has answered the page's question."""
    form, about = bind(request, CorrectionForm), str(context.get("about") or context["title"])
    for cause in refusal_in(request):
        form.add_error(None, cause)
    if of and form.is_valid():
        work = jobs.correct(act=act, of=of, reason=form.cleaned_data["reason"], seen=seen_in(request))
        try:
            return redirect(perform(request, work, about))
        except ActError as error:
            for cause in error.causes:
                form.add_error(None, cause)
    if of:
        try:
            found = computed(
                request, jobs.preview(act=act, of=of), about, afresh=bool(form.non_field_errors())
            )
            context |= {"consequences": found, "shown": Shown(found["lines"], found["rest"])}
            form.initial["reason"] = "".join(found.get("typed", {}).get("reason", ()))
        except ActError as error:
            context["causes"] = [cause for cause in error.causes if cause not in form.non_field_errors()]
    return render(request, "ratings/corrections/confirm.html", {"form": form, **context})


@for_officers
def report(request: HttpRequest, pk: int) -> HttpResponse:
    report = refresh_if_open(get_object_or_404(Report, pk=pk))
    changes = differences(rated, report, user_of(request)) if (rated := report.rated_version) else None
    return _page(
        request,
        "report",
        {"report": report},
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
    intro = (
        _("Every approved part of this event is withdrawn.") if event.reports.exclude(part=0).exists() else ""
    )
    title = _("Withdraw the event")
    return _page(request, "withdrawal", {"event": event}, title=title, about=event.name, intro=intro)


@for_officers
def own_month(request: HttpRequest, pk: int) -> HttpResponse:
    report = get_object_or_404(Report, pk=pk)
    intro = _("Its own list came out without it. You can revise that list, or leave it in the later one.")
    title = _("Rate it in its own month")
    return _page(request, "own month", {"report": report}, title=title, about=report.name, intro=intro)


@for_officers
def opening(request: HttpRequest, pk: int) -> HttpResponse:
    player, question = get_object_or_404(Player, pk=pk), OpeningForm(request.GET or None)
    standings = [
        (rating_list, standings_on(rating_list, rating_list.opening_month, [pk]).get(pk))
        for rating_list in RatingList.objects.all()
        if rating_list.opening_month
    ]
    intro = "; ".join(
        f"{rating_list}: {(standing and standing.rating) or _('unrated')}"
        for rating_list, standing in standings
    )
    of, doubts = {"player": player, **question.cleaned_data} if question.is_valid() else None, []
    if of and of["rating"] and is_unlikely(of["rating"], of["rating_list"].rules.on(today())):
        doubts.append(_("This rating is below the list's lowest, or looks mistyped."))
    return _page(
        request,
        "opening rating",
        of,
        doubts=doubts,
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
        return _page(request, "merge", None, title=_("Merge two players"), question=question)
    intro = _("%(duplicate)s will be merged into %(kept)s. The old id will lead to the one that is kept.")
    names = {role: described(player) for role, player in question.cleaned_data.items()}
    doubts = list(dict.fromkeys(merging.doubts(**question.cleaned_data)))
    return _page(
        request,
        "merge",
        question.cleaned_data,
        title=_("Merge two players"),
        intro=intro % names,
        question=question,
        doubts=doubts,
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
        "unmerge",
        {"duplicate": duplicate},
        title=_("Undo a merge"),
        about=duplicate.name,
        intro=intro,
    )
