"""Entering a report with no file."""

from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from federation.office.current import today
from federation.web.ids import parse_ids
from federation.web.pages import bind, for_officials, form_page, path_to, user_of
from federation.web.shown import seen_in
from federation.web.wording import say
from players.models import Membership
from players.privacy.publication import players_seen_by
from players.search.finding import search_players
from tournaments.by_hand import acts, forms
from tournaments.by_hand.sheets import (
    MAX_GRID_PLAYERS,
    MAX_SHEET_ROWS,
    Sheet,
    next_sheet,
    saved_last,
    sheets_of,
)
from tournaments.events.rights import own_event, own_report
from tournaments.models import Kind, Report
from tournaments.readers.limits import MAX_ROUNDS
from tournaments.reports.doubtful_results import open_doubts
from tournaments.reports.drafts import draft_to_be_discarded
from tournaments.reports.forms import NewDraftForm, ReplacesDraft


@for_officials
def start(request: HttpRequest, pk: int) -> HttpResponse:
    event = own_event(request, pk)
    if event.kind == Kind.TEAM and not event.elsewhere:
        return redirect("begin_cards", pk)

    def act(form: NewDraftForm) -> str:
        report = acts.start_by_hand(user_of(request), event, form.cleaned_data["covers"], seen_in(request))
        return path_to(request, "events:seats", report.pk)

    form = bind(request, NewDraftForm, event)
    intro = _(
        "First choose the players, then type the results. You can save each round as it is played, and send"
        " the report at the end."
    )
    return form_page(
        request,
        form,
        act,
        title=_("Enter the results by hand"),
        about=event.name,
        intro=intro,
        shown=form.shown,
        button=_("Choose the players"),
    )


@for_officials
def reopen(request: HttpRequest, pk: int) -> HttpResponse:
    report = own_report(request, pk)

    def act(form: ReplacesDraft) -> str:
        return path_to(
            request, "events:report", acts.reopen_report(user_of(request), report, seen_in(request)).pk
        )

    intro = _(
        "You get a new draft with the same players and games. Pick a result in its crosstable to correct it."
    )
    if report.from_cards:
        intro = _(
            "You get a new draft from the cards as they are now. To correct a game, change its card first."
        )
    form = bind(request, ReplacesDraft, draft_to_be_discarded(report.event))
    context = {"title": _("Correct the report"), "about": report.name, "intro": intro, "shown": form.shown}
    return form_page(request, form, act, "federation/web/form.html", button=_("Make a draft"), **context)


@for_officials
def seats(request: HttpRequest, pk: int) -> HttpResponse:
    report, query = own_report(request, pk), (request.POST or request.GET).get("q", "").strip()[:100]
    participants = list(report.participants.select_related("player"))
    club_members = Membership.objects.on(today()).filter(club=report.event.club or 0).values("player")
    seen = players_seen_by(user_of(request)).filter(erased=False).order_by("last_name", "first_name")
    found = search_players(query, 20, user_of(request)) if query else seen.filter(pk__in=club_members)[:300]
    offered = [player for player in found if not player.erased]

    def numbers(name: str) -> list[int]:
        return parse_ids(request.POST.getlist(name))

    @transaction.atomic
    def act(form: forms.OtherPlayerForm) -> str:
        user, name = user_of(request), form.cleaned_data["name"]
        if numbers("remove"):
            acts.remove_players(user, report, numbers("remove"))
        players = list(seen.filter(pk__in=numbers("add")))
        if players or name:
            acts.add_players(user, report, players, [(name, form.cleaned_data["rating"])] if name else [])
        if form.cleaned_data["new_members"]:
            acts.add_new_members(user, report, form.cleaned_data["new_members"])
        return path_to(request, "events:sheets" if "done" in request.POST else "events:seats", pk)

    seated = {entry.player_id for entry in participants}
    ticked = seen.filter(pk__in=numbers("add"))
    context = {
        "title": _("Players"),
        "about": report.name,
        "participants": participants,
        "offered": [player for player in offered if player.pk not in seated],
        "ticked_before": [player for player in ticked if player.pk not in seated and player not in offered],
        "query": query,
        "has_club": bool(report.event.club_id),
        "ticked": numbers("add"),
        "removed": numbers("remove"),
    }
    form = bind(request, forms.OtherPlayerForm)
    if "search" in request.POST:
        # Choosing a suggestion searches for its id, and should not need a tick as well.
        context["ticked"] = numbers("add") + [player.pk for player in offered if player.national_id == query]
        return render(request, "tournaments/by_hand/seats.html", {"form": form, **context})
    return form_page(request, form, act, "tournaments/by_hand/seats.html", **context)


@for_officials
def sheets(request: HttpRequest, pk: int) -> HttpResponse:
    """The sheets that this kind of event is entered on."""
    report = own_report(request, pk)
    if report.from_cards:
        return redirect("begin_cards", report.event_id)
    players = report.participants.count()
    found = sheets_of(report, players)
    comes_next = next_sheet(report, found)
    context = {
        "title": _("Results"),
        "report": report,
        "players": players,
        "sheets": [(each, _address(request, pk, each)) for each in found],
        "next": comes_next,
        "next_address": comes_next and _address(request, pk, comes_next),
        "saved": saved_last(report),
    }
    return render(request, "tournaments/by_hand/sheets.html", context)


def _address(request: HttpRequest, pk: int, sheet: Sheet) -> str:
    return path_to(request, sheet.page, pk, *filter(None, [sheet.round]))


def _saved(request: HttpRequest, pk: int) -> str:
    messages.success(request, _("Saved in the draft."))
    return path_to(request, "events:sheets", pk)


@for_officials
def grid(request: HttpRequest, pk: int) -> HttpResponse:
    report = own_report(request, pk)
    participants = list(report.participants.all())
    if len(participants) > MAX_GRID_PLAYERS or report.games.exclude(round=None).exists():
        return redirect(path_to(request, "events:sheets", pk))

    def act(form: forms.GridForm) -> str:
        acts.enter_games(user_of(request), report, form.games)
        return _saved(request, pk)

    form = bind(request, forms.GridForm, participants, list(acts.games_of(report)), report.rounds)
    intro = _("Give the result of the row's player. If two met twice, type both with a space between.")
    context = {
        "title": _("Grid"),
        "about": report.name,
        "intro": f"{intro} {forms.RESULT_HELP}",
        "button": _("Save the results"),
    }
    return form_page(request, form, act, "tournaments/by_hand/grid.html", **context)


@for_officials
def sheet(request: HttpRequest, pk: int, number: int | None = None) -> HttpResponse:
    """The sheet for one round or, without `number`, for a whole match."""
    report = own_report(request, pk)
    participants = list(report.participants.all())
    if number is not None and not 1 <= number <= MAX_ROUNDS:
        raise Http404
    if number is None and (report.kind != Kind.MATCH or len(participants) != 2):
        messages.error(request, _("A match needs exactly two players."))
        return redirect(path_to(request, "events:seats", pk))
    games = list(acts.games_of(report, number))
    size = report.rounds if number is None else len(participants) // 2 + 3

    def act(form: forms.SheetForm) -> str:
        acts.enter_games(user_of(request), report, form.games, number, form.cleaned_data.get("day"))
        return _saved(request, pk)

    initial = {"day": report.schedule.get(number or 0)}
    form = bind(
        request, forms.SheetForm, participants, games, number, min(size, MAX_SHEET_ROWS), initial=initial
    )
    intro = _(
        "Type each player's number, or the start of their name, and then the first player's result. "
        "For a bye, name only the first."
    )
    context = {
        "title": _("Round %(number)s") % {"number": number} if number else _("Match"),
        "about": report.name,
        "intro": f"{intro} {forms.RESULT_HELP}",
        "button": _("Save the results"),
    }
    return form_page(request, form, act, "tournaments/by_hand/sheet.html", **context)


@for_officials
def correct_game(request: HttpRequest, pk: int, game: int) -> HttpResponse:
    report = own_report(request, pk)
    found = get_object_or_404(report.games, pk=game)
    if found.card:
        messages.info(
            request, _("This game came from a match card. Change the card, then make the report again.")
        )
        return redirect("card", found.card.fixture_id)
    if report.state != Report.State.DRAFT:
        messages.error(request, _("This version has already been sent or replaced."))
        return redirect(path_to(request, "events:report", pk))

    def act(form: forms.ResultForm) -> str:
        acts.correct_result(user_of(request), report, game, **form.cleaned_data)
        return path_to(request, "events:report", pk)

    doubt = dict(open_doubts(report)).get(found)
    form = bind(request, forms.ResultForm, found, without_a_move=doubt is not None)
    return form_page(
        request,
        form,
        act,
        title=_("Correct a result"),
        about=found.in_words(),
        intro=doubt and say(doubt),
        button=_("Correct the result"),
    )
