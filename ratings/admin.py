from django.contrib import admin
from django.utils.translation import gettext_lazy as _

from federation.admin import OfficeAdmin
from ratings.models import Correction, Edition


@admin.register(Edition)
class EditionAdmin(OfficeAdmin[Edition]):
    list_display = ("period", "number", "released_at", "ranked", "listed")
    fields = list_display
    list_filter = ["period__rating_list"]
    list_select_related = ["period__rating_list"]


@admin.register(Correction)
class CorrectionAdmin(OfficeAdmin[Correction]):
    list_display = ("made_at", "kind", "event", "rating_list", "month", "by", "pending")
    fields = (*list_display, "reason")
    list_select_related = ["event", "rating_list", "by"]
    buttons = [(_("Duplicate players"), "duplicates")]
