from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.translation import gettext_lazy as _

from federation.acts import VISITOR
from federation.admin import OfficeAdmin
from tournaments.models import Event, Report
from tournaments.next_step import next_step


@admin.register(Event)
class EventAdmin(OfficeAdmin[Event]):
    list_display = ["name", "progress", "first_day", "last_day", "kind", "club", "rating_list"]
    list_filter = ["state", "rating_list", "kind"]
    list_select_related = ["club", "rating_list"]
    search_fields = ["name", "city"]
    date_hierarchy = "first_day"
    page = "desk-events:event"
    buttons = [
        (_("Register an event"), "desk-events:register"),
        (_("Report an unregistered event"), "desk-events:unregistered"),
        (_("Start a league"), "start_league"),
        (_("Record a call about an event elsewhere"), "record_call"),
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Event]:
        return super().get_queryset(request).prefetch_related("reports", "refused", "league")

    @admin.display(description=_("state"))
    def progress(self, event: Event) -> str:
        """An event stays "registered" when it is rated, so show the state of its report."""
        step = next_step(VISITOR, event, may_act=False)
        return render_to_string("tournaments/events/state.html", {"of": step.of})


@admin.register(Report)
class ReportAdmin(OfficeAdmin[Report]):
    list_display = ["name", "state", "version", "last_day", "sent_on", "month"]
    list_filter = ["state", "event__rating_list"]
    search_fields = ["name"]
    ordering = ["-pk"]
    page = "desk-events:report"
