"""Tariffs and statements in the admin, and a statement's own page."""

from collections.abc import Sequence

from django.conf import settings
from django.contrib import messages
from django.core.paginator import Paginator
from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from federation.acts import ActError, is_staff
from federation.background.pages import computed, perform
from federation.files.documents import WORKBOOK, as_workbook
from federation.models import User
from federation.office.current import today
from federation.web.pages import (
    actor_of,
    bind,
    confirmation_page,
    download,
    for_officers,
    for_staff,
    form_page,
    post_under_lock,
    refusal_in,
    user_of,
)
from federation.web.shown import seen_in
from players.privacy.publication import as_seen
from tournaments.fees import acts, forms, jobs, letters, wording
from tournaments.fees.billing import billed_until
from tournaments.fees.statements import statements_for, unpaid
from tournaments.models import Statement, Tariff


@for_staff
def fees(request: HttpRequest) -> HttpResponse:
    if not (tariffs := list(Tariff.objects.reverse())):
        return redirect("admin:index")
    settled = Statement.objects.exclude(pk__in=unpaid())
    context = {
        "title": _("Fees"),
        "tariffs": tariffs,
        "until": billed_until(),
        "unpaid": unpaid().order_by("due_on", "number"),
        "page": Paginator(settled, 50).get_page(request.GET.get("page")),
    }
    return render(request, "tournaments/fees/fees.html", context)


def _tariff_page(request: HttpRequest, tariff: Tariff | None, title: str) -> HttpResponse:
    def act(form: forms.TariffForm) -> str:
        acts.save_tariff(user_of(request), tariff, form.values)
        messages.success(request, _("The tariff is saved."))
        return reverse("fees")

    model = tariff or Tariff.objects.last()
    initial = model_to_dict(model, exclude=[] if tariff else ["first_day"]) if model else {}
    intro = _("Arbiters will see what their events cost. Nobody is billed until you issue the statements.")
    form = bind(request, forms.TariffForm, initial=initial)
    return form_page(
        request, form, act, title=title, intro=intro, button=_("Save the tariff"), back=reverse("fees")
    )


@for_officers
def add_tariff(request: HttpRequest) -> HttpResponse:
    return _tariff_page(request, None, _("Add a tariff"))


@for_officers
@post_under_lock
def change_tariff(request: HttpRequest, pk: int) -> HttpResponse:
    return _tariff_page(request, get_object_or_404(Tariff, pk=pk), _("Change the tariff"))


@for_officers
def delete_tariff(request: HttpRequest, pk: int) -> HttpResponse:
    tariff, title = get_object_or_404(Tariff, pk=pk), _("Delete the tariff")
    return confirmation_page(
        request,
        lambda: acts.delete_tariff(user_of(request), tariff),
        _("The tariff is deleted."),
        reverse("fees"),
        title=title,
        about=tariff,
        warning=_("The tariff before it then goes on. If there is none, there are no fees."),
        button=title,
        destroys=True,
    )


@for_officers
def issue(request: HttpRequest) -> HttpResponse:
    period = forms.PeriodForm(
        request.GET if "last_day" in request.GET else None, initial={"last_day": today()}
    )
    context: dict[str, object] = {"title": _("Issue statements"), "period_form": period}
    if period.is_valid():
        last_day = period.cleaned_data["last_day"]
        terms = Statement.objects.values_list("terms", flat=True).first()
        form = bind(request, forms.TermsForm, initial={"terms": terms})
        causes: Sequence[str] = refusal_in(request)
        if form.is_valid() and not causes:
            work = jobs.issue(last_day=last_day, seen=seen_in(request), **form.cleaned_data)
            try:
                return redirect(perform(request, work))
            except ActError as error:
                causes = error.causes
        for cause in causes:
            form.add_error(None, cause)
        try:
            context |= computed(request, jobs.preview(last_day=last_day), afresh=bool(causes))
        except ActError as error:
            period.add_error("last_day", str(error))
        else:
            context |= {"form": form, "sends_mail": bool(settings.MAIL_SERVER)}
            return render(request, "tournaments/fees/issue.html", context)
    return render(request, "tournaments/fees/period.html", context)


@for_officers
def payment(request: HttpRequest, pk: int) -> HttpResponse:
    statement, title = get_object_or_404(Statement, pk=pk), _("Record the payment")

    def act(form: forms.PaymentForm) -> str:
        acts.mark_paid(user_of(request), statement, form.cleaned_data["paid_on"])
        return reverse("fees")

    form = bind(request, forms.PaymentForm, initial={"paid_on": statement.paid_on or today()})
    about = f"{statement}: {statement.addressee}, {wording.money(statement.total, statement.currency)}"
    return form_page(request, form, act, title=title, about=about, button=title, back=reverse("fees"))


@for_staff
def sheet(request: HttpRequest) -> HttpResponse:
    return download(f"fees-{today()}.xlsx", as_workbook(_("Fees"), list(wording.treasurers_rows())), WORKBOOK)


def _private(response: HttpResponse) -> HttpResponse:
    response["Referrer-Policy"], response["X-Robots-Tag"] = "same-origin", "noindex, nofollow"
    return response


@never_cache
def statement(request: HttpRequest, token: str) -> HttpResponse:
    """Whoever has its link can read it, as a club's treasurer has no account. Names need a sign-in."""
    statement, by = get_object_or_404(Statement, token=token), actor_of(request)
    is_own = isinstance(by, User) and (is_staff(by) or statements_for(by).contains(statement))
    members = statement.members.select_related("player").order_by("player__last_name", "pk") if is_own else ()
    context = {
        "title": str(statement),
        "statement": statement,
        "document": wording.document_of(statement),
        "members": sorted(as_seen(by, each.player).name for each in members),
    }
    return _private(render(request, "tournaments/fees/statement.html", context))


@never_cache
def statement_pdf(request: HttpRequest, token: str) -> HttpResponse:
    return _private(download(*letters.pdf_of(get_object_or_404(Statement, token=token))))
