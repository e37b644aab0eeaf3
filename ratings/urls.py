from django.urls import include, path

from ratings.views import correcting, desk, importing, releasing, resolutions

urlpatterns = [
    path("", include("ratings.lists.urls")),
    path("", include("ratings.views.list_urls")),
    path("", include("ratings.exports.urls")),
    path("api/v1/", include("ratings.api.urls")),
    path("", include("ratings.player_urls")),
    path("", include("ratings.complaints.urls")),
    path("", include("ratings.guide_urls")),
    path("", include("ratings.privacy.urls")),
    path("admin/corrections/report/<int:pk>/", correcting.report, name="correct_report"),
    path("admin/corrections/withdraw/<int:pk>/", correcting.withdraw, name="withdraw"),
    path("admin/corrections/own-month/<int:pk>/", correcting.own_month, name="own_month"),
    path("admin/corrections/opening/<int:pk>/", correcting.opening, name="correct_opening"),
    path("admin/corrections/duplicates/", correcting.duplicates, name="duplicates"),
    path("admin/corrections/merge/", correcting.merge, name="merge"),
    path("admin/corrections/unmerge/<int:pk>/", correcting.unmerge, name="unmerge"),
    path("admin/lists/<int:pk>/rules/", resolutions.list_rules, name="list_rules"),
    path("admin/lists/<int:pk>/rules/withdraw/", resolutions.withdraw, name="withdraw_resolution"),
    path("admin/lists/<int:pk>/rules/<slug:rulebook>/resolve/", resolutions.resolve, name="resolve"),
    path("admin/lists/<int:pk>/rules/<slug:rulebook>/what-if/", resolutions.ask, name="ask_what_if"),
    path("admin/what-if/<int:pk>/", resolutions.what_if, name="what_if"),
    path("admin/", desk.desk, name="desk"),
    path("admin/register/import/", importing.import_register, name="import_register"),
    path("admin/register/import/newcomers/", importing.import_newcomers, name="import_newcomers"),
    path("admin/register/import/<int:pk>/", importing.confirm, name="confirm_import"),
    path("admin/lists/<int:pk>/", releasing.draft, name="draft"),
    path("admin/lists/<int:pk>/<month:month>/release/", releasing.release_list, name="release"),
    path("admin/lists/<int:pk>/take-back/", releasing.take_back, name="take_back"),
    path("admin/lists/<int:pk>/<month:month>/hold/", releasing.hold, name="hold"),
]
