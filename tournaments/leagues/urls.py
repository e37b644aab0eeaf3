from django.urls import include, path

from tournaments.leagues.views import cards, fixtures, public, running, teams

own = [
    path("", cards.my_teams, name="my_teams"),
    path("start/", running.start, name="start_league"),
    path("of-event/<id:pk>/", running.begin_cards, name="begin_cards"),
    path("<id:pk>/", running.run, name="run_league"),
    path("<id:pk>/rules/", running.rules, name="league_rules"),
    path("<id:pk>/report/", running.report, name="league_report"),
    path("<id:pk>/add-division/", fixtures.add_division, name="add_division"),
    path("<id:pk>/enter/", teams.enter, name="enter_team"),
    path("divisions/<id:pk>/", fixtures.change_division, name="change_division"),
    path("divisions/<id:pk>/remove/", fixtures.remove_division, name="remove_division"),
    path("divisions/<id:pk>/draw/", fixtures.draw, name="draw_fixtures"),
    path("divisions/<id:pk>/take-back/", fixtures.take_back, name="take_back_fixtures"),
    path("teams/<id:pk>/", teams.change, name="change_team"),
    path("teams/<id:pk>/remove/", teams.remove, name="remove_team"),
    path("teams/<id:pk>/links/", teams.renew_links, name="renew_links"),
    path("teams/<id:pk>/withdraw/", teams.withdraw, name="withdraw_team"),
    path("teams/<id:pk>/reinstate/", teams.reinstate, name="reinstate_team"),
    path("teams/<id:pk>/penalty/", teams.penalty, name="impose_penalty"),
    path("penalties/<id:pk>/lift/", teams.lift_penalty, name="lift_penalty"),
    path("matches/<id:pk>/", cards.card, name="card"),
    path("matches/<id:pk>/move/", fixtures.move, name="move_fixture"),
    path("matches/<id:pk>/score/", fixtures.score, name="set_score"),
    path("matches/<id:pk>/strike/", fixtures.strike, name="strike_card"),
]
urlpatterns = [
    path("leagues/", public.leagues, name="leagues"),
    path("leagues/<id:pk>/", public.league, name="league"),
    path("leagues/teams/<id:pk>/", public.team, name="team"),
    path("leagues/matches/<id:pk>/", public.fixture, name="fixture"),
    path("cards/<slug:token>/", cards.card_by_link, name="card_by_link"),
    path("my-leagues/", include(own)),
]
