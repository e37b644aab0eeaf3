from django.urls import include, path

from tournaments.privacy.views import change_title
from tournaments.views import by_hand, elsewhere, events, registration, reports, review

# The arbiter's pages stand twice: on the site, and in the admin for the officer.
arbiter = [
    path("", events.mine, name="mine"),
    path("register/", registration.register, name="register"),
    path("unregistered/", reports.unregistered, name="unregistered"),
    path("games.csv", reports.template, name="template"),
    path("<int:pk>/change/", registration.change, name="change"),
    path("<int:pk>/schedule/", registration.schedule, name="schedule"),
    path("<int:pk>/entry-list/", registration.entry_list, name="entry_list"),
    path("<int:pk>/cancel/", registration.cancel, name="cancel"),
    path("<int:pk>/appeal/", events.appeal, name="appeal"),
    path("reports/<int:pk>/trf/", reports.trf, name="trf"),
    path("<int:pk>/", events.event, name="event"),
    path("<int:pk>/upload/", reports.upload, name="upload"),
    path("reports/<int:pk>/", reports.report, name="report"),
    path("reports/<int:pk>/players/", reports.identify, name="identify"),
    path("reports/<int:pk>/particulars/", reports.particulars, name="particulars"),
    path("reports/<int:pk>/winners/", reports.winners, name="winners"),
    path("<int:pk>/by-hand/", by_hand.start, name="by_hand"),
    path("reports/<int:pk>/reopen/", by_hand.reopen, name="reopen"),
    path("reports/<int:pk>/seats/", by_hand.seats, name="seats"),
    path("reports/<int:pk>/sheets/", by_hand.sheets, name="sheets"),
    path("reports/<int:pk>/sheets/grid/", by_hand.grid, name="grid"),
    path("reports/<int:pk>/sheets/match/", by_hand.sheet, name="match"),
    path("reports/<int:pk>/sheets/<int:number>/", by_hand.sheet, name="round"),
    path("reports/<int:pk>/games/<int:game>/", by_hand.mend, name="mend"),
    path("reports/<int:pk>/send/", reports.submit, name="submit"),
    path("reports/<int:pk>/discard/", reports.discard, name="discard"),
    path("reports/<int:pk>/original/", reports.original, name="original"),
]

urlpatterns = [
    path("accounts/", events.signed_in, name="signed_in"),
    path("elsewhere/", elsewhere.announce, name="announce"),
    path("admin/events/record-call/", elsewhere.record_call, name="record_call"),
    path("elsewhere/<slug:token>/", elsewhere.private, name="elsewhere"),
    path("my-events/", include((arbiter, "events"))),
    path("admin/events/", include((arbiter, "events"), namespace="desk-events")),
    path("admin/events/reports/<int:pk>/approve/", review.approve, name="approve"),
    path("admin/events/reports/<int:pk>/return/", review.send_back, name="return"),
    path("admin/events/reports/<int:pk>/games/", review.games, name="rule_on_games"),
    path("admin/events/reports/<int:pk>/forwarded/", review.forwarded, name="forwarded"),
    path("admin/events/reports/approve/", review.approve_together, name="approve_together"),
    path("admin/events/<int:pk>/exception/<slug:check>/", review.exception, name="exception"),
    path("admin/events/exceptions/<int:pk>/withdraw/", review.withdraw_exception, name="withdraw_exception"),
    path("admin/events/reports/<int:pk>/keep-rating/", review.keep_rating, name="keep_rating"),
    path("admin/events/<int:pk>/title/", change_title, name="change_title"),
    path("admin/events/<int:pk>/refuse/", review.refuse, name="refuse"),
    path("admin/events/<int:pk>/sanction/", review.sanction, name="sanction"),
    path("admin/events/<int:pk>/decide-appeal/", review.decide_appeal, name="decide_appeal"),
]
