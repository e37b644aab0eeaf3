"""The titles and free texts that may name a player."""

from collections.abc import Iterator
from functools import partial
from typing import Any, Literal, NamedTuple

from django.db.models import Model, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.acts import Actor, subject_of
from federation.audit.trail import blank_title
from federation.models import AuditEntry, Job, Mail
from players.models import Player, RecognisedEntry, RecognisedList, Suspension
from players.privacy.mentions import replace_whole_words
from players.recognised.lookup import name_key
from players.search.names import fold
from ratings.models import BroughtGame, Complaint, Correction
from ratings.privacy.lines import delete_files
from ratings.privacy.offers import Offer
from ratings.privacy.person import Person
from tournaments.models import (
    Card,
    Division,
    Event,
    Fixture,
    Forwarding,
    GrantedException,
    Kind,
    Penalty,
    ProgramToken,
    Refused,
    Report,
    Ruling,
    Sanction,
    Seat,
    StatementLine,
    Team,
    Upload,
)
from tournaments.privacy.acts import change_title, rename_reports, replace_in_copies


class Column(NamedTuple):
    model: type[Model]
    field: str
    label: str
    event: str = ""  # the lookup that leads to the row's event


TITLE, REASON, COMPLAINT = (
    gettext_noop("Title of an event"),
    gettext_noop("Reason"),
    gettext_noop("In a complaint"),
)
TITLES = (
    Column(Event, "name", TITLE, "pk"),
    Column(Report, "name", TITLE, "event"),
    Column(Event, "festival", gettext_noop("Festival"), "pk"),
    Column(BroughtGame, "event", TITLE),
    Column(Team, "name", gettext_noop("Name of the team"), "division__league__event"),
    Column(Division, "name", gettext_noop("Name of the division"), "league__event"),
)
TEXTS = (
    Column(Event, "other_arbiters", gettext_noop("Arbiters"), "pk"),
    Column(Report, "note", gettext_noop("Note to the arbiter"), "event"),
    Column(Report, "reason", REASON, "event"),
    Column(GrantedException, "reason", REASON, "event"),
    Column(Ruling, "reason", REASON, "event"),
    Column(Sanction, "text", gettext_noop("Sanction"), "event"),
    *(Column(Refused, name, REASON, "event") for name in ("reason", "appeal", "decision")),
    Column(Forwarding, "reason", REASON, "report__event"),
    Column(Seat, "name", gettext_noop("Name on a match card"), "card__fixture__league__event"),
    Column(Card, "objection", gettext_noop("Objection"), "fixture__league__event"),
    Column(Fixture, "reason", REASON, "league__event"),
    Column(Penalty, "reason", REASON, "team__division__league__event"),
    Column(Correction, "reason", REASON, "event"),
    Column(Player, "ruling", REASON),
    Column(Suspension, "reason", REASON),
    Column(StatementLine, "title", TITLE, "event"),
    *(Column(Complaint, name, COMPLAINT) for name in Complaint.TEXTS),
    Column(Upload, "name", gettext_noop("Name of a file")),
    Column(ProgramToken, "name", gettext_noop("Name of a token"), "event"),
    Column(Job, "error", gettext_noop("Error of a job")),
)


class _Search:
    """Collects offers. The same text in the same event is one offer, in however many columns it appears."""

    def __init__(self, person: Person) -> None:
        self.person, self.mentions = person, person.mentions
        self.offers: dict[tuple[int | None, str], Offer] = {}
        namesakes = Player.objects.filter(search_name__in=map(fold, person.names))
        self.has_namesake = namesakes.exclude(pk__in=[each.pk for each in person.entries]).exists()
        self.matches = set(
            Event.objects.filter(pk__in=person.events, kind=Kind.MATCH).values_list("pk", flat=True)
        )

    def offer(self, key: str, label: str, event: int | None, text: str) -> Offer:
        if (event, text) not in self.offers:
            is_theirs = event in self.person.events or not self.has_namesake
            is_likely = event in self.matches or (is_theirs and self.mentions.has_full_name(text))
            where = f" ({Event.objects.get(pk=event).name})" if event and label != TITLE else ""
            self.offers[event, text] = Offer(key, f"{_(label)}{where}", text, is_likely)
        return self.offers[event, text]

    def through(self, column: Column) -> None:
        rows = _rows_of_others(column.model, self.person).exclude(**{column.field: ""}).order_by("pk")
        for pk, text, *event in rows.values_list(
            "pk", column.field, *filter(None, [column.event])
        ).iterator():
            if self.mentions.are_in(text):
                key, event_key = (
                    f"{column.model._meta.model_name}-{column.field}-{pk}",
                    next(iter(event), None),
                )
                offer = self.offer(key, column.label, event_key, text)
                offer.proposed = self.mentions.redact(text)
                offer.longest = offer.longest or getattr(
                    column.model._meta.get_field(column.field), "max_length", None
                )
                offer.steps.append(partial(_rewrite, column, pk, event_key, text))

    def through_the_trail(self) -> None:
        sides: tuple[Literal["before", "after"], ...] = ("before", "after")
        for entry in AuditEntry.objects.filter(subject__startswith="event ").order_by("pk").iterator():
            for side in sides:
                for title in AuditEntry.TITLES:
                    if self.mentions.are_in(text := getattr(entry, side).get(title) or ""):
                        label = gettext_noop("Earlier title, in the audit trail")
                        event = int(entry.subject.removeprefix("event "))
                        offer = self.offer(f"trail-{side}-{title}-{entry.pk}", label, event, text)
                        offer.steps.append(partial(_blank_in_the_trail, entry, side, title, event, text))

    def through_the_mail(self) -> None:
        """Search the mail, which may quote texts that have since been changed or deleted."""
        own = set(map(subject_of, self.person.own_announcements))
        for mail in (
            Mail.objects.filter(concerns__startswith="event ")
            .exclude(concerns__in=own)
            .order_by("pk")
            .iterator()
        ):
            event, rest = int(mail.concerns.removeprefix("event ")), f"{mail.subject}\n{mail.body}"
            for text in sorted((text for each, text in self.offers if each == event), key=len, reverse=True):
                rest = replace_whole_words(rest, text, "")
            if self.mentions.are_in(rest):
                offer = self.offer(
                    f"mail-{mail.pk}", gettext_noop("Mail"), event, f"{mail.subject}\n{mail.body}"
                )
                offer.steps.append(partial(_rewrite_mail, mail.pk, self.person))


def titles(person: Person) -> list[Offer]:
    """The offers for titles, which are the texts that the public sees."""
    search = _Search(person)
    for column in TITLES:
        search.through(column)
    return list(search.offers.values())


def texts(person: Person) -> list[Offer]:
    """The offers for all stored texts. Choosing a title also deletes its event's files, which contain it."""
    search = _Search(person)
    for column in TITLES:
        search.through(column)
    search.through_the_trail()
    for (event, _text), offer in search.offers.items():
        offer.steps.append(partial(_delete_files_of, event))
    for column in TEXTS:
        search.through(column)
    search.through_the_mail()
    return [*search.offers.values(), *_shared_addresses(person), *_recognised_namesakes(person)]


def _rows_of_others(model: type[Model], person: Person) -> QuerySet[Any]:
    """The model's rows except the person's own, which are erased anyway."""
    own: dict[type[Model], dict[str, object]] = {
        Player: {"pk__in": [each.pk for each in person.entries]},
        Suspension: {"player__in": person.entries},
        Complaint: {"player__in": person.entries},
        BroughtGame: {"player__in": person.entries},
        Upload: {"pk__in": person.lines.exclude(report__upload=None).values("report__upload")},
    }
    return model._default_manager.exclude(**own.get(model, {}))


def _shared_addresses(person: Person) -> Iterator[Offer]:
    teams = Event.objects.filter(elsewhere=True, email__in=person.addresses, pk__in=person.events)
    for event in teams.exclude(pk__in=person.own_announcements).order_by("pk"):
        label = _("Address for the team in “%(event)s”") % {"event": event.name}
        yield Offer(f"address-{event.pk}", label, event.email, False, [partial(_forget_address, event)])


def _recognised_namesakes(person: Person) -> Iterator[Offer]:
    """Rows of recognised lists that lack the person's FIDE id, but have their name and no other year."""
    lists = RecognisedList.objects.values("pk")
    named = RecognisedEntry.objects.filter(listed_in__in=lists, name_key__in=set(map(name_key, person.names)))
    years = {each.birth_year for each in person.entries} | {None}
    for entry in named.exclude(
        fide_id__in=[each.fide_id for each in person.entries if each.fide_id]
    ).order_by("pk"):
        if entry.birth_year in years and person.mentions.has_full_name(entry.name):
            value = f"{entry.name} ({entry.birth_year})" if entry.birth_year else entry.name
            yield Offer(
                f"recognised-{entry.pk}", str(entry.listed_in), value, False, [partial(_delete, entry)]
            )


def _rewrite(column: Column, pk: int, event: int | None, old: str, by: Actor, new: str) -> None:
    row, new = column.model._default_manager.filter(pk=pk), new or Player.ERASED
    if column in TITLES and column.model is Event:
        now = Event.objects.get(pk=pk)
        change_title(by, now, **{"name": now.name, "festival": now.festival} | {column.field: new})
    elif column in TITLES and column.model is Report:
        rename_reports(Report.objects.filter(pk=pk, name=old), new)  # unless renamed with its event
    else:
        row.update(**{column.field: new})
    if event:
        replace_in_copies(Event(pk=event), old, new)


def _blank_in_the_trail(
    entry: AuditEntry,
    side: Literal["before", "after"],
    title: str,
    event: int,
    old: str,
    _by: Actor,
    new: str,
) -> None:
    blank_title(entry, side, title)
    replace_in_copies(Event(pk=event), old, new or Player.ERASED)


def _rewrite_mail(pk: int, person: Person, _by: Actor, _text: str) -> None:
    for mail in Mail.objects.filter(pk=pk):
        subject, body = map(person.mentions.redact, (mail.subject, mail.body))
        Mail.objects.filter(pk=pk).update(subject=subject, body=body)


def _delete_files_of(event: int | None, _by: Actor, _text: str) -> None:
    delete_files(Report.objects.filter(event=event or 0))


def forget_address(event: Event) -> None:
    Mail.objects.filter(concerns=subject_of(event), to=event.email).delete()
    Event.objects.filter(pk=event.pk).update(email="")


def _forget_address(event: Event, _by: Actor, _text: str) -> None:
    forget_address(event)


def _delete(row: Model, _by: Actor, _text: str) -> None:
    row.delete()
