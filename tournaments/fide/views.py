from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.text import slugify
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from federation.web.pages import download, for_officers, for_officials, press, user_of
from tournaments.events.rights import own_report
from tournaments.fide.acts import mark_forwarded
from tournaments.fide.forwarding import clean_trf
from tournaments.models import Report


@for_officers
@require_POST
def forwarded(request: HttpRequest, pk: int) -> HttpResponse:
    report = get_object_or_404(Report, pk=pk)
    done = _("“%(name)s” is marked as forwarded.") % {"name": report.name}
    return press(request, lambda: mark_forwarded(user_of(request), report), done, reverse("admin:index"))


@for_officials
def trf_file(request: HttpRequest, pk: int) -> HttpResponse:
    report = own_report(request, pk, to_read=True)
    if report.state != Report.State.APPROVED:
        raise Http404
    return download(f"{slugify(report.name) or 'report'}.trf", clean_trf(report, user_of(request)))
