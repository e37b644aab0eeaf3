from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from federation.admin import OfficeAdmin
from federation.office.current import today
from players.models import Club, Official, Player, RecognisedList
from players.officials.acts import ROLES
from players.officials.forms import ROLE_NAMES
from players.officials.roles import roles_of
from players.search.finding import MOST_WORDS
from players.search.names import fold


@admin.register(Player)
class PlayerAdmin(OfficeAdmin[Player]):
    list_display = ["national_id", "last_name", "first_name", "birth_year", "fide_id"]
    list_display_links = ["national_id", "last_name"]
    search_fields = ["search_name"]
    change_list_template = "players/search/admin_rows.html"
    ordering = ["last_name", "first_name", "pk"]
    page = "member"
    buttons = [(_("Add a player"), "add_player")]

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Player], search_term: str
    ) -> tuple[QuerySet[Player], bool]:
        """Search by id, or by parts of the folded name. The admin's own search cannot use an index."""
        if not (typed := search_term.replace("\0", " ").strip()):
            return queryset, False
        named = Q(*(Q(search_name__contains=word) for word in fold(typed).split()[:MOST_WORDS]))
        return queryset.filter(named | Q(national_id__in=[typed, typed.upper()]) | Q(fide_id=typed)), False


@admin.register(Club)
class ClubAdmin(OfficeAdmin[Club]):
    list_display = ["name", "city", "email"]
    search_fields = ["name", "city"]
    page = "desk_club"
    buttons = [(_("Add a club"), "add_club")]


@admin.register(RecognisedList)
class RecognisedListAdmin(OfficeAdmin[RecognisedList]):
    list_display = ["__str__", "state", "ratings", "players", "file_name"]
    page = "recognised"
    buttons = [(_("Load a recognised list"), "import_recognised")]

    def get_queryset(self, request: HttpRequest) -> QuerySet[RecognisedList]:
        hidden = RecognisedList.State.LOADING, RecognisedList.State.DELETED
        return super().get_queryset(request).exclude(state__in=hidden)

    @admin.display(description=_("ratings in use"))
    def ratings(self, recognised: RecognisedList) -> str:
        return recognised.speeds_in_words


@admin.register(Official)
class OfficialAdmin(OfficeAdmin[Official]):
    list_display = ["name", "roles", "active", "licensed", "club"]
    list_filter = ["user__is_active", *(f"user__is_{role}" for role in ROLES)]
    search_fields = ["user__name", "user__email", "club__name"]
    page = "official"
    buttons = [(_("Invite an official"), "invite_official")]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Official]:
        return super().get_queryset(request).select_related("user", "club").prefetch_related("licences")

    @admin.display(description=_("name"), ordering="user__name")
    def name(self, official: Official) -> str:
        return official.user.name

    @admin.display(description=_("roles"))
    def roles(self, official: Official) -> str:
        return ", ".join(str(ROLE_NAMES[role]) for role in roles_of(official.user))

    @admin.display(description=_("licence today"))
    def licensed(self, official: Official) -> str:
        day = today()
        return ", ".join(licence.title for licence in official.licences.all() if licence.covers(day))

    @admin.display(description=_("can sign in"), boolean=True)
    def active(self, official: Official) -> bool:
        return official.user.is_active
