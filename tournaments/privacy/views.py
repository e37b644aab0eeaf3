from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.translation import gettext as _

from federation.web.pages import bind, for_officers, form_page, post_under_lock, user_of
from tournaments.models import Event
from tournaments.privacy import acts
from tournaments.privacy.forms import TitleForm


@for_officers
@post_under_lock
def change_title(request: HttpRequest, pk: int) -> HttpResponse:
    event = get_object_or_404(Event, pk=pk)

    def save(form: TitleForm) -> str:
        acts.change_title(user_of(request), event, **form.cleaned_data)
        messages.success(request, _("The title is changed."))
        return reverse("desk-events:event", args=[pk])

    form = bind(request, TitleForm, initial={"name": event.name, "festival": event.festival})
    return form_page(request, form, save, title=_("Change the title"), button=_("Change the title"))
