from django.urls import path

from ratings.corrections import views

urlpatterns = [
    path("admin/corrections/report/<id:pk>/", views.report, name="correct_report"),
    path("admin/corrections/withdraw/<id:pk>/", views.withdraw, name="withdraw"),
    path("admin/corrections/own-month/<id:pk>/", views.own_month, name="own_month"),
    path("admin/corrections/opening/<id:pk>/", views.opening, name="correct_opening"),
    path("admin/corrections/adoption/<id:pk>/", views.adoption, name="correct_adoption"),
    path("admin/corrections/k/", views.k, name="correct_waiting_k"),
    path("admin/corrections/k/<id:pk>/", views.k, name="correct_k"),
    path("admin/corrections/k/leave/", views.leave_k, name="leave_k"),
    path("admin/corrections/brought/<id:pk>/", views.brought_games, name="correct_brought"),
    path("admin/corrections/keep-start/<id:pk>/", views.keep_start_ratings, name="keep_start_ratings"),
    path("admin/corrections/duplicates/", views.duplicates, name="duplicates"),
    path("admin/corrections/merge/", views.merge, name="merge"),
    path("admin/corrections/unmerge/<id:pk>/", views.unmerge, name="unmerge"),
]
