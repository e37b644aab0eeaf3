"""What the statistics, the calculator and the rules share: each is about one list."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from federation.models import RatingList


def chosen_list(code: str | None) -> RatingList:
    """Without a code, the office's first list."""
    return get_object_or_404(RatingList.objects.filter(code=code) if code else RatingList.objects.all()[:1])


def guide_page(
    request: HttpRequest, name: str, template: str, chosen: RatingList, **context: object
) -> HttpResponse:
    return render(request, template, {"page_name": name, "chosen": chosen, **context})
