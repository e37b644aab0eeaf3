"""A club secretary's own members, on the site."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.translation import gettext as _

from federation.office.current import today
from federation.web.pages import bind, for_officials, form_page, post_under_lock, user_of
from players.models import Club
from players.privacy.publication import players_seen_by
from players.register import forms
from players.register.acts import players, taking_in
from players.register.rights import members_of, memberships_not_ended, own_club
from players.register.views.ending import end_membership_page
from players.search.finding import search_players
from players.search.names import fold


def _club(request: HttpRequest) -> Club:
    if club := own_club(user_of(request)):
        return club
    raise PermissionDenied


@for_officials
def my_club(request: HttpRequest) -> HttpResponse:
    club, query = _club(request), request.GET.get("q", "").replace("\0", "").strip()[:120]
    words = fold(query).split()
    members = [
        each
        for each in members_of(club)
        if query == each.player.national_id or all(word in each.player.search_name for word in words)
    ]
    context = {"title": club.name, "club": club, "members": members, "query": query}
    return render(request, "players/register/my_club.html", context)


@for_officials
def add_member(request: HttpRequest) -> HttpResponse:
    club = _club(request)

    def add(form: forms.NewPlayerForm) -> str:
        player = players.add_player(user_of(request), club, today(), **form.cleaned_data)
        names = {"name": player, "id": player.national_id}
        messages.success(request, _("%(name)s is now a member, with the id %(id)s.") % names)
        return reverse("my_club")

    form = bind(request, forms.NewPlayerForm, user_of(request), players.NEW_MEMBER_FIELDS)
    context = {"title": _("Add a member"), "about": club, "button": _("Add the member")}
    return form_page(request, form, add, "players/register/add.html", is_own=True, **context)


@for_officials
@post_under_lock
def change_member(request: HttpRequest, pk: int) -> HttpResponse:
    player = get_object_or_404(members_of(_club(request)), pk=pk).player

    def save(form: forms.PlayerForm) -> str:
        players.change_player(user_of(request), player, **form.cleaned_data)
        messages.success(request, _("The details are changed."))
        return reverse("my_club")

    form = bind(
        request,
        forms.PlayerForm,
        players.CONTACT_FIELDS,
        initial=model_to_dict(player, players.CONTACT_FIELDS),
    )
    intro = _("To change a date of birth, a FIDE id or a title, ask the rating officer.")
    return form_page(
        request,
        form,
        save,
        title=_("Change details"),
        about=player,
        intro=intro,
        button=_("Change the details"),
    )


@for_officials
def end_membership(request: HttpRequest, pk: int) -> HttpResponse:
    membership = get_object_or_404(members_of(_club(request)), pk=pk)
    return end_membership_page(request, membership, reverse("my_club"))


@for_officials
def find_player(request: HttpRequest) -> HttpResponse:
    own = _club(request)
    text = request.GET.get("q", "").replace("\0", "").strip()[:120]
    found = search_players(text, 20, user_of(request)) if text else []
    not_ended = (
        memberships_not_ended(today()).filter(player__in=found).exclude(club=None).select_related("club")
    )
    clubs = {membership.player_id: membership.club for membership in not_ended}
    rows = [(player, clubs.get(player.pk)) for player in found]
    return render(
        request,
        "players/register/find.html",
        {"title": _("Take in a player who has no club"), "text": text, "rows": rows, "own": own},
    )


@for_officials
def take_in(request: HttpRequest, pk: int | None = None) -> HttpResponse:
    """Take in the player `pk` from the search results or, without `pk`, one whose name is typed in."""
    user, club = user_of(request), _club(request)
    found = get_object_or_404(players_seen_by(user), pk=pk) if pk else None

    def act(form: forms.TakeInForm) -> str:
        who = found or form.cleaned_data["who"]
        if "ask" in request.POST:
            taking_in.ask_to_take_in(user, club, who)
            messages.success(
                request, _("If this player is in the register, your request has gone to the rating officer.")
            )
        else:
            player = taking_in.take_in(user, club, who, form.cleaned_data["born"])
            names = {"name": player, "id": player.national_id}
            messages.success(request, _("%(name)s is now a member, with the id %(id)s.") % names)
        return reverse("my_club")

    form = bind(request, forms.TakeInForm, is_found=bool(found))
    return form_page(
        request,
        form,
        act,
        "players/register/take_in.html",
        title=_("Take in a player who has no club"),
        about=found,
    )
