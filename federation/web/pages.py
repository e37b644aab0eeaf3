"""What the pages of all apps share: who may open them, and a form that leads to an act."""

from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from django import forms
from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.views import redirect_to_login
from django.db import transaction
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.cache import add_never_cache_headers
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _

from federation.acts import VISITOR, ActError, Actor, Busy, lock_lists, require
from federation.models import Job, User
from federation.web.shown import confirm_values, filled_with

Arguments = ParamSpec("Arguments")
View = Callable[Concatenate[HttpRequest, Arguments], HttpResponse]
Form = TypeVar("Form", bound=BaseForm)


def user_of(request: HttpRequest) -> User:
    assert isinstance(request.user, User)
    return request.user


def stay_signed_in(request: HttpRequest, user: User) -> None:
    """Keep the current session signed in after an act that may have ended all of this user's sessions."""
    if request.user == user:
        user.refresh_from_db()
        update_session_auth_hash(request, user)


def actor_of(request: HttpRequest) -> Actor:
    return request.user if isinstance(request.user, User) else VISITOR


def _guarded(view: View[Arguments], allowed: Callable[[User], bool]) -> View[Arguments]:
    @wraps(view)
    def guarded(request: HttpRequest, /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> HttpResponse:
        if not request.user.is_authenticated:
            return redirect_to_login(request.get_full_path())
        require(allowed(user_of(request)))
        response = view(request, *args, **kwargs)
        add_never_cache_headers(response)
        return response

    return guarded


def for_officials(view: View[Arguments]) -> View[Arguments]:
    return _guarded(view, lambda user: True)


def for_staff(view: View[Arguments]) -> View[Arguments]:
    return _guarded(view, lambda user: user.is_staff)


def for_officers(view: View[Arguments]) -> View[Arguments]:
    return _guarded(view, lambda user: user.is_officer)


def uncached_and_unindexed(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @wraps(view)
    def page(request: HttpRequest, **arguments: Any) -> HttpResponse:
        response = view(request, **arguments)
        add_never_cache_headers(response)
        response["X-Robots-Tag"] = "noindex, nofollow"
        if "token" in arguments:
            response["Referrer-Policy"] = "no-referrer"
        return response

    return page


def post_under_lock(view: View[Arguments]) -> View[Arguments]:
    """Run a POST under the lock on the lists. For views whose form is filled with stored values.

    Otherwise two simultaneous requests would both find their form up to date, and the second would undo the
    first.
    """

    @wraps(view)
    def locked_view(
        request: HttpRequest, /, *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> HttpResponse:
        if request.method != "POST":
            return view(request, *args, **kwargs)
        with suppress(Busy), transaction.atomic():
            lock_lists()
            return view(request, *args, **kwargs)
        return view(request, *args, **kwargs)  # Every write now fails at once, so the form comes back.

    return locked_view


def path_to(request: HttpRequest, name: str, *args: object) -> str:
    """Reverse a URL name: inside the admin if the request is in the admin, and otherwise outside it."""
    return reverse(name, args=args, current_app=namespace_of(request))


def namespace_of(request: HttpRequest) -> str:
    return getattr(request.resolver_match, "namespace", "")


def bind(request: HttpRequest, form_class: Callable[..., Form], *args: Any, **kwargs: Any) -> Form:
    if request.method == "POST":
        kwargs |= {"data": request.POST, "files": request.FILES}
    return form_class(*args, **kwargs)


def typed_in(request: HttpRequest) -> dict[str, list[str]]:
    """What a form has sent, to put it back into a page."""
    return {
        name: values
        for name, values in request.POST.lists()
        if name != "csrfmiddlewaretoken" and "password" not in name
    }


def refusal_in(request: HttpRequest) -> list[str]:
    """If a job's page has sent this form back, return why the job did nothing. The view must not act then."""
    if "back_from_job" not in request.POST:
        return []
    key = request.POST["back_from_job"].replace("\0", "")
    job = Job.objects.filter(key=key, owner=request.user.pk).exclude(owner=None).only("refusal").first()
    return (job and job.refusal) or [_("The job is cancelled.")]


def form_page(
    request: HttpRequest,
    form: Form,
    act: Callable[[Form], str],
    template: str = "federation/web/form.html",
    **context: object,
) -> HttpResponse:
    """Show a form until its act succeeds, then redirect to the address that the act returns.

    After an error the form keeps what was typed. It is also shown again if its initial values have changed
    since the user opened it.
    """
    if "seen_values" in request.POST and form.is_bound:
        confirm_values(form, request.POST["seen_values"])
    for cause in refusal_in(request):
        form.add_error(None, cause)
    if form.is_valid():
        try:
            return redirect(act(form))
        except ActError as error:
            for cause in error.causes:
                form.add_error(None, cause)
    # The page is loaded anew at its top, and the first fault may be far below.
    if faulty := next((field for field in form.visible_fields() if field.errors), None):
        faulty.field.widget.attrs["autofocus"] = True
    return render(request, template, {"form": form, "filled_with": filled_with(form), **context})


def confirmation_page(
    request: HttpRequest, act: Callable[[], object], done: str, back: str, then: str = "", **context: Any
) -> HttpResponse:
    """Ask before an act that has nothing to type. It leads to `then`, or else `back`.

    `context` has the `title`, a `warning` that says what the act will do, and the `button`.
    """

    def confirmed(_form: BaseForm) -> str:
        act()
        messages.success(request, done)
        return then or back

    return form_page(request, bind(request, forms.Form), confirmed, back=back, **context)


def press(
    request: HttpRequest, act: Callable[[], object], done: str, then: str, otherwise: str = ""
) -> HttpResponse:
    """Run the act of a single button, show `done` or the errors, and redirect."""
    try:
        act()
    except ActError as error:
        for cause in error.causes:
            messages.error(request, cause)
        return redirect(otherwise or then)
    messages.success(request, done)
    return redirect(then)


def download(name: str, data: bytes, content_type: str = "application/octet-stream") -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, " ".join(name.split())) or ""}
    return HttpResponse(data, content_type=content_type, headers=headers)
