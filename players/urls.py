from django.urls import include, path

urlpatterns = [
    path("", include("players.register.urls")),
    path("", include("players.eligibility.urls")),
    path("", include("players.renewals.urls")),
    path("", include("players.recognised.urls")),
    path("", include("players.officials.urls")),
    path("", include("players.search.urls")),
]
