from django.urls import path

from ratings.desk import views

urlpatterns = [
    path("admin/", views.desk, name="desk"),
    path("admin/events/reports/<id:pk>/approve/", views.approve, name="approve"),
    path("admin/mail/send-again/", views.send_mail_again, name="send_mail_again"),
    path("admin/mail/delete/", views.delete_given_up_mail, name="delete_given_up_mail"),
]
