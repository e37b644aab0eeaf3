from django.urls import path

from tournaments.fees import views

urlpatterns = [
    path("admin/fees/", views.fees, name="fees"),
    path("admin/fees/tariffs/add/", views.add_tariff, name="add_tariff"),
    path("admin/fees/tariffs/<id:pk>/", views.change_tariff, name="change_tariff"),
    path("admin/fees/tariffs/<id:pk>/delete/", views.delete_tariff, name="delete_tariff"),
    path("admin/fees/issue/", views.issue, name="issue_statements"),
    path("admin/fees/statements/<id:pk>/payment/", views.payment, name="payment"),
    path("admin/fees/fees.xlsx", views.sheet, name="fees_sheet"),
    path("statements/<slug:token>/", views.statement, name="statement"),
    path("statements/<slug:token>/statement.pdf", views.statement_pdf, name="statement_pdf"),
]
