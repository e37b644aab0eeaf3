"""Approval fixes the guests (S5.1.1). The register or recognised list that it went by may be mended since.

Only reports that wait for their list are looked at: these are few, and nothing is published yet.
"""

from collections import defaultdict
from collections.abc import Iterator

from django.db.models import Q

from federation.database.bulk import in_batches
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


def disagreements() -> Iterator[Disagreement]:
    lines = Participant.objects.filter(
        is_guest=True, report__in=Report.objects.approved().filter(month=None)
    ).select_related("player")
    guests: Guests = defaultdict(list)
    for line in lines.prefetch_related("report__event__rating_list").order_by("report", "number"):
        guests[line.report].append(line)
    if guests:
        yield from _members_after_all(guests)
        yield from _on_replaced_lists(guests)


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


def _on_replaced_lists(guests: Guests) -> Iterator[Disagreement]:
    text = _(
        "A recognised list was replaced or deleted after %(report)s was approved. These guests' ratings "
        "differ (approved / now): %(names)s."
    )
    gone = Q(state__in=[RecognisedList.State.REPLACED, RecognisedList.State.DELETED])
    replaced = {
        (each.source_in_words, each.month.isoformat()) for each in RecognisedList.objects.filter(gone)
    }
    for report, lines in guests.items() if replaced else ():
        if names := Listed(_rated_otherwise_now(report, lines, replaced)):
            yield Disagreement(report, report, Message(text, {"report": title_of(report), "names": names}))


def _rated_otherwise_now(
    report: Report, lines: list[Participant], replaced: set[tuple[str, str]]
) -> Iterator[str]:
    """A list that was merely loaded after the approval changes nothing."""
    speed = report.event.rulebook.speed
    lists, entered = lists_in_force(report.first_day, speed), EnteredGuests(report.event)
    is_reloaded = any((each.source_in_words, each.month.isoformat()) in replaced for each in lists)
    for line in lines:
        is_gone = tuple(line.recognised[1:]) in replaced
        if (is_gone or is_reloaded) and is_looked_up(line, report):
            origin, rating = look_up(line, lists, speed, entered)
            if rating != line.guest_rating and (is_gone or tuple(origin[1:]) in replaced):
                yield f"{line.name} ({line.guest_rating or '–'} / {rating or '–'})"
