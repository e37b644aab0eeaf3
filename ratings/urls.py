from django.urls import include, path

urlpatterns = [
    path("", include("ratings.public.urls")),
    path("", include("ratings.feeds.urls")),
    path("", include("ratings.following.urls")),
    path("", include("ratings.lists.urls")),
    path("", include("ratings.exports.urls")),
    path("", include("ratings.statistics.urls")),
    path("", include("ratings.seeding.urls")),
    path("", include("ratings.season_report.urls")),
    path("", include("ratings.complaints.urls")),
    path("", include("ratings.privacy.urls")),
    path("", include("ratings.corrections.urls")),
    path("", include("ratings.resolutions.urls")),
    path("", include("ratings.importing.urls")),
    path("", include("ratings.history.urls")),
    path("", include("ratings.archives.urls")),
    path("", include("ratings.comparing.urls")),
    path("", include("ratings.release.urls")),
    path("", include("ratings.desk.urls")),
    path("api/v1/", include("ratings.api.urls")),
]
