from django.urls import path

from tournaments.fide.views import desk, events, players

arbiter = [
    path("<id:pk>/fide-rated/", events.mark, {"is_rated": True}, name="fide_rated"),
    path("<id:pk>/not-fide-rated/", events.mark, {"is_rated": False}, name="not_fide_rated"),
    path("reports/<id:pk>/for-fide/", events.for_fide, name="for_fide"),
    path("reports/<id:pk>/trf/", events.trf_file, name="trf"),
]
urlpatterns = [
    path("admin/fide/", desk.desk, name="fide_desk"),
    path("admin/fide/events/<id:pk>/", events.registration, name="fide_registration"),
    path("admin/fide/forwardings/<id:pk>/", events.answer, name="fide_answer"),
    path("admin/fide/forwardings/<id:pk>/undo/", events.undo_forwarding, name="fide_undo_forwarding"),
    path("admin/fide/ids/", players.ids, name="fide_ids"),
    path("admin/fide/ids/sheet/", players.ids_sheet, name="fide_ids_sheet"),
    path("admin/fide/ids/members/<id:pk>/", players.members_id, name="fide_members_id"),
    path("admin/fide/ids/guests/<id:pk>/", players.guests_id, name="fide_guests_id"),
    path("admin/fide/leave-off/", players.leave_off, name="fide_leave_off"),
    path("admin/fide/leave-off/<id:pk>/undo/", players.listed_again, name="fide_listed_again"),
    path("admin/fide/lists/<month:month>/", desk.published, name="fide_published"),
    path("admin/fide/lists/<month:month>/checked/", desk.checked, name="fide_checked"),
]
