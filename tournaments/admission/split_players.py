"""One person who may stand on two lines of a report, under two spellings or with two ratings."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

from federation.rulebooks.findings import Finding
from federation.rulebooks.terms import TEAM
from federation.rulebooks.text import Message
from federation.rulebooks.text import gettext_noop as _
from tournaments.admission.listing import if_any
from tournaments.matching.same_guests import is_similar
from tournaments.models import Participant, Report
from tournaments.reports.preview import Preview

MOST_PAIRS_COMPARED = 50_000
ONE_LINE = Message(
    _(
        "One person needs one line: write the name and the rating the same way in all their games, in the "
        "file or on the cards, and make a new version of the report from that."
    )
)


def warnings(preview: Preview) -> Iterator[Finding]:
    pairs = (
        f"{_written(one)} / {_written(other)}"
        for one, other in islice(_never_together(preview), MOST_PAIRS_COMPARED)
        if is_similar(one, other) and not _changes_nothing(preview.report, one, other)
    )
    text = _(
        "These names are alike and never play in the same round, so each pair may be one person: %(names)s."
    )
    yield from if_any("split_player", text, ONE_LINE, names=pairs)


def _never_together(preview: Preview) -> Iterator[tuple[Participant, Participant]]:
    """Pair each guest or new member with the lines that they neither meet nor share a round with."""
    outsiders = {
        each for each in preview.participants if each.is_guest or each.identity == Participant.Identity.NEW
    }
    if not outsiders:
        return
    busy: dict[int | None, set[int]] = defaultdict(set)  # a line's rounds, or else minus its games' keys
    for key, round_, *sides in preview.report.games.exclude(black=None).values_list(
        "pk", "round", "white", "black"
    ):
        for side in sides:
            busy[side].add(round_ or -key)
    lines = [each for each in preview.participants if each.number in busy]
    members, others = ([each for each in lines if (each in outsiders) == side] for side in (False, True))
    for at, one in enumerate(others):
        for other in members + others[:at]:
            if busy[one.number].isdisjoint(busy[other.number]):
                yield other, one


def _changes_nothing(report: Report, one: Participant, other: Participant) -> bool:
    """Where no winner or round robin is worked out, only a guest's rating matters."""
    if one.player_id and one.player_id == other.player_id:
        return True
    is_same_guest = one.is_guest and other.is_guest and one.guest_rating == other.guest_rating
    return is_same_guest and bool(report.kind == TEAM or report.event.elsewhere)


def _written(line: Participant) -> str:
    return f"{line.name} ({line.guest_rating or '–'})" if line.is_guest else line.name
