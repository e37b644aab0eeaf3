"""The officer's overview of a renewal, and a club's page of ticks."""

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from federation.acts import require
from federation.web.pages import (
    bind,
    confirmation_page,
    for_officers,
    for_officials,
    for_staff,
    form_page,
    user_of,
)
from federation.web.shown import seen_in
from federation.web.wording import day_in_words
from players.models import Club, Renewal, Season
from players.register.rights import own_club
from players.renewals import acts, rolls
from players.renewals.forms import RollForm, SeasonForm


def _season() -> Season:
    if season := rolls.current_season():
        return season
    raise Http404


@for_staff
def overview(request: HttpRequest) -> HttpResponse:
    context: dict[str, object] = {"title": _("Renewal of memberships")}
    if season := rolls.current_season():
        context |= {
            "season": season,
            "clubs": rolls.progress_of_clubs(season),
            "losses": [] if season.closed_on else rolls.losses(season),
            "last_day": rolls.last_day_of(season),
            "next_opens": acts.next_first_day(season) - acts.OPENS_AHEAD,
        }
    return render(request, "players/renewals/overview.html", context)


@for_officers
def open_season(request: HttpRequest) -> HttpResponse:
    def act(form: SeasonForm) -> str:
        acts.open_season(user_of(request), **form.cleaned_data)
        return reverse("renewals")

    title = _("Open the renewal")
    intro = _(
        "Each club's secretary is asked who stays a member. Nothing lapses until you close the renewal. "
        "The next one opens by itself, 60 days before the next season."
    )
    form = bind(request, SeasonForm)
    return form_page(request, form, act, title=title, intro=intro, button=title, back=reverse("renewals"))


@for_officers
def close_season(request: HttpRequest) -> HttpResponse:
    season, title = _season(), _("Close the renewal")
    if season.closed_on:
        return redirect("renewals")

    def act(_form: forms.Form) -> str:
        count = acts.close_season(user_of(request), season, seen_in(request))
        messages.success(
            request, _("The renewal is closed. Memberships that lapse: %(count)s.") % {"count": count}
        )
        return reverse("renewals")

    shown = acts.shown(list(rolls.not_renewed(season)))
    warning = _("Memberships that end on %(day)s: %(count)s. Their clubs can still renew them afterwards.")
    values = {"day": day_in_words(rolls.last_day_of(season)), "count": len(shown.lines)}
    context = {"title": title, "warning": warning % values, "shown": shown, "back": reverse("renewals")}
    form = bind(request, forms.Form)
    return form_page(
        request, form, act, "federation/web/shown_form.html", button=title, destroys=True, **context
    )


@for_officers
def stop(request: HttpRequest) -> HttpResponse:
    season, title = _season(), _("Stop the yearly renewal")
    return confirmation_page(
        request,
        lambda: acts.stop_renewing(user_of(request), season),
        _("Memberships no longer need renewing."),
        reverse("renewals"),
        title=title,
        warning=_(
            "A renewal that is under way is dropped, with the clubs' answers. No more memberships lapse."
        ),
        button=title,
        destroys=True,
    )


@for_officers
def renew_any_club(request: HttpRequest, pk: int | None = None) -> HttpResponse:
    """With no club, the direct members."""
    return _roll_page(request, get_object_or_404(Club, pk=pk) if pk else None, reverse("renewals"))


@for_officials
def renew_own_club(request: HttpRequest) -> HttpResponse:
    require((club := own_club(user_of(request))) is not None)
    return _roll_page(request, club, reverse("my_club"))


def _roll_page(request: HttpRequest, club: Club | None, back: str) -> HttpResponse:
    season = _season()
    memberships = list(rolls.roll(season).filter(club=club))

    def act(form: RollForm) -> str:
        renewed = set(form.cleaned_data["renewed"])
        acts.renew_club(user_of(request), season, club, renewed, seen_in(request))
        counts = {"renewed": len(renewed), "others": len(memberships) - len(renewed)}
        messages.success(request, _("Renewed: %(renewed)s. Not renewed: %(others)s.") % counts)
        return back

    ticked = [each.pk for each in memberships if vars(each)["state"] in (None, Renewal.State.RENEWED)]
    if season.closed_on:
        intro = _("These memberships were not renewed. Tick those that should go on, without a gap.")
    else:
        intro = _("Untick whoever is not a member in the season from %(day)s. You can change this later.")
    return form_page(
        request,
        bind(request, RollForm, memberships, initial={"renewed": ticked}),
        act,
        title=_("Renew the memberships"),
        about=club or _("No club (direct member of the federation)"),
        intro=intro % {"day": day_in_words(season.first_day)} if memberships else _("Nobody needs renewing."),
        shown=acts.shown(memberships),
        button=_("Renew the ticked members"),
        back=back,
    )
