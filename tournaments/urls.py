from django.urls import include, path

from tournaments.views import events, reports, review

# The arbiter's pages stand twice: on the site, and in the admin for the officer.
arbiter = [
    path("", events.mine, name="mine"),
    path("register/", events.register, name="register"),
    path("<int:pk>/", events.event, name="event"),
    path("<int:pk>/upload/", reports.upload, name="upload"),
    path("reports/<int:pk>/", reports.report, name="report"),
    path("reports/<int:pk>/players/", reports.identify, name="identify"),
    path("reports/<int:pk>/particulars/", reports.particulars, name="particulars"),
    path("reports/<int:pk>/winners/", reports.winners, name="winners"),
    path("reports/<int:pk>/send/", reports.submit, name="submit"),
    path("reports/<int:pk>/original/", reports.original, name="original"),
]

urlpatterns = [
    path("my-events/", include((arbiter, "events"))),
    path("admin/events/", include((arbiter, "events"), namespace="desk-events")),
    path("admin/events/reports/<int:pk>/approve/", review.approve, name="approve"),
    path("admin/events/reports/<int:pk>/return/", review.send_back, name="return"),
    path("admin/events/reports/<int:pk>/exception/<slug:check>/", review.exception, name="exception"),
]
