from django.urls import path

from ratings.views import correcting, desk, importing, public, releasing

urlpatterns = [
    path("", public.home, name="home"),
    path("lists/<slug:code>/latest/", public.ranking, name="list"),
    path("lists/<slug:code>/<month:month>/", public.ranking, name="list"),
    path("players/<national_id>/", public.player, name="player"),
    path("players/<national_id>/<slug:code>/<month:month>/", public.calculation, name="calculation"),
    path("lists/<slug:code>/<month:month>/<int:number>/", public.ranking, name="list"),
    path(
        "players/<national_id>/<slug:code>/<month:month>/<int:number>/",
        public.calculation,
        name="calculation",
    ),
    path("releases/", public.releases, name="releases"),
    path("admin/corrections/report/<int:pk>/", correcting.report, name="correct_report"),
    path("admin/corrections/withdraw/<int:pk>/", correcting.withdraw, name="withdraw"),
    path("admin/corrections/own-month/<int:pk>/", correcting.own_month, name="own_month"),
    path("admin/corrections/opening/<int:pk>/", correcting.opening, name="correct_opening"),
    path("admin/corrections/duplicates/", correcting.duplicates, name="duplicates"),
    path("admin/corrections/merge/", correcting.merge, name="merge"),
    path("admin/corrections/unmerge/<int:pk>/", correcting.unmerge, name="unmerge"),
    path("admin/", desk.desk, name="desk"),
    path("admin/register/import/", importing.import_register, name="import_register"),
    path("admin/register/import/newcomers/", importing.import_newcomers, name="import_newcomers"),
    path("admin/register/import/<int:pk>/", importing.confirm, name="confirm_import"),
    path("admin/lists/<int:pk>/", releasing.draft, name="draft"),
    path("admin/lists/<int:pk>/<month:month>/release/", releasing.release_list, name="release"),
    path("admin/lists/<int:pk>/<month:month>/hold/", releasing.hold, name="hold"),
]
