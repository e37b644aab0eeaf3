from django.contrib import admin
from django.utils.translation import gettext_lazy as _

from federation.admin import OfficeAdmin
from players.models import Club, Official, Player


@admin.register(Player)
class PlayerAdmin(OfficeAdmin[Player]):
    list_display = ["national_id", "last_name", "first_name", "birth_year", "fide_id"]
    search_fields = ["=national_id", "=fide_id", "search_name", "last_name"]
    ordering = ["last_name", "first_name"]
    buttons = [(_("Import the register"), "import_register")]


@admin.register(Club)
class ClubAdmin(OfficeAdmin[Club]):
    list_display = ["name", "city", "email"]


@admin.register(Official)
class OfficialAdmin(OfficeAdmin[Official]):
    list_display = ["user", "user__email", "club"]
    list_select_related = ["user", "club"]
    buttons = [(_("Add an official"), "add_official")]
