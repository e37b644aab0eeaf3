from django.urls import path

from ratings.views import desk, importing, public, releasing

urlpatterns = [
    path("", public.home, name="home"),
    path("lists/<slug:code>/latest/", public.ranking, name="list"),
    path("lists/<slug:code>/<month:month>/", public.ranking, name="list"),
    path("players/<national_id>/", public.player, name="player"),
    path("players/<national_id>/<slug:code>/<month:month>/", public.calculation, name="calculation"),
    path("admin/", desk.desk, name="desk"),
    path("admin/register/import/", importing.import_register, name="import_register"),
    path("admin/register/import/newcomers/", importing.import_newcomers, name="import_newcomers"),
    path("admin/register/import/<int:pk>/", importing.confirm, name="confirm_import"),
    path("admin/lists/<int:pk>/", releasing.draft, name="draft"),
    path("admin/lists/<int:pk>/<month:month>/release/", releasing.release_list, name="release"),
    path("admin/lists/<int:pk>/<month:month>/hold/", releasing.hold, name="hold"),
]
