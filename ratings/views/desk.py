"""The admin's first page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from federation.models import RatingList
from federation.pages import for_staff
from ratings.models import Period
from tournaments.models import Report


@for_staff
def desk(request: HttpRequest) -> HttpResponse:
    lists = [
        (each, each.next_month and Period(rating_list=each, month=each.next_month))
        for each in RatingList.objects.all()
    ]
    context = {
        "title": _("Desk"),
        "lists": lists,
        "waiting": Report.objects.waiting().select_related("sent_by"),
    }
    return render(request, "admin/desk.html", context)
