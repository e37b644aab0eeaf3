"""The admin lists and shows rows. It offers no raw edit: every change is an act, with a page of its own."""

from typing import Any, TypeVar

from django.contrib import admin
from django.contrib.auth.models import Group
from django.db.models import Model
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from federation.models import AuditEntry, Mail, RatingList
from federation.pages import user_of

Row = TypeVar("Row", bound=Model)

admin.site.unregister(Group)  # Roles are on the account.


class OfficeAdmin(admin.ModelAdmin[Row]):
    change_list_template = "admin/rows.html"
    actions = None
    show_full_result_count = False
    # The named page that a row opens, where it has one of its own.
    page: str = ""
    # Buttons above the list, for officers: pairs of a label and a URL name.
    buttons: list[tuple[Any, str]] = []

    def has_view_permission(self, request: HttpRequest, obj: Row | None = None) -> bool:
        return user_of(request).is_staff

    def has_module_permission(self, request: HttpRequest) -> bool:
        return self.has_view_permission(request)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Row | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Row | None = None) -> bool:
        return False

    def changelist_view(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        buttons = self.buttons if user_of(request).is_officer else []
        title = str(self.opts.verbose_name_plural).capitalize()
        return super().changelist_view(request, {"buttons": buttons, "title": title})

    def change_view(
        self,
        request: HttpRequest,
        object_id: str,
        form_url: str = "",
        extra_context: dict[str, Any] | None = None,
    ) -> HttpResponse:
        if self.page and object_id.isdecimal():
            return redirect(self.page, get_object_or_404(self.model, pk=object_id).pk)
        return super().change_view(request, object_id, form_url, extra_context)


@admin.register(RatingList)
class RatingListAdmin(OfficeAdmin[RatingList]):
    list_display = ["name", "code", "rulebook", "latest_month", "release_by_hand"]
    page = "draft"
    buttons = [(_("Add a list"), "add_list"), (_("Office settings"), "office_settings")]


@admin.register(AuditEntry)
class AuditEntryAdmin(OfficeAdmin[AuditEntry]):
    list_display = ("at", "who", "what", "subject", "before", "after")
    fields = list_display
    list_select_related = ["by"]
    search_fields = ["=subject", "by__name"]
    date_hierarchy = "at"

    @admin.display(description=_("who"))
    def who(self, entry: AuditEntry) -> str:
        return entry.by.name if entry.by else gettext("The office")

    @admin.display(description=_("act"))
    def what(self, entry: AuditEntry) -> str:
        return gettext(entry.act)


@admin.register(Mail)
class MailAdmin(OfficeAdmin[Mail]):
    list_display = ["subject", "to", "written_at", "sent_at", "error"]
    fields = ["to", "subject", "body", "written_at", "sent_at", "error"]
    search_fields = ["to", "subject"]

    def has_view_permission(self, request: HttpRequest, obj: Mail | None = None) -> bool:
        return user_of(request).is_officer  # Mail holds private links.
