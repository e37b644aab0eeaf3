from django.urls import include, path

from tournaments.by_hand import urls as by_hand
from tournaments.events import urls as events
from tournaments.fide import urls as fide
from tournaments.matching import urls as matching
from tournaments.programs import urls as programs
from tournaments.reports import urls as reports
from tournaments.review import urls as review

# The arbiter's pages are served twice: on the site, and in the admin for the officer.
arbiter = [page for urls in (events, reports, matching, by_hand, review, fide) for page in urls.arbiter]
arbiter += programs.arbiter

urlpatterns = [
    path("my-events/", include((arbiter, "events"))),
    path("admin/events/", include((arbiter, "events"), namespace="desk-events")),
    path("", include(events)),
    path("", include(review)),
    path("", include(fide)),
    path("", include(programs)),
    path("", include("tournaments.elsewhere.urls")),
    path("", include("tournaments.fees.urls")),
    path("", include("tournaments.history.urls")),
    path("", include("tournaments.leagues.urls")),
    path("", include("tournaments.privacy.urls")),
]
