from django.urls import path

from federation.web import health
from federation.web.languages import choose_language

urlpatterns = [
    path(health.PATH, health.health, name="health"),
    path("language/<slug:code>/", choose_language, name="language"),
]
