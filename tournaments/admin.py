from django.contrib import admin
from django.utils.translation import gettext_lazy as _

from federation.admin import OfficeAdmin
from tournaments.models import Event, Report


@admin.register(Event)
class EventAdmin(OfficeAdmin[Event]):
    list_display = ["name", "first_day", "last_day", "kind", "club", "rating_list", "state"]
    list_filter = ["state", "rating_list", "kind"]
    list_select_related = ["club", "rating_list"]
    search_fields = ["name", "city"]
    date_hierarchy = "first_day"
    page = "desk-events:event"
    buttons = [
        (_("Register an event"), "desk-events:register"),
        (_("Report an unregistered event"), "desk-events:unregistered"),
        (_("Record a call about an event elsewhere"), "record_call"),
    ]


@admin.register(Report)
class ReportAdmin(OfficeAdmin[Report]):
    list_display = ["name", "version", "state", "last_day", "sent_on", "month"]
    list_filter = ["state", "event__rating_list"]
    search_fields = ["name"]
    ordering = ["-pk"]
    page = "desk-events:report"
