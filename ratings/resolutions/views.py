"""A list's rules in the admin: trying a proposal, and entering the resolution."""

from datetime import date
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from federation.models import RatingList
from federation.office.acts import enter_resolution, withdraw_resolution
from federation.office.current import today
from federation.office.forms import rulebook_choices
from federation.rulebooks import rulebooks
from federation.rulebooks.calculation.tables import half_up
from federation.rulebooks.figures import figures_of
from federation.rulebooks.rules import Rules, Version
from federation.web.pages import bind, for_officers, for_staff, form_page, press, user_of
from players.models import Player
from ratings.models import WhatIf
from ratings.public.views.rules import what_applied_when
from ratings.resolutions.acts import ask_what_if
from ratings.resolutions.forms import ResolutionForm, WhatIfForm
from ratings.statistics.monthly import RATING_BAND, mean_rating


@for_staff
def list_rules(request: HttpRequest, pk: int) -> HttpResponse:
    rating_list = get_object_or_404(RatingList, pk=pk)
    last = rating_list.rules.versions[-1]
    context = {
        "title": _("Rules of the list %(name)s") % {"name": rating_list.name},
        "rating_list": rating_list,
        "history": list(what_applied_when(rating_list, today())),
        "to_come": last.since if last.since > today() else None,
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
        enter_resolution(user_of(request), rating_list, since, text, rulebook, form.figures)
        return reverse("list_rules", args=[pk])

    trial = (
        rating_list.what_ifs.filter(pk=key).first()
        if (key := request.GET.get("trial", "")).isdecimal()
        else None
    )
    initial = vars(rulebooks()[trial.rulebook](**trial.figures)) if trial else {}
    form = bind(request, ResolutionForm, rating_list, rulebook, initial=dict(initial))
    context = {"about": gettext(rulebooks()[rulebook].title), "changes": form.prefilled_changes()}
    return form_page(
        request,
        form,
        act,
        "ratings/resolutions/resolve.html",
        title=_("Enter a resolution"),
        button=_("Enter it"),
        **context,
    )


@for_officers
@require_POST
def withdraw(request: HttpRequest, pk: int) -> HttpResponse:
    rating_list = get_object_or_404(RatingList, pk=pk)
    # The day that the page showed, so that a button pressed twice takes back only one.
    shown = [
        each.since
        for each in rating_list.rules.versions
        if each.since.isoformat() == request.POST.get("since")
    ]
    since, done, page = (
        max(shown, default=date.min),
        gettext("The resolution is withdrawn."),
        reverse("list_rules", args=[pk]),
    )
    return press(request, lambda: withdraw_resolution(user_of(request), rating_list, since), done, page)


@for_officers
def ask(request: HttpRequest, pk: int, rulebook: str) -> HttpResponse:
    rating_list = get_object_or_404(RatingList, pk=pk)

    def act(form: WhatIfForm) -> str:
        trial = ask_what_if(user_of(request), rating_list, form.cleaned_data["years"], rulebook, form.figures)
        return reverse("what_if", args=[trial.pk])

    form = bind(request, WhatIfForm, rating_list, rulebook)
    about = gettext(rulebooks()[rulebook].title)
    return form_page(
        request, form, act, title=_("What if?"), about=about, button=_("Replay in the background")
    )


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
    months, names = (
        result["months"],
        list(enumerate([gettext("The rules as they were"), gettext("The proposed rules")])),
    )
    bands = [dict(figures["distribution"]) for figures in months[-1]["figures"]]
    filled = bands[0] | bands[1]
    every_band = range(min(filled, default=0), max(filled, default=-1) + 1, RATING_BAND)
    count, *errors = (sum(month["errors"][column] for month in months) for column in range(3))
    players = Player.objects.in_bulk([row[0] for row in result["largest"] + result["one_side"]])
    return {
        "distribution": {
            name: [(band, bands[side].get(band, 0)) for band in every_band] for side, name in names
        },
        "drift": {
            name: [
                (date.fromisoformat(month["month"]), mean_rating(month["figures"][side])) for month in months
            ]
            for side, name in names
        },
        "predictions": count,
        "errors": [(name, f"0.{half_up(100 * errors[side], count):06}") for side, name in names]
        if count
        else [],
        "better": names[errors[1] < errors[0]][1] if errors[0] != errors[1] else "",
        "months_better": sum(month["errors"][2] < month["errors"][1] for month in months),
        "months_worse": sum(month["errors"][2] > month["errors"][1] for month in months),
        "rows": [
            (players[key], old, new, new - old if old and new else None)
            for key, old, new in result["largest"] + result["one_side"]
        ],
    }
