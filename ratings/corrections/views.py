"""Every correction is one page: its consequences through all later months, a reason, and a button."""

from contextlib import suppress
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import gettext_noop
from django.views.decorators.http import require_POST

from federation.acts import ActError
from federation.background.kinds import Values
from federation.background.pages import computed, perform
from federation.models import RatingList
from federation.office.current import today
from federation.rulebooks.findings import WARNING
from federation.rulebooks.terms import UNRATED, Standing
from federation.rulebooks.text import Message
from federation.web.pages import bind, for_officers, form_page, press, refusal_in, user_of
from federation.web.shown import Shown, seen_in
from federation.web.wording import say
from players.models import Player
from players.standings import standings_on
from ratings.complaints.kinds import Adopting
from ratings.corrections import jobs
from ratings.corrections.acts import births, corrections, merging
from ratings.corrections.forms import AdoptionForm, CorrectionForm, MergeForm, OpeningForm, PairForm
from ratings.corrections.pairs import history_of, proposed_to_keep
from ratings.importing.standings import is_unlikely
from ratings.importing.stated import stated_of
from ratings.models import Complaint, Merge
from ratings.privacy.acts.erasure import described
from tournaments.admission.both_sides import kept_by_opponents
from tournaments.admission.verdicts import judge_report
from tournaments.models import Event, Report
from tournaments.reports.drafts import refresh_if_open
from tournaments.reports.preview import Preview
from tournaments.reports.versions import differences


def _page(
    request: HttpRequest,
    act: str,
    of: Values | None,
    template: str = "ratings/corrections/confirm.html",
    **context: Any,
) -> HttpResponse:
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
    return render(request, template, {"form": form, **context})


@for_officers
def report(request: HttpRequest, pk: int) -> HttpResponse:
    report = refresh_if_open(get_object_or_404(Report, pk=pk))
    changes = differences(rated, report, user_of(request)) if (rated := report.rated_version) else None
    return _page(
        request,
        "report",
        {"report": report},
        title=_("Correct a report"),
        button=_("Confirm the correction"),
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
    doubts = [str(_("Its games will count for nobody, on released and on coming lists."))]
    if kept := kept_by_opponents(event):
        text = gettext_noop(
            "Its games will no longer count for its members. The opponent's own report stays as it is, and "
            "the desk will ask you about it: %(games)s."
        )
        doubts = [say(Message(text, {"games": kept}))]
    return _page(
        request,
        "withdrawal",
        {"event": event},
        title=_("Withdraw the event"),
        about=event.name,
        intro=intro,
        doubts=doubts,
        button=_("Withdraw the event"),
        destroys=True,
    )


@for_officers
def own_month(request: HttpRequest, pk: int) -> HttpResponse:
    report = get_object_or_404(Report, pk=pk)
    intro = _(
        "This event missed the list that it belonged to. You can revise that list, or leave the event in "
        "the later one."
    )
    title = _("Rate it in its own month")
    return _page(
        request,
        "own month",
        {"report": report},
        title=title,
        about=report.name,
        intro=intro,
        button=title,
        back=reverse("desk"),
    )


@for_officers
def opening(request: HttpRequest, pk: int) -> HttpResponse:
    """The figures are typed first, and then only shown. A field beside the button would seem to be sent."""
    player = get_object_or_404(Player, pk=pk)
    standings = {
        rating_list: standings_on(rating_list, rating_list.opening_month, [pk]).get(pk, UNRATED)
        for rating_list in RatingList.objects.all()
        if rating_list.opening_month
    }
    asked_for = [each for each in standings if str(each.pk) == request.GET.get("rating_list")]
    chosen = next(iter(asked_for or standings), None)
    question = OpeningForm(
        request.GET if "rating" in request.GET else None,
        initial=_present_figures(chosen, pk, standings[chosen]) if chosen else {},
    )
    is_answered = question.is_valid() and "retype" not in request.GET
    of, doubts = {"player": player, **question.cleaned_data} if is_answered else None, []
    if of and of["rating"] and is_unlikely(of["rating"], of["rating_list"].rules.on(today())):
        doubts.append(_("This rating is below the list's lowest, or looks mistyped."))
    figures = []
    with suppress(ActError):  # The consequences name the cause.
        figures = jobs.opening_figures(**of) if of else []
    return _page(
        request,
        "opening rating",
        of,
        "ratings/corrections/opening.html",
        doubts=doubts,
        title=_("Correct an opening rating"),
        about=player.name,
        standings=list(standings.items()),
        chosen=chosen,
        question=question,
        figures=figures,
        new=of,
        old=of and standings[of["rating_list"]],
        button=_("Correct the opening rating"),
    )


def _present_figures(rating_list: RatingList, pk: int, standing: Standing) -> dict[str, object]:
    """Only a peak that was stated: one that follows from a mistyped rating must go with it."""
    stated = stated_of(rating_list, {pk: standing}, [pk]).get(pk)
    figures = {"total_games": stated.total_games, "peak": stated.peak} if stated else {}
    return {"rating_list": rating_list.pk, "rating": standing.rating, **figures}


@for_officers
def adoption(request: HttpRequest, pk: int) -> HttpResponse:
    complaint = get_object_or_404(Complaint, pk=pk)
    if not complaint.is_granted_adoption:
        messages.error(request, _("This is no granted request to adopt a rating."))
        return redirect("desk_complaint", pk)
    question = AdoptionForm(
        request.GET if "rating" in request.GET else None, initial={"rating": complaint.rating}
    )
    is_answered = question.is_valid() and "retype" not in request.GET
    rating = question.cleaned_data["rating"] if is_answered else None
    of = {"request": complaint, "rating": rating} if is_answered else None
    return _page(
        request,
        "adoption",
        of,
        "ratings/corrections/adoption.html",
        title=_("Correct an adopted rating"),
        about=complaint.about,
        intro=_("The sender gets no mail about this. Their private page shows the change."),
        doubts=list(Adopting().doubts(complaint, rating)) if rating else [],
        complaint=complaint,
        question=question,
        new=of,
        button=_("Correct the adopted rating") if rating else _("Take the adoption back"),
        destroys=not rating,
    )


@for_officers
def k(request: HttpRequest, pk: int | None = None) -> HttpResponse:
    player = get_object_or_404(Player, pk=pk) if pk else None
    return _page(
        request,
        "k",
        {"player": player},
        "ratings/corrections/listed.html",
        title=_("Correct K by the birth"),
        intro=_(
            "A junior may have another K. The released lists are computed again with the birth as it is now."
        ),
        button=_("Confirm the correction"),
        back=reverse("member", args=[pk]) if pk else reverse("desk"),
    )


@for_officers
def leave_k(request: HttpRequest) -> HttpResponse:
    def leave(form: forms.Form) -> str:
        births.leave_k(user_of(request), seen_in(request))
        messages.success(request, _("The released lists stay as they are."))
        return reverse("desk")

    context = {
        "title": _("Leave K as it was released"),
        "intro": _(
            "The next list prints the right K. A player's page still lets you correct the earlier ones."
        ),
        "shown": births.shown(births.of_player_or_waiting(None)),
        "button": _("Leave them as they are"),
    }
    return form_page(request, bind(request, forms.Form), leave, "federation/web/shown_form.html", **context)


@for_officers
def brought_games(request: HttpRequest, pk: int) -> HttpResponse:
    """`pk` is the key of the file that waits to be imported."""
    return _page(
        request,
        "brought games",
        {"pk": pk},
        "ratings/corrections/listed.html",
        title=_("Correct newcomers' games"),
        intro=_("Later lists have been released. This file replaces all games that were brought before."),
        button=_("Confirm the correction"),
        back=reverse("import_newcomers"),
    )


@for_officers
@require_POST
def keep_start_ratings(request: HttpRequest, pk: int) -> HttpResponse:
    report, done = get_object_or_404(Report, pk=pk), str(_("The released lists stay as they are."))
    return press(
        request, lambda: corrections.keep_start_ratings(user_of(request), report), done, reverse("desk")
    )


@for_officers
def duplicates(request: HttpRequest) -> HttpResponse:
    merges = Merge.objects.select_related("kept", "duplicate").order_by("-pk")[:100]
    context = {"title": _("Duplicate players"), "pairs": merging.suggested_pairs(), "merges": merges}
    return render(request, "ratings/corrections/duplicates.html", context)


def _merge_address(kept: Player, duplicate: Player) -> str:
    return reverse("merge", query={"kept": kept.national_id, "duplicate": duplicate.national_id})


@for_officers
def merge(request: HttpRequest) -> HttpResponse:
    chosen = MergeForm(request.GET)
    if not chosen.is_valid():
        return _ask_for_pair(request)
    kept, duplicate = chosen.cleaned_data["kept"], chosen.cleaned_data["duplicate"]
    histories = history_of(kept), history_of(duplicate)
    ids = {"kept": kept.national_id, "duplicate": duplicate.national_id}
    return _page(
        request,
        "merge",
        chosen.cleaned_data,
        "ratings/corrections/merge.html",
        title=_("Merge two players"),
        histories=histories,
        is_proposed=proposed_to_keep(*histories) == kept,
        swapped=_merge_address(duplicate, kept),
        doubts=list(dict.fromkeys(merging.doubts(kept, duplicate))),
        button=_("Merge id %(duplicate)s into id %(kept)s") % ids,
        **chosen.cleaned_data,
    )


def _ask_for_pair(request: HttpRequest) -> HttpResponse:
    """Ask for two ids in any order, and lead to the merge that keeps the one with the history."""
    typed = {
        "one": request.GET.get("one") or request.GET.get("kept"),
        "other": request.GET.get("other") or request.GET.get("duplicate"),
    }
    question = PairForm(typed) if typed["other"] else PairForm(initial=typed)
    if not question.is_valid():
        return _page(
            request,
            "merge",
            None,
            "ratings/corrections/pair.html",
            title=_("Merge two players"),
            question=question,
        )
    one, other = question.cleaned_data["one"], question.cleaned_data["other"]
    keeps_first = proposed_to_keep(history_of(one), history_of(other)) == one
    return redirect(_merge_address(one, other) if keeps_first else _merge_address(other, one))


@for_officers
def unmerge(request: HttpRequest, pk: int) -> HttpResponse:
    duplicate, intro = get_object_or_404(Player, pk=pk), ""
    if kept := duplicate.merged_into:
        intro = _(
            "%(duplicate)s will be separated from %(kept)s. "
            "Games that were reported since without the duplicate's id stay where they are."
        ) % {"duplicate": described(duplicate), "kept": described(kept)}
        about_k = _(
            "A birth or an opening rating that came with the duplicate goes back with it. Every K that "
            "changes now is listed below. If a released list keeps a K from that birth, the desk will offer "
            "to correct it."
        )
        intro = f"{intro} {about_k}"
    return _page(
        request,
        "unmerge",
        {"duplicate": duplicate},
        title=_("Undo a merge"),
        about=duplicate.name,
        button=_("Undo the merge"),
        intro=intro,
    )
