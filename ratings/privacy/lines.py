"""The guest lines and entry-list lines that may be a player's."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import partial

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from federation.acts import Actor
from federation.database.bulk import among
from federation.web.wording import day_in_words, with_details
from players.models import Player, Spelling
from players.privacy.traces import Hasher, may_be_same_person
from players.search.comparing import Birth, Comparison, compare_births
from players.search.finding import plain_id
from players.search.names import fold, read_name
from ratings.privacy.offers import Offer
from ratings.privacy.person import Person
from tournaments.matching.new_members import as_written
from tournaments.models import Entrant, Participant, Report, Seat, Upload
from tournaments.privacy.acts import link_lines, unlink_lines

DETAILS = (
    *("federation", "fide_id", "confirmed_fide_id", "national_id", "sex", "title"),
    *("birth_year", "birth_date", "new_member"),
)


class _Likeness:
    def __init__(self, person: Person) -> None:
        self.person, self.hasher = person, Hasher()
        self.forms = {form for name in person.names for form in read_name(name).forms}
        self.words = {word for name in person.names for word in read_name(name).words}
        self.fide_ids = {plain_id(entry.fide_id) for entry in person.entries} - {""}

    def is_sure(self, line: Participant) -> bool:
        has_birth = any(compare_births(line, entry) >= Birth.SAME_YEAR for entry in self.person.entries)
        return plain_id(line.fide_id) in self.fide_ids or (has_birth and self.has_the_name(line))

    def has_the_name(self, line: Participant) -> bool:
        return not self.forms.isdisjoint(read_name(line.name).forms)

    def is_possible(self, line: Participant) -> bool:
        """A line with the exact name is possible even if its birth differs, since that may be a typo."""
        if self.is_sure(line) or self.has_the_name(line):
            return True
        if self.person.hashes and self.person.hashes & self.hasher.of_someone(line):
            return True
        is_near = not self.words.isdisjoint(read_name(line.name).words)
        return is_near and any(may_be_same_person(line, entry) for entry in self.person.entries)


def _unlinked(person: Person, fits: Callable[[Participant], bool]) -> Iterator[Participant]:
    """The unlinked lines that fit. Reports that already have the player are skipped: theirs is a namesake."""
    unlinked = Participant.objects.filter(player=None).exclude(report__in=person.lines.values("report"))
    return (line for line in unlinked.order_by("pk").iterator() if any(map(fits, as_written(line))))


def link_certain_lines(by: Actor, person: Person) -> None:
    """Link the published lines that have the person's FIDE id, or name and birth. This can be undone."""
    sure = _unlinked(person, _Likeness(person).is_sure)
    link_lines(by, [line for line in sure if line.report.state in Report.PUBLISHED], person.kept)


def guest_lines(person: Person) -> Iterator[Offer]:
    likeness = _Likeness(person)
    for lines in _by_event(_unlinked(person, likeness.is_possible)):
        offer = _offer(
            lines, _("In a report of “%(event)s”"), any(map(likeness.is_sure, as_written(lines[0])))
        )
        offer.steps.append(partial(_link, lines, person))
        yield offer
    for entrant in Entrant.objects.filter(player=None).order_by("pk").iterator():
        if likeness.is_possible(Participant(name=entrant.name)):
            label = _("On the entry list of “%(event)s”") % {"event": entrant.event.name}
            value = with_details(entrant.name, entrant.rating or "–")
            yield Offer(
                f"entrant-{entrant.pk}", label, value, False, [partial(_link_entrant, entrant, person)]
            )


def linked_lines(person: Person) -> Iterator[Offer]:
    """The guest lines that the officer linked before, and can unlink."""
    linked = person.lines.filter(identity=Participant.Identity.OFFICER, is_guest=True).exclude(
        name=Player.ERASED
    )
    for lines in _by_event(linked.order_by("pk")):
        offer = _offer(lines, _("In a report of “%(event)s”"), True)
        offer.undo = partial(unlink_lines, lines=lines)
        yield offer


def mismatched_lines(person: Person) -> Iterator[Offer]:
    """Lines that have this person's name, but were matched to a player with another name."""
    others = Participant.objects.filter(name__in=person.names).exclude(
        Q(player=None) | Q(player__in=person.entries)
    )
    mismatched = (
        line
        for line in others.select_related("player").order_by("pk")
        if line.player and Comparison(line, line.player).likeness < 1 and len(read_name(line.name).words) > 1
    )
    for lines in _by_event(mismatched):
        offer = _offer(lines, _("Matched to another player in “%(event)s”"), False)
        offer.steps.append(partial(_blank_mismatched, lines))
        yield offer


def blank_lines(lines: Iterable[int]) -> None:
    """Erase the lines' details, and delete the files that they came in. Each file's hash and games stay."""
    blanked = Participant.objects.filter(among("pk", list(lines)))
    reports = Report.objects.filter(pk__in=blanked.values("report"))
    delete_files(reports)
    for line in blanked.filter(report__from_cards=True).exclude(player=None).select_related("report"):
        typed = {"name": line.name, "national_id": line.national_id, "player": None}
        seats = Seat.objects.filter(card__fixture__league__event=line.report.event_id, **typed)
        seats.update(player=line.player_id, name="", national_id="")
    blanked.update(name=Player.ERASED, **{name: getattr(Participant(), name) for name in DETAILS})


def hide_names_from_cards(person: Person) -> None:
    """A report made from cards copies names from the register. No organiser typed them, so they go."""
    copied = {"report__from_cards": True, "identity": Participant.Identity.ID, "national_id": ""}
    lines = Participant.objects.filter(player__in=person.entries, **copied).exclude(name=Player.ERASED)
    lines.update(name=_("Name withheld"))


def delete_files(reports: QuerySet[Report]) -> None:
    uploads = list(reports.exclude(upload=None).values_list("upload", flat=True))
    Upload.objects.filter(among("pk", uploads)).update(data=None, name=Player.ERASED)
    # The reader's warnings quote the file.
    Report.objects.filter(among("upload", uploads)).update(warnings=[])


def _by_event(lines: Iterable[Participant]) -> list[list[Participant]]:
    """Group the copies of each line, which the versions and parts of an event's report repeat."""
    groups = defaultdict(list)
    for line in lines:
        groups[line.report.event_id, line.as_written, line.birth_date, line.player_id].append(line)
    return list(groups.values())


def _offer(lines: list[Participant], label: str, is_likely: bool) -> Offer:
    line = as_written(lines[0])[-1]  # For a new member, these are the details that were typed.
    born = day_in_words(line.birth_date) if line.birth_date else line.birth_year
    values = {"rating": lines[0].rating, "year": born, "id": lines[0].national_id or lines[0].fide_id}
    details = _("rating %(rating)s, born %(year)s, id %(id)s") % {
        name: each or "–" for name, each in values.items()
    }
    label %= {"event": lines[0].report.name}
    return Offer(f"line-{lines[0].pk}", label, with_details(line.name, details), is_likely)


def _link(lines: list[Participant], person: Person, by: Actor, _text: str) -> None:
    link_lines(by, lines, person.kept)


def _link_entrant(entrant: Entrant, person: Person, _by: Actor, _text: str) -> None:
    Entrant.objects.filter(pk=entrant.pk).update(player=person.kept, rating=None)


def _blank_mismatched(lines: list[Participant], _by: Actor, _text: str) -> None:
    Spelling.objects.filter(player=lines[0].player, folded=fold(lines[0].name)).delete()
    blank_lines(line.pk for line in lines)
