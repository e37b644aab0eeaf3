from django.urls import path

from ratings.views.calculator import calculator
from ratings.views.rules import rules
from ratings.views.statistics import statistics

urlpatterns = [
    path("calculator/", calculator, name="calculator"),
    path("calculator/<slug:code>/", calculator, name="calculator"),
    path("rules/", rules, name="rules"),
    path("rules/<slug:code>/", rules, name="rules"),
    path("statistics/", statistics, name="statistics"),
    path("statistics/<slug:code>/", statistics, name="statistics"),
]
