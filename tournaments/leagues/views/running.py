"""The organiser's pages: starting a league, its own page, and its report."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from federation.acts import require
from federation.models import RatingList
from federation.office.current import today
from federation.web.ids import id_or_404
from federation.web.pages import bind, for_officials, form_page, path_to, user_of
from federation.web.shown import seen_in
from tournaments.events.forms.registration import next_year, with_next_year
from tournaments.events.rights import may_register, own_event
from tournaments.leagues import coverage, duties, forms
from tournaments.leagues.acts import fixtures, leagues, reports
from tournaments.leagues.doubts import Doubts
from tournaments.leagues.matches import matches_of
from tournaments.leagues.rights import is_organiser
from tournaments.leagues.table import tables_of
from tournaments.models import Event, League, Report


def own_league(request: HttpRequest, pk: int) -> League:
    league = get_object_or_404(League.objects.select_related("event__rating_list"), pk=pk)
    require(is_organiser(user_of(request), league))
    return league


def page_of(league: League) -> str:
    return reverse("run_league", args=[league.pk])


@for_officials
def start(request: HttpRequest) -> HttpResponse:
    user, lists = user_of(request), list(RatingList.objects.all())
    require(may_register(user))
    asked = next((each for each in lists if each.code == request.GET.get("list")), None)
    old = own_league(request, id_or_404(key)) if (key := request.GET.get("copy")) else None
    rating_list = old.event.rating_list if old else lists[0] if len(lists) == 1 else asked
    context: dict[str, Any] = {"title": _("Start a league")}
    if rating_list is None:
        return render(request, "tournaments/events/choose_list.html", context | {"lists": lists})
    initial = forms.rules_as_initial(old or League())
    if old:
        initial |= next_year(old.event) | {"season": with_next_year(old.season)}
        context["intro"] = _("The divisions, teams, captains and rosters of “%(league)s” are copied.") % {
            "league": old
        }

    def act(form: forms.LeagueForm) -> str:
        league = leagues.start_league(user, rating_list, form.details, form.rules, old)
        messages.success(request, _("The league is registered."))
        return page_of(league)

    form = bind(request, forms.LeagueForm, user, rating_list, initial=initial)
    return form_page(
        request,
        form,
        act,
        "tournaments/leagues/start.html",
        about=str(rating_list),
        button=_("Register the league"),
        **context,
    )


@for_officials
def begin_cards(request: HttpRequest, pk: int) -> HttpResponse:
    """Entering a team event by hand begins here."""
    event = own_event(request, pk)
    if league := League.objects.filter(event=event).first():
        return redirect(page_of(league))

    def act(form: forms.BoardsForm) -> str:
        return page_of(leagues.begin_cards(user_of(request), event, **form.cleaned_data))

    return form_page(
        request,
        bind(request, forms.BoardsForm),
        act,
        title=_("Enter the results by hand"),
        about=event.name,
        intro=_("You type a card for each team match. At the end, the cards become the report."),
        button=_("Begin"),
    )


@for_officials
def run(request: HttpRequest, pk: int) -> HttpResponse:
    league, now = own_league(request, pk), today()
    event, matches = league.event, matches_of(league)
    tables, doubts = tables_of(league, matches), Doubts(league, matches)
    context = {
        "title": event.name,
        "league": league,
        "event": event,
        "is_running": event.state == Event.State.REGISTERED,
        "tables": tables,
        "matches": matches,
        "undrawn": next((table for table in tables if league.has_fixtures and not table.matches), None),
        "needing": [each for each in matches if each.needs_organiser(now)],
        "doubted": [
            (each, found) for each in matches if each.newest and (found := doubts.about(each.newest))
        ],
        "too_late": coverage.too_late(event),
        "duty": duties.report_due(league, matches, now),
        "draft": event.reports.filter(state=Report.State.DRAFT).first(),
        "has_cards": any(each.cards for each in matches),
    }
    if league.has_fixtures:
        return render(request, "tournaments/leagues/run.html", context)

    def add(form: forms.FixtureForm) -> str:
        given = (form.cleaned_data[name] for name in ("round", "home", "away", "day"))
        return reverse("card", args=[fixtures.add_fixture(user_of(request), league, *given).pk])

    last = max((each.fixture for each in matches), key=lambda each: each.pk, default=None)
    initial = {"round": last.round, "day": last.day} if last else {"round": 1, "day": event.first_day}
    form = bind(request, forms.FixtureForm, initial=initial)
    return form_page(request, form, add, "tournaments/leagues/typed_matches.html", **context)


@for_officials
def rules(request: HttpRequest, pk: int) -> HttpResponse:
    league = own_league(request, pk)

    def act(form: forms.BoardsForm) -> str:
        given = form.rules if isinstance(form, forms.RulesForm) else form.cleaned_data
        leagues.change_rules(user_of(request), league, **given)
        return page_of(league)

    kind = forms.RulesForm if league.has_fixtures else forms.BoardsForm
    return form_page(
        request,
        bind(request, kind, initial=forms.rules_as_initial(league)),
        act,
        title=_("The league's rules") if league.has_fixtures else _("Boards and colours"),
        about=league.event.name,
        intro=_("Cards that have been entered keep their boards and colours."),
        button=_("Save the changes"),
        back=page_of(league),
    )


@for_officials
def report(request: HttpRequest, pk: int) -> HttpResponse:
    league, user = own_league(request, pk), user_of(request)
    duty = duties.report_due(league, matches_of(league), today())

    def act(form: forms.ReportForm) -> str:
        made = reports.make_report(user, league, form.cleaned_data["covers"], seen_in(request))
        return path_to(request, "desk-events:report" if user.is_officer else "events:report", made.pk)

    covers = duty.covers if duty else duties.usual_scope(league.event)
    form = bind(request, forms.ReportForm, league, covers)
    return form_page(
        request,
        form,
        act,
        title=_("Make the report"),
        about=league.event.name,
        intro=_("It takes the cards that count. You can check it before you send it."),
        shown=form.shown,
        button=_("Make the report"),
        back=page_of(league),
    )
