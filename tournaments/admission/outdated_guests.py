"""Approval fixes the guests (S5.1.1). The register or recognised list that it went by may be mended since.

Only reports that wait for their list are looked at: these are few, and nothing is published yet.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator

from django.db.models import Q

from federation.acts import subject_of
from federation.database.bulk import in_batches
from federation.models import AuditEntry
from federation.rulebooks.text import Listed, Message
from federation.rulebooks.text import gettext_noop as _
from players.models import Player, RecognisedList
from players.recognised.lookup import lists_in_force
from players.search.finding import plain_id
from players.search.names import fold
from tournaments.admission.disagreement import Disagreement, title_of
from tournaments.matching.entered_guests import EnteredGuests
from tournaments.matching.guests import is_looked_up, look_up, members_by
from tournaments.matching.new_members import entered_since, prefilled
from tournaments.models import Participant, Report

Guests = dict[Report, list[Participant]]
ListKey = tuple[str, str]  # source and month, as `Participant.recognised` keeps them


def disagreements() -> Iterator[Disagreement]:
    lines = Participant.objects.filter(
        is_guest=True, report__in=Report.objects.approved().filter(month=None)
    ).select_related("player")
    guests: Guests = defaultdict(list)
    for line in lines.prefetch_related("report__event__rating_list").order_by("report", "number"):
        guests[line.report].append(line)
    if guests:
        yield from _members_after_all(guests)
        replaced = _replaced_lists()
        yield from _on_replaced_lists(guests, replaced)
        yield from _on_later_lists(guests, replaced)


def _members_after_all(guests: Guests) -> Iterator[Disagreement]:
    text = _(
        "%(report)s has these players as guests, but the register now has them as members on its days: "
        "%(names)s."
    )
    candidates = _candidates([line for lines in guests.values() for line in lines])
    for report, lines in guests.items():
        found = {line: candidates[line] for line in lines if line in candidates}
        members = members_by(report.last_day, [key for keys in found.values() for key in keys])
        if names := Listed(line.name for line, keys in found.items() if members.intersection(keys)):
            yield Disagreement(report, report, Message(text, {"report": title_of(report), "names": names}))


def _candidates(lines: list[Participant]) -> dict[Participant, list[int]]:
    """Whom each guest may be in the register. Most are ruled out together, to save queries."""
    strangers = {line: fold(prefilled(line, None).name) for line in lines if not line.player_id}
    since = Player.objects.filter(pk__gt=min((line.not_up_to for line in strangers), default=0))
    known: set[str | None] = set()
    for batch in in_batches({*strangers.values(), *(plain_id(line.fide_id) for line in strangers)} - {""}):
        alike = since.filter(Q(search_name__in=batch) | Q(fide_id__in=batch))
        known.update(value for row in alike.values_list("search_name", "fide_id") for value in row if value)
    return {line: [line.player_id] for line in lines if line.player_id} | {
        line: [player.pk for player in entered_since(line)]
        for line, name in strangers.items()
        if name in known or plain_id(line.fide_id) in known
    }


def _key(recognised: RecognisedList) -> ListKey:
    return recognised.source_in_words, recognised.month.isoformat()


def _replaced_lists() -> set[ListKey]:
    gone = [RecognisedList.State.REPLACED, RecognisedList.State.DELETED]
    return set(map(_key, RecognisedList.objects.filter(state__in=gone)))


def _on_replaced_lists(guests: Guests, replaced: set[ListKey]) -> Iterator[Disagreement]:
    text = _(
        "A recognised list was replaced or deleted after %(report)s was approved. These guests' ratings "
        "differ (approved / now): %(names)s."
    )
    for report, lines in guests.items() if replaced else ():
        if names := Listed(_rated_otherwise_now(report, lines, replaced, replaced)):
            yield Disagreement(report, report, Message(text, {"report": title_of(report), "names": names}))


def _on_later_lists(guests: Guests, replaced: set[ListKey]) -> Iterator[Disagreement]:
    text = _(
        "A recognised list was loaded after %(report)s was approved. These guests' ratings differ "
        "(approved / now): %(names)s."
    )
    ready = list(RecognisedList.objects.filter(state=RecognisedList.State.READY))
    subjects = {subject_of(report): report for report in guests} if ready else {}
    approvals = AuditEntry.objects.filter(act="Report approved").order_by("pk")
    for batch in in_batches(subjects):
        for subject, approved_at in approvals.filter(subject__in=batch).values_list("subject", "at"):
            report = subjects[subject]
            later = {_key(each) for each in ready if each.loaded_at > approved_at} - replaced
            lines = [line for line in guests[report] if tuple(line.recognised[1:]) not in replaced]
            if later and (names := Listed(_rated_otherwise_now(report, lines, later))):
                values = {"report": title_of(report), "names": names}
                yield Disagreement(report, report, Message(text, values))


def _rated_otherwise_now(
    report: Report, lines: list[Participant], new: Collection[ListKey], gone: Collection[ListKey] = ()
) -> Iterator[str]:
    """The guests who get another rating from a list in `new`, or had theirs from one in `gone`."""
    speed = report.event.rulebook.speed
    lists, entered = lists_in_force(report.first_day, speed), EnteredGuests(report.event)
    has_new_list = any(_key(each) in new for each in lists)
    for line in lines:
        is_gone = tuple(line.recognised[1:]) in gone
        if (is_gone or has_new_list) and is_looked_up(line, report):
            origin, rating = look_up(line, lists, speed, entered)
            if rating != line.guest_rating and (is_gone or tuple(origin[1:]) in new):
                yield f"{line.name} ({line.guest_rating or '–'} / {rating or '–'})"
