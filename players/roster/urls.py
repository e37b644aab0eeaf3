from django.urls import path

from players.roster import my_club, views

urlpatterns = [
    path("admin/clubs/add/", views.add_club, name="add_club"),
    path("admin/clubs/<int:pk>/", views.club, name="desk_club"),
    path("admin/clubs/<int:pk>/change/", views.change_club, name="change_club"),
    path("admin/members/add/", views.add_player, name="add_player"),
    path("admin/members/<int:pk>/", views.member, name="member"),
    path("admin/members/<int:pk>/change/", views.change_player, name="change_player"),
    path("admin/members/<int:pk>/exclude/", views.exclude_player, name="exclude_player"),
    path("admin/members/<int:pk>/readmit/", views.readmit_player, name="readmit_player"),
    path("admin/members/<int:pk>/admit/", views.admit_non_member, name="admit_non_member"),
    path("admin/members/<int:pk>/admit/withdraw/", views.withdraw_admission, name="withdraw_admission"),
    path("admin/members/<int:pk>/death/", views.record_death, name="record_death"),
    path("admin/members/<int:pk>/death/take-back/", views.take_back_death, name="take_back_death"),
    path("admin/members/<int:pk>/join/", views.begin_membership, name="begin_membership"),
    path("admin/members/<int:pk>/transfer/", views.transfer, name="transfer"),
    path("admin/memberships/<int:pk>/", views.change_membership, name="change_membership"),
    path("admin/memberships/<int:pk>/end/", views.end_membership, name="end_membership"),
    path("admin/take-ins/<int:pk>/", views.decide_take_in, name="decide_take_in"),
    path("my-club/", my_club.my_club, name="my_club"),
    path("my-club/add/", my_club.add_member, name="my_club_add"),
    path("my-club/members/<int:pk>/", my_club.change_member, name="my_club_change"),
    path("my-club/members/<int:pk>/end/", my_club.end_membership, name="my_club_end"),
    path("my-club/take-in/", my_club.find_player, name="my_club_find"),
    path("my-club/take-in/by-name/", my_club.take_in, name="my_club_take_in"),
    path("my-club/take-in/<int:pk>/", my_club.take_in, name="my_club_take_in"),
]
