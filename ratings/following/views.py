"""Asking to follow, confirming it, and a follower's private page."""

from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt

from federation.accounts.throttle import client_address
from federation.web.ids import id_or_404
from federation.web.pages import bind, form_page, uncached_and_unindexed
from players.models import Club, Player
from players.privacy.publication import published
from players.search.finding import only_in_past_lists
from ratings.following import acts
from ratings.following.forms import FollowForm
from ratings.models import Follower, Following


@uncached_and_unindexed
def follow_player(request: HttpRequest, national_id: str) -> HttpResponse:
    player = get_object_or_404(Player.objects.filter(published()), national_id=national_id)
    player = player.merged_into or player
    if only_in_past_lists([player]):
        raise Http404
    return _ask(request, player, reverse("player", args=[player.national_id]))


@uncached_and_unindexed
def follow_club(request: HttpRequest, pk: int) -> HttpResponse:
    return _ask(request, get_object_or_404(Club, pk=pk), reverse("club", args=[pk]))


def _ask(request: HttpRequest, followed: Player | Club, back: str) -> HttpResponse:
    if not settings.MAIL_SERVER:
        raise Http404

    def act(form: FollowForm) -> str:
        acts.ask_to_follow(
            followed, form.cleaned_data["email"], request.LANGUAGE_CODE, client_address(request)
        )
        text = _(
            "Please open the link in the e-mail that we are sending you. If none comes, look for an earlier "
            "one: we send at most %(most)s a week that go unanswered."
        )
        messages.success(request, text % {"most": acts.UNANSWERED_PER_MAILBOX})
        return back

    intro = _(
        "When a new list or a correction brings news, you get one e-mail for all whom you follow. You need "
        "no account, your address is not shown to anybody whom you follow, and you can stop at any time."
    )
    context = {"title": _("Follow by e-mail"), "about": followed.name, "intro": intro, "back": back}
    return form_page(request, bind(request, FollowForm), act, button=_("Send me the link"), **context)


# Under "no-referrer" browsers post with a null Origin. No cookie gives any right here, so no check is needed.
@csrf_exempt
@uncached_and_unindexed
def confirm(request: HttpRequest, token: str) -> HttpResponse:
    """It takes a button, because mail scanners open every link."""
    following = Following.objects.exclude(acts.is_lapsed()).filter(token=token).first()
    if following is None:
        return _ended(request)
    own_page = reverse("following", args=[following.follower.token])
    if following.confirmed_at:
        return redirect(own_page)

    def act(_form: forms.Form) -> str:
        acts.confirm_following(following)
        messages.success(request, _("Confirmed. You will hear from us when there is news."))
        return own_page

    intro = _("Send news of %(name)s to %(email)s?") % {"name": following, "email": following.follower.email}
    context = {"title": _("Follow by e-mail"), "intro": intro, "button": _("Yes, send me news")}
    return form_page(request, bind(request, forms.Form), act, **context)


@csrf_exempt
@uncached_and_unindexed
def own_page(request: HttpRequest, token: str) -> HttpResponse:
    if (follower := Follower.objects.filter(token=token).first()) is None:
        return _ended(request)
    if request.method == "POST":
        if "language" in request.POST:
            acts.change_language(follower, request.LANGUAGE_CODE)
        elif "stop" in request.POST:
            acts.stop_following(follower, id_or_404(request.POST["stop"]))
        return redirect(request.path)
    context = {
        "title": _("Whom you follow"),
        "follower": follower,
        "followings": follower.followings.exclude(confirmed_at=None).select_related(
            "player__merged_into", "club"
        ),
        "has_other_language": follower.language != request.LANGUAGE_CODE,
    }
    return render(request, "ratings/following/own.html", context)


@csrf_exempt  # RFC 8058: the mail's provider posts here with no cookie, and must not be redirected.
@uncached_and_unindexed
def stop(request: HttpRequest, token: str) -> HttpResponse:
    if request.method != "POST":
        return redirect("following", token)
    if follower := Follower.objects.filter(token=token).first():
        acts.stop_following(follower)
    return render(request, "ratings/following/stopped.html", {"title": _("You get no more news")})


def _ended(request: HttpRequest) -> HttpResponse:
    """It does not say why: a player may have been withheld."""
    return render(request, "ratings/following/ended.html", {"title": _("This link has ended")}, status=410)
