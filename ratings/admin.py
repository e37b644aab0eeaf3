from django.contrib import admin

from federation.admin import OfficeAdmin
from ratings.models import Edition


@admin.register(Edition)
class EditionAdmin(OfficeAdmin[Edition]):
    list_display = ("period", "number", "released_at", "ranked", "listed")
    fields = list_display
    list_filter = ["period__rating_list"]
    list_select_related = ["period__rating_list"]
