from django.urls import path

from ratings.corrections import views

urlpatterns = [
    path("admin/corrections/report/<int:pk>/", views.report, name="correct_report"),
    path("admin/corrections/withdraw/<int:pk>/", views.withdraw, name="withdraw"),
    path("admin/corrections/own-month/<int:pk>/", views.own_month, name="own_month"),
    path("admin/corrections/opening/<int:pk>/", views.opening, name="correct_opening"),
    path("admin/corrections/duplicates/", views.duplicates, name="duplicates"),
    path("admin/corrections/merge/", views.merge, name="merge"),
    path("admin/corrections/unmerge/<int:pk>/", views.unmerge, name="unmerge"),
]
