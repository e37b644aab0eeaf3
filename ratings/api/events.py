"""Events, and the games of their published reports."""

from django.db.models import Prefetch, QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Query, Router

from federation.rulebooks.months import label
from ratings.api import answers, schemas
from ratings.api.parameters import Key, WhichEvents, next_page
from ratings.public.refusal import public_reason
from tournaments.models import Event, Game, Participant, Report

router = Router()


@router.get("/events", response=schemas.Events)
def events(request: HttpRequest, which: Query[WhichEvents]) -> schemas.Events:
    """Events by id. Cancelled ones are left out, and those played elsewhere until they are approved."""
    asked = {
        "rating_list__code": which.code,
        "club": which.club,
        "last_day__gte": which.since,
        "first_day__lte": which.until,
        "pk__gt": which.after,
    }
    chosen = _public().filter(**{name: value for name, value in asked.items() if value})
    found = list(chosen.order_by("pk")[: which.limit + 1])
    following = next_page(request, which, [each.pk for each in found])
    return schemas.Events(events=[_event(each) for each in found[: which.limit]], next=following)


@router.get("/events/{event}", response=schemas.EventResults)
def event(request: HttpRequest, event: Key) -> schemas.EventResults:
    """An event with the games of its approved reports, or those that the old system rated."""
    found = get_object_or_404(_public(), pk=event)
    participants = Prefetch("participants", Participant.objects.select_related("player"))
    games = Prefetch("games", Game.objects.filter(in_other_part=False).order_by("round", "pk"))
    reports = Report.objects.published().filter(event=found).prefetch_related(participants, games)
    return schemas.EventResults(
        **dict(_event(found)),
        reports=list(map(_report, reports.order_by("part"))),
        refusal_reason=public_reason(found) or None,
    )


def _public() -> QuerySet[Event]:
    sent = Report.objects.exclude(state__in=[Report.State.DRAFT, Report.State.REPLACED]).order_by("version")
    events = Event.objects.public().exclude(state=Event.State.CANCELLED)
    return events.prefetch_related(Prefetch("reports", sent))


def _state(row: Event) -> str:
    sent = list(row.reports.all())
    if row.state != Event.State.REGISTERED or not sent:
        return row.state
    return "rated" if sent[-1].is_rated else sent[-1].state


def _event(row: Event) -> schemas.Event:
    plain = ("id", "name", "first_day", "last_day", "kind", "rounds", "city", "elsewhere")
    club = answers.club(row.club) if row.club else None
    others = {"code": row.rating_list.code, "state": _state(row), "club": club}
    return schemas.Event.model_validate({name: getattr(row, name) for name in plain} | others)


def _report(row: Report) -> schemas.Report:
    history = row.state == Report.State.HISTORY
    participants = [
        schemas.Participant(
            number=each.number,
            rating_in_file=each.rating if history else None,
            **dict(answers.person(each.player, each.name)),
        )
        for each in row.participants.all()
    ]
    games = [schemas.Game.model_validate(each, from_attributes=True) for each in row.games.all()]
    month = label(row.month) if row.month else None
    return schemas.Report(part=row.part, month=month, history=history, participants=participants, games=games)
