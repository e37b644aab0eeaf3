from django.urls import path

from ratings.complaints.views import deciding, filing, settling

urlpatterns = [
    path("complain/<slug:code>/<month:month>/", filing.complain, name="complain"),
    path("requests/", filing.choose, name="requests"),
    path("requests/<slug:code>/<slug:kind>/", filing.ask, name="ask"),
    path("complaints/mail/<slug:token>/", filing.confirm, name="confirm_complaint"),
    path("complaints/<slug:token>/", filing.private, name="complaint"),
    path("complaints/<slug:token>/scoresheet/", filing.scoresheet, name="complaint_scoresheet"),
    path("admin/complaints/enter/", deciding.enter, name="enter_complaint"),
    path("admin/complaints/<id:pk>/", deciding.complaint, name="desk_complaint"),
    path("admin/complaints/<id:pk>/scoresheet/", deciding.scoresheet, name="desk_scoresheet"),
    path("admin/complaints/<id:pk>/appeal/", deciding.enter_appeal, name="enter_appeal"),
    path("admin/complaints/<id:pk>/player/", deciding.name_player, name="name_complaint_player"),
    path("admin/complaints/<id:pk>/withdraw/", deciding.withdraw, name="withdraw_complaint"),
    path("admin/complaints/<id:pk>/dismiss/", deciding.dismiss, name="dismiss_complaint"),
    path("admin/complaints/<id:pk>/dismiss/undo/", deciding.undo_dismissal, name="undo_dismissal"),
    path("admin/complaints/<id:pk>/correct/", settling.correct, name="correct_complaint"),
    path("admin/complaints/<id:pk>/corrected/", settling.mark_corrected, name="mark_corrected"),
    path("admin/complaints/<id:pk>/waive/", settling.waive, name="waive_correction"),
    path("admin/complaints/<id:pk>/reopen/", settling.reopen, name="reopen_complaint"),
]
