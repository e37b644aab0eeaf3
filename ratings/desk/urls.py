from django.urls import path

from ratings.desk import views

urlpatterns = [
    path("admin/", views.desk, name="desk"),
    path("admin/events/reports/<id:pk>/approve/", views.approve, name="approve"),
    path("admin/mail/send-again/", views.send_refused_again, name="send_refused_again"),
]
