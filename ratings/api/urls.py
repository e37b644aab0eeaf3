from django.urls import URLPattern, include, path, re_path
from django.views.generic import RedirectView

from ratings.api.docs import docs
from ratings.api.root import api, not_found, open_to_read

patterns, _app_name, _namespace = api.urls
endpoints = [
    path(str(each.pattern), open_to_read(each.callback), name=each.name)
    for each in patterns
    if isinstance(each, URLPattern)
]

urlpatterns = [
    path("docs", docs, name="api-docs"),
    path("", RedirectView.as_view(pattern_name="api-docs"), name="api-home"),
    path("", include((endpoints, "api"))),
    re_path("", open_to_read(not_found), name="api-unknown"),
]
