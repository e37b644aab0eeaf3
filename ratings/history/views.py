"""The officer's pages: the steps of moving in, and the past lists."""

from collections.abc import Callable, Sequence
from datetime import date

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from federation.files.zips import packed, unpacked
from federation.models import RatingList
from federation.office.current import the_office
from federation.web.pages import bind, for_officers, form_page, user_of
from federation.web.shown import seen_in
from players.models import PastList
from ratings.history import acts
from ratings.history.forms import ListFilesForm, MonthsForm
from ratings.history.list_files import LIMITS
from ratings.importing.views import choose_file


@for_officers
def moving_in(request: HttpRequest) -> HttpResponse:
    context = {
        "title": _("Moving in"),
        "is_opened": RatingList.objects.exclude(opening_month=None).exists(),
        "past_lists": PastList.objects.count(),
    }
    return render(request, "ratings/history/moving_in.html", context)


@for_officers
def import_history(request: HttpRequest) -> HttpResponse:
    form = bind(request, ListFilesForm)

    def data() -> bytes:
        return packed(unpacked(form.chosen_files, LIMITS, the_office().code_page))

    return choose_file(request, form, _("Import past lists"), "history", data)


@for_officers
def past_lists(request: HttpRequest) -> HttpResponse:
    rows = [
        (each, list(each.past_lists.reverse()), MonthsForm(each))
        for each in RatingList.objects.filter(pk__in=PastList.objects.values("rating_list"))
    ]
    lists = [(*row, sum(not each.is_published for each in row[1])) for row in rows]
    return render(request, "ratings/history/past_lists.html", {"title": _("Past lists"), "lists": lists})


@for_officers
def publish(request: HttpRequest, pk: int) -> HttpResponse:
    context = {
        "title": _("Publish past lists"),
        "warning": _("Each gets a public page and files, and its ratings appear on the players' pages."),
        "button": _("Publish these lists"),
    }
    done = _("Past lists published: %(count)s.")
    return _act_on_months(request, pk, acts.to_publish, acts.publish_past_lists, done, context)


@for_officers
def take_back(request: HttpRequest, pk: int) -> HttpResponse:
    warning = _(
        "These lists are deleted. So are the people who came with them, unless another list or an event has "
        "them. No released rating changes. You can import the files again."
    )
    effects = acts.effect_on_reports(get_object_or_404(RatingList, pk=pk))
    context = {
        "title": _("Take back past lists"),
        "warning": " ".join([warning, *effects]),
        "button": _("Take back these lists"),
        "destroys": True,
    }
    done = _("Past lists taken back: %(count)s.")
    return _act_on_months(request, pk, acts.to_take_back, acts.take_back_past_lists, done, context)


def _act_on_months(
    request: HttpRequest,
    pk: int,
    choose: Callable[[RatingList, date, date], Sequence[PastList]],
    act: Callable[..., int],
    done: str,
    context: dict[str, object] | dict[str, str],
) -> HttpResponse:
    rating_list, back = get_object_or_404(RatingList, pk=pk), reverse("past_lists")
    months = MonthsForm(rating_list, request.GET)
    span = sorted(months.cleaned_data.values()) if months.is_valid() else []
    if not (chosen := choose(rating_list, *span) if span else []):
        messages.error(request, _("There is no such past list in these months."))
        return redirect(back)

    def confirmed(_form: forms.Form) -> str:
        count = act(user_of(request), rating_list, *span, seen_in(request))
        messages.success(request, done % {"count": count})
        return back

    form, template = bind(request, forms.Form), "federation/web/shown_form.html"
    return form_page(request, form, confirmed, template, shown=acts.shown(chosen), back=back, **context)
