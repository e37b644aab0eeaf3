from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.translation import gettext_lazy as _

from federation.admin import OfficeAdmin
from federation.models import RatingList
from players.admin import ClubAdmin, OfficialAdmin, PlayerAdmin
from ratings.models import Complaint, Correction, Edition

# The register's file also brings ratings, so its import lives in this package.
PlayerAdmin.buttons = [
    *PlayerAdmin.buttons,
    (_("Import the register"), "import_register"),
    (_("Download the register"), "download_register"),
    (_("Moving in"), "moving_in"),
]
ClubAdmin.buttons = [*ClubAdmin.buttons, (_("Import clubs"), "import_clubs")]
OfficialAdmin.buttons = [*OfficialAdmin.buttons, (_("Import officials"), "import_officials")]


@admin.register(Edition)
class EditionAdmin(OfficeAdmin[Edition]):
    list_display = ("period", "number", "released_at", "withdrawn_at", "ranked", "listed")
    fields = list_display
    list_filter = ["period__rating_list"]
    buttons = [(_("Moving in"), "moving_in")]
    list_select_related = ["period__rating_list"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Edition]:
        return Edition.with_withdrawn.all()


@admin.register(Correction)
class CorrectionAdmin(OfficeAdmin[Correction]):
    list_display = ("made_at", "kind", "event", "rating_list", "month", "by", "pending")
    fields = (*list_display, "reason")
    list_select_related = ["event", "rating_list", "by"]
    buttons = [(_("Duplicate players"), "duplicates")]


@admin.register(Complaint)
class ComplaintAdmin(OfficeAdmin[Complaint]):
    list_display = ("about", "state_and_outcome", "kind", "filed_on")
    fields = list_display
    list_filter = ["state", "outcome", "kind"]
    list_select_related = ["player"]
    search_fields = ["player__last_name", "player__national_id"]
    page = "desk_complaint"
    buttons = [(_("Record a complaint received by post"), "enter_complaint")]

    @admin.display(description=_("player"), ordering="player__last_name")
    def about(self, complaint: Complaint) -> str:
        return complaint.about

    @admin.display(description=_("state"), ordering="state")
    def state_and_outcome(self, complaint: Complaint) -> str:
        return render_to_string("ratings/complaints/state.html", {"complaint": complaint})


@admin.register(RatingList)
class RatingListAdmin(OfficeAdmin[RatingList]):
    list_display = ["__str__", "code", "latest_month", "release_by_hand"]
    page = "draft"
    buttons = [(_("Add a list"), "add_list"), (_("Office settings"), "office_settings")]
