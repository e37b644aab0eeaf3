"""The admin lists and shows rows. It offers no raw edit: every change is an act, with a page of its own."""

from typing import Any, TypeVar

from django.contrib import admin
from django.contrib.admin.views.main import ChangeList
from django.contrib.auth.models import Group
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import format_html
from django.utils.text import capfirst
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_otp.plugins.otp_static import admin as static_admin
from django_otp.plugins.otp_totp import admin as totp_admin

from federation.audit.trail import EntryInWords, in_words
from federation.audit.wording import act_words
from federation.models import AuditEntry, Mail
from federation.web.forms import YEARS
from federation.web.ids import id_or_404, parse_id
from federation.web.pages import user_of
from federation.web.wording import moment_in_words

AnyModel = TypeVar("AnyModel", bound=Model)

admin.site.unregister(Group)  # Roles are on the account.


class OfficeAdmin(admin.ModelAdmin[AnyModel]):
    change_list_template = "admin/rows.html"
    actions = None
    show_full_result_count = False
    # The URL name of the page that a row opens, if it has its own page.
    page: str = ""
    # Buttons above the list, for officers: pairs of a label and a URL name.
    buttons: list[tuple[Any, str]] = []
    # Filters that a link or a filter class uses, besides the fields in `list_filter`.
    other_filters: list[str] = []

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Allow only the filters that the page offers, with values that the database can compare."""
        if lookup == f"{self.date_hierarchy}__year":
            return parse_id(value) in YEARS
        if lookup in (f"{self.date_hierarchy}__month", f"{self.date_hierarchy}__day"):
            return parse_id(value) is not None
        fields = [each[0] if isinstance(each, tuple) else each for each in self.list_filter]
        if lookup.endswith("__id__exact"):
            return lookup.removesuffix("__id__exact") in fields and parse_id(value) is not None
        field = lookup.removesuffix("__exact").removesuffix("__isnull")
        return field in [*fields, *self.other_filters] and "\0" not in value

    def has_view_permission(self, request: HttpRequest, obj: AnyModel | None = None) -> bool:
        return user_of(request).is_staff

    def has_module_permission(self, request: HttpRequest) -> bool:
        return self.has_view_permission(request)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: AnyModel | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: AnyModel | None = None) -> bool:
        return False

    def changelist_view(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        buttons = self.buttons if user_of(request).is_officer else []
        title = capfirst(str(self.opts.verbose_name_plural))
        return super().changelist_view(request, {"buttons": buttons, "title": title})

    def change_view(
        self,
        request: HttpRequest,
        object_id: str,
        form_url: str = "",
        extra_context: dict[str, Any] | None = None,
    ) -> HttpResponse:
        if self.page:
            return redirect(self.page, get_object_or_404(self.model, pk=id_or_404(object_id)).pk)
        return super().change_view(request, object_id, form_url, extra_context)


class ActFilter(admin.SimpleListFilter):
    title = _("act")
    parameter_name = "act"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        acts = AuditEntry.objects.order_by().values_list("act", flat=True).distinct()
        return [(act, act_words(act)) for act in sorted(acts, key=act_words)]

    def queryset(self, request: HttpRequest, queryset: QuerySet[AuditEntry]) -> QuerySet[AuditEntry]:
        return queryset.filter(act=self.value()) if self.value() else queryset


@admin.register(AuditEntry)
class AuditEntryAdmin(OfficeAdmin[AuditEntry]):
    list_display = ("when", "what")
    list_display_links = None
    fields = list_display
    list_select_related = ["by"]
    list_filter = [ActFilter, "kind", ("by", admin.RelatedOnlyFieldListFilter)]
    other_filters = [ActFilter.parameter_name, "subject"]
    search_fields = ["by__name", "after"]
    date_hierarchy = "at"

    def get_changelist_instance(self, request: HttpRequest) -> ChangeList:
        """Describe all of the page's entries at once, which saves queries."""
        page = super().get_changelist_instance(request)
        for line in in_words(page.result_list):
            vars(line.entry)["line"] = line
        return page

    def line(self, entry: AuditEntry) -> EntryInWords:
        return vars(entry).get("line") or in_words([entry])[0]

    @admin.display(description=_("when and who"), ordering="at")
    def when(self, entry: AuditEntry) -> str:
        moment = moment_in_words(entry.at)
        return format_html("{}<br><bdi>{}</bdi>", moment, self.line(entry).who)

    @admin.display(description=_("what was done"))
    def what(self, entry: AuditEntry) -> str:
        """The subject links to everything that was done to it."""
        line = self.line(entry)
        path = reverse("admin:federation_auditentry_changelist", query={"subject": entry.subject})
        changes = render_to_string("federation/audit/changes.html", {"line": line})
        html = '<strong>{}</strong><br><a href="{}"><bdi>{}</bdi></a>{}'
        return format_html(html, line.act, path, line.subject, changes)


@admin.register(Mail)
class MailAdmin(OfficeAdmin[Mail]):
    list_display = ["subject", "state", "to", "written_at", "error"]
    fields = ["to", "subject", "body", "written_at", "sent_at", "refused_at", "error"]
    search_fields = ["to", "subject"]

    def has_view_permission(self, request: HttpRequest, obj: Mail | None = None) -> bool:
        return user_of(request).is_officer  # Mail holds private links.

    @admin.display(description=_("state"))
    def state(self, mail: Mail) -> str:
        if mail.sent_at:
            return gettext("Sent")
        return gettext("Refused") if mail.refused_at else gettext("Not sent")


# The admin pages of these models would show keys and codes, and change them with no audit entry.
admin.site.unregister([totp_admin.TOTPDevice, static_admin.StaticDevice])
