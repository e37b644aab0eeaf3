from django.urls import URLPattern, include, path

from federation.web.security import FOR_PROGRAMS
from tournaments.programs import views
from tournaments.programs.api import api, private

arbiter = [
    path("<id:pk>/tokens/", views.tokens, name="tokens"),
    path("tokens/<id:pk>/revoke/", views.revoke, name="revoke_token"),
]

# Ninja gives a pattern for each method, and one for its root.
views_by_name = {each.name: each.callback for each in api.urls[0] if isinstance(each, URLPattern)}
endpoints = [path(name, private(views_by_name[name]), name=name) for name in ("results", "send")]
urlpatterns = [path(FOR_PROGRAMS.removeprefix("/"), include((endpoints, "program")))]
