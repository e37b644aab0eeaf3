from django.urls import path

from players.register.views import my_club, officer

urlpatterns = [
    path("admin/clubs/add/", officer.add_club, name="add_club"),
    path("admin/clubs/<id:pk>/", officer.club, name="desk_club"),
    path("admin/clubs/<id:pk>/change/", officer.change_club, name="change_club"),
    path("admin/members/add/", officer.add_player, name="add_player"),
    path("admin/members/<id:pk>/", officer.member, name="member"),
    path("admin/members/<id:pk>/change/", officer.change_player, name="change_player"),
    path("admin/members/<id:pk>/exclude/", officer.exclude_player, name="exclude_player"),
    path("admin/members/<id:pk>/readmit/", officer.readmit_player, name="readmit_player"),
    path("admin/members/<id:pk>/admit/", officer.admit_non_member, name="admit_non_member"),
    path("admin/members/<id:pk>/admit/withdraw/", officer.withdraw_admission, name="withdraw_admission"),
    path("admin/members/<id:pk>/death/", officer.record_death, name="record_death"),
    path("admin/members/<id:pk>/death/take-back/", officer.take_back_death, name="take_back_death"),
    path("admin/members/<id:pk>/join/", officer.begin_membership, name="begin_membership"),
    path("admin/members/<id:pk>/transfer/", officer.transfer, name="transfer"),
    path("admin/memberships/<id:pk>/", officer.change_membership, name="change_membership"),
    path("admin/memberships/<id:pk>/end/", officer.end_membership, name="end_membership"),
    path("admin/take-ins/<id:pk>/", officer.decide_take_in, name="decide_take_in"),
    path("my-club/", my_club.my_club, name="my_club"),
    path("my-club/add/", my_club.add_member, name="my_club_add"),
    path("my-club/members/<id:pk>/", my_club.change_member, name="my_club_change"),
    path("my-club/members/<id:pk>/end/", my_club.end_membership, name="my_club_end"),
    path("my-club/take-in/", my_club.find_player, name="my_club_find"),
    path("my-club/take-in/by-name/", my_club.take_in, name="my_club_take_in"),
    path("my-club/take-in/<id:pk>/", my_club.take_in, name="my_club_take_in"),
]
