from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from federation.web.pages import bind, for_officials, form_page, path_to, user_of
from tournaments.events.rights import own_report
from tournaments.matching.acts import identify_players
from tournaments.matching.forms import IdentityForm
from tournaments.reports.drafts import refresh_if_open


@for_officials
def identify(request: HttpRequest, pk: int) -> HttpResponse:
    report = refresh_if_open(own_report(request, pk))

    def act(form: IdentityForm) -> str:
        identify_players(user_of(request), report, form.choices)
        return path_to(request, "events:report", pk)

    form = bind(request, IdentityForm, user_of(request), report, request.GET.get("number", ""))
    return form_page(
        request,
        form,
        act,
        "tournaments/matching/identify.html",
        title=_("Who is who?"),
        about=report.name,
        button=_("Confirm who is who"),
    )
