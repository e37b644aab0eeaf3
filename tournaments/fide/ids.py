"""The players who still need a FIDE id, and the ids that FIDE's latest list has for them."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import timedelta

from django.db.models import Exists, OuterRef, Q, QuerySet

from federation.database.bulk import among
from federation.office.current import the_office, today
from players.models import Player, RecognisedEntry
from players.recognised.lookup import entries_on, has_name, name_key
from tournaments.fide.people import fide_list, fits, newest_lists, paired_lines, people_in
from tournaments.fide.rules import rulebook_of
from tournaments.models import Entrant, Event, Forwarding, Participant, Report
from tournaments.models.events import EventQuerySet

# FIDE's regulations on registration also ask for the place of birth, which the office does not keep.
ASKED_FOR = ("first_name", "sex", "birth_date", "email")
MOST_PROPOSED = 3
WAIT_FOR_AN_ANSWER = timedelta(days=90)
SENT = (Report.State.SUBMITTED, Report.State.APPROVED)


@dataclass
class WithoutId:
    known: Player  # unsaved for a guest
    line: Participant | None = None  # of a guest
    events: list[Event] = field(default_factory=list)
    written_ids: set[str] = field(default_factory=set)  # what reports have in the column of FIDE ids
    proposed: list[RecognisedEntry] = field(default_factory=list)

    def add(self, event: Event, written_id: str) -> None:
        self.written_ids.add(written_id)
        if event not in self.events:
            self.events.append(event)

    @property
    def missing(self) -> list[str]:
        return [
            str(getattr(Player._meta.get_field(name), "verbose_name", ""))
            for name in missing_for_id(self.known)
        ]

    @property
    def federation(self) -> str:
        return self.known.federation or ("" if self.line else the_office().fide_federation)


def missing_for_id(player: Player) -> list[str]:
    return [name for name in ASKED_FOR if not getattr(player, name)]


def without_id() -> list[WithoutId]:
    """Members stay until they have an id, and guests until FIDE has accepted their report."""
    people = sorted([*_members(), *_guests()], key=lambda each: each.known.name.casefold())
    _propose(people)
    return sorted(people, key=lambda each: not each.proposed)


def _members() -> list[WithoutId]:
    needs_id = Q(player__fide_id="", player__erased=False, player__died_on=None, player__merged_into=None)
    events = _marked_events()
    lines = Participant.objects.filter(needs_id, report__event__in=events, report__state__in=SENT)
    entrants = Entrant.objects.filter(needs_id, event__in=events.unreported())
    seats = [
        *(
            (line.player, line.report.event, line.fide_id)
            for line in lines.select_related("player", "report__event")
        ),
        *((line.player, line.event, "") for line in entrants.select_related("player", "event")),
    ]
    people: dict[int, WithoutId] = {}
    for player, event, written in seats:
        assert player
        people.setdefault(player.pk, WithoutId(player)).add(event, written)
    return list(people.values())


def open_reports() -> QuerySet[Report]:
    """Those that FIDE has not accepted. One that it has had for long counts as accepted."""
    settled = Q(state=Forwarding.State.ACCEPTED) | Q(
        state=Forwarding.State.FORWARDED, forwarded_on__lt=today() - WAIT_FOR_AN_ANSWER
    )
    is_settled = Exists(Forwarding.objects.filter(settled, report=OuterRef("pk")))
    reports = Report.objects.filter(~is_settled, event__in=_marked_events(), state__in=SENT)
    return reports.exclude(scope=Report.Scope.ACTIVITY)


def _marked_events() -> EventQuerySet:
    return Event.objects.filter(fide_rated=True, elsewhere=False, state=Event.State.REGISTERED)


def _guests() -> list[WithoutId]:
    """A guest of several events is one person if the year of birth says so too."""
    people: dict[object, WithoutId] = {}
    for report in open_reports().select_related("event").order_by("pk"):
        lines = [line for line in paired_lines(report) if not line.player and not line.new_member]
        for each in people_in(report, lines, fide_list(report.first_day, rulebook_of(report).speed)):
            if not each.fide_id and not each.is_erased:
                key = each.line.name, each.line.birth_year or -report.event_id
                people.setdefault(key, WithoutId(each.known, each.line)).add(report.event, each.line.fide_id)
    return list(people.values())


def _propose(people: list[WithoutId]) -> None:
    lists = newest_lists() if people else []
    keys = {name_key(name) for each in people for name in each.known.names}
    named, by_id = defaultdict(list), dict[str, RecognisedEntry]()
    for listed in lists:
        for entry in listed.entries.filter(among("name_key", keys)).exclude(fide_id=None):
            named[entry.name_key].append(entry)
        by_id |= entries_on(listed, {key for each in people for key in each.written_ids})
    found = [*by_id.values(), *(entry for entries in named.values() for entry in entries)]
    holders = Player.objects.filter(fide_id__in={str(entry.fide_id) for entry in found}, merged_into=None)
    taken = set(holders.values_list("fide_id", flat=True))
    for person in people:
        known = person.known
        entries = [by_id[key] for key in sorted(person.written_ids & by_id.keys()) if fits(by_id[key], known)]
        entries += [
            entry
            for name in known.names
            for entry in named[name_key(name)]
            # Among millions of players, a name alone proves nothing.
            if has_name(entry, name)
            and (
                entry.birth_year == known.birth_year is not None
                or entry.federation == person.federation != ""
            )
        ]
        fitting = {
            entry.fide_id: entry
            for entry in entries
            if str(entry.fide_id) not in taken
            and len({entry.birth_year, known.birth_year} - {None}) < 2
            and len({entry.sex, known.sex} - {""}) < 2
        }
        at_home_first = sorted(fitting.values(), key=lambda entry: entry.federation != person.federation)
        person.proposed = at_home_first[:MOST_PROPOSED]
