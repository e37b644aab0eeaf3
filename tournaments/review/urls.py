from django.urls import path

from tournaments.review import views

arbiter = [
    path("<id:pk>/appeal/", views.appeal, name="appeal"),
]
urlpatterns = [
    path("admin/events/reports/<id:pk>/return/", views.send_back, name="return"),
    path("admin/events/reports/<id:pk>/games/", views.games, name="rule_on_games"),
    path("admin/events/reports/approve/", views.approve_together, name="approve_together"),
    path("admin/events/<id:pk>/exception/<slug:check>/", views.exception, name="exception"),
    path("admin/events/exceptions/<id:pk>/withdraw/", views.withdraw_exception, name="withdraw_exception"),
    path("admin/events/reports/<id:pk>/keep-rating/", views.keep_rating, name="keep_rating"),
    path(
        "admin/events/reports/<id:pk>/leave/<id:other>/", views.leave_disagreement, name="leave_disagreement"
    ),
    path("admin/events/<id:pk>/refuse/", views.refuse, name="refuse"),
    path("admin/events/<id:pk>/sanction/", views.sanction, name="sanction"),
    path("admin/events/<id:pk>/decide-appeal/", views.decide_appeal, name="decide_appeal"),
]
