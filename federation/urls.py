from django.contrib import admin
from django.urls import include, path, register_converter

from federation.web.converters import IdConverter, MonthConverter, TextConverter

register_converter(IdConverter, "id")
register_converter(MonthConverter, "month")
register_converter(TextConverter, "text")

urlpatterns = [
    path("", include("federation.web.urls")),
    path("", include("federation.accounts.urls")),
    path("", include("federation.background.urls")),
    path("", include("federation.office.urls")),
    path("", include("players.urls")),
    path("", include("tournaments.urls")),
    path("", include("ratings.urls")),
    path("admin/", admin.site.urls),
]
