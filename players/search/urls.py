from django.urls import path

from players.search import views

urlpatterns = [path("search/players/", views.suggest_players, name="suggest_players")]
