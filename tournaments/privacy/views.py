from functools import partial

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from federation.pages import bind, for_officers, form_page, in_turn, press, user_of
from players.models import Player
from tournaments.models import Event, Participant
from tournaments.privacy import lines, titles


class TitleForm(forms.Form):
    name = forms.CharField(label=gettext_lazy("Name of the event"), max_length=titles.LONGEST)
    festival = forms.CharField(label=gettext_lazy("Festival"), max_length=titles.LONGEST, required=False)


@for_officers
@in_turn
def change_title(request: HttpRequest, pk: int) -> HttpResponse:
    event = get_object_or_404(Event, pk=pk)

    def save(form: TitleForm) -> str:
        titles.change_title(user_of(request), event, **form.cleaned_data)
        messages.success(request, _("Saved."))
        return reverse("desk-events:event", args=[pk])

    form = bind(request, TitleForm, initial={"name": event.name, "festival": event.festival})
    return form_page(request, form, save, title=_("Change the title"), button=_("Save"))


@for_officers
@require_POST
def decide_line(request: HttpRequest, pk: int) -> HttpResponse:
    line, key = get_object_or_404(Participant, pk=pk), request.POST.get("player", "")
    player = get_object_or_404(Player, pk=key[:9]) if key.isdecimal() else None
    page = reverse("desk-events:report", args=[line.report_id])
    return press(request, partial(lines.decide_line, user_of(request), line, player), _("Saved."), page)
