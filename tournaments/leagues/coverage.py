"""Which report has which card. A match stays with the part that first had it, so it is rated once."""

from collections import defaultdict
from datetime import date
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet

from federation.office.current import today
from federation.rulebooks.terms import ACTIVITY, PART, TEAM, WHOLE
from tournaments.models import Card, Event, Game, Report, Seat

State = Report.State
LIVE = (State.SUBMITTED, State.RETURNED, *Report.PUBLISHED)


class Difference(NamedTuple):
    report: Report
    cards: list[Card]  # the newest of each match that it has wrongly, or lacks


def counting_cards(event: Event) -> QuerySet[Card]:
    """Those with somebody at a board. The others give no game."""
    cards = Card.objects.filter(Exists(Seat.objects.filter(card=OuterRef("pk"))), counts=True)
    ordered = cards.filter(fixture__league__event=event).order_by("fixture__round", "fixture")
    return ordered.select_related("fixture__home", "fixture__away")


def belongs_to_cards(event: Event, covers: str) -> bool:
    """Whether only the cards may give this report. A part that came as a file is corrected as a file."""
    if event.kind != TEAM:
        return False
    if covers.isdecimal():
        return event.reports.filter(part=int(covers[:4]), from_cards=True, state__in=LIVE).exists()
    return counting_cards(event).exists() or event.reports.filter(from_cards=True, state__in=LIVE).exists()


def month_of(event: Event, day: date) -> date:
    return event.rating_list.rules.month_for(day, official=event.category_rules.official)


def _parts_by_fixture(event: Event, scope: str) -> dict[int, set[int]]:
    games = Game.objects.filter(report__event=event, report__scope=scope, report__state__in=LIVE)
    parts = defaultdict(set)
    for fixture, part in games.exclude(card=None).values_list("card__fixture", "report__part").distinct():
        parts[fixture].add(part)
    return parts


def _in_no_part(event: Event, scope: str) -> list[Card]:
    parts = _parts_by_fixture(event, scope)
    return [card for card in counting_cards(event) if card.fixture_id not in parts]


def _is_too_late(event: Event, card: Card) -> bool:
    rulebook = event.rating_list.rules.on(card.day)
    return rulebook.last_day_to_report(card.day, official=event.category_rules.official) < today()


def unreported(event: Event, scope: str) -> list[Card]:
    """A card that can no longer be rated must not hold up the later ones."""
    return [card for card in _in_no_part(event, scope) if scope != PART or not _is_too_late(event, card)]


def too_late(event: Event) -> list[Card]:
    if event.reports.filter(scope=WHOLE, state__in=[State.DRAFT, *LIVE]).exists():
        return []
    return [card for card in _in_no_part(event, PART) if _is_too_late(event, card)]


def cards_for(event: Event, scope: str, part: int) -> list[Card]:
    """What this report must hold. A new part takes the matches of the earliest list that has any left."""
    if scope == WHOLE:
        return list(counting_cards(event))
    if earlier := event.reports.filter(part=part, state__in=LIVE).order_by("version").first():
        parts, month = _parts_by_fixture(event, scope), earlier.month or earlier.own_month
        own = (card for card in counting_cards(event) if part in parts[card.fixture_id])
        # A match that turns out to be later is left to a later part, once this version is approved.
        return [card for card in own if month_of(event, card.day) <= month]
    cards = unreported(event, scope)
    if scope == ACTIVITY or not cards:
        return cards
    first = min(month_of(event, card.day) for card in cards)
    return [card for card in cards if month_of(event, card.day) == first]


def differences(report: Report) -> list[Card]:
    """The cards that count now, of the matches in which the report differs from what it must hold."""
    has = Card.objects.filter(pk__in=report.games.values("card"))
    differing = set(has) ^ set(cards_for(report.event, report.scope, report.part))
    newest = Card.objects.filter(fixture__in={card.fixture_id for card in differing}, counts=True)
    return list(newest.select_related("fixture__home", "fixture__away").order_by("fixture__round", "fixture"))


def outdated(reports: QuerySet[Report]) -> list[Difference]:
    """Those of the reports that no longer agree with their cards."""
    replaced = Game.objects.filter(report=OuterRef("pk"), card__counts=False)
    in_report = Game.objects.filter(card=OuterRef("pk"), report=OuterRef(OuterRef("pk")))
    lacking = Card.objects.filter(~Exists(in_report), fixture__league__event=OuterRef("event"), counts=True)
    may_differ = Q(Exists(replaced)) | Q(Exists(lacking), scope=WHOLE) | ~Q(state__in=Report.PUBLISHED)
    doubted = reports.filter(may_differ, from_cards=True)
    found = (Difference(report, differences(report)) for report in doubted.order_by("part", "version"))
    return [each for each in found if each.cards]


def is_in_parts(event: Event) -> bool:
    return event.reports.filter(scope=PART, state__in=[State.SUBMITTED, *Report.PUBLISHED]).exists()
