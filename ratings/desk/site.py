from typing import Any

from django.contrib import admin
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from federation.acts import require


class DeskSite(admin.AdminSite):
    def login(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        """Everybody signs in on one page."""
        require(not request.user.is_authenticated or self.has_permission(request))
        return redirect_to_login(request.GET.get("next") or reverse("admin:index"))
