"""The officer withholds a player, or erases their data."""

from collections.abc import Callable
from functools import partial

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from federation.acts import ActError
from federation.web.ids import id_or_404
from federation.web.pages import for_officers, press, user_of
from federation.web.shown import seen_in
from players.models import Player, PrivacyQuestion
from players.privacy.publication import is_public
from ratings.privacy.acts import erasure, withholding
from ratings.privacy.forms import AlsoForm, ErasureForm, OffersForm
from ratings.privacy.offers import MOST_OFFERED
from ratings.privacy.person import Person
from tournaments.models import Participant
from tournaments.privacy import acts

Kind = PrivacyQuestion.Kind


def next_page(player: Player) -> str:
    """The address of the page that answers the desk's question about the player, or of their own page."""
    kept = player.merged_into_id or player.pk
    kind = PrivacyQuestion.objects.filter(player=kept).values_list("kind", flat=True).first()
    pages = {Kind.CHECK.value: "mentions", Kind.ERASE.value: "erase", Kind.ERASE_AGAIN.value: "erase"}
    return reverse(pages.get(kind or "", "member"), args=[kept])


@for_officers
@require_POST
def decide_line(request: HttpRequest, pk: int) -> HttpResponse:
    """If the line is an erased player's, go on to the erasure page, which erases the line and its file."""
    line, key = get_object_or_404(Participant, pk=pk), request.POST.get("player", "")
    player = get_object_or_404(Player, pk=id_or_404(key)) if key else None
    act, page = (
        partial(acts.decide_line, user_of(request), line, player),
        reverse("desk-events:report", args=[line.report_id]),
    )
    if player and player.erased:
        done = _(
            "The name is not published, but this report still holds it. Run the erasure again to remove it."
        )
        return press(request, act, done, reverse("erase", args=[player.pk]), page)
    return press(
        request, act, _("The line is not published.") if player else _("The name will be published."), page
    )


@for_officers
def withhold(request: HttpRequest, pk: int) -> HttpResponse:
    """The button says what to do, so that a stale page never does the opposite of what it showed."""
    user, player, page = user_of(request), get_object_or_404(Player, pk=pk), reverse("member", args=[pk])
    if request.method != "POST":
        title = _("Withhold from publication") if is_public(player) else _("Publish again")
        context = {"title": title, "about": erasure.described(player), "player": player}
        return render(request, "ratings/privacy/withhold.html", context)
    if "leave" in request.POST:
        done = _("The player stays withheld.")
        return press(request, partial(withholding.leave_withheld, user, player), done, page)
    if "withhold" not in request.POST:
        return press(
            request,
            partial(withholding.publish_again, user, player),
            _("The player is published again."),
            page,
        )
    withholding.withhold_player(user, player)
    messages.success(request, _("The player is withheld from publication."))
    return redirect(next_page(player))


def _person(request: HttpRequest, pk: int) -> Person:
    typed = AlsoForm(request.POST)
    return Person(get_object_or_404(Player, pk=pk), typed.cleaned_data["also"] if typed.is_valid() else "")


def _choice_page(
    request: HttpRequest,
    person: Person,
    form: OffersForm,
    act: Callable[[], None],
    template: str,
    **context: object,
) -> HttpResponse:
    if request.method == "POST" and "look" not in request.POST and form.is_valid():
        try:
            act()
        except ActError as error:
            for cause in error.causes:
                form.add_error(None, cause)
        else:
            return redirect("member", person.player.pk)
    context |= {
        "form": form,
        "about": erasure.described(person.player),
        "is_cut": len(form.offers) >= MOST_OFFERED,
    }
    return render(request, template, context)


@for_officers
def mentions(request: HttpRequest, pk: int) -> HttpResponse:
    person = _person(request, pk)
    form = OffersForm(offers := withholding.mention_offers(person), request.POST)

    def act() -> None:
        withholding.hide_mentions(
            user_of(request), person.player, form.chosen(), seen_in(request), person.also
        )
        messages.success(request, _("The lines and titles are now as you ticked them."))

    context = {
        "title": _("Guest lines and titles"),
        "shown": withholding.shown(offers),
        "player": person.kept,
    }
    return _choice_page(request, person, form, act, "ratings/privacy/mentions.html", **context)


@for_officers
def erase(request: HttpRequest, pk: int) -> HttpResponse:
    person = _person(request, pk)
    form = ErasureForm(offers := erasure.offers_for(person), request.POST)

    def act() -> None:
        if form.cleaned_data["national_id"] != person.player.national_id:
            raise ActError(_("That is not this player's id."))
        given = form.chosen(), seen_in(request), person.also
        erasure.erase_player(
            user_of(request), person.player, *given, is_one_person=form.cleaned_data["is_one_person"]
        )
        messages.success(request, _("The personal data is erased"))

    named = [(entry, erasure.described(entry)) for entry in person.entries if not entry.erased]
    context = {
        "title": _("Erase personal data"),
        "goes": list(erasure.describe_erasure(person)),
        "merged": named if len(named) > 1 else [],
        "duplicates": [(each, erasure.described(each)) for each in erasure.possible_duplicates(person)],
        "shown": erasure.shown(person, offers),
    }
    return _choice_page(request, person, form, act, "ratings/privacy/erase.html", **context)
