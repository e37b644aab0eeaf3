"""Checking a list of players before round 1."""

from io import BytesIO

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from federation.acts import ActError
from federation.web.pages import bind, download, for_officials, user_of
from ratings.exports import tables
from ratings.exports.formats import FORMATS, ListFile
from ratings.exports.rows import newest_fide_list
from ratings.seeding.seeds import Seed, as_sheet, numbered, seeds_of
from tournaments.events.entry_list import as_text
from tournaments.events.forms.registration import EntryListForm
from tournaments.events.rights import own_event
from tournaments.models import Event

FILES = {
    "xlsx": "Excel",
    "csv": "CSV",
    "swiss-manager": "Swiss-Manager",
    "vega": "Vega",
    "fide": "FIDE (TXT)",
}


@for_officials
def seeding_list(request: HttpRequest, pk: int) -> HttpResponse:
    event, user, seeds = own_event(request, pk), user_of(request), []
    form = bind(request, EntryListForm, initial={"text": as_text(user, event)})
    if form.is_valid():
        try:
            seeds = seeds_of(user, event, form.cleaned_data["text"])
        except ActError as error:
            form.add_error("text", str(error))
    if seeds and request.POST.get("file") in FILES:
        return _file(event, seeds, request.POST["file"])
    rating_list = event.rating_list
    month = rating_list.rules.month_in_force(event.first_day)
    context = {
        "title": _("Check players, and seed them"),
        "event": event,
        "form": form,
        "seeds": list(numbered(seeds)),
        "files": FILES,
        "month": month,
        "is_to_come": month > (rating_list.latest_month or month),
    }
    return render(request, "ratings/seeding/seeding.html", context)


def _file(event: Event, seeds: list[Seed], kind: str) -> HttpResponse:
    table, file, speed = as_sheet(seeds), BytesIO(), event.rulebook.speed
    if layout := FORMATS[kind].for_pairing:
        # A rank of 0 keeps a rated player from being flagged as inactive.
        rows = [seed.row._replace(rank=0) for number, seed in numbered(seeds) if number]
        players = tables.with_fide_ratings(rows, newest_fide_list(event.first_day, speed), speed)
        table = layout(((row, row.birth_year, rating) for row, rating in players), event.first_day)
    ListFile(kind).write(table, file)
    return download(f"seeding-{event.pk}{FORMATS[kind].ending}", file.getvalue(), FORMATS[kind].content_type)
