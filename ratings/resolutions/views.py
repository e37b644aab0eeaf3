"""A list's rules in the admin: trying a proposal, and entering the resolution."""

from datetime import date, timedelta
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from federation.acts import ActError
from federation.background.pages import perform
from federation.models import RatingList
from federation.office.acts import withdraw_resolution
from federation.office.current import today
from federation.office.forms import rulebook_choices
from federation.office.resolutions import settled_until
from federation.rulebooks import rulebooks
from federation.rulebooks.calculation.tables import half_up
from federation.rulebooks.figures import figures_of
from federation.rulebooks.rules import Rules, Version
from federation.web.ids import parse_id
from federation.web.pages import bind, for_officers, for_staff, form_page, press, user_of
from federation.web.shown import seen_in
from federation.web.wording import with_decimal_sign
from players.models import Player
from ratings.models import WhatIf
from ratings.public.views.rules import what_applied_when
from ratings.resolutions import changes, jobs
from ratings.resolutions.acts import confirm_resolution
from ratings.resolutions.forms import ResolutionForm, WhatIfForm
from ratings.resolutions.what_if import SquaredErrors
from ratings.statistics.monthly import RATING_BAND, mean_rating


@for_staff
def list_rules(request: HttpRequest, pk: int) -> HttpResponse:
    rating_list = get_object_or_404(RatingList, pk=pk)
    last = rating_list.rules.versions[-1]
    context = {
        "title": _("Rules of the list %(name)s") % {"name": str(rating_list)},
        "rating_list": rating_list,
        "history": list(what_applied_when(rating_list, today())),
        "to_come": last.since > settled_until(rating_list),
        "rulebooks": rulebook_choices(),
        "current": last.rulebook,
        "trials": [(trial, _described(trial)) for trial in rating_list.what_ifs.defer("result")[:20]],
    }
    return render(request, "ratings/resolutions/rules.html", context)


@for_officers
def resolve(request: HttpRequest, pk: int, rulebook: str) -> HttpResponse:
    rating_list = get_object_or_404(RatingList, pk=pk)

    def act(form: ResolutionForm) -> str:
        since, text = form.cleaned_data["since"], form.cleaned_data["text"]
        if not (seen := seen_in(request)):
            raise ActError  # The form comes back with no error, and shows what it would change.
        confirm_resolution(user_of(request), rating_list, since, text, rulebook, form.figures, seen)
        return reverse("list_rules", args=[pk])

    key = parse_id(request.GET.get("trial"))
    trial = rating_list.what_ifs.filter(pk=key).first() if key else None
    initial = vars(rulebooks()[trial.rulebook](**trial.figures)) if trial else {}
    form = bind(request, ResolutionForm, rating_list, rulebook, initial=dict(initial))
    context = {"about": gettext(rulebooks()[rulebook].title), "changes": form.prefilled_changes()}
    return form_page(
        request,
        form,
        act,
        "ratings/resolutions/resolve.html",
        title=_("Enter a resolution"),
        shown=lambda: form.shown,  # The template calls it, after `form_page` has validated the form.
        **context,
    )


@for_officers
def withdraw(request: HttpRequest, pk: int) -> HttpResponse:
    rating_list, page = get_object_or_404(RatingList, pk=pk), reverse("list_rules", args=[pk])
    if request.method != "POST":
        last = rating_list.rules.versions[-1]
        if last.since <= settled_until(rating_list):
            return redirect(page)
        context = {
            "title": _("Withdraw the last resolution"),
            "rating_list": rating_list,
            "since": last.since,
            "text": rating_list.resolutions[-1]["text"],
            "changes": list(
                changes.between(
                    rating_list.rules.on(last.since - timedelta(days=1)), rating_list.rules.on(last.since)
                )
            ),
        }
        return render(request, "ratings/resolutions/withdraw.html", context)
    # Use the day that the page showed, so that pressing the button twice withdraws only one resolution.
    shown = [
        each.since
        for each in rating_list.rules.versions
        if each.since.isoformat() == request.POST.get("since")
    ]
    since, done = max(shown, default=date.min), gettext("The resolution is withdrawn.")
    return press(request, lambda: withdraw_resolution(user_of(request), rating_list, since), done, page)


@for_officers
def ask(request: HttpRequest, pk: int, rulebook: str) -> HttpResponse:
    rating_list = get_object_or_404(RatingList, pk=pk)

    def act(form: WhatIfForm) -> str:
        years, figures = form.cleaned_data["years"], dict(form.figures)
        work = jobs.what_if(rating_list=rating_list, years=years, rulebook=rulebook, figures=figures)
        return perform(request, work, str(rating_list))

    form = bind(request, WhatIfForm, rating_list, rulebook)
    about = gettext(rulebooks()[rulebook].title)
    return form_page(request, form, act, title=_("What if?"), about=about, button=_("Replay the lists"))


def _described(trial: WhatIf) -> str:
    rulebook = Rules([Version(date.min, trial.rulebook, trial.figures)]).on(date.min)
    # A stored proposal can name a figure that its rulebook has ceased to use.
    amended = [
        f"{gettext(figure.label)}: {trial.figures[name]}"
        for name, figure in figures_of(rulebook).items()
        if name in trial.figures
    ]
    return "; ".join([gettext(rulebook.title), *amended])


@for_staff
def what_if(request: HttpRequest, pk: int) -> HttpResponse:
    trial = get_object_or_404(WhatIf, pk=pk)
    context = {"title": _("What if?"), "trial": trial, "about": _described(trial)}
    return render(
        request,
        "ratings/resolutions/what_if.html",
        context | (_side_by_side(trial.result) if trial.result else {}),
    )


def _side_by_side(result: dict[str, Any]) -> dict[str, Any]:
    months = result["months"]
    # In the order in which each month stores the two sides' statistics.
    names = official_name, proposed_name = gettext("The rules as they were"), gettext("The proposed rules")
    bands = [dict(statistics["distribution"]) for statistics in months[-1]["figures"]]
    filled = {band for of_side in bands for band in of_side}
    every_band = range(min(filled, default=0), max(filled, default=-1) + 1, RATING_BAND)
    errors = [SquaredErrors(*month["errors"]) for month in months]
    total = SquaredErrors(*map(sum, zip(*errors, strict=True)))
    better = proposed_name if total.proposed < total.official else official_name
    moves = result["largest"] + result["one_side"]
    players = Player.objects.in_bulk([key for key, _old, _new in moves])
    return {
        "distribution": {
            name: [(band, bands[side].get(band, 0)) for band in every_band] for side, name in enumerate(names)
        },
        "drift": {
            name: [
                (date.fromisoformat(month["month"]), mean_rating(month["figures"][side])) for month in months
            ]
            for side, name in enumerate(names)
        },
        "predictions": total.predictions,
        "errors": [
            (name, with_decimal_sign(f"0.{half_up(100 * error, total.predictions):06}"))
            for name, error in ((official_name, total.official), (proposed_name, total.proposed))
            if total.predictions
        ],
        "better": better if total.official != total.proposed else "",
        "months_better": sum(each.proposed < each.official for each in errors),
        "months_worse": sum(each.proposed > each.official for each in errors),
        "rows": [(players[key], old, new, new - old if old and new else None) for key, old, new in moves],
    }
